"""Reading the tab-separated lists that ship in `data/dictionaries`."""

from collections.abc import Iterator
from pathlib import Path

from chanson_author._paths import shipped
from chanson_author.errors import InputError
from chanson_author.text.decoding import read_text


def list_path(kind: str, language: str) -> Path:
    return shipped("data", "dictionaries", f"{kind}-{language}.tsv")


def list_rows(kind: str, language: str, *, least: int, most: int) -> Iterator[list[str]]:
    """The rows of a language's list, padded to `most` cells; none if it has no such list."""
    path = list_path(kind, language)
    for number, line in enumerate(read_text(path).split("\n") if path.exists() else [], start=1):
        if line.strip() and not line.startswith("#"):
            cells = line.split("\t")
            if not least <= len(cells) <= most:
                raise InputError(f"{path}, line {number}: expected {least} to {most} cells.")
            yield cells + [""] * (most - len(cells))
