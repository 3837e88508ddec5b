"""Pictures of dictionaries: what the filters removed, and how letters are shared out."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from chanson_author.analysis.drawing import BLUE, GREEN, PURPLE, VERMILION, titled
from chanson_author.lexicon.built import BuildReport

COLOURS = BLUE, VERMILION, GREEN, PURPLE
WIDE = 9, 3.6


def plot_funnel(report: BuildReport, *, ax: Axes | None = None) -> Axes:
    """A bar for each filter: the forms that it let through, and those that it removed."""
    ax = titled(ax, f"{report.source}: {report.words:,} words kept", "", "", size=WIDE)
    ax.grid(False)
    removed = np.array([0, *report.removed.values()])
    left = report.forms - removed.cumsum()
    names = ["all forms", *(f"− {name}" for name in report.removed)]
    ax.barh(names, left, color=BLUE)
    cuts = ax.barh(names, removed, left=left, color=VERMILION)
    ax.bar_label(cuts, [f"−{count:,}" if count else "" for count in removed], padding=4)
    for row, count in enumerate(left):
        ax.annotate(f"{count:,}", (0, row), (6, 0), textcoords="offset points", va="center", c="w")
    ax.set(xlim=(0, report.forms * 1.12), xticks=[])
    ax.invert_yaxis()
    ax.spines["bottom"].set_visible(False)
    return ax


def distribution_table(distributions: Mapping[str, Mapping[str, float]]) -> pd.DataFrame:
    """A row a face, the commonest first, and a column for each named distribution."""
    table = pd.DataFrame({name: dict(shares) for name, shares in distributions.items()}).fillna(0.0)
    return table.loc[table.mean(axis=1).sort_values(ascending=False).index]


def plot_distributions(
    distributions: Mapping[str, Mapping[str, float]], *, ax: Axes | None = None
) -> Axes:
    """Each face's share in each named distribution, side by side."""
    ax = titled(ax, "How the letters are shared out", "", "share of the letters", size=WIDE)
    ax.grid(False, axis="x")
    table = distribution_table(distributions)
    width = 0.8 / len(table.columns)
    for number, name in enumerate(table.columns):
        places = np.arange(len(table)) - 0.4 + width * (number + 0.5)
        ax.bar(places, table[name], width, label=name, color=COLOURS[number % len(COLOURS)])
    ax.set_xticks(range(len(table)), [face.title() for face in table.index])
    ax.set(xlim=(-0.6, len(table) - 0.4))
    ax.locator_params(axis="y", steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.legend(frameon=False)
    return ax
