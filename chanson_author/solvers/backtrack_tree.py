"""The backtracker's thorough search, step by step, for a case small enough to draw."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from chanson_author.solvers import backtrack_kernel as kernel
from chanson_author.solvers.backtrack import Backtracker, new_stack, plain_taste, prepare
from chanson_author.solvers.backtrack_tables import tables_of
from chanson_author.solvers.problem import Problem


@dataclass(frozen=True)
class SearchNode:
    """One word placed."""

    parent: int | None
    """The place in the trace of the word before it; None for a first word."""
    column: int
    letter: int
    """The letter that it was chosen to place."""
    outcome: Literal["branch", "cover", "dead end", "unfinished"]
    """At a dead end the rack can't be finished, or not so as to beat the best cover."""


def trace_backtracker(
    problem: Problem, *, backtracker: Backtracker | None = None, max_nodes: int = 200
) -> list[SearchNode]:
    """The words that the thorough search places, in order."""
    prepare()
    tables = tables_of(problem) if len(problem) and problem.word_range[1] > 0 else None
    if tables is None or tables.rack.min() < 0:
        return []
    stack = new_stack(problem, tables, np.zeros(0, np.int64), len(problem))
    taste, state = plain_taste(backtracker or Backtracker(), tables), stack.state
    nodes: list[SearchNode] = []
    path: list[int] = []
    best_value = -1
    while len(nodes) < max_nodes:
        event = kernel.advance(tables, stack, taste, best_value, 1, np.zeros(1, np.int32))
        if event == kernel.EXHAUSTED:
            break
        if state[kernel.DEPTH] < len(path):
            if nodes[last := path.pop()].outcome == "unfinished":
                nodes[last] = replace(nodes[last], outcome="dead end")
            continue
        parent = path[-1] if path else None
        if parent is not None:
            nodes[parent] = replace(nodes[parent], outcome="branch")
        column = int(tables.columns[stack.path[len(path)]])
        letter = int(state[kernel.PIVOT]) % len(problem.rack)
        path.append(len(nodes))
        nodes.append(SearchNode(parent, column, letter, "unfinished"))
        if event == kernel.COVER:
            best_value = int(state[kernel.VALUE])
            nodes[-1] = replace(nodes[-1], outcome="cover")
    return nodes
