"""The judge of every cover. It knows the problem and no solver."""

from collections.abc import Sequence

import numpy as np

from chanson_author.solvers.problem import Problem


def cover_faults(problem: Problem, cover: Sequence[int]) -> list[str]:
    """Each rule of the problem that this choice of columns breaks."""
    columns = [int(column) for column in cover]
    if not all(0 <= column < len(problem) for column in columns):
        return ["a column does not exist"]
    faults = []
    if len(set(columns)) != len(columns):
        faults.append("a word is used twice")
    if not np.array_equal(problem.counts[columns].sum(axis=0, dtype=np.int64), problem.rack):
        faults.append("the words do not use the rack exactly")
    if len(columns) < problem.min_words:
        faults.append(f"fewer than {problem.min_words} words")
    if problem.max_words is not None and len(columns) > problem.max_words:
        faults.append(f"more than {problem.max_words} words")
    if problem.families is not None and len(set(problem.families[columns])) != len(columns):
        faults.append("two words are of one family")
    if problem.initials is not None and problem.first_letters is not None:
        found = np.bincount(problem.first_letters[columns], minlength=len(problem.rack))
        if not np.array_equal(found, problem.initials):
            faults.append("the first letters are not the initials")
    return faults
