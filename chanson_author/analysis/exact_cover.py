"""Looking inside the exact cover: a case small enough to draw, reduced costs, and a proof."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from chanson_author.analysis.drawing import BLUE, GREY, VERMILION, logarithmic, plain, titled
from chanson_author.errors import InputError
from chanson_author.solvers.backtrack_tree import trace_backtracker
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.relaxation import relax
from chanson_author.solvers.result import Improvement, Result

_BOXES: dict[str, dict[str, Any]] = {
    "branch": {"facecolor": "white", "edgecolor": GREY},
    "cover": {"facecolor": "#CFE8F7", "edgecolor": BLUE, "linewidth": 2.5},
    "dead end": {"facecolor": "#FBE6D8", "edgecolor": VERMILION, "linestyle": "--"},
    "unfinished": {"facecolor": "#EEEEEE", "edgecolor": GREY, "linestyle": ":"},
}
_MEANINGS = {
    "branch": "word placed",
    "cover": "best cover so far",
    "dead end": "no better cover this way",
    "unfinished": "not drawn further",
}


def small_problem(rack: str, scores: Mapping[str, float]) -> Problem:
    """The columns are these words in order; the letters are the rack's, sorted."""
    letters = sorted(set(rack))
    for word in scores:
        if not word or not set(word) <= set(letters):
            raise InputError(f"'{word}' is not made of the rack's letters.")
    counts = np.array([[word.count(x) for x in letters] for word in scores], np.uint8)
    return Problem(
        np.array([rack.count(x) for x in letters], np.int32),
        counts.reshape(len(scores), len(letters)),
        np.array(list(scores.values()), float),
    )


def plot_search_tree(
    problem: Problem,
    words: Sequence[str],
    letters: Sequence[str],
    *,
    max_nodes: int = 40,
    ax: Axes | None = None,
) -> Axes:
    """The backtracker's tree. `words` and `letters` name the problem's columns and rows."""
    nodes = trace_backtracker(problem, max_nodes=max_nodes)
    children: dict[int | None, list[int]] = defaultdict(list)
    for number, node in enumerate(nodes):
        children[node.parent].append(number)
    places: dict[int | None, tuple[int, float]] = {}
    leaves: list[int | None] = []

    def place(node: int | None, depth: int) -> float:
        heights = [place(child, depth + 1) for child in children[node]]
        if not heights:
            heights = [len(leaves)]
            leaves.append(node)
        places[node] = depth, sum(heights) / len(heights)
        return places[node][1]

    place(None, 0)
    size = 7.5, 1.5 + 0.55 * len(leaves)
    ax = titled(
        ax, "The backtracker's search tree, numbered in order", "words placed", "", size=size
    )

    def box(number: int | None, text: str, outcome: str) -> None:
        style = {"boxstyle": "round,pad=0.3"} | _BOXES[outcome]
        ax.text(*places[number], plain(text), ha="center", va="center", fontsize=9, bbox=style)

    box(None, "rack", "branch")
    for number, node in enumerate(nodes):
        ax.plot(*zip(places[node.parent], places[number], strict=True), color=GREY, linewidth=1)
        box(
            number,
            f"{number + 1}. {words[node.column]}\nfor its {letters[node.letter]}",
            node.outcome,
        )
    deepest = max(depth for depth, _ in places.values())
    ax.set(xticks=range(deepest + 1), xlim=(-0.3, deepest + 0.5), yticks=[])
    ax.set_ylim(len(leaves) + 0.2, -0.6)
    ax.grid(False)
    ax.spines["left"].set_visible(False)
    shown = [outcome for outcome in _BOXES if any(node.outcome == outcome for node in nodes)]
    keys = [Patch(label=_MEANINGS[outcome], **_BOXES[outcome]) for outcome in shown]
    ax.legend(handles=keys, loc="lower center", ncols=4, frameon=False, fontsize=9)
    return ax


def reduced_cost_table(problem: Problem) -> pd.DataFrame:
    """A row for each column, the cheapest first. No cover that uses it exceeds its `ceiling`."""
    relaxation = relax(problem)
    if not relaxation.feasible:
        raise InputError("Not even a fractional cover exists, so there are no reduced costs.")
    bound = problem.quality_of_value(relaxation.bound)
    costs = relaxation.reduced_costs * (problem.quality_of_value(1) - problem.quality_of_value(0))
    table = pd.DataFrame(
        {
            "column": np.arange(len(problem)),
            "score": problem.scores,
            "reduced_cost": costs,
            "ceiling": bound - costs,
        }
    )
    return table.sort_values("reduced_cost", kind="stable", ignore_index=True)


def plot_reduced_costs(
    table: pd.DataFrame, quality: float | None = None, *, ax: Axes | None = None
) -> Axes:
    """From `reduced_cost_table`: how many columns a cover of each gap leaves to consider."""
    ax = titled(
        ax,
        "A good cover rules out most words",
        "gap of the best cover so far (quality points)",
        "words that could be in a better one",
    )
    gaps = np.geomspace(0.003, 10, 300)
    ax.plot(gaps, np.searchsorted(table["reduced_cost"], gaps), color=BLUE)
    if quality is not None:
        gap = max(table["ceiling"].max() - quality, gaps[0])
        left = np.searchsorted(table["reduced_cost"], gap)
        label = f"quality {quality:.2f} leaves {left:,} of {len(table):,}"
        ax.plot(gap, left, "s", color=VERMILION, label=label)
        ax.legend(frameon=False, loc="upper left")
    logarithmic(ax, "x", "y")
    return ax


def plot_proof(result: Result, *, ax: Axes | None = None) -> Axes:
    """The best cover and the bound, as they stood at each better cover and at the end."""
    verdict = "the proof closes" if result.status == "optimal" else "the proof is still open"
    ax = titled(ax, f"{result.solver}: {verdict}", "time (s)", "quality (points)")
    steps: list[Improvement | Result] = [*result.history, result]
    times = [step.seconds for step in steps]
    bounds = np.array([step.bound for step in steps], float)
    qualities = np.array([step.quality for step in steps], float)
    ax.step(times, bounds, "--", where="post", color=VERMILION, label="bound")
    ax.step(times, qualities, "o-", where="post", color=BLUE, markersize=4, label="best cover")
    ax.set_xlim(left=0)
    ax.legend(frameon=False, loc="lower right")
    return ax
