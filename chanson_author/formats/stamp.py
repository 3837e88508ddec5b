"""The mark by which an exported file says which revision of which puzzle it holds.

It ends with a seal: a digest of the bundle and of the rest of the file. So a file that this program
drew from that very bundle can be told from an edited one, however the drawing has changed since.
"""

import hashlib
import json
import re
from typing import NamedTuple

from chanson_author.bundle.envelope import Envelope

_UNSEALED = "0" * 16
_URN = r"urn:chanson:([a-z0-9-]{1,100}):([1-9][0-9]{0,17}):([0-9a-f]{16})"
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
    """The stamp, with room for the seal: a PDF's bytes can't move once it is drawn."""
    return f"urn:chanson:{bundle.id}:{bundle.revision}:{_UNSEALED}"


def parse_stamp(identifier: str) -> Stamp | None:
    """The stamp that a file's identifier is, unless another program wrote it."""
    return _stamp(re.fullmatch(_URN, identifier))


def find_stamp(content: bytes, format_name: str) -> Stamp | None:
    """The stamp in an exported page, PDF, JPZ, APZ or ipuz file."""
    return _stamp(_search(content, format_name))


def sealed(content: bytes, format_name: str, bundle: Envelope) -> bytes:
    """A stamped file with its seal made anew, which changes nothing if the seal holds."""
    match = _search(content, format_name)
    if match is None:
        raise ValueError(f"This {format_name} file has no stamp.")
    before, after = content[: match.start(3)], content[match.end(3) :]
    # Defaults are left out, so that a field added to the bundle breaks no seal.
    puzzle = json.dumps(bundle.model_dump(mode="json", exclude_defaults=True), sort_keys=True)
    seal = hashlib.sha256(puzzle.encode("ascii") + before + after).hexdigest()[: len(_UNSEALED)]
    return before + seal.encode("ascii") + after


def _search(content: bytes, format_name: str) -> re.Match[str] | None:
    return re.search(re.escape(_OPENINGS[format_name]) + _URN, content.decode("latin-1"))


def _stamp(match: re.Match[str] | None) -> Stamp | None:
    return Stamp(match[1], int(match[2])) if match else None
