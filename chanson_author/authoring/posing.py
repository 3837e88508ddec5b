"""From words and rules to the integer problem that solvers read, and back."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from chanson_author.authoring.request import Request, request_for
from chanson_author.errors import ChansonError
from chanson_author.lexicon.table import MAX_WORD_LETTERS, Lexicon
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Rules, Span, span_text
from chanson_author.solvers.problem import VALUE_SCALE, Problem
from chanson_author.text.excerpt import Excerpt

_MEAN_LENGTH, _LENGTH, _SHORTEST = (7, 9), (5, 12), 3


class ContradictionError(ChansonError):
    """The rules can't be met, and it takes no search to see it."""

    def __init__(self, reason: str, *rules: str) -> None:
        super().__init__(f"No cover exists: {reason}.")
        self.reason, self.rules = reason, rules


@dataclass(frozen=True, eq=False)
class Posed:
    """A problem, with the words behind its columns."""

    problem: Problem
    _request: Request
    _rows: NDArray[np.intp]

    @property
    def letters(self) -> str:
        """The letter that each row of the problem counts."""
        return self._request.words.lexicon.alphabet.letters

    def word(self, column: int) -> Word:
        return self._request.words.word(int(self._rows[column]))

    def column_of(self, word: str) -> int | None:
        """The column of this word, or None if it doesn't fit or isn't allowed."""
        lexicon = self._request.words.lexicon
        rows = lexicon.rows_of(lexicon.alphabet.letters_in(word))
        column = int(np.searchsorted(self._rows, rows.start))
        return column if column < len(self._rows) and int(self._rows[column]) in rows else None

    def words_of(self, cover: Sequence[int]) -> tuple[Word, ...]:
        """The kept words and the cover's, in the order of the initials if there are any."""
        words = [*self._request.kept, *map(self.word, cover)]
        return in_order_of_initials(words, self._request.initials)


def in_order_of_initials(words: Iterable[Word], initials: str) -> tuple[Word, ...]:
    """The words arranged to spell as much of the initials as they can; any others follow."""
    waiting = defaultdict(list)
    listed = list(words)
    for word in listed:
        waiting[word.letters[0]].append(word)
    spelled = [waiting[letter].pop(0) for letter in initials if waiting[letter]]
    return (*spelled, *(word for word in listed if word not in spelled))


def pose(
    source: str | Excerpt | Draft,
    rules: Rules | None = None,
    *,
    language: str = "fr",
    song: str = "",
    lexicon: Lexicon | None = None,
    relaxed: Collection[str] = (),
) -> Posed:
    """The problem that `solve` would search, with these defaults given up."""
    request = request_for(source, rules, language=language, song=song, lexicon=lexicon)
    return pose_request(request, relaxed)


def pose_request(request: Request, relaxed: Collection[str] = ()) -> Posed:
    lexicon, kept = request.words.lexicon, request.kept
    defaults = set(request.defaults) - set(relaxed)
    rack = _rack_left(request)
    initials = _initials_left(request, rack)
    least, most = _word_count(request, defaults)
    rows = allowed_rows(request, defaults, rack)
    if initials is not None:
        rows = rows[_vector(initials, lexicon)[lexicon.first_letters[rows]] > 0]
    problem = Problem(
        rack=_vector(rack, lexicon),
        counts=lexicon.counts[rows],
        scores=request.words.scores[rows],
        min_words=max(0, least - len(kept)),
        max_words=None if most is None else most - len(kept),
        families=lexicon.families[rows] if "families" in defaults else None,
        first_letters=lexicon.first_letters[rows],
        initials=None if initials is None else _vector(initials, lexicon),
        kept_letters=sum(len(word.letters) for word in kept),
        kept_value=sum(round(word.score * VALUE_SCALE) * len(word.letters) for word in kept),
    )
    return Posed(problem, request, rows)


def allowed_rows(
    request: Request, defaults: Collection[str], rack: Mapping[str, int]
) -> NDArray[np.intp]:
    """The lexicon's rows that fit this rack and may be added to the kept words."""
    words, rules, lexicon = request.words, request.rules, request.words.lexicon
    shortest, longest = _lengths(rules, defaults)
    allowed = (lexicon.lengths >= shortest) & (lexicon.lengths <= longest)
    allowed &= words.scores >= rules.min_score
    if not rules.bare:
        allowed &= ~words.blocked
    if "clued" in defaults:
        allowed &= ~words.unclued
    kept = [word.letters for word in request.kept]
    barred = {*kept, *request.banned, *request.standing_bans}
    if "excerpt-words" in defaults:
        barred.update(request.shown_words)
    allowed[[row for letters in barred for row in lexicon.rows_of(letters)]] = False
    relatives = kept if "families" in defaults else []
    if "excerpt-forms" in defaults:
        relatives = [*relatives, *request.excerpt.words, request.song]
    if relatives:
        taken = list(lexicon.families_of(" ".join(relatives)))
        allowed &= ~np.isin(lexicon.families, taken, kind="table" if taken else None)
    rows = words.rows[allowed[words.rows]]
    supply = _vector(rack, lexicon)
    # Only a letter that some word could run out of is worth a look.
    for letter in np.flatnonzero(supply < lexicon.most_of_each):
        rows = rows[lexicon.counts[rows, letter] <= supply[letter]]
    return rows


def _vector(rack: Mapping[str, int], lexicon: Lexicon) -> NDArray[np.int32]:
    return np.array([rack.get(letter, 0) for letter in lexicon.alphabet.letters], np.int32)


def _lengths(rules: Rules, defaults: Collection[str]) -> Span:
    if rules.length or "length" in defaults:
        return rules.length or _LENGTH
    return _SHORTEST if "short-words" in defaults else 1, MAX_WORD_LETTERS


def _rack_left(request: Request) -> Counter[str]:
    rack = request.excerpt.rack
    needed = Counter("".join(word.letters for word in request.kept))
    for letter in sorted(needed - rack):
        users = sorted((w.letters for w in request.kept), key=lambda w: -w.count(letter))
        size = next(
            n for n in range(len(users) + 1) if "".join(users[:n]).count(letter) > rack[letter]
        )
        raise ContradictionError(
            f"keeping {' and '.join(users[:size])} needs {''.join(users[:size]).count(letter)} "
            f"{letter}, the excerpt has {rack[letter] or 'none'}",
            *(f"keep {word}" for word in users[:size]),
        )
    return rack - needed


def _initials_left(request: Request, rack: Counter[str]) -> Counter[str] | None:
    if not request.initials:
        return None
    wanted, whole = Counter(request.initials), request.excerpt.rack
    if lacking := sorted(wanted - whole):
        needs = [
            f"{wanted[x]} {x} (the excerpt has {whole[x]})"
            if whole[x]
            else f"a {x} (the excerpt has none)"
            for x in lacking
        ]
        raise ContradictionError(f"the initials need {', '.join(needs)}", "initials")
    for word in request.kept:
        wanted[first := word.letters[0]] -= 1
        if wanted[first] < 0:
            reason = (
                f"{word.letters} begins with {first}, and the initials have no {first} left for it"
            )
            raise ContradictionError(reason, "initials", f"keep {word.letters}")
    for letter in sorted(wanted - rack):
        users = [word.letters for word in request.kept if letter in word.letters[1:]]
        reason = f"keeping {' and '.join(users)} takes a {letter} that the initials need"
        raise ContradictionError(reason, "initials", *(f"keep {word}" for word in users))
    return wanted


def _word_count(request: Request, defaults: Collection[str]) -> tuple[int, int | None]:
    asked, initials = request.rules.words, len(request.initials)
    if asked and initials and not asked[0] <= initials <= asked[1]:
        reason = f"the initials make {initials} words, not {span_text(asked)}"
        raise ContradictionError(reason, "initials", "words")
    if asked or "words" not in defaults:
        return asked or (0, None)
    letters = len(request.excerpt.cells)
    fewest = math.ceil(letters / _MEAN_LENGTH[1])
    return fewest, max(fewest, letters // _MEAN_LENGTH[0])
