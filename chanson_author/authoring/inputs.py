"""Songs as they come in: a text file, standard input, or a table with an excerpt a row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from chanson_author._paths import shipped
from chanson_author.errors import InputError
from chanson_author.text.decoding import decode, read_bytes
from chanson_author.text.tables import find_table, is_workbook, looks_like_table

_HEADERS = {
    "text": ("texte", "paroles", "lyrics", "extrait", "excerpt"),
    "title": ("titre",),
    "author": ("auteur",),
    "song": ("chanson", "song title", "titre de la chanson"),
    "artist": ("artiste", "interprete"),
    "clip": ("clip url", "lien", "video"),
    "initials": ("initiales",),
}
_TABLE_NAME = re.compile(r"\.(?:csv|tsv|xlsx)(?:\.gz)?$", re.IGNORECASE)
_NOT_LYRICS = {
    r"<(?:!doctype|html)": "a web page",
    r"<\?xml": "an XML file",
    r'\{\s*"[^"]*"\s*:': "a JSON file",
}


@dataclass(frozen=True)
class SongInput:
    """An excerpt and its details. `place` is its file and row; `fault`, why it is unusable."""

    place: str
    text: str
    title: str = ""
    author: str = ""
    song: str = ""
    artist: str = ""
    clip: str = ""
    initials: str = ""
    other: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The cells of the columns asked for by `other_columns`."""
    fault: str = ""


def read_songs(path: str | Path, *, other_columns: tuple[str, ...] = ()) -> list[SongInput]:
    """The excerpts in a file, or on standard input for `-`."""
    name = "Standard input" if str(path) == "-" else str(path)
    data = read_bytes(path)
    headers = _HEADERS | {
        c: (c.lower().replace("_", " "),) for c in other_columns if c not in _HEADERS
    }
    if not (_TABLE_NAME.search(name) or is_workbook(data)):
        text = decode(data, name)
        if not looks_like_table(text, headers, "text"):
            _check_lyrics(text, name)
            return [SongInput(name, text)]
    table = find_table(data, name, headers, required=("text",))
    if table is None:
        raise InputError(f"{name} has no 'text' column (or 'paroles') to read excerpts from.")
    songs = [
        SongInput(
            f"{name}, row {row.number}",
            **{column: row[column] for column in _HEADERS},
            other={column: row[column] for column in other_columns},
            fault=row.fault,
        )
        for row in table.rows()
    ]
    if not songs:
        raise InputError(f"{name} has a header but no excerpt.")
    return songs


def _check_lyrics(text: str, name: str) -> None:
    for start, kind in _NOT_LYRICS.items():
        if re.match(rf"\s*{start}", text, re.IGNORECASE):
            raise InputError(f"{name} is {kind}, not lyrics. Paste the lyrics into a text file.")


def example_verses() -> list[SongInput]:
    """The model-written verses that ship with the package."""
    return read_songs(shipped("data", "verses.csv"))
