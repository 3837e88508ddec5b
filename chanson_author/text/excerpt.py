"""The song text, as written and as cells."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Literal

from chanson_author.text.alphabet import Alphabet
from chanson_author.text.layout import Layout, lay_out

After = Literal["letter", "bar", "space"]


@dataclass(frozen=True)
class Cell:
    """One letter of an excerpt, what follows it, and the marks shown beside it."""

    letter: str
    after: After = "letter"
    prefix: str = ""
    suffix: str = ""


@dataclass(frozen=True)
class Excerpt:
    """`source` is what the curator typed; `text` is what a player reads on finishing."""

    source: str
    text: str
    cells: tuple[Cell, ...] = field(repr=False)
    alphabet: Alphabet = field(repr=False)
    notices: tuple[str, ...] = field(default=(), compare=False)
    fixed_layout: Layout | None = field(default=None, repr=False)
    """An imported puzzle keeps its own rows."""

    @cached_property
    def letters(self) -> str:
        return "".join(cell.letter for cell in self.cells)

    @property
    def rack(self) -> Counter[str]:
        return Counter(self.letters)

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words in grid spelling. A bar parts words, as a space does."""
        return tuple("".join(c.letter + " " * (c.after != "letter") for c in self.cells).split())

    @cached_property
    def layout(self) -> Layout:
        return self.fixed_layout or lay_out([cell.after for cell in self.cells])

    def __str__(self) -> str:
        """The excerpt as the grid shows it: `COEUR D|ETE`."""
        follows = {"letter": "", "bar": "|", "space": " "}
        return "".join(c.prefix + c.letter + c.suffix + follows[c.after] for c in self.cells)[:-1]

    def _repr_html_(self) -> str:
        boxes = "".join(
            f'<span title="{code}" style="grid-area:{row + 1}/{column + 1};text-align:center;'
            f"outline:1px solid #8889;line-height:1.7em;"
            f'{"box-shadow:inset -3px 0 currentColor" * (cell.after == "bar")}">'
            f"{escape(cell.prefix + cell.letter + cell.suffix)}</span>"
            for cell, code, (row, column) in zip(
                self.cells, self.layout.codes, self.layout.places, strict=True
            )
        )
        notices = "".join(f"<br>{escape(notice)}" for notice in self.notices)
        return (
            f'<div style="display:grid;gap:5px 1px;margin:6px 1px;'
            f'grid-template-columns:repeat({self.layout.columns},1.7em)">{boxes}</div>'
            f"<p>{len(self.cells)} letters{notices}</p>"
        )
