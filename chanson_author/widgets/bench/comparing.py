"""The backtracker and CP-SAT on one excerpt, side by side."""

from collections.abc import Mapping
from typing import Any

from chanson_author.authoring.filling import adopt
from chanson_author.authoring.rebasing import search_basis
from chanson_author.authoring.solving import Outcome, solve
from chanson_author.errors import ConflictError
from chanson_author.widgets.bench.jobs import Job, Jobs
from chanson_author.widgets.bench.panel import View

_RIVALS = {"backtrack": "Backtracker", "cpsat": "CP-SAT"}
_SECONDS_EACH = 3.0


class Comparison:
    """It outlives the adoption of one list, so that the other can still be tried."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._session = jobs, jobs.session
        self._asked: tuple[object, ...] = ()
        self._outcomes: dict[str, Outcome] = {}

    def _question(self) -> tuple[object, ...]:
        return search_basis(self._session.draft.with_answers([]))

    def start(self, settings: Mapping[str, Any]) -> None:
        draft, seconds = self._session.draft, settings["time_limit"] or _SECONDS_EACH
        self.close()

        def work(job: Job) -> dict[str, Outcome]:
            outcomes, memory = {}, self._session.memory(draft)
            for solver, name in _RIVALS.items():
                if job.cancel.is_set():
                    break
                job.label = f"Comparing: {name}'s turn, up to {seconds:g} s"
                outcomes[solver] = solve(
                    draft,
                    memory=memory,
                    solver=solver,
                    seed=settings["seed"],
                    time_limit=seconds,
                    cancel=job.cancel,
                    progress=job.report,
                )
            return outcomes

        def done(outcomes: dict[str, Outcome]) -> None:
            self._asked, self._outcomes = self._question(), outcomes

        self._jobs.start("Comparing", work, done, basis=draft)

    def close(self) -> None:
        self._outcomes = {}

    def adopt(self, solver: str) -> None:
        if self.view() is None:
            raise ConflictError("That list was found for other letters or rules: compare again.")
        draft = self._session.draft
        self._session.edit(adopt(draft, self._outcomes[solver], memory=self._session.memory(draft)))

    def view(self) -> list[View] | None:
        if not self._outcomes or self._asked != self._question():
            return None
        current = set(self._session.draft.words)
        return [
            {
                "solver": solver,
                "name": _RIVALS[solver],
                "is_current": outcome.has_cover and current == {w.letters for w in outcome.words},
                **outcome_view(outcome),
            }
            for solver, outcome in self._outcomes.items()
        ]


def outcome_view(outcome: Outcome) -> View:
    return {
        "status": outcome.status,
        "quality": outcome.quality,
        "seconds": outcome.seconds,
        "first": outcome.seconds_to_first,
        "words": [
            {"word": word.letters, "score": word.score}
            for word in sorted(outcome.words, key=lambda word: (-word.score, word.letters))
        ],
    }
