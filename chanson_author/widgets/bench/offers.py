"""Ways to change the list, shown with what each would cost before one is taken."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from chanson_author.authoring.filling import NoCoverError
from chanson_author.authoring.rebasing import rebased, search_basis
from chanson_author.authoring.repairing import Repair, repairs
from chanson_author.errors import ConflictError
from chanson_author.puzzle.draft import Draft, rack_text
from chanson_author.text.excerpt import Excerpt
from chanson_author.widgets.bench.jobs import Job, Jobs
from chanson_author.widgets.bench.panel import View
from chanson_author.widgets.bench.session import Notice

T = TypeVar("T")

_COUNT = 4


def or_no_cover(search: Callable[[], T]) -> T | NoCoverError:
    """The search's result, or why there is none. Finding out is slow too, so it is done here."""
    try:
        return search()
    except NoCoverError as error:
        _ = error.diagnosis
        return error


class Offers:
    """They last as long as the list that they were made for."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs, self._session = jobs, jobs.session
        self._start: Draft | None = None
        self._found: list[Repair] | NoCoverError = []
        self._title = self._subject = ""

    def seek(
        self,
        title: str,
        *,
        source: Draft | None = None,
        drop: str | None = None,
        ban: str | None = None,
        add: str | None = None,
        excerpt: Excerpt | None = None,
    ) -> None:
        """Look for repairs of `source`, which is the current draft unless given."""
        start = self._session.draft
        self.close()

        def work(job: Job) -> list[Repair] | NoCoverError:
            return or_no_cover(
                lambda: repairs(
                    source or start,
                    drop=drop,
                    ban=ban,
                    add=add,
                    excerpt=excerpt,
                    count=_COUNT,
                    memory=self._session.memory(start),
                    cancel=job.cancel,
                )
            )

        def done(found: list[Repair] | NoCoverError) -> None:
            self.show(title, found, subject=drop or ban or "")

        self._jobs.start("Looking for the smallest changes", work, done, basis=start)

    def show(self, title: str, found: list[Repair] | NoCoverError, *, subject: str = "") -> None:
        self._start, self._found = self._session.draft, found
        self._title, self._subject = title, subject

    def close(self) -> None:
        self._start = None

    def take(self, index: int) -> None:
        if self._start is None or isinstance(self._found, NoCoverError):
            raise ConflictError("That choice is no longer on offer.")
        repair = self._found[index]
        self._session.edit(rebased(repair.draft, start=self._start, current=self._session.draft))
        self.close()
        if repair.removed and repair.added:
            change = f"{', '.join(repair.removed)} gave way to {', '.join(repair.added)}."
            self._session.notice = Notice(change)

    def view(self) -> View | None:
        draft = self._session.draft_or_none
        if not draft or not self._start or search_basis(self._start) != search_basis(draft):
            return None
        if isinstance(self._found, NoCoverError):
            return {"title": self._title, "no_cover": _no_cover(self._found)}
        choices = [self._choice(repair, draft) for repair in self._found]
        return {"title": self._title, "subject": self._subject, "choices": choices}

    def _choice(self, repair: Repair, draft: Draft) -> View:
        written = {a.letters for a in draft.answers if a.clue and a.clue_source == "curator"}
        return {
            "added": [{"word": w, "clue": repair.draft.answer(w).clue} for w in repair.added],
            "removed": [
                {"word": word, "is_written": word in written}
                for word in repair.removed
                if word != self._subject
            ],
            "quality": repair.draft.quality,
        }


def _no_cover(error: NoCoverError) -> View:
    if (diagnosis := error.diagnosis) is None:
        return {"is_proven": False, "reasons": [str(error)], "rules": [], "nearest": []}
    return {
        "is_proven": True,
        "reasons": [f"{reason[0].upper()}{reason[1:]}." for reason in diagnosis.reasons],
        "rules": list(diagnosis.rules),
        "nearest": list(diagnosis.nearest),
        "leftover": rack_text(Counter(diagnosis.leftover)),
    }
