"""A Python process that runs one task at a time, and that can be killed.

`multiprocessing` will not do: it runs a script's top level again, can't send a function written in
a notebook, and is refused to the daemon processes in which Dask works.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import IO, Any, Literal

import cloudpickle

from chanson_author.errors import ChansonError

Message = tuple[Literal["note", "done", "error", "died"], Any]


class Line:
    """A task's link to whoever started it."""

    def __init__(self, replies: IO[bytes]) -> None:
        self.asked_to_stop = threading.Event()
        self._replies = replies
        self._lock = threading.Lock()

    def send(self, content: object, kind: str = "note") -> None:
        data = pickle.dumps((kind, content))
        with self._lock:
            self._replies.write(data)
            self._replies.flush()


class Worker:
    """It ends by itself when the process that made it does. No method blocks for long."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl-C is for the parent to handle.
        )
        self._orders: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Message] = queue.SimpleQueue()
        threading.Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def start(self, task: Callable[[Line], object]) -> None:
        """The task's notes will come, then one of `done`, `error` and `died`."""
        try:
            self._orders.put(pickle.dumps(cloudpickle.dumps(task)))
        except (TypeError, pickle.PicklingError) as error:
            raise ChansonError(f"The solver can't be sent to another process: {error}.") from error

    def ask_to_stop(self) -> None:
        self._orders.put(pickle.dumps(None))

    def receive(self, timeout: float) -> Message | None:
        try:
            return self._replies.get(timeout=timeout)
        except queue.Empty:
            return None

    def kill(self) -> None:
        self._process.kill()

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:
            for order in iter(self._orders.get, None):
                pipe.write(order)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError), pipe:
            while True:
                self._replies.put(pickle.load(pipe))
        self._orders.put(None)
        self._replies.put(("died", self._process.wait()))


def serve() -> None:
    """The worker's side. Whatever a task prints goes to standard error."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    orders, line = os.fdopen(os.dup(0), "rb"), Line(os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    tasks: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                if (task := pickle.load(orders)) is None:
                    line.asked_to_stop.set()
                else:
                    line.asked_to_stop.clear()
                    tasks.put(task)
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        try:
            line.send(pickle.loads(tasks.get())(line), "done")
        except Exception as error:
            is_ours = isinstance(error, ChansonError)
            line.send(str(error) if is_ours else f"{type(error).__name__}: {error}", "error")
