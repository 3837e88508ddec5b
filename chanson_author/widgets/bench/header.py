"""Above every step: the way through, undo, and what is going on."""

from chanson_author.authoring.seasons import draft_state
from chanson_author.errors import ConflictError
from chanson_author.puzzle.draft import Draft
from chanson_author.widgets.bench.excerpt import ExcerptStep
from chanson_author.widgets.bench.jobs import Jobs
from chanson_author.widgets.bench.panel import Step, View, command
from chanson_author.widgets.bench.session import Notice


class Header(Step):
    name = "header"

    def __init__(self, jobs: Jobs, excerpt: ExcerptStep) -> None:
        super().__init__(jobs)
        self._excerpt = excerpt

    @property
    def is_shown(self) -> bool:
        return True

    def view(self) -> View:
        session, job = self.session, self.jobs.current
        draft, history, unsaved = session.draft_or_none, session.history, session.unsaved
        return {
            "step": session.step,
            "draft": draft and _summary(draft),
            "path": draft and str(session.workspace.path_of(draft.id)),
            "can_undo": session.can_undo,
            "can_redo": bool(history and history.can_redo),
            "has_waiting_text": self._excerpt.typed is not None,
            "unsaved": unsaved
            and {"text": str(unsaved), "is_conflict": isinstance(unsaved, ConflictError)},
            "notice": session.notice and vars(session.notice),
            "warming": self.jobs.warm_up.label,
            "job": job
            and {
                "label": job.label,
                "is_waiting": job.started is None,
                "seconds": round(job.seconds, 1),
                "quality": job.best and job.best.quality,
                "can_stop": job.can_stop,
            },
        }

    @command
    def undo(self) -> None:
        self.session.travel(back=True)

    @command
    def redo(self) -> None:
        self.session.travel(back=False)

    @command
    def new(self) -> None:
        self.session.turn_to(None)
        if not self.session.unapplied.is_empty:
            text = "You had begun this one. Go on with it, or click Clear the form."
            self.session.notice = Notice(text)

    @command
    def stop(self) -> None:
        self.jobs.stop()

    @command
    def dismiss(self) -> None:
        self.session.notice = None

    @command
    def save(self) -> None:
        self.session.save()

    @command
    def save_copy(self) -> None:
        self.session.save_copy()

    @command
    def take_theirs(self) -> None:
        self.session.take_theirs()


def _summary(draft: Draft) -> View:
    return {
        "title": draft.title,
        "letters": len(draft.excerpt.cells),
        "answers": len(draft.answers),
        "left": draft.rack.total(),
        "read": sum(answer.is_read for answer in draft.answers),
        "state": draft_state(draft),
    }
