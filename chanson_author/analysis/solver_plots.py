"""Plots of a campaign's rows. Each draws on `ax`, or on a new figure, and returns the axes."""

from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from chanson_author.analysis.drawing import (
    BLUE,
    GREY,
    VERMILION,
    legend_beside,
    logarithmic,
    plain,
    styles_of,
    titled,
)
from chanson_author.analysis.measures import counted, gaps_at, quantile
from chanson_author.errors import InputError

_WAIT = "time to a first cover or a proof of none (s)"
_GAP = "gap to the shared bound (quality points)"


def plot_cactus(rows: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """How many runs each solver has answered by each moment, on the track `first`."""
    runs = counted(rows, "first")
    ax = titled(ax, "Time to any cover", _WAIT, "runs answered")
    for solver, style in styles_of(runs["solver"]).items():
        waits = np.sort(runs.loc[runs["solver"] == solver, "wait"])
        answered = waits[np.isfinite(waits)]
        style["label"] += f": {len(answered)} of {len(waits)}"
        ax.step(answered, np.arange(len(answered)) + 1, where="post", **style)
    ax.axvline(_limit(runs), color=GREY, linewidth=1, label="time limit")
    ax.set_ylim(0, runs["solver"].value_counts().max() * 1.05)
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    logarithmic(ax, "x")
    legend_beside(ax)
    return ax


def plot_performance_profile(rows: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """How often each solver ends near the best of them all, on the track `quality`."""
    runs = counted(rows, "quality")
    best = runs.groupby("case")["quality"].transform("max")
    runs = runs.assign(behind=(best - runs["quality"]).fillna(np.inf))[best.notna()]
    ax = titled(
        ax,
        "Quality on equal time",
        "quality points behind the best run on the excerpt",
        "runs at most so far behind",
    )
    widest = 1.3 * np.max(runs["behind"][np.isfinite(runs["behind"])].to_numpy(), initial=0.1)
    for solver, style in styles_of(runs["solver"]).items():
        behind = np.sort(runs.loc[runs["solver"] == solver, "behind"])
        steps = np.unique([0, *behind[np.isfinite(behind)], widest])
        if missing := np.isinf(behind).sum():
            style["label"] += f": {missing} with no cover"
        shares = np.searchsorted(behind, steps, side="right") / len(behind)
        ax.step(steps, shares, where="post", clip_on=False, markevery=slice(-1), **style)
    _gap_scale(ax, "x")
    ax.set(xlim=(0, widest), ylim=(0, 1.04))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    if len(runs):
        legend_beside(ax)
    return ax


def plot_quality_over_time(rows: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """The median gap and its quartiles. A line begins when half of the runs have a cover."""
    runs = counted(rows, "quality")
    times = np.geomspace(_limit(runs) / 1000, _limit(runs) * 1.05, 200)
    runs = runs[runs["bound"].notna() & runs["loss"].notna()]
    ax = titled(ax, "Quality over time: median and quartiles", "time (s)", _GAP)
    for solver, style in styles_of(runs["solver"]).items():
        gaps = np.array(
            [gaps_at(run, times) for run in runs[runs["solver"] == solver].itertuples()]
        )
        low, middle, high = (np.array([quantile(g, q) for g in gaps.T]) for q in (0.25, 0.5, 0.75))
        if np.isinf(middle).all():
            style["label"] += ": mostly no cover"
        ax.step(times, middle, where="post", markevery=slice(None, None, -20), **style)
        ax.fill_between(times, low, high, step="post", color=style["color"], alpha=0.15, lw=0)
    ax.axvline(times[-1] / 1.05, color=GREY, linewidth=1, label="time limit")
    _gap_scale(ax, "y")
    ax.set_ylim(-0.01, max(ax.dataLim.y1, 0.1) * 1.3)
    logarithmic(ax, "x")
    legend_beside(ax)
    return ax


def plot_head_to_head(
    rows: pd.DataFrame,
    one: str = "backtrack",
    other: str = "cpsat",
    *,
    track: str = "first",
    ax: Axes | None = None,
) -> Axes:
    """Two solvers, excerpt by excerpt: the median time on the track `first`, or else the gap."""
    runs = counted(rows, track)
    if missing := {one, other} - set(runs["solver"]):
        raise InputError(f"'{min(missing)}' has no run on the track '{track}'.")
    column, label = ("wait", _WAIT) if track == "first" else ("loss", _GAP)
    medians = runs.groupby(["case", "solver"], sort=False)[column].agg(quantile).unstack()
    medians = medians.sort_values(other, ascending=False)
    size = 7.5, 1.4 + 0.25 * len(medians)
    ax = titled(ax, f"{one} against {other}, excerpt by excerpt", label, "", size=size)
    places, styles = np.arange(len(medians)), styles_of(runs["solver"])
    for solver in one, other:
        values, style = medians[solver].to_numpy(), styles[solver]
        style.update(linestyle="", markersize=7, alpha=0.85)
        ax.plot(values, places, **style)
        _mark_timeouts(ax, places[np.isinf(values)], style, edge="right")
    names = [plain(name if len(name) < 30 else name[:28] + "…") for name in medians.index]
    ax.set_yticks(places, names, fontsize=9)
    ax.set_ylim(-0.7, len(places) - 0.3)
    if track == "first":
        ax.axvline(_limit(runs), color=GREY, linewidth=1, label="time limit")
        logarithmic(ax, "x")
    legend_beside(ax)
    return ax


def plot_growth(
    rows: pd.DataFrame, *, by: Literal["letters", "columns"] = "letters", ax: Axes | None = None
) -> Axes:
    """The median time to any cover against the excerpt's length, or the words that fit."""
    runs = counted(rows, "first")
    size, what = {
        "letters": ("letters in the excerpt", "the excerpt's length"),
        "columns": ("words that fit", "the lexicon's size"),
    }[by]
    ax = titled(ax, f"Growth with {what}", size, _WAIT)
    for solver, style in styles_of(runs["solver"]).items():
        waits = runs[runs["solver"] == solver].groupby(by)["wait"].agg(quantile)
        ax.plot(waits.index, waits, **style)
        _mark_timeouts(ax, waits.index[np.isinf(waits)].to_numpy(), style, edge="top")
    ax.axhline(_limit(runs), color=GREY, linewidth=1, label="time limit")
    logarithmic(ax, "x", "y")
    legend_beside(ax)
    return ax


def plot_spread(
    rows: pd.DataFrame, column: str = "nodes", *, track: str = "first", ax: Axes | None = None
) -> Axes:
    """Every run's `nodes`, `memory_mb` or other count, by solver. A cross had no answer."""
    runs = counted(rows, track).dropna(subset=column)
    solvers = list(dict.fromkeys(runs["solver"]))
    label = {"nodes": "nodes", "memory_mb": "memory (MB)"}.get(column, column.replace("_", " "))
    size = 7.5, 1.4 + 0.5 * len(solvers)
    ax = titled(
        ax, f"{label[0].upper()}{label[1:]} of each run, track '{track}'", label, "", size=size
    )
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(runs))
    places = runs["solver"].map(solvers.index).to_numpy() + jitter
    values, is_answered = runs[column].clip(lower=1).to_numpy(), np.isfinite(runs["wait"])
    ax.plot(values[is_answered], places[is_answered], "o", color=BLUE, alpha=0.6, label="answered")
    if not is_answered.all():
        ax.plot(values[~is_answered], places[~is_answered], "x", color=VERMILION, label="no answer")
    ax.set_yticks(range(len(solvers)), map(plain, solvers))
    ax.set_ylim(len(solvers) - 0.5, -0.5)
    if len(values) and values.max() > 10 * values.min():
        logarithmic(ax, "x")
    legend_beside(ax)
    return ax


def _limit(runs: pd.DataFrame) -> float:
    return float(runs["time_limit"].fillna(runs["seconds"]).fillna(1).max())


def _gap_scale(ax: Axes, axis: str) -> None:
    """Logarithmic, but with a place for zero."""
    (ax.set_xscale if axis == "x" else ax.set_yscale)("symlog", linthresh=0.1, linscale=0.5)
    ticks = [0, 0.1, 0.3, 1, 3, 10, 30, 100]
    (ax.set_xticks if axis == "x" else ax.set_yticks)(ticks, [f"{tick:g}" for tick in ticks])


def _mark_timeouts(ax: Axes, places: Any, style: dict[str, Any], *, edge: str) -> None:
    """Hollow markers on the plot's edge, beyond every measured value."""
    if len(places):
        hollow = dict(style)
        hollow.update(linestyle="", markersize=8, markerfacecolor="none", clip_on=False)
        hollow["label"] += ": no answer"
        if edge == "top":
            ax.plot(places, np.ones(len(places)), transform=ax.get_xaxis_transform(), **hollow)
        else:
            ax.plot(np.ones(len(places)), places, transform=ax.get_yaxis_transform(), **hollow)
