"""Plots of letter tables. Each draws on `ax`, or on a new figure, and returns the axes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from chanson_author.analysis.drawing import BLUE, GREY, SKY, VERMILION, logarithmic, plain, titled
from chanson_author.analysis.letters import FEATURES

_WIDE = 7.5, 3.2


def plot_frequencies(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """An excerpt's letters as bars, the lexicon's and running text's as marks."""
    ax = titled(ax, "Letter frequencies", "", "share of the letters", size=_WIDE)
    table = table.sort_values("lexicon", ascending=False)
    ax.bar(table["letter"], table["excerpt"], color=SKY, label="excerpt")
    return _with_references(ax, table)


def plot_corpus_frequencies(letters: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """From `corpus_letters`: each letter's mean share, and where most excerpts lie."""
    ax = titled(ax, "Lyrics against the dictionary", "", "share of the letters", size=_WIDE)
    shares = letters.groupby("letter")[["excerpt", "lexicon", "running"]]
    table = shares.mean().sort_values("lexicon", ascending=False)
    low, high = (shares.quantile(q).loc[table.index, "excerpt"] for q in (0.1, 0.9))
    ax.bar(table.index, table["excerpt"], color=SKY, label="mean of the excerpts")
    ax.vlines(table.index, low, high, color=GREY, linewidth=1, label="8 excerpts in 10")
    return _with_references(ax, table.reset_index())


def _with_references(ax: Axes, table: pd.DataFrame) -> Axes:
    ax.plot(table["letter"], table["lexicon"], "_k", markersize=11, mew=2, label="lexicon")
    ax.plot(table["letter"], table["running"], "o", color=VERMILION, ms=4, label="running text")
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.locator_params(axis="y", steps=[1, 2, 5, 10])
    ax.margins(x=0.01)
    ax.xaxis.grid(False)
    ax.legend(frameon=False)
    return ax


def plot_surplus(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """How many more or fewer of each letter the excerpt has than the lexicon's words would use."""
    ax = titled(ax, "Surplus and shortage, against the lexicon", "", "letters", size=_WIDE)
    return _signed_bars(ax, table, "surplus", (VERMILION, "surplus"), (BLUE, "shortage"))


def plot_prices(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """What each letter of the excerpt is worth to the relaxation, against its average letter."""
    ax = titled(ax, "Letter prices", "", "score points a letter", size=_WIDE)
    if not (table["price"].abs() >= 0.05).any():
        text = "No prices: no cover exists under these rules."
        if table["price"].notna().any():
            text = "All alike: no letter holds the quality back."
        ax.text(0.5, 0.5, text, ha="center", transform=ax.transAxes)
        ax.set(xticks=[], yticks=[])
        return ax
    priced = table.dropna(subset="price")
    return _signed_bars(ax, priced, "price", (BLUE, "welcome"), (VERMILION, "a burden"))


def _signed_bars(
    ax: Axes, table: pd.DataFrame, column: str, above: tuple[str, str], below: tuple[str, str]
) -> Axes:
    table = table.sort_values(column, ascending=False)
    for part, (colour, label) in (
        (table[table[column] >= 0], above),
        (table[table[column] < 0], below),
    ):
        ax.bar(part["letter"], part[column], color=colour, label=label)
    ax.axhline(0, color="black", linewidth=0.8)
    ax.margins(x=0.01)
    ax.xaxis.grid(False)
    ax.legend(frameon=False, loc="lower left")
    return ax


def plot_rarity(table: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each letter at its share of the lexicon and its Scrabble value."""
    ax = titled(
        ax, "Rarity beside Scrabble values", "share of the lexicon's letters (%)", "Scrabble points"
    )
    table = (
        table[table["lexicon"] > 0].dropna(subset="scrabble").sort_values(["scrabble", "lexicon"])
    )
    ax.plot(100 * table["lexicon"], table["scrabble"], "o", color=BLUE, markersize=4)
    crowd, last = 0, (0.0, 0.0)
    for row in table.to_dict("records"):
        point = 100 * row["lexicon"], row["scrabble"]
        crowd = crowd + 1 if point[1] == last[1] and point[0] < 1.15 * last[0] else 0
        last, offset = point, (0, (5, -13, 16, -24)[crowd % 4])
        ax.annotate(row["letter"], point, offset, textcoords="offset points", ha="center")
    ax.set(ylim=(-0.5, 11), yticks=range(0, 11, 2))
    if len(table):
        logarithmic(ax, "x")
    return ax


def plot_hardness(
    features: pd.DataFrame, feature: str = "imbalance", *, ax: Axes | None = None
) -> Axes:
    """From `excerpt_features`: the shortfall against one feature. The hardest are named."""
    ax = titled(
        ax,
        "What makes an excerpt hard",
        FEATURES.get(feature, feature),
        "shortfall: 100 − bound (quality points)",
    )
    shown = features[np.isfinite(features["shortfall"])]
    ax.plot(shown[feature], shown["shortfall"], "o", color=BLUE, alpha=0.7)
    for row in shown.nlargest(3, "shortfall").to_dict("records"):
        point = row[feature], row["shortfall"]
        ax.annotate(plain(row["case"]), point, (-7, -3), textcoords="offset points", ha="right")
    return ax
