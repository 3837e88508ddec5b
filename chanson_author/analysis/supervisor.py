"""Watching trials in a worker process: the hard time limit, the memory, and the machine."""

import contextlib
import os
import platform
import threading
import time
from functools import cache
from importlib.metadata import version
from pathlib import Path

import psutil

from chanson_author.analysis.trials import Row, Trial
from chanson_author.errors import ChansonError
from chanson_author.solvers.worker import Worker

_LOADING_SECONDS = 600
"""The most that imports and a first compilation may take, and a run with only a work limit."""
_GRACE_SECONDS = 2
_POLL_SECONDS = 0.1


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def environment() -> dict[str, str]:
    """The hardware and the versions of the machine on which trials run."""
    processor = platform.processor() or platform.machine()
    with contextlib.suppress(OSError, StopIteration):
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8").splitlines()
        processor = next(line for line in lines if "model name" in line).split(":")[1].strip()
    memory = psutil.virtual_memory().total / 2**30
    packages = (f"{p} {version(p)}" for p in ("chanson-author", "ortools", "numba", "numpy"))
    return {
        "hardware": f"{processor}, {usable_cores()} cores, {memory:.0f} GB, {platform.system()}",
        "versions": ", ".join([f"Python {platform.python_version()}", *packages]),
    }


class Supervisor:
    """Runs trials one at a time. Each solver gets a new process, so its memory is its own."""

    def __init__(self) -> None:
        self._worker: Worker | None = None
        self._loaded = ""

    def perform(self, trial: Trial, loads: str, cancel: threading.Event) -> Row | None:
        """The trial's row, whatever becomes of the solver; None if it is cancelled."""
        if self._worker is None or not self._worker.is_alive or loads != self._loaded:
            self.close()
            self._worker, self._loaded = Worker(), loads
        row: Row = environment() | {"memory_mb": 0}
        try:
            self._worker.start(trial)
            return self._follow(self._worker, trial, row, cancel)
        except ChansonError as error:
            return row | {"status": "error", "message": str(error)}

    def _follow(
        self, worker: Worker, trial: Trial, row: Row, cancel: threading.Event
    ) -> Row | None:
        start = measured = time.perf_counter()
        deadline = start + _LOADING_SECONDS
        while not cancel.is_set():
            kind, content = worker.receive(_POLL_SECONDS) or ("", {})
            now = time.perf_counter()
            if kind == "done" or now - measured >= _POLL_SECONDS:
                row["memory_mb"], measured = max(row["memory_mb"], _megabytes(worker)), now
            if kind == "done":
                return row | dict(content)
            if kind == "error":
                raise ChansonError(str(content))
            if kind == "died":
                return row | {
                    "status": "died",
                    "message": f"Its process ended with status {content}.",
                }
            if content == "loaded":
                row["load_seconds"], start = now - start, now
                limit = trial.budget["time_limit"] or _LOADING_SECONDS
                deadline = now + 1.1 * limit + _GRACE_SECONDS
            elif kind == "note":
                row |= content
            if now > deadline:
                self.close()
                message = "It ran past its time limit, and was killed."
                return row | {"status": "hung", "message": message, "seconds": now - start}
        self.close()
        return None

    def close(self) -> None:
        if self._worker is not None:
            for process in _family(self._worker):
                with contextlib.suppress(psutil.Error):
                    process.kill()
        self._worker = None


def _family(worker: Worker) -> list[psutil.Process]:
    """The worker's process, and any that its solver started."""
    with contextlib.suppress(psutil.Error):
        if worker.is_alive:
            process = psutil.Process(worker.pid)
            return [process, *process.children(recursive=True)]
    return []


def _megabytes(worker: Worker) -> int:
    total = 0
    for process in _family(worker):
        with contextlib.suppress(psutil.Error):
            total += process.memory_info().rss
    return round(total / 2**20)
