"""Finding the words for an excerpt, giving up defaults only when they are proven impossible."""

import threading
import time
from collections.abc import Callable, Collection, Mapping, Sequence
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
from chanson_author.solvers.run import DEFAULT_SECONDS
from chanson_author.solvers.running import check_budget, solve_problem
from chanson_author.text.excerpt import Excerpt
from chanson_author.workspace.memory import Memory

_STAGE_SECONDS = 3.0
"""How long to look for a cover before giving up one more default."""
_PROBE_SECONDS = 1.0
"""How long to look for a cover that keeps one more default."""
_WORTH_REFUTING = 0.4
"""Under this time limit, the relaxation would take too much of another solver's time."""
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
    return f"Gave up the default that {DEFAULTS.get(name, name)}: no cover was found with it."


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
    if outcome.status != "infeasible":
        return outcome
    found = _first_with_fewest_relaxed(attempts, request.defaults) or outcome
    if not found.has_cover:
        return replace(found, relaxed=(), bound=None, seconds=attempts.seconds)
    if not (search.get("first_only") or attempts.is_over):
        final = attempts.run(
            found.relaxed, at_most=None if attempts.is_limited else DEFAULT_SECONDS
        )
        found = max(found, final, key=lambda o: (o.quality or 0, o.has_cover, o is final))
    return attempts.stamped(found)


def _first_with_fewest_relaxed(attempts: "_Attempts", defaults: Sequence[str]) -> Outcome | None:
    """Defaults go one by one, the cheapest first, until there is a cover.

    Then each of those given up on the way is tried again, since the last may have been enough.
    """
    found = None
    for kept in reversed(range(len(defaults))):
        found = attempts.run(
            defaults[kept:], first_only=True, at_most=_STAGE_SECONDS if kept else None
        )
        if found.has_cover:
            break
        if kept and attempts.is_over:  # What is proven so far says nothing of fewer defaults.
            return attempts.stamped(replace(found, status="unknown", bound=None))
    if found is None or not found.has_cover:
        return found
    for default in found.relaxed[1:]:
        if not attempts.is_over:
            fewer = [name for name in found.relaxed if name != default]
            tighter = attempts.run(fewer, first_only=True, at_most=_PROBE_SECONDS)
            found = tighter if tighter.has_cover else found
    return found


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
        self._cancelled = self._interrupted = False

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._start

    @property
    def is_limited(self) -> bool:
        return self._limit is not None or self._search.get("work_limit") is not None

    @property
    def is_over(self) -> bool:
        return self._cancelled or (self._limit is not None and self.seconds >= self._limit)

    def stamped(self, outcome: Outcome) -> Outcome:
        """The outcome with the time, and any stop, of all the attempts so far."""
        return replace(
            outcome, seconds=self.seconds, cancelled=self._cancelled, interrupted=self._interrupted
        )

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
        self._cancelled |= result.cancelled
        self._interrupted |= result.interrupted
        outcome = self._described(blank, posed, result, result.status)
        return self.stamped(replace(outcome, stats=result.stats))

    def _is_refuted(self, posed: Posed) -> bool:
        """Alone, the backtracker proves no real excerpt impossible, and would relax no default."""
        from chanson_author.solvers.relaxation import relax

        if self._solver == "auto" or not self._request.defaults or not len(posed.problem):
            return False
        if not posed.problem.rack.any() or (self._limit or 1) < _WORTH_REFUTING:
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
