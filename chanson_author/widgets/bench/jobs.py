"""Slow work runs beside the page, which never waits for it."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from chanson_author.authoring.rebasing import search_basis
from chanson_author.authoring.solving import Outcome
from chanson_author.puzzle.draft import Draft
from chanson_author.widgets.bench.session import Notice, Session
from chanson_author.widgets.bench.warming import WarmUp

T = TypeVar("T")

_TICK_SECONDS = 0.2


@dataclass(eq=False)
class Job:
    label: str
    sheet: int
    basis: Draft | None
    """The draft that it works from. If its words, rules or excerpt change, the job is dropped."""
    can_stop: bool = True
    cancel: threading.Event = field(default_factory=threading.Event)
    started: float | None = None
    """None while it waits for the warm-up."""
    best: Outcome | None = None

    def report(self, outcome: Outcome) -> None:
        self.best = outcome

    @property
    def seconds(self) -> float:
        return 0.0 if self.started is None else time.perf_counter() - self.started


class Jobs:
    """One job at a time: a new one takes the place of the last."""

    def __init__(self, session: Session, warm_up: WarmUp) -> None:
        self.session, self.warm_up = session, warm_up
        self.current: Job | None = None

    def start(
        self,
        label: str,
        work: Callable[[Job], T],
        done: Callable[[T], None],
        *,
        basis: Draft | None = None,
        can_stop: bool = True,
        needs_solver: bool = True,
    ) -> None:
        """Run `work` without the lock, then `done` with it, unless the job was dropped."""
        self.drop()
        job = self.current = Job(label, self.session.sheet, basis, can_stop)
        ready = self.warm_up.solver if needs_solver else self.warm_up.words
        threading.Thread(target=self._mind, args=(job, ready, work, done), daemon=True).start()

    def stop(self) -> None:
        """A search with something to keep ends by itself; any other is not waited for."""
        if self.current and self.current.can_stop:
            self.current.cancel.set()
            if self.current.best is None:
                self.current = None
                self.session.notice = Notice("Stopped. Nothing was changed.")

    def drop(self) -> None:
        if self.current:
            self.current.cancel.set()
            self.current = None

    def drop_if_stale(self) -> None:
        job, session = self.current, self.session
        if job and job.sheet != session.sheet:
            self.drop()
        elif job and job.basis and search_basis(job.basis) != search_basis(session.draft):
            self.drop()
            session.notice = Notice("The search was stopped, since the draft changed under it.")

    def _mind(
        self, job: Job, ready: threading.Event, work: Callable[[Job], T], done: Callable[[T], None]
    ) -> None:
        ready.wait()
        if job.cancel.is_set():
            return
        job.started = time.perf_counter()
        future = _in_background(self.session, lambda: work(job))
        while not wait([future], _TICK_SECONDS).done and self.current is job:
            self.session.refresh()
        with self.session.attending():
            if self.current is job:
                self.current = None
                done(future.result())


class Derived(Generic[T]):
    """Something to show that is slow to work out: the last value serves until the next is ready."""

    def __init__(self, jobs: Jobs) -> None:
        self._session, self._ready = jobs.session, jobs.warm_up.words
        self._key: object = object()
        self._value: T | None = None
        self.is_fresh = False

    def get(self, key: object, compute: Callable[[], T]) -> T | None:
        if key != self._key:
            self._key, self.is_fresh = key, False
            threading.Thread(target=self._update, args=(key, compute), daemon=True).start()
        return self._value

    def _update(self, key: object, compute: Callable[[], T]) -> None:
        self._ready.wait()
        if key is not self._key:
            return
        future = _in_background(self._session, compute)
        wait([future])
        with self._session.attending():
            if key is self._key:
                self._value, self.is_fresh = None, True
                self._value = future.result()


def _in_background(session: Session, work: Callable[[], Any]) -> Future[Any]:
    """An executor's threads would keep a closing kernel alive until a long search ended."""
    future: Future[Any] = Future()

    def run() -> None:
        try:
            with session.showing_logs():
                result = work()
            future.set_result(result)
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name="workbench-job", daemon=True).start()
    return future
