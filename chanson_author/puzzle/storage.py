"""The draft file: readable, versioned JSON.

It holds the excerpt's cells and each word's details, so it opens the same whatever later becomes of
the text rules or the lexicon.
"""

import re
from collections import Counter
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from chanson_author.bundle.envelope import ID_PATTERN, invalid_input, readable_json
from chanson_author.errors import InputError
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Rules
from chanson_author.text.decoding import check_format, read_json

DRAFT_FORMAT, DRAFT_VERSION = "chanson-draft", 1


@cache
def _adapter() -> TypeAdapter[Draft]:
    return TypeAdapter(Draft)


def draft_json(draft: Draft) -> str:
    data = _adapter().dump_python(draft, mode="json")
    data["excerpt"]["cells"] = [{k: v for k, v in c.items() if v} for c in data["excerpt"]["cells"]]
    return readable_json({"format": DRAFT_FORMAT, "version": DRAFT_VERSION, **data})


def is_draft(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == DRAFT_FORMAT


def parse_draft(data: Any, name: str) -> Draft:
    check_format(data, DRAFT_FORMAT, DRAFT_VERSION, name=name, what="a draft")
    try:
        draft = _adapter().validate_python(data)
        draft = replace(draft, rules=Rules(**asdict(draft.rules)))
    except ValidationError as error:
        raise invalid_input(error, name) from error
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if fault := _inconsistency(draft):
        raise InputError(f"{name} is damaged: {fault}.")
    return draft


def _inconsistency(draft: Draft) -> str | None:
    excerpt = draft.excerpt
    if not re.fullmatch(ID_PATTERN, draft.id):
        return "its id is not made of a-z, 0-9 and hyphens"
    if not excerpt.cells or not {cell.letter for cell in excerpt.cells} <= set(
        draft.alphabet.letters
    ):
        return "its cells are not letters of its alphabet"
    if len(excerpt.layout.places) != len(excerpt.cells):
        return "its layout does not match its cells"
    if not all(draft.words) or not Counter("".join(draft.words)) <= excerpt.rack:
        return "its answers use letters that the excerpt lacks"
    if any(length < 1 for answer in draft.answers for length in answer.enumeration or ()):
        return "an answer's enumeration has a length under 1"
    if draft.is_covered and not draft.is_linked:
        return "its answers do not match their cells"
    return None


def read_draft(path: str | Path) -> Draft:
    """The draft in a file."""
    return parse_draft(read_json(path), str(path))
