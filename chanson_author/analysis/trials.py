"""One run of one solver on one case, as a worker process performs it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from chanson_author.errors import InputError
from chanson_author.solvers.problem import Problem
from chanson_author.solvers.registry import Solver, ready_solver
from chanson_author.solvers.running import solve_problem
from chanson_author.solvers.worker import Line

Row = dict[str, Any]

Track = Literal["first", "quality", "whole", "repair", "afresh"]
"""`first`: time to any cover. `quality`: the best cover in the time. `whole`: the same from the
text, as `chanson solve` does it. `repair`: mending a cover after one word is banned. `afresh`:
solving again after the same ban."""


@dataclass(frozen=True)
class Trial:
    """`source` is the problem, or for the tracks that begin with text, the arguments of `solve`."""

    source: Problem | dict[str, Any]
    solver: str | Solver
    track: Track
    budget: dict[str, Any]

    def __call__(self, line: Line) -> Row:
        """Send what is known as it comes, so that a crash or a hang loses only the rest."""
        history = []

        def begin() -> None:
            line.send("loaded")

        def report(found: Any) -> None:
            history.append((found.seconds, found.quality))
            line.send(
                {"history": history, "first_seconds": history[0][0], "quality": found.quality}
            )

        if isinstance(self.source, Problem):
            ready_solver(self.solver)
            begin()
            first_only = self.track == "first"
            result = solve_problem(
                self.source, self.solver, first_only=first_only, progress=report, **self.budget
            )
            return _row_of(result) | {"cover": result.cover}
        return self._from_text(dict(self.source), begin, report)

    def _from_text(
        self, source: dict[str, Any], begin: Callable[[], None], report: Callable[[Any], None]
    ) -> Row:
        # Imported here so that the memory of the other tracks is the solver's alone.
        from chanson_author.authoring.filling import NoCoverError, adopt, fill
        from chanson_author.authoring.repairing import repairs
        from chanson_author.authoring.request import request_for
        from chanson_author.authoring.solving import solve, warm_up
        from chanson_author.puzzle.draft import new_draft

        if not isinstance(self.solver, str):
            raise InputError(f"The track '{self.track}' is for built-in solvers.")
        search: Any = self.budget | {"solver": self.solver}
        draft = new_draft(source.pop("text"), **source)
        warm_up(request_for(draft), self.solver)
        if self.track == "whole":
            begin()
            outcome = solve(draft, progress=report, **search)
            return _row_of(outcome) | {"relaxed": " ".join(outcome.relaxed)}

        outcome = solve(draft, **search)
        draft = adopt(draft, outcome) if outcome.has_cover else draft
        free = sorted(set(draft.words) - draft.kept)
        if not free:
            return {"status": "skipped", "message": "There is no cover with a word to ban."}
        word = free[(len(free) // 2 + self.budget["seed"]) % len(free)]
        begin()
        start = time.perf_counter()
        try:
            if self.track == "repair":
                limit = self.budget["time_limit"] or 1.0
                mended = repairs(draft, ban=word, time_limit=limit, seed=search["seed"])[0].draft
            else:
                banned = draft.rules.replace(ban=(*draft.rules.ban, word))
                mended = fill(replace(draft, answers=(), rules=banned), **search)
        except NoCoverError as error:
            return _row_of(error.outcome)
        seconds = time.perf_counter() - start
        return {
            "status": "feasible",
            "seconds": seconds,
            "first_seconds": seconds,
            "quality": mended.quality,
            "words_changed": len(set(draft.words) - set(mended.words) - {word}),
            "quality_lost": (draft.quality or 0) - (mended.quality or 0),
        }


def _row_of(result: Any) -> Row:
    return {
        "status": result.status,
        "quality": result.quality,
        "own_bound": result.bound,
        "seconds": result.seconds,
        "first_seconds": result.seconds_to_first,
        **{
            name: float(result.stats[name])
            for name in ("nodes", "backtracks")
            if name in result.stats
        },
    }
