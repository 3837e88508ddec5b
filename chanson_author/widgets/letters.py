"""An excerpt's letters, redrawn as it is typed."""

import threading
from html import escape
from typing import Any

import ipywidgets as widgets
import pandas as pd

from chanson_author.analysis.drawing import Picture, png_of
from chanson_author.analysis.letter_plots import plot_frequencies, plot_prices, plot_surplus
from chanson_author.analysis.letters import letter_table, vowel_shares
from chanson_author.authoring.inputs import example_verses
from chanson_author.errors import ChansonError
from chanson_author.puzzle.rules import Rules

_PAUSE_SECONDS = 0.3
"""How long typing must pause before the plots are drawn again."""


def paragraph(text: str) -> str:
    """Any text as HTML that Jupyter shows as it is, dollar signs too."""
    return f'<p class="tex2jax_ignore mathjax_ignore" style="line-height:1.5">{escape(text)}</p>'


class LetterExplorer(widgets.VBox):  # type: ignore[misc]
    """A box for an excerpt, above its letters. `table` is the `letter_table` shown, if any."""

    def __init__(
        self, text: str | None = None, rules: Rules | None = None, *, language: str = "fr"
    ) -> None:
        self.table: pd.DataFrame | None = None
        self._rules, self._language = rules, language
        self._box = widgets.Textarea(
            example_verses()[0].text if text is None else text,
            placeholder="Paste an excerpt",
            rows=8,
            layout={"width": "auto", "max_width": "750px"},
        )
        self._verdict = widgets.HTML()
        self._image = widgets.Image(format="png", layout={"max_width": "750px"})
        self._timer: threading.Timer | None = None
        self._drawing = threading.Lock()
        super().__init__([self._box, self._verdict, self._image])
        self._box.observe(self._draw_soon, "value")
        self._draw()

    @property
    def text(self) -> str:
        return str(self._box.value)

    @text.setter
    def text(self, text: str) -> None:
        self._box.value = text
        if self._timer is not None:
            self._timer.cancel()
        self._draw()

    def _draw_soon(self, _change: Any) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = threading.Timer(_PAUSE_SECONDS, self._draw)
        self._timer.daemon = True
        self._timer.start()

    def _draw(self) -> None:
        with self._drawing:
            try:
                table = letter_table(self.text, self._rules, language=self._language)
                figure = Picture((7.5, 7.5), layout="constrained")
                for place, plot in enumerate([plot_frequencies, plot_surplus, plot_prices], 1):
                    plot(table, ax=figure.add_subplot(3, 1, place))
                self._image.value = png_of(figure)
                self.table, verdict = table, _verdict(table)
            except Exception as error:  # In a callback it would vanish.
                self.table = None
                verdict = str(error) if isinstance(error, ChansonError) else repr(error)
            self._image.layout.display = "none" if self.table is None else None
            self._verdict.value = paragraph(verdict)


def _verdict(table: pd.DataFrame) -> str:
    vowels, bound = vowel_shares(table), table.attrs["bound"]
    return (
        f"{table['count'].sum():,} letters, {vowels['excerpt']:.0%} vowels "
        f"(lexicon {vowels['lexicon']:.0%}, running text {vowels['running']:.0%}). "
        f"{table.attrs['fitting_words']:,} words fit. "
    ) + (
        "No cover exists under these rules."
        if bound is None
        else f"No cover beats quality {bound:.2f}."
    )
