"""Finding a board to order: so many words or points, familiar enough, with given words in it."""

import itertools
import math
import random
import re
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from chanson_author.boggle.annealing import anneal
from chanson_author.boggle.draws import CodedDie, dice_bag
from chanson_author.boggle.finder import Codes, Dictionary, Finder, finder_for
from chanson_author.boggle.hiding import faces_of, lay_out
from chanson_author.boggle.solving import SolvedBoard, solved
from chanson_author.bundle.rounds import word_points
from chanson_author.errors import ChansonError, InputError

Range = int | str | tuple[int | None, int | None] | None

_CANDIDATES = 12
"""With no figure asked for, the best of this many boards is a lively one, yet no freak."""
_STEPS = 1500
_TEMPERATURES = 0.05, 0.003
_PER_BLOCKED_WORD = 0.05


class NoBoardError(ChansonError):
    """The time ran out before a board met the request."""


@dataclass(frozen=True)
class _Request:
    finder: Finder
    words: tuple[float, float]
    score: tuple[float, float]
    familiar: float
    unavoidable: int
    """How many blocked words come with the hidden ones, as VIOL does with VIOLON."""

    def merit(self, board: Codes) -> float:
        """0 if the board meets the request; the further from it, the lower."""
        found = self.finder.find(board)
        known = int(self.finder.familiar[found].sum()) / max(len(found), 1)
        return -(
            _distance(len(found), self.words)
            + _distance(int(self.finder.points[found].sum()), self.score)
            + 2 * max(0.0, self.familiar - known)
            + _PER_BLOCKED_WORD * max(0, int(self.finder.blocked(found).sum()) - self.unavoidable)
        )


def curate_board(
    *,
    words: Range = None,
    score: Range = None,
    familiar: float | None = None,
    hidden: Iterable[str] = (),
    size: int = 4,
    draw: str = "dictionary",
    seed: int | None = None,
    time_limit: float = 10.0,
    dictionary: Dictionary = None,
    language: str | None = None,
) -> SolvedBoard:
    """A board that meets all that is asked, with no blocked word but those inside a hidden one.

    `words` and `score` are a number, `(least, most)` with None for an open end, or text such as
    `"100-150"` and `"200-"`. `familiar` is the least share of familiar words, from 0 to 1. With
    none of the three, the board is the one with the most familiar words among a few.
    """
    check_time_limit(time_limit)
    finder = finder_for(dictionary, language)
    bag = dice_bag(finder, draw, size)
    to_hide = hidden.replace(",", " ").split() if isinstance(hidden, str) else list(hidden)
    spelled = _spelled(to_hide, finder, bag, size)
    request = _Request(
        finder,
        _bounds(words, "words"),
        _bounds(score, "points"),
        _share(familiar, finder),
        unavoidable=len(_blocked_inside(spelled, finder)),
    )
    wanted = _CANDIDATES if words is None and score is None and familiar is None else 1
    rng = random.Random(seed)
    met: list[Codes] = []
    nearest: tuple[Codes, float] | None = None
    finder.warm_up()
    deadline = time.monotonic() + time_limit
    while len(met) < wanted and time.monotonic() < deadline:
        if (start := lay_out(spelled, bag, size, rng)) is None:
            continue
        for step in anneal(start, request.merit, rng, steps=_STEPS, temperatures=_TEMPERATURES):
            nearest = step if nearest is None or step[1] > nearest[1] else nearest
            if step[1] == 0:
                met.append(step[0])
            if step[1] == 0 or time.monotonic() > deadline:
                break
    if not met:
        raise _no_board(finder, nearest and nearest[0], to_hide, time_limit)
    return solved(finder, max(met, key=lambda board: _liveliness(finder, board)))


def check_time_limit(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise InputError(f"The time limit must be a number of seconds above 0, not {seconds}.")


def _liveliness(finder: Finder, board: Codes) -> tuple[int, int]:
    found = finder.find(board)
    return int(finder.familiar[found].sum()), len(found)


def _distance(value: int, bounds: tuple[float, float]) -> float:
    """How far outside the range the value lies, as the logarithm of a ratio."""
    return abs(math.log((value + 1) / (min(max(value, bounds[0]), bounds[1]) + 1)))


def _bounds(asked: Range, unit: str) -> tuple[float, float]:
    if isinstance(asked, str):
        asked = _typed_range(asked, unit)
    least, most = (asked, asked) if asked is None or isinstance(asked, int) else asked
    bounds = least or 0, math.inf if most is None else most
    if not 0 <= bounds[0] <= bounds[1]:
        raise InputError(f"No board has from {least or 0} to {most} {unit}: check the range.")
    return bounds


def _typed_range(text: str, unit: str) -> tuple[int | None, int | None]:
    match = re.fullmatch(r"(\d{0,9})([-–]?)(\d{0,9})", text.replace(" ", ""))
    if not match or not (match[1] or match[3]):
        raise InputError(f"Write the {unit} as N, MIN-MAX, MIN- or -MAX, not '{text}'.")
    least, most = (int(end) if end else None for end in (match[1], match[3]))
    return least, most if match[2] else least


def _share(familiar: float | None, finder: Finder) -> float:
    if familiar is not None and not 0 <= familiar <= 1:
        raise InputError(f"The share of familiar words is from 0 to 1, not {familiar:g}.")
    if familiar and not finder.familiar.any():
        raise InputError(
            f"The dictionary '{finder.lexicon.name}' marks no word as familiar. Give a word list "
            "scores, or build the dictionary with the 'wordfreq' extra installed."
        )
    return familiar or 0.0


def _spelled(
    words: Sequence[str], finder: Finder, bag: Sequence[CodedDie], size: int
) -> list[list[int]]:
    """Each word's faces, or an error for what no search could hide."""
    spelled = []
    needed: Counter[int] = Counter()
    for word in words:
        letters = finder.lexicon.alphabet.fold(word)
        if not word_points(letters):
            raise InputError(f"'{word}' is too short to hide: a word has 3 letters or more.")
        if not finder.lexicon.rows_of(letters):
            raise InputError(
                f"'{word}' is not in the dictionary '{finder.lexicon.name}', so it would not "
                "count. To hide it, play with a word list that has it."
            )
        if finder.is_blocked(letters):
            raise InputError(f"'{word}' is a blocked word, which a curated board never holds.")
        faces = faces_of(letters, finder, bag)
        needed |= Counter(faces)
        if any(sum(f in die.faces for die in bag) < needed[f] for f in faces):
            raise InputError(f"This draw lacks the faces to spell '{word}'.")
        spelled.append(faces)
    if needed.total() > size * size:
        raise InputError(
            f"Hiding {', '.join(words)} takes at least {needed.total()} faces, "
            f"and a {size}×{size} board has {size * size}."
        )
    return spelled


def _blocked_inside(spelled: Sequence[Sequence[int]], finder: Finder) -> set[str]:
    """The blocked words that lie along the hidden words' own paths, either way."""
    runs = {
        "".join(finder.faces(path[start:end]))
        for word in spelled
        for path in (word, word[::-1])
        for start, end in itertools.combinations(range(len(word) + 1), 2)
    }
    return {run for run in runs if word_points(run) and finder.is_blocked(run)}


def _no_board(
    finder: Finder, nearest: Codes | None, hidden: Sequence[str], seconds: float
) -> NoBoardError:
    if nearest is None:
        return NoBoardError(
            f"Found no board that holds {', '.join(hidden) or 'words'} in {seconds:g} s. "
            "Hide fewer words, or try a larger board or more time."
        )
    board = solved(finder, nearest)
    blocked = ", with a blocked word" if any(word.blocked for word in board.words) else ""
    return NoBoardError(
        f"Found no such board in {seconds:g} s. The nearest was {board.board.text}: "
        f"{board.summary}{blocked}. Ask for less, or allow more time."
    )
