"""From a file of any known format to a bundle. The content says which, not the name."""

import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from chanson_author.bundle.reading import Bundle, parse_bundle
from chanson_author.errors import InputError
from chanson_author.formats.apz import from_apz
from chanson_author.formats.foreign import Fault, Foreign, bundle_of
from chanson_author.formats.ipuz import from_ipuz
from chanson_author.formats.jpz_reading import from_jpz
from chanson_author.formats.markup import decode_declared, parse_xml
from chanson_author.text.decoding import MAX_JSON_BYTES, parse_json, read_bytes

_UNKNOWN = "it is not a bundle, nor a JPZ, APZ or ipuz acrostic"
# Early ipuz files wrap their JSON in a call.
_WRAPPED = re.compile(r"(\s*)ipuz\((.*)\)[\s;]*", re.DOTALL)


@dataclass(frozen=True)
class Imported:
    """A puzzle, and what had to be guessed or left behind to make it a bundle."""

    bundle: Bundle
    notices: tuple[str, ...] = ()


def read_puzzle(path: str | Path, *, language: str | None = None) -> Imported:
    """The puzzle in a bundle, or a JPZ, APZ or ipuz file, zipped or not.

    `language` is for the last three, which seldom name theirs: by default it is guessed.
    """
    name = str(path)
    data = read_bytes(path, limit=MAX_JSON_BYTES)
    try:
        text = decode_declared(_unzipped(data) if data.startswith(b"PK") else data, name)
        if text.lstrip().startswith("<"):
            foreign = _from_xml(text)
        else:
            document = _json_object(text, name)
            if "format" in document:
                return Imported(parse_bundle(document, name=name))
            if "ipuz.org" not in f"{document.get('version')}{document.get('kind')}":
                raise Fault(_UNKNOWN)
            foreign = from_ipuz(document)
        return Imported(bundle_of(foreign, name, language), tuple(foreign.notices))
    except Fault as fault:
        raise InputError(f"{name}: {fault}.") from fault


def _from_xml(text: str) -> Foreign:
    if re.match(r"\s*<(!doctype )?html", text, re.IGNORECASE):
        raise Fault("it is a web page; import the puzzle's bundle instead")
    root = parse_xml(text)
    if root.tag == "puzzle":
        return from_apz(root)
    if root.tag.startswith(("crossword-compiler", "rectangular-puzzle")):
        return from_jpz(root)
    raise Fault(_UNKNOWN)


def _json_object(text: str, name: str) -> dict[str, object]:
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] + wrapped[2]
    if not text.lstrip().startswith("{"):
        raise Fault(_UNKNOWN if text.strip() else "it is empty")
    return dict(parse_json(text, name))


def _unzipped(data: bytes) -> bytes:
    """The one file in a zip archive, leaving aside what macOS adds."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [n for n in archive.namelist() if not re.search(r"(^|/)\.|/$|^__MACOSX", n)]
            puzzles = [n for n in names if n.lower().endswith((".xml", "pz", ".ipuz"))] or names
            if len(puzzles) != 1:
                raise Fault(f"the zip archive holds {len(puzzles)} files, not one puzzle")
            member = archive.getinfo(puzzles[0])
            # The other methods inflate a whole block at once, however little is asked for.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Fault("the zip archive uses an unusual compression; unzip it first")
            with archive.open(member) as file:
                content = file.read(MAX_JSON_BYTES + 1)
    except Fault:
        raise
    except Exception as error:  # zipfile lets errors of every kind through.
        raise Fault(f"the zip archive is damaged or locked: {error}") from error
    if len(content) > MAX_JSON_BYTES:
        raise Fault(f"it is too large: the limit is {MAX_JSON_BYTES // 2**20} MB, unzipped")
    return content
