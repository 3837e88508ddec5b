"""One writer at a time in a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from chanson_author._files import failure_reason
from chanson_author.errors import ChansonError


@contextmanager
def folder_lock(folder: Path) -> Iterator[None]:
    """Hold off other processes and threads between reading a file and replacing it."""
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            _acquire(folder, held)
        except OSError as error:
            raise ChansonError(f"Cannot write in {folder}: {failure_reason(error)}.") from error
        yield


def _acquire(folder: Path, held: ExitStack) -> None:
    # Locking the folder itself leaves no file in it. Windows and some network disks can't.
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            held.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            # Closing alone would not unlock if a process was forked meanwhile.
            held.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
            return
    from filelock import FileLock

    held.enter_context(FileLock(folder / ".chanson.lock"))
