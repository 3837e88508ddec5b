"""What the workbench's panels share: the draft, its history, and whether it is saved."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal

from chanson_author.bundle.envelope import mint_id
from chanson_author.errors import ChansonError, UnfinishedError
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.history import History
from chanson_author.widgets.bench.unapplied import Unapplied, UnappliedFile
from chanson_author.workspace.folder import Workspace
from chanson_author.workspace.memory import Memory


@dataclass(frozen=True)
class Notice:
    text: str
    level: Literal["info", "warning", "error"] = "info"
    details: str = ""

    @staticmethod
    def of(error: Exception) -> "Notice":
        if isinstance(error, ChansonError):
            return Notice(str(error), "error")
        text = f"Something went wrong ({type(error).__name__}: {error})."
        return Notice(text, "error", "".join(traceback.format_exception(error)))


class Session:
    """Cells, the page and searches each have their thread: change it only while holding `lock`."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.lock = threading.RLock()
        self.history: History | None = None
        self.sheet = 0
        """Rises when another puzzle is opened, so that what was meant for the last one can tell."""
        self.step = "excerpt"
        self.notice: Notice | None = None
        self.unsaved: ChansonError | None = None
        self.listeners: list[Callable[[], None]] = []
        self._typing_in: str | None = None
        self._memory = Memory()
        self._unapplied: dict[str | None, UnappliedFile] = {}
        self._discarded: Unapplied | None = None

    @property
    def draft_or_none(self) -> Draft | None:
        return self.history.current if self.history else None

    @property
    def draft(self) -> Draft:
        if self.history is None:
            raise UnfinishedError("Start with an excerpt.")
        return self.history.current

    @property
    def unapplied(self) -> UnappliedFile:
        """What was typed for this puzzle, or for the blank one, and is in no draft yet."""
        draft_id = self.history.current.id if self.history else None
        if draft_id not in self._unapplied:
            with self.showing_logs():
                self._unapplied[draft_id] = UnappliedFile(self.workspace.folder, draft_id)
        return self._unapplied[draft_id]

    def memory(self, draft: Draft) -> Memory:
        """The memory as it is on disk; the same object while unchanged, since it keys caches."""
        fresh = self.workspace.memory(draft.alphabet.language, other_than=draft.id)
        if vars(fresh) != vars(self._memory):
            self._memory = fresh
        return self._memory

    def refresh(self) -> None:
        with self.lock:
            for listener in self.listeners:
                listener()

    @contextmanager
    def attending(self) -> Iterator[None]:
        """Make a change and show it. Jupyter would hide its errors and logs, so they show too."""
        with self.lock:
            try:
                with self.showing_logs():
                    yield
            except Exception as error:
                self.notice = Notice.of(error)
            self.refresh()

    @contextmanager
    def showing_logs(self) -> Iterator[None]:
        handler, logger = _Warnings(), logging.getLogger("chanson_author")
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)
            if handler.messages:
                self.notice = Notice(" ".join(dict.fromkeys(handler.messages)), "warning")

    def edit(self, draft: Draft, *, field: str | None = None, final: bool = True) -> None:
        """Make this the draft, and save it. Typing in one `field` is one step until `final`."""
        is_same_step = field is not None and field == self._typing_in
        before, self._discarded = self.draft_or_none, None
        if self.history is None:
            self.history = History(draft)
        elif is_same_step and self.history.can_undo:
            self.history.amend(draft)
        else:
            self.history.push(draft)
        is_open = not final and (is_same_step or self.draft != before)
        self._typing_in = field if is_open else None
        # Half a clue is saved, but is not worth offering in later puzzles.
        self.save(remember=final)

    def save(self, *, remember: bool = True) -> None:
        try:
            self.workspace.save(self.draft, remember=remember)
            self.unsaved = None
        except ChansonError as error:
            self.unsaved = error

    def discard_unapplied(self) -> None:
        """Until the next edit, Undo brings it back."""
        self._discarded = self.unapplied.value
        self.unapplied.keep(Unapplied())

    @property
    def _can_undo_discard(self) -> bool:
        return self._discarded is not None and self.unapplied.is_empty

    @property
    def can_undo(self) -> bool:
        return self._can_undo_discard or bool(self.history and self.history.can_undo)

    def travel(self, *, back: bool) -> None:
        discarded = self._discarded if back and self._can_undo_discard else None
        self._discarded = None
        if discarded:
            self.unapplied.keep(discarded)
        elif self.history:
            (self.history.undo if back else self.history.redo)()
            self._typing_in = None
            self.save()

    def assign(self, draft: Draft) -> None:
        """An edit made in Python, where a failure to save is raised as well as shown."""
        with self.lock:
            if self.history is None or draft.id != self.draft.id:
                self.turn_to(draft)
            self.notice = None
            self.edit(draft)
            self.refresh()
            if self.unsaved:
                raise self.unsaved

    def turn_to(self, draft: Draft | None) -> None:
        """Leave this puzzle for another, or for a blank one."""
        if self.unsaved:
            raise ChansonError("This draft is not saved. Settle that before you open another.")
        self.history = History(draft) if draft else None
        self.sheet += 1
        self._typing_in = self._discarded = None
        self.step = "excerpt" if draft is None else "clues" if draft.is_covered else "words"

    def open(self, draft_id: str) -> None:
        # Opening our own unsaved draft would make the workspace forget the conflict.
        self.turn_to(None if self.unsaved else self.workspace.open(draft_id))

    def resume(self) -> None:
        drafts = self.workspace.drafts()
        last_saved = self.workspace.path_of(drafts[0].id).stat().st_mtime_ns if drafts else 0
        if self.unapplied.saved_after(last_saved):
            self.notice = Notice("What you were typing is back. Your drafts are under Season.")
        elif drafts:
            self.open(drafts[0].id)
            reopened = Notice("Your last draft is open again. The others are under Season.")
            self.notice = self.notice or reopened
        if damaged := self.workspace.damaged():
            faults = " ".join(damaged.values())
            self.notice = Notice(f"Left alone, since it can't be read: {faults}", "warning")

    def take_theirs(self) -> None:
        """Settle a conflict for the file's version. Undo brings ours back."""
        self.edit(self.workspace.open(self.draft.id))

    def save_copy(self) -> None:
        """Settle a conflict by making our version a puzzle of its own."""
        self.history = History(replace(self.draft, id=mint_id(), publication=None))
        self.save()


class _Warnings(logging.Handler):
    """Collects the warnings of the thread that made it."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append(record.getMessage())
