"""How good the boards of each Boggle draw are."""

import random
from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from chanson_author.analysis.dictionaries import COLOURS, WIDE
from chanson_author.analysis.drawing import LINES, titled
from chanson_author.boggle.draws import available_draws, dice_bag, throw
from chanson_author.boggle.finder import Dictionary, finder_for
from chanson_author.errors import InputError

_MEASURES = {"words": "words", "score": "points", "familiar": "familiar words"}


def survey_draws(
    draws: Iterable[str] | None = None,
    *,
    boards: int = 2000,
    size: int = 4,
    seed: int = 0,
    dictionary: Dictionary = None,
    language: str | None = None,
) -> pd.DataFrame:
    """A row a random board: its draw, text, words, score and familiar words."""
    if boards < 1:
        raise InputError(f"A survey needs 1 board or more, not {boards}.")
    finder, tables = finder_for(dictionary, language), []
    for draw in draws or available_draws(finder):
        bag, rng = dice_bag(finder, draw, size), random.Random(seed)
        thrown = np.array([throw(bag, size, rng) for _ in range(boards)])
        columns = dict(zip(_MEASURES, finder.totals(thrown).T, strict=True))
        texts = [finder.decode(board).text for board in thrown]
        tables.append(pd.DataFrame({"draw": draw, "board": texts, **columns}))
    return pd.concat(tables, ignore_index=True)


def plot_draws(
    survey: pd.DataFrame, *, measure: str = "words", mark: int | None = None, ax: Axes | None = None
) -> Axes:
    """For each draw, the share of boards that reach each figure. `mark` places one board."""
    if measure not in _MEASURES:
        raise InputError(f"Unknown measure '{measure}': choose from {', '.join(_MEASURES)}.")
    labels = f"{_MEASURES[measure]} on the board", "boards with at least as many"
    ax = titled(ax, "How good the boards of each draw are", *labels, size=WIDE)
    for number, (draw, rows) in enumerate(survey.groupby("draw", sort=False)):
        label = f"{draw} (median {rows[measure].median():.0f})"
        colour, line = COLOURS[number % len(COLOURS)], LINES[number % len(LINES)]
        ax.ecdf(rows[measure], complementary=True, label=label, color=colour, linestyle=line)
    if mark is not None:
        ax.axvline(mark, color="grey", linewidth=1, label=f"this board ({mark})")
    widest = max(float(survey[measure].quantile(0.998)), (mark or 0) * 1.05, 1)
    ax.set(xlim=(0, widest))
    ax.yaxis.set_major_formatter(lambda share, _: f"{share:.0%}")
    ax.legend(frameon=False)
    return ax
