"""Loading the dictionary and compiling the solver while the curator is still typing."""

import threading

from chanson_author.authoring.advice import excerpt_advice
from chanson_author.authoring.filling import adopt
from chanson_author.authoring.inputs import example_verses
from chanson_author.authoring.repairing import repairs
from chanson_author.authoring.request import request_for
from chanson_author.authoring.reviewing import review
from chanson_author.authoring.solving import solve, warm_up
from chanson_author.clues.definitions import definitions_of
from chanson_author.puzzle.draft import new_draft
from chanson_author.widgets.bench.session import Notice, Session


class WarmUp:
    """A rehearsal on an example verse, in the background."""

    def __init__(self, session: Session) -> None:
        self.words = threading.Event()
        self.solver = threading.Event()
        self._session = session

    def start(self) -> None:
        threading.Thread(target=self._run, name="workbench-warm-up", daemon=True).start()

    @property
    def label(self) -> str:
        """What is still being waited for."""
        if not self.words.is_set():
            return "Opening the dictionary"
        if not self.solver.is_set():
            return "Preparing the solver (the very first time, this can take a minute)"
        return ""

    def _run(self) -> None:
        try:
            self._rehearse()
        except Exception as error:
            self._session.notice = Notice.of(error)
        self.words.set()
        self.solver.set()
        self._session.refresh()

    def _rehearse(self) -> None:
        draft = new_draft(example_verses()[0].text)
        request = request_for(draft)
        excerpt_advice(draft.excerpt)
        review(draft.with_answers([request.words.look_up("lampe")]).with_clue(1, "Elle éclaire"))
        self.words.set()
        self._session.refresh()
        warm_up(request)
        draft = adopt(draft, solve(draft, first_only=True))
        definitions_of(draft.answer(1).word)
        repairs(draft, drop=1, count=1, time_limit=0.05)
