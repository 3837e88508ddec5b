"""Finding the words for an excerpt, giving up a default only when it is proven to be in the way."""

import threading
import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import TypedDict, Unpack

from chanson_author.authoring.posing import ContradictionError, Posed, pose_request
from chanson_author.authoring.request import DEFAULTS, Request, request_for
from chanson_author.lexicon.table import Lexicon
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.display import html_table
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Rules
from chanson_author.solvers.registry import ready_solver
from chanson_author.solvers.result import Improvement, Result, Status
from chanson_author.solvers.running import check_budget, solve_problem
from chanson_author.text.excerpt import Excerpt
from chanson_author.workspace.memory import Memory

_PROBE_SECONDS = 0.4
"""How long to look for a cover that keeps one more default."""
_LEAST_SECONDS = 0.001


@dataclass(frozen=True)
class Outcome:
    """A search's result in words. Its proofs hold for the rules given, less the `relaxed` ones."""

    status: Status
    letters: str = field(repr=False)
    words: tuple[Word, ...] = ()
    quality: float | None = None
    bound: float | None = None
    relaxed: tuple[str, ...] = ()
    seconds: float = 0.0
    solver: str = "auto"
    seconds_to_first: float | None = None
    stats: Mapping[str, float] = field(default_factory=dict)
    cancelled: bool = False
    interrupted: bool = False

    @property
    def has_cover(self) -> bool:
        return self.status in ("optimal", "feasible")

    @property
    def gap(self) -> float | None:
        return None if self.bound is None or self.quality is None else self.bound - self.quality

    def summary(self) -> str:
        """One line: the verdict, the quality and how near the best it is, and the time."""
        if self.quality is None:
            verdict = {"infeasible": "no cover exists", "unknown": "no cover found yet"}[
                self.status
            ]
        elif self.status == "optimal":
            verdict = f"quality {self.quality:.2f}, proven the best"
        elif self.gap is not None:
            verdict = f"quality {self.quality:.2f}, within {self.gap:.2f} of the best"
        else:
            verdict = f"quality {self.quality:.2f}"
        return f"{self.solver}: {verdict}, in {self.seconds:.2f} s"

    def _repr_html_(self) -> str:
        rows = [(word.letters, word.grammar_label, f"{word.score:g}") for word in self.words]
        notes = [self.summary(), *map(relaxed_notice, self.relaxed)]
        return html_table(notes[:1], ([note] for note in notes[1:])) + html_table(
            ("Word", "Grammar", "Score"), rows
        ) * bool(rows)


class Search(TypedDict, total=False):
    """How to search. `progress` is called from the solver's thread with each better cover."""

    solver: str
    seed: int
    threads: int | None
    time_limit: float | None
    work_limit: int | None
    first_only: bool
    cancel: threading.Event | None
    progress: Callable[[Outcome], None] | None


def relaxed_notice(name: str) -> str:
    return f"Gave up the default that {DEFAULTS.get(name, name)}: this excerpt needs it."


def solve(
    source: str | Excerpt | Draft,
    rules: Rules | None = None,
    *,
    language: str = "fr",
    song: str = "",
    title: str = "",
    lexicon: Lexicon | None = None,
    memory: Memory | None = None,
    **search: Unpack[Search],
) -> Outcome:
    """The best words that can be found for an excerpt: in a second, unless a limit is given."""
    request = request_for(
        source, rules, language=language, song=song, title=title, lexicon=lexicon, memory=memory
    )
    return solve_request(request, search)


def solve_request(request: Request, search: Search) -> Outcome:
    if unknown := sorted(set(search) - set(Search.__annotations__)):
        raise TypeError(f"unexpected keyword argument '{unknown[0]}'")
    check_budget(search.get("time_limit"), search.get("work_limit"), search.get("threads"))
    warm_up(request, search.get("solver", "auto"))
    attempts = _Attempts(request, search)
    outcome = attempts.run(())
    if outcome.status != "infeasible" or not request.defaults:
        return outcome
    loosest = attempts.run(request.defaults, first_only=True)
    if not loosest.has_cover:
        return replace(loosest, relaxed=())
    for default in request.defaults:
        fewer = [name for name in loosest.relaxed if name != default]
        if fewer and not loosest.cancelled and not attempts.is_over:
            tighter = attempts.run(fewer, first_only=True, at_most=_PROBE_SECONDS)
            loosest = (
                tighter
                if tighter.has_cover
                else replace(loosest, cancelled=tighter.cancelled, interrupted=tighter.interrupted)
            )
    if not (search.get("first_only") or loosest.cancelled or attempts.is_over):
        final = attempts.run(loosest.relaxed, at_most=None if attempts.is_limited else 1.0)
        if (final.quality or -1) >= (loosest.quality or 0):
            return final
        loosest = replace(loosest, cancelled=final.cancelled, interrupted=final.interrupted)
    return replace(loosest, seconds=attempts.seconds)


def warm_up(request: Request, solver: str = "auto") -> None:
    """Load and compile what a search needs, which is no part of its time."""
    ready_solver(solver)
    lexicon = request.words.lexicon
    _ = request.words.rows, lexicon.most_of_each, lexicon.first_letters, lexicon[0]
    if request.defaults:
        _ = lexicon.families
        ready_solver("auto")


class _Attempts:
    """Searches under different defaults that share one clock."""

    def __init__(self, request: Request, search: Search) -> None:
        self._request, self._search = request, search
        self._solver = search.get("solver", "auto")
        self._limit = search.get("time_limit")
        self._start = time.perf_counter()
        self._first: float | None = None

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def is_limited(self) -> bool:
        return self._limit is not None or self._search.get("work_limit") is not None

    @property
    def is_over(self) -> bool:
        return self._limit is not None and self.seconds >= self._limit

    def run(
        self, relaxed: Collection[str], *, first_only: bool = False, at_most: float | None = None
    ) -> Outcome:
        search = self._search
        blank = Outcome(
            "infeasible", self._request.excerpt.letters, relaxed=tuple(relaxed), solver=self._solver
        )
        try:
            posed = pose_request(self._request, relaxed)
        except ContradictionError:
            return replace(blank, seconds=self.seconds)
        if self._is_refuted(posed):
            return replace(blank, seconds=self.seconds)

        def report(found: Improvement) -> None:
            self._first = self._first or self.seconds
            if progress := search.get("progress"):
                progress(self._described(blank, posed, found, "feasible"))

        limits = [] if self._limit is None else [max(self._limit - self.seconds, _LEAST_SECONDS)]
        # A clock would make a search by work unrepeatable.
        if at_most is not None and search.get("work_limit") is None:
            limits.append(at_most)
        result = solve_problem(
            posed.problem,
            self._solver,
            seed=search.get("seed", 0),
            threads=search.get("threads"),
            time_limit=min(limits, default=None),
            work_limit=search.get("work_limit"),
            first_only=first_only or search.get("first_only", False),
            cancel=search.get("cancel"),
            progress=report,
        )
        outcome = self._described(blank, posed, result, result.status)
        return replace(
            outcome, stats=result.stats, cancelled=result.cancelled, interrupted=result.interrupted
        )

    def _is_refuted(self, posed: Posed) -> bool:
        """Alone, the backtracker proves no real excerpt impossible, and would relax no default."""
        from chanson_author.solvers.relaxation import relax

        if self._solver == "auto" or not self._request.defaults or not len(posed.problem):
            return False
        if not posed.problem.rack.any() or (self._limit or 1) < _PROBE_SECONDS:
            return False
        return not relax(posed.problem).feasible

    def _described(
        self, blank: Outcome, posed: Posed, found: Result | Improvement, status: Status
    ) -> Outcome:
        return replace(
            blank,
            status=status,
            words=() if found.cover is None else posed.words_of(found.cover),
            quality=found.quality,
            bound=found.bound,
            seconds=self.seconds,
            seconds_to_first=self._first,
        )
