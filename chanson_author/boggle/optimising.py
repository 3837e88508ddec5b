"""Annealing for the richest board, with fresh starts until the time is up."""

import itertools
import logging
import math
import random
import time
from collections.abc import Callable

from chanson_author.boggle.annealing import Layout, anneal
from chanson_author.boggle.curating import check_time_limit
from chanson_author.boggle.draws import dice_bag, throw
from chanson_author.boggle.finder import Codes, Dictionary, finder_for
from chanson_author.boggle.solving import SolvedBoard, solved
from chanson_author.errors import InputError
from chanson_author.lexicon.loading import is_word_list

_STEPS_PER_CELL = 800
_TEMPERATURES = 0.07, 0.015
"""Merit is the score's logarithm, so these are the usual relative losses, at first and at last."""
_PER_BLOCKED_WORD = 0.1

_log = logging.getLogger("chanson_author")


def optimise_board(
    *,
    size: int = 4,
    draw: str = "dictionary",
    seed: int | None = None,
    time_limit: float = 30.0,
    runs: int | None = None,
    on_better: Callable[[SolvedBoard], None] | None = None,
    dictionary: Dictionary = None,
    language: str | None = None,
) -> SolvedBoard:
    """The highest-scoring board found. Interrupting keeps the best so far.

    A seed gives the same board if `runs` stops the search before the clock does. `on_better` is
    called after a run that beat the others. Blocked words are avoided, except in a word list.
    """
    check_time_limit(time_limit)
    if runs is not None and runs < 1:
        raise InputError(f"The number of runs must be 1 or more, not {runs}.")
    finder = finder_for(dictionary, language)
    bag, cells, rng = dice_bag(finder, draw, size), size * size, random.Random(seed)
    avoids_blocked = not is_word_list(finder.lexicon)
    best_rank = False, -1
    best = throw(bag, size, rng)

    def merit(board: Codes) -> float:
        nonlocal best, best_rank
        found = finder.find(board)
        score = int(finder.points[found].sum())
        blocked = int(finder.blocked(found).sum()) if avoids_blocked else 0
        if (not blocked, score) > best_rank:
            best, best_rank = board, (not blocked, score)
        return math.log(score + 1) - _PER_BLOCKED_WORD * blocked

    finder.warm_up()
    deadline = time.monotonic() + time_limit
    try:
        for _ in itertools.islice(itertools.count(), runs):
            dice = rng.sample(bag, cells)
            start = Layout(dice, [die.roll(rng) for die in dice], range(cells))
            steps, to_beat = _STEPS_PER_CELL * cells, best_rank
            walk = anneal(start, merit, rng, steps=steps, temperatures=_TEMPERATURES)
            in_time = all(time.monotonic() < deadline for _ in walk)
            if on_better and best_rank > to_beat:
                on_better(solved(finder, best))
            if not in_time:
                break
    except KeyboardInterrupt:
        _log.info("Interrupted: keeping the best board so far.")
    return solved(finder, best)
