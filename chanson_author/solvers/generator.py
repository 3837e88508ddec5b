"""Seeded problems of any size whose verdict is known in advance."""

from typing import Literal, get_args

import numpy as np

from chanson_author.errors import InputError
from chanson_author.solvers.problem import Problem

Difficulty = Literal["easy", "hard", "infeasible"]

_ALPHABET = 26
_SHORTEST, _LONGEST = 4, 12


def generate_problem(
    letters: int = 150, columns: int = 5000, *, difficulty: Difficulty = "easy", seed: int = 0
) -> Problem:
    """A rack of so many letters, and so many random words that fit it.

    An `easy` rack is made of typical words. A `hard` one is made of long words rich in rare
    letters, and allows no more words than that. An `infeasible` one is hidden by parity: each word
    has an even number of the three commonest letters, and the rack an odd number, which the
    relaxation cannot see.
    """
    if difficulty not in get_args(Difficulty):
        raise InputError(f"The difficulty is one of {', '.join(get_args(Difficulty))}.")
    if letters < _LONGEST or columns < letters // _SHORTEST:
        raise InputError(f"Ask for at least {_LONGEST} letters, and a column for every four.")
    random = np.random.default_rng(seed % 2**63)
    shares = 0.85 ** np.arange(_ALPHABET)
    shares /= shares.sum()
    is_hard = difficulty == "hard"
    planted_count = -(-letters // (9 if is_hard else 7))
    lengths = (letters + np.arange(planted_count)) // planted_count
    planted = random.multinomial(lengths, shares**0.7 / (shares**0.7).sum() if is_hard else shares)
    rack = planted.sum(axis=0)
    if difficulty == "infeasible" and rack[:3].sum() % 2 == 0:
        rack[3 + rack[3:].argmax()] -= 1
        rack[0] += 1

    counts = planted[: 0 if difficulty == "infeasible" else None]
    shares = shares * (rack > 0) / shares[rack > 0].sum()
    while len(counts) < columns:
        words = random.multinomial(random.integers(_SHORTEST, _LONGEST + 1, columns), shares)
        words = np.minimum(words, rack)
        if difficulty == "infeasible":
            words = words[words[:, :3].sum(axis=1) % 2 == 0]
        counts = np.vstack([counts, words])
    return Problem(
        rack=rack.astype(np.int32),
        counts=random.permutation(counts[:columns]).astype(np.uint8),
        scores=np.round(100 * random.beta(2, 2, columns)),
        max_words=planted_count if is_hard else None,
    )
