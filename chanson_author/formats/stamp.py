"""The mark by which an exported file says which revision of which puzzle it holds."""

import re
from typing import NamedTuple

from chanson_author.bundle.envelope import Envelope

_URN = r"urn:chanson:([a-z0-9-]{1,100}):([1-9][0-9]{0,17})"
# Every format escapes a character of its own opening, so a title or clue can't pass for a stamp.
_OPENINGS = {
    "html": '<meta name="chanson-puzzle" content="',
    "pdf": "/Keywords (",
    "jpz": "<identifier>",
    "apz": "<identifier>",
    "ipuz": '"uniqueid": "',
}


class Stamp(NamedTuple):
    id: str
    revision: int


def stamp_of(bundle: Envelope) -> str:
    return f"urn:chanson:{bundle.id}:{bundle.revision}"


def parse_stamp(identifier: str) -> Stamp | None:
    """The stamp that a file's identifier is, unless another program wrote it."""
    match = re.fullmatch(_URN, identifier)
    return Stamp(match[1], int(match[2])) if match else None


def find_stamp(content: bytes, format_name: str) -> Stamp | None:
    """The stamp in an exported page, PDF, JPZ, APZ or ipuz file."""
    match = re.search(re.escape(_OPENINGS[format_name]) + _URN, content.decode("latin-1"))
    return Stamp(match[1], int(match[2])) if match else None
