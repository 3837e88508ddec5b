"""What a campaign solves: excerpts under rules, or ready-made problems."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import cycle
from pathlib import Path

import numpy as np

from chanson_author._cache import fingerprint
from chanson_author.authoring.inputs import SongInput, example_verses, read_songs
from chanson_author.authoring.posing import ContradictionError, pose
from chanson_author.authoring.solving import solve
from chanson_author.errors import ChansonError, InputError
from chanson_author.puzzle.rules import Rules
from chanson_author.solvers import relaxation
from chanson_author.solvers.problem import Problem
from chanson_author.text.parsing import parse_excerpt

_SETTLING_SECONDS = 5


@dataclass(frozen=True)
class Facts:
    """What is known of a case before any solver runs. They are the same for every solver."""

    problem_hash: str = ""
    letters: int | None = None
    columns: int | None = None
    bound: float | None = None
    relaxed: tuple[str, ...] = ()
    fault: str = ""
    is_contradictory: bool = False
    """The fault is that the rules plainly can't be met, which takes no solver to see."""


@dataclass(frozen=True, eq=False)
class Case:
    """An excerpt's text, or a problem. Gaps are to `bound`, or else to the relaxation's bound."""

    name: str
    source: str | Problem = field(repr=False)
    rules: Rules = field(default_factory=Rules, repr=False, kw_only=True)
    language: str = field(default="fr", repr=False, kw_only=True)
    song: str = field(default="", repr=False, kw_only=True)
    bound: float | None = field(default=None, kw_only=True)
    fault: str = field(default="", kw_only=True)
    """Why the row that this came from is unusable."""

    def problem(self) -> Problem:
        """The problem that every solver gets, with any impossible default given up."""
        if self.facts.fault:
            raise InputError(f"{self.name}: {self.facts.fault}")
        return self._posed(self.facts.relaxed)

    def _posed(self, relaxed: Sequence[str]) -> Problem:
        if isinstance(self.source, Problem):
            return self.source
        return pose(
            self.source, self.rules, language=self.language, song=self.song, relaxed=relaxed
        ).problem

    @cached_property
    def facts(self) -> Facts:
        if self.fault:
            return Facts(fault=self.fault)
        try:
            relaxed: tuple[str, ...] = ()
            if isinstance(self.source, str) and not self.rules.bare:
                relaxed = solve(
                    self.source,
                    self.rules,
                    language=self.language,
                    song=self.song,
                    first_only=True,
                    time_limit=_SETTLING_SECONDS,
                ).relaxed
            problem = self._posed(relaxed)
        except ChansonError as error:
            return Facts(fault=str(error), is_contradictory=isinstance(error, ContradictionError))
        bound = self.bound
        if bound is None and len(problem) and (fractional := relaxation.relax(problem)).feasible:
            bound = relaxation.quality_bound(problem, fractional)
        letters = int(problem.rack.sum()) + problem.kept_letters
        return Facts(_hash_of(problem), letters, len(problem), bound, relaxed)


def _hash_of(problem: Problem) -> str:
    arrays = problem.rack, problem.counts, problem.values, problem.families, problem.initials
    first_letters = None if problem.initials is None else problem.first_letters
    return fingerprint(
        *(b"" if array is None else array.tobytes() for array in (*arrays, first_letters)),
        str((problem.word_range, problem.kept_letters, problem.kept_value)),
    )


def load_cases(
    *corpus: str | Path,
    rules: Rules | None = None,
    language: str = "fr",
    bound_column: str = "",
    initials_column: str = "",
) -> list[Case]:
    """A case for each excerpt of these files; by default, for each example verse.

    A bad row gives a case with a `fault`, which a campaign records and passes over.
    """
    columns = tuple(filter(None, (bound_column, initials_column)))
    songs = [song for path in corpus for song in read_songs(path, other_columns=columns)]
    songs = songs or example_verses()
    for column in columns:
        if not any(song.other.get(column) for song in songs):
            raise InputError(f"No excerpt has anything in a '{column}' column.")
    seen: Counter[str] = Counter()
    cases = []
    for song in songs:
        name = song.song or song.title or song.place
        seen[name] += 1
        name += f" ({seen[name]})" * (seen[name] > 1)
        case = _case(name, song, rules or Rules(), language, bound_column, initials_column)
        cases.append(case)
    if all(case.fault for case in cases):
        raise InputError(f"The corpus has no usable excerpt. {cases[0].fault}")
    return cases


def _case(
    name: str, song: SongInput, rules: Rules, language: str, bound_column: str, initials_column: str
) -> Case:
    initials = song.other.get(initials_column) or rules.initials or song.initials
    case = Case(name, song.text, rules=rules.replace(initials=initials), language=language)
    bound = song.other.get(bound_column, "").replace(",", ".")
    try:
        if song.fault:
            raise InputError(song.fault)
        if bound and not re.fullmatch(r"\d+\.?\d*", bound):
            raise InputError(f"'{bound}' in the column '{bound_column}' is not a number.")
        parse_excerpt(song.text, language)
    except InputError as error:
        return replace(case, fault=f"{song.place}: {error}")
    return replace(case, song=song.song, bound=float(bound) if bound else None)


def cases_by_length(
    cases: Sequence[Case], lengths: Iterable[int] = (50, 100, 200, 500, 1000, 2000)
) -> list[Case]:
    """For each length, these excerpts end to end, cut after the word that reaches it."""
    usable = [case for case in cases if isinstance(case.source, str) and not case.fault]
    if not usable:
        raise InputError("There is no usable excerpt to make longer ones from.")
    words = [w for case in usable for w in parse_excerpt(str(case.source), case.language).words]
    rules = usable[0].rules.replace(initials="", words=None)
    grown = []
    for length in lengths:
        taken, letters, supply = [], 0, cycle(words)
        while letters < length:
            taken.append(next(supply))
            letters += len(taken[-1])
        name = f"{length:,} letters"
        grown.append(Case(name, " ".join(taken), rules=rules, language=usable[0].language))
    return grown


def cases_by_lexicon_size(
    case: Case, shares: Iterable[float] = (0.01, 0.03, 0.1, 0.3, 1), *, seed: int = 0
) -> list[Case]:
    """The same excerpt with a random share of the lexicon. Each share holds the smaller ones."""
    problem = case.problem()
    luck = np.random.default_rng(seed).random(len(problem))
    return [
        Case(f"{case.name}, {share * 100:g}%", problem.restricted_to(np.flatnonzero(luck < share)))
        for share in shares
    ]
