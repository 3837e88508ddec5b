"""From JSON to a bundle of either kind."""

from pathlib import Path
from typing import Any

from pydantic import ValidationError

from chanson_author.bundle.boggle import BoggleBundle
from chanson_author.bundle.envelope import BUNDLE_VERSION, invalid_input
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.errors import InputError, InvalidBundleError
from chanson_author.text.decoding import check_format, read_json

Bundle = TelegrilleBundle | BoggleBundle


def parse_bundle(data: Any, *, name: str = "The bundle") -> Bundle:
    """The bundle that this JSON data holds, or an error that names the place at fault."""
    check_format(data, "chanson-bundle", BUNDLE_VERSION, name=name, what="a bundle")
    try:
        if data.get("kind") == "telegrille":
            return TelegrilleBundle.model_validate(data)
        if data.get("kind") == "boggle":
            return BoggleBundle.model_validate(data)
    except ValidationError as error:
        raise InvalidBundleError(str(invalid_input(error, name))) from error
    raise InputError(f"{name} is a bundle of an unknown kind: {data.get('kind')!r}.")


def read_bundle(path: str | Path) -> Bundle:
    """The bundle in a JSON file."""
    return parse_bundle(read_json(path), name=str(path))
