"""The one way in for users' files: bounded in size, and decoded whatever saved them."""

import codecs
import gzip
import io
import json
import re
import sys
import unicodedata
import zlib
from pathlib import Path
from typing import Any

from chanson_author.errors import InputError

MAX_FILE_BYTES = 100 * 2**20
MAX_JSON_BYTES = 20 * 2**20
MAX_NESTING = 64

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = (
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "a word-processor file (RTF)"),
    (b"\xd0\xcf\x11\xe0", "an old Word or Excel file"),
    (b"PK\x03\x04", "a word-processor file, a spreadsheet or a zip archive"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"ID3", "a sound file"),
)
_PILE_OF_ACCENTS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20f0]{100}")
_LIKELY_LETTERS = frozenset("àâçéèêëîïôùûüœáíóöúñä")
_LIKELY_MARKS = frozenset("’«»…–—“”\xa0")


def read_bytes(path: str | Path, *, limit: int = MAX_FILE_BYTES) -> bytes:
    """The file's bytes, unzipped if it is gzipped. `-` is standard input."""
    try:
        if str(path) == "-":
            if sys.stdin is None:
                raise InputError("Standard input is closed.")
            data = sys.stdin.buffer.read(limit + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file.") from None
    except OSError as error:
        reason = "it is a folder" if Path(path).is_dir() else error.strerror
        raise InputError(f"Cannot read {path}: {reason}.") from error
    if data.startswith(b"\x1f\x8b") and len(data) <= limit:
        data = _gunzip(data, str(path), limit)
    if len(data) > limit:
        raise InputError(f"{path} is too large: the limit is {limit // 2**20} MB, unzipped.")
    return data


def _gunzip(data: bytes, name: str, limit: int) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name} is a damaged gzip file: {error}.") from error


def decode(data: bytes, name: str = "The file") -> str:
    """The text that these bytes hold, composed (NFC) and with `\\n` line ends."""
    for signature, kind in _NOT_TEXT:
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}, not plain text. Save it as text (UTF-8).")
    encoding = _encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{name} is not valid {encoding.upper()} at byte {error.start}. Save it as UTF-8."
        ) from error
    if "\0" in text:
        raise InputError(f"{name} is a binary file, not text.")
    text = text.rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return composed(_unwrapped(text), name)


def composed(text: str, name: str) -> str:
    """`text` in NFC, which takes quadratic time on a long run of accents."""
    if not text.isascii() and _PILE_OF_ACCENTS.search(text):
        raise InputError(f"{name} is not text: it piles 100 accents on one letter.")
    return unicodedata.normalize("NFC", text)


def _unwrapped(text: str) -> str:
    """The text without Excel's `sep=` line or a Markdown fence. Lines keep their numbers."""
    if text.startswith("```"):
        text = re.sub(r"\A```\w*|```\s*\Z", "", text)
    return re.sub(r"\Asep=.(?=\n)", "", text)


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    for offset, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[offset::2].count(0) > len(head) / 4 > head[1 - offset :: 2].count(0) * 4:
            return encoding
    as_utf8 = data.decode("utf-8", errors="replace")
    broken = as_utf8.count("\ufffd")
    # A file that is mostly good UTF-8 is damaged UTF-8; another code page would garble it all.
    if not broken or len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) > 2 * broken:
        return "utf-8"
    return max(("cp1252", "mac_roman"), key=lambda legacy: _plausibility(data[: 2**20], legacy))


def _plausibility(data: bytes, encoding: str) -> int:
    """How much the non-ASCII characters look like Western text when read in this encoding."""
    text = f" {data.decode(encoding, errors='replace')} "
    total = 0
    for match in re.finditer("[^\0-\x7f]", text):
        before, character, after = text[match.start() - 1], match[0], text[match.end()]
        if character == "\ufffd":
            total -= 10
        elif character in _LIKELY_LETTERS:
            total += 2
        elif character in _LIKELY_MARKS:
            inside_word = before.isalpha() and after.isalpha()
            total += (3 if character == "’" else -1) if inside_word else 1
        elif character.lower() in _LIKELY_LETTERS and not before.islower():
            is_a_word = not before.isalpha() and not after.isalpha()
            total += -1 if is_a_word and character not in "ÀÔ" else 1
        else:
            total -= 2
    return total


def read_text(path: str | Path, *, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a user's file, in whichever usual encoding it was saved."""
    return decode(read_bytes(path, limit=limit), "Standard input" if path == "-" else str(path))


def parse_json(text: str, name: str) -> Any:
    """The JSON value in `text`; an error names the line."""
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > MAX_NESTING:
            raise InputError(f"{name} nests deeper than the limit of {MAX_NESTING} levels.")
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False).encode("utf-8")  # Refuses half a surrogate pair.
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name} is not valid JSON: {error.msg} at {place}.") from error
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error
    return value


def read_json(path: str | Path) -> Any:
    """The JSON value in a user's file."""
    return parse_json(read_text(path, limit=MAX_JSON_BYTES), str(path))


def check_format(data: Any, format_name: str, supported: int, *, name: str, what: str) -> None:
    """Refuse JSON data that is not of this format, or is newer than this release reads."""
    if not isinstance(data, dict) or data.get("format") != format_name:
        raise InputError(f'{name} is not {what}: it lacks "format": "{format_name}".')
    check_version(data.get("version"), supported, name)


def check_version(found: object, supported: int, name: str) -> None:
    """Refuse a stored format that is newer than this release reads."""
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise InputError(f"{name} has no valid format version (found {found!r}).")
    if found > supported:
        raise InputError(
            f"{name} has format version {found}; this release reads up to version {supported}. "
            "Upgrade Chanson Author to open it."
        )
