"""What every kind of bundle has."""

import json
import secrets
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from chanson_author.errors import InputError

BUNDLE_VERSION = 1
ID_PATTERN = r"^[a-z0-9-]+$"
ID_CHARACTERS, ID_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 8


class Part(BaseModel):
    """A piece of a stored file. Fields that it doesn't know are ignored."""

    model_config = ConfigDict(frozen=True, extra="ignore")


class BundleAlphabet(Part):
    letters: str = Field(min_length=1, description="The playable letters.")
    folds: dict[str, str] = Field(default={}, description="What a typed capital stands for.")


class Options(Part):
    check: bool = Field(default=True, description="A player may have letters checked.")
    reveal: bool = Field(default=True, description="A player may have letters revealed.")


class Envelope(Part):
    format: Literal["chanson-bundle"] = "chanson-bundle"
    version: Literal[1] = 1
    kind: str
    id: str = Field(pattern=ID_PATTERN, max_length=100, description="Kept through every edit.")
    revision: int = Field(default=1, ge=1, description="Rises when a changed puzzle is exported.")
    erratum: str | None = Field(default=None, description="Why this revision was made.")
    language: str
    title: str
    author: str = ""
    credits: tuple[str, ...] = ()
    alphabet: BundleAlphabet
    options: Options = Options()

    def to_dict(self, *, solution: bool = True) -> dict[str, Any]:
        """The bundle as JSON data; with `solution=False`, what a server may show beforehand."""
        return self.model_dump(
            mode="json", exclude_none=True, exclude=None if solution else {"solution"}
        )

    def to_json(self) -> str:
        """The bundle's file. Equal bundles give equal text."""
        return readable_json(self.to_dict())


def readable_json(data: Any) -> str:
    """JSON with one record a line, so that a file can be read and compared."""
    return _indented(data, "") + "\n"


def _indented(value: Any, margin: str) -> str:
    inner = margin + "  "
    flat = json.dumps(value, ensure_ascii=False)
    if len(flat) <= 80:
        return flat
    if isinstance(value, dict) and any(isinstance(v, dict | list) for v in value.values()):
        items = [
            f"{json.dumps(k, ensure_ascii=False)}: {_indented(v, inner)}" for k, v in value.items()
        ]
    elif isinstance(value, list) and isinstance(value[0], dict):
        items = [json.dumps(record, ensure_ascii=False) for record in value]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{flat[-1]}"


def mint_id() -> str:
    """A new puzzle id. It has no vowel, so it can spell no answer."""
    return "".join(secrets.choice(ID_CHARACTERS) for _ in range(ID_LENGTH))


def invalid_input(error: ValidationError, name: str) -> InputError:
    """The first fault that pydantic found, with its place, as a message for the user."""
    fault = error.errors()[0]
    place = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in fault["loc"]).lstrip(".")
    cause = fault["msg"].removeprefix("Value error, ").rstrip(".")
    return InputError(f"{name}: {f'{place}: ' if place else ''}{cause}.")
