"""An excerpt as other programs see it: a run of squares, each a letter, a mark or a block."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.text.alphabet import APOSTROPHES, HYPHENS
from chanson_author.text.excerpt import Cell
from chanson_author.text.layout import lay_out

# kotwords shows a hyphen as an en dash.
_JOINERS = frozenset(APOSTROPHES + HYPHENS + "–")


@dataclass(frozen=True)
class Square:
    """`number` counts the excerpt's letters from 1; `has_bar` is about its right side."""

    kind: Literal["letter", "mark", "block", "void"]
    text: str = ""
    number: int = 0
    has_bar: bool = False


BLOCK, VOID = Square("block"), Square("void")


def rows_of(bundle: TelegrilleBundle) -> list[list[Square]]:
    """The excerpt in rows of one width. A block follows every word, at a row's end too."""
    squares: list[Square] = []
    afters: list[str] = []
    letters = bundle.require_solution().letters
    for number, (cell, letter) in enumerate(zip(bundle.cells, letters, strict=True), start=1):
        group = [
            *(Square("mark", mark) for mark in _marks(cell.prefix)),
            Square("letter", letter, number, cell.after == "bar"),
            *(Square("mark", mark) for mark in _marks(cell.suffix)),
        ]
        squares += group
        afters += ["letter"] * (len(group) - 1) + [cell.after]
    layout = lay_out(afters, bundle.grid.columns)
    rows: list[list[Square]] = [[] for _ in range(layout.rows)]
    for square, after, (row, _) in zip(squares, afters, layout.places, strict=True):
        rows[row] += [square, BLOCK] if after == "space" else [square]
    width = max(map(len, rows))
    return [row + [BLOCK if row[-1] == BLOCK else VOID] * (width - len(row)) for row in rows]


def _marks(marks: str | None) -> list[str]:
    return re.findall(r"[^\s\0-\x1f]", marks or "")


def run_of(rows: Sequence[Sequence[Square]], *, short_rows_end_words: bool) -> list[Square]:
    """The rows end to end. Words run on from row to row; padding is left out."""
    spans = [[x for x, square in enumerate(row) if square.kind != "void"] for row in rows]
    right = max((span[-1] for span in spans if span), default=0)
    run: list[Square] = []
    for row, span in zip(rows, spans, strict=True):
        if span:
            run += [BLOCK if s.kind == "void" else s for s in row[span[0] : span[-1] + 1]]
            run += [BLOCK] * (short_rows_end_words and span[-1] < right)
    return run


def written(run: Iterable[Square]) -> str:
    """The run as text."""
    return " ".join("".join((s.text or " ") + "-" * s.has_bar for s in run).split())


def cells_of(run: Iterable[Square]) -> list[Cell]:
    """The run's cells. A hyphen or apostrophe between letters is a bar; other marks are kept."""
    cells: list[Cell] = []
    gap, has_bar = "", False
    for square in run:
        if square.kind != "letter":
            gap += square.text or " "
            continue
        before, _, prefix = gap.rpartition(" ")
        if not cells:
            prefix = gap.replace(" ", "")
        elif " " in gap:
            cells[-1] = replace(cells[-1], after="space", suffix=before.replace(" ", ""))
        else:
            prefix, joins = "", gap in _JOINERS
            after: Literal["bar", "letter"] = "bar" if joins or has_bar else "letter"
            cells[-1] = replace(cells[-1], after=after, suffix="" if joins else gap)
        cells.append(Cell(square.text, prefix=prefix))
        gap, has_bar = "", square.has_bar
    if cells:
        cells[-1] = replace(cells[-1], after="space", suffix=gap.replace(" ", ""))
    return cells
