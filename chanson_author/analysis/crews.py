"""Where trials run: on this machine, or on a Dask cluster. Trials never share a core."""

import logging
import queue
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from tempfile import gettempdir
from typing import Any

from filelock import FileLock, Timeout

from chanson_author.analysis.supervisor import Supervisor, usable_cores
from chanson_author.analysis.trials import Row, Trial
from chanson_author.errors import InputError, MissingExtraError

_CONNECT_SECONDS = 10


@dataclass(frozen=True)
class Crew:
    submit: Callable[[Trial, str], "Future[Row | None]"]
    capacity: Callable[[], int]
    """How many trials to have under way."""


@contextmanager
def local_crew(workers: int, threads: int) -> Iterator[Crew]:
    if workers > 1 and workers * threads > usable_cores():
        raise InputError(
            f"{workers} workers of {threads} threads would compete for {usable_cores()} cores."
        )
    supervisors = [Supervisor() for _ in range(workers)]
    free: queue.SimpleQueue[Supervisor] = queue.SimpleQueue()
    for supervisor in supervisors:
        free.put(supervisor)
    is_over = threading.Event()

    def perform(trial: Trial, loads: str) -> Row | None:
        supervisor = free.get()
        try:
            return supervisor.perform(trial, loads, is_over)
        finally:
            free.put(supervisor)

    pool = ThreadPoolExecutor(workers, thread_name_prefix="campaign")
    try:
        yield Crew(lambda trial, loads: pool.submit(perform, trial, loads), lambda: workers)
    finally:
        is_over.set()
        pool.shutdown()
        for supervisor in supervisors:
            supervisor.close()


@contextmanager
def dask_crew(address: str) -> Iterator[Crew]:
    """Dask gives a lost worker's trial to another. Only the client stores rows, so none doubles."""
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError("A campaign on a cluster", "dask") from error
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at '{address}': {error}") from error
    campaign = secrets.token_hex(8)
    with client:
        if not client.nthreads():
            logging.getLogger("chanson_author").warning("Waiting for a worker to join %s…", address)
        executor = client.get_executor(pure=False)
        try:
            yield Crew(
                lambda trial, loads: executor.submit(_perform_on_cluster, trial, loads, campaign),
                lambda: max(len(client.nthreads()), 1),
            )
        finally:
            executor.shutdown(wait=False)


_resident = Supervisor()
"""In a Dask worker, the supervisor that outlives each task, so that a solver is loaded once."""
_resident_lock = threading.Lock()


def _perform_on_cluster(trial: Trial, loads: str, campaign: str) -> Row | None:
    with _resident_lock, _cores_held(trial.budget["threads"], campaign):
        return _resident.perform(trial, loads, threading.Event())


@contextmanager
def _cores_held(threads: int, campaign: str) -> Iterator[None]:
    """Wait for a share of this machine's cores, which several Dask workers may be using."""
    for share in cycle(range(max(usable_cores() // threads, 1))):
        try:
            held = FileLock(Path(gettempdir(), f"chanson-{campaign}-{share}.lock")).acquire(0)
        except Timeout:
            time.sleep(0.05)
        else:
            with held:
                yield
            return
