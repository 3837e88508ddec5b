"""The curator's clue, score and ban lists: small tables that they may also edit by hand."""

import codecs
import logging
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from chanson_author._files import csv_bytes, write_atomic
from chanson_author.errors import InputError
from chanson_author.lexicon.word_list import WORD_HEADERS
from chanson_author.text.decoding import check_version, read_bytes
from chanson_author.text.recipes import recipe_paths
from chanson_author.text.tables import Row, Table, column_named, find_table, split_lines

LIST_VERSION = 1

_HEADERS = {
    **WORD_HEADERS,
    "clue": ("clues", "definition", "definitions", "indice"),
    "pos": ("part of speech", "nature", "categorie"),
    "language": ("langue",),
}
_LANGUAGE_NAMES = {
    "francais": "fr",
    "french": "fr",
    "anglais": "en",
    "english": "en",
    "hongrois": "hu",
    "hungarian": "hu",
}
_log = logging.getLogger("chanson_author")


@dataclass(frozen=True)
class WordList:
    """A CSV file whose first line gives its version. One made by hand may leave that line out."""

    path: Path
    columns: tuple[str, ...]
    required: tuple[str, ...]

    def _table(self) -> Table:
        title = [f"# chanson-{self.path.stem} version {LIST_VERSION}"]
        data = read_bytes(self.path) if self.path.exists() else b""
        table = find_table(data, str(self.path), _HEADERS, required=self.required)
        if table is None or _is_headed_by_a_word(table):
            lines = list(split_lines(data, str(self.path)))
            start = next((i for i, cells in enumerate(lines) if _is_content(cells)), len(lines))
            above, body = lines[:start], lines[start:]
            for cells in above, body:
                while cells and not any(cells[-1]):
                    cells.pop()
            if body and sum(bool(column_named(cell, _HEADERS)) for cell in body[0]) > 1:
                wanted = " and ".join(f"'{column}'" for column in self.required)
                raise InputError(f"{self.path} needs the columns {wanted}.")
            # With no header, the columns are taken in their usual order.
            table = Table(above, list(self.columns), list(self.columns), body, start + 1)
        stated = re.search(r"# chanson-\w+ version (\d{1,9})", str(table.above))
        if stated:
            check_version(int(stated[1]), LIST_VERSION, str(self.path))
        else:
            table.above.insert(0, title)
        return table

    def rows(self, language: str) -> list[Row]:
        """The rows that have every required cell. Others are reported, and left in the file."""
        rows, known = [], ("", language, *recipe_paths())
        for row in self._table().rows():
            if row["word"].startswith("#"):
                continue
            missing = [column for column in self.required if not row[column]]
            if fault := row.fault or (missing and f"it has no {missing[0]}"):
                self.report(row, fault)
            elif language_of(row) not in known:
                self.report(row, f"'{row['language']}' is not a language's code, such as fr")
            elif language_of(row) in ("", language):
                rows.append(row)
        return rows

    def report(self, row: Row, fault: str | InputError) -> None:
        _log.warning("%s, row %d: %s. Skipped.", self.path, row.number, str(fault).rstrip("."))

    def rewrite(self, is_outdated: Callable[[Row], bool], added: list[Mapping[str, str]]) -> None:
        """Replace some rows. Every other row and column stays, even if it means nothing to us."""
        table = self._table()
        outdated = {row.number for row in table.rows() if is_outdated(row)}
        new_columns = [column for column in self.columns if column not in table.columns]
        columns, width = [*table.columns, *new_columns], len(table.header)
        # Cells beyond the header stay beyond it, so that their row is still reported.
        gap = [""] * len(new_columns)
        kept = (c for n, c in enumerate(table.body, table.first_number) if n not in outdated)
        rows = [
            *table.above,
            [*table.header, *new_columns],
            *([*c[:width], *gap, *c[width:]] if len(c) > width else c for c in kept),
            *([cells.get(column or "", "") for column in columns] for cells in added),
        ]
        # Without the mark, Excel misreads the accents.
        write_atomic(self.path, codecs.BOM_UTF8 + csv_bytes(rows))


def language_of(row: Row) -> str:
    """The code of a row's language, written as `fr`, `FR`, `fr-CA` or `français`."""
    typed = row["language"].lower()
    if len(typed) <= 2 or typed in recipe_paths():
        return typed
    plain = unicodedata.normalize("NFKD", typed).encode("ascii", "ignore").decode()
    return _LANGUAGE_NAMES.get(plain) or re.split(r"[-_.]", plain)[0] or typed


def _is_content(cells: list[str]) -> bool:
    return any(cells) and not cells[0].startswith("#")


def _is_headed_by_a_word(table: Table) -> bool:
    """In a plain list of words, MOT halfway down is one of the words."""
    return len(table.header) == 1 and any(map(_is_content, table.above))
