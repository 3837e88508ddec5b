"""A model player works through a draft. It is a heuristic, not checked against real players.

The player gets an answer once its ease, plus help from the letters in place, passes a bar. They get
a word of the excerpt once one common word outweighs all others that match its pattern. When
neither gives anything, they are stuck, and are handed the answer that they were nearest to.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from chanson_author.clues.bank import load_bank
from chanson_author.errors import InputError, UnfinishedError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.puzzle.answer import Answer
from chanson_author.puzzle.display import html_table
from chanson_author.puzzle.draft import Draft

if TYPE_CHECKING:
    import pandas as pd

CAVEAT = "A heuristic, not checked against real players."
KNOWN_AT_ONCE = 0.8
"""The ease at which an answer comes from its clue alone."""

_EASE_OF_MARK = {1: 0.35, 2: 0.55, 3: 0.72}
_HELP_OF_FULL_PATTERN = 0.7
_SETTLED_SHARE = 0.7
_SHARE_PER_ROUND = 0.2
"""A player writes in their easiest few answers, then turns to the excerpt."""
_GRADES = (0.2, "easy"), (0.35, "medium"), (0.5, "hard"), (float("inf"), "very hard")


@dataclass(frozen=True)
class Round:
    answers: tuple[str, ...]
    excerpt_words: tuple[str, ...]
    filled: float
    """The share of the grid filled by the end of the round."""
    was_stuck: bool


@dataclass(frozen=True)
class Playtest:
    rounds: tuple[Round, ...]
    difficulty: float
    """0 to 1: the answers' mean hardness, plus a little for each time the player was stuck."""

    @property
    def grade(self) -> str:
        return next(grade for ceiling, grade in _GRADES if self.difficulty < ceiling)

    @property
    def sticking_points(self) -> tuple[str, ...]:
        """The answers that the player had to be given."""
        return tuple(step.answers[0] for step in self.rounds if step.was_stuck)

    def summary(self) -> str:
        stuck = (
            f"stuck on {', '.join(self.sticking_points)}" if self.sticking_points else "never stuck"
        )
        return f"Simulated difficulty: {self.grade} ({len(self.rounds)} rounds, {stuck}). {CAVEAT}"

    def _rows(self) -> list[tuple[int, str, str, float, bool]]:
        return [
            (
                number,
                " ".join(r.answers),
                " ".join(r.excerpt_words),
                round(r.filled, 2),
                r.was_stuck,
            )
            for number, r in enumerate(self.rounds, start=1)
        ]

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            self._rows(), columns=["round", "answers", "excerpt_words", "filled", "stuck"]
        )

    def _repr_html_(self) -> str:
        rows = [
            (n, a, w, f"{filled:.0%}", "stuck" * stuck) for n, a, w, filled, stuck in self._rows()
        ]
        header = "Round", "Answers found", "Excerpt words guessed", "Filled", ""
        return html_table([self.summary()], []) + html_table(header, rows)


def answer_ease(answer: Answer, language: str) -> float:
    """0 to 1: how readily the answer comes from its clue alone."""
    word, bank = answer.word, load_bank(language)
    own, base = bank.get((word.display, word.pos)), bank.get((word.lemma, word.pos))
    mark = (own and own.ease) or (base and base.ease)
    known = word.familiarity / 100
    ease = _EASE_OF_MARK[mark] + 0.2 * known if mark else 0.25 + 0.55 * known
    is_hard_clue = any(
        e and e.hard_clue and answer.clue.startswith(e.hard_clue) for e in (own, base)
    )
    ease -= 0.25 * is_hard_clue + 0.15 * (answer.clue_source == "wiktionary")
    return max(0.0, ease - 0.08 * (word.is_inflected and not own)) if answer.clue else 0.0


def playtest(draft: Draft) -> Playtest:
    """How the grid unlocks for a model player, where it sticks, and a grade."""
    if not draft.is_covered:
        raise UnfinishedError("A playtest needs answers that use every letter.")
    eases = [answer_ease(answer, draft.alphabet.language) for answer in draft.answers]
    known = np.zeros(len(draft.excerpt.cells), bool)
    waiting, rounds = list(range(len(eases))), []
    most_at_once = math.ceil(_SHARE_PER_ROUND * len(eases))
    while not known.all():
        grasp = {
            i: eases[i] + _HELP_OF_FULL_PATTERN * known[list(draft.answers[i].cells)].mean()
            for i in waiting
        }
        found = [
            i
            for i in waiting
            if grasp[i] >= KNOWN_AT_ONCE or known[list(draft.answers[i].cells)].all()
        ]
        found = sorted(found, key=grasp.__getitem__, reverse=True)[:most_at_once]
        was_stuck = not found and not _settled_words(draft, known)
        found = [max(waiting, key=grasp.__getitem__)] if was_stuck else found
        for index in found:
            waiting.remove(index)
            known[list(draft.answers[index].cells)] = True
        guessed = _settled_words(draft, known)
        for start, word in guessed:
            known[start : start + len(word)] = True
        answers = tuple(draft.words[index] for index in found)
        rounds.append(
            Round(answers, tuple(word for _, word in guessed), float(known.mean()), was_stuck)
        )
    stuck_share = sum(step.was_stuck for step in rounds) / len(eases)
    return Playtest(tuple(rounds), min(1.0, 1 - float(np.mean(eases)) + stuck_share))


def _settled_words(draft: Draft, known: NDArray[np.bool_]) -> list[tuple[int, str]]:
    """The unfinished words of the excerpt that their pattern gives away, with where they start."""
    try:
        by_length = _words_by_length(load_lexicon(language=draft.alphabet.language))
    except InputError:
        by_length = {}
    settled, start = [], 0
    for word in draft.excerpt.words:
        seen = known[start : start + len(word)]
        if seen.any() and not seen.all() and _pattern_settles(word, seen, by_length):
            settled.append((start, word))
        start += len(word)
    return settled


_Shelves = dict[int, tuple[NDArray[np.uint32], NDArray[np.float64]]]


def _pattern_settles(word: str, seen: NDArray[np.bool_], by_length: _Shelves) -> bool:
    if len(word) not in by_length:
        return bool(seen.mean() >= 0.75)
    spellings, weights = by_length[len(word)]
    codes = np.array([ord(letter) for letter in word])
    rivals = np.arange(len(weights))
    for position in np.flatnonzero(seen):
        rivals = rivals[spellings[position, rivals] == codes[position]]
    own = weights[rivals[(codes == spellings[:, rivals].T).all(axis=1)]].sum()
    # A name is in no lexicon: it is read off once most of it shows.
    return bool(own >= _SETTLED_SHARE * weights[rivals].sum() if own else seen.mean() >= 0.75)


@lru_cache(maxsize=2)
def _words_by_length(lexicon: Lexicon) -> _Shelves:
    rows_of_length = defaultdict(list)
    for row, letters in enumerate(lexicon.letters):
        rows_of_length[len(letters)].append(row)
    weights = lexicon.frequencies + 0.01 if lexicon.frequencies.any() else 1.1**lexicon.familiarity
    return {
        length: (
            np.array([lexicon.letters[row] for row in rows])
            .view(np.uint32)
            .reshape(-1, length)
            .T.copy(),
            weights[rows],
        )
        for length, rows in rows_of_length.items()
    }
