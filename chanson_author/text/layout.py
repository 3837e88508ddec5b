"""Placing an excerpt's cells in rows that keep words whole, and naming them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

# Twice as wide as high suits a screen and the top of a page; past 30, cells get too small.
_MIN_COLUMNS, _MAX_COLUMNS = 12, 30


@dataclass(frozen=True)
class Layout:
    """The (row, column) of each cell, counted from 0."""

    rows: int
    columns: int
    places: tuple[tuple[int, int], ...]

    @cached_property
    def codes(self) -> tuple[str, ...]:
        return tuple(cell_code(row, column) for row, column in self.places)


def cell_code(row: int, column: int) -> str:
    """`B16` for row 1, column 15. After row Z come AA, AB."""
    name, rest = "", row + 1
    while rest:
        rest, index = divmod(rest - 1, 26)
        name = chr(ord("A") + index) + name
    return f"{name}{column + 1}"


def lay_out(afters: Sequence[str], columns: int | None = None) -> Layout:
    """Rows for cells that are followed by `letter`, `bar` or `space`. A bar takes no column."""
    if columns is None:
        usual = round(math.sqrt(2 * (len(afters) + afters.count("space"))))
        longest = max(map(len, _runs(range(len(afters)), afters, {"space"})), default=0)
        columns = min(max(usual, longest, _MIN_COLUMNS), _MAX_COLUMNS)
    places: list[tuple[int, int]] = []
    row = column = 0
    for word in _runs(range(len(afters)), afters, {"space"}):
        # Only a word wider than the grid is broken: at its bars, or failing that anywhere.
        for piece in [word] if len(word) <= columns else _runs(word, afters, {"bar"}):
            if column and column + len(piece) > columns:
                row, column = row + 1, 0
            for _ in piece:
                if column == columns:
                    row, column = row + 1, 0
                places.append((row, column))
                column += 1
        column += 1
    return Layout(row + 1, columns, tuple(places))


def _runs(cells: range, afters: Sequence[str], ends: set[str]) -> list[range]:
    stops = [i + 1 for i in cells if afters[i] in ends or i == cells[-1]]
    return [range(a, b) for a, b in zip([cells.start, *stops], stops, strict=False)]
