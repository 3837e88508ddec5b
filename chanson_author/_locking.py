"""One writer at a time in a folder."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from chanson_author._files import failure_reason
from chanson_author.errors import ChansonError, ConflictError

_RETRY_SECONDS = 0.01


@contextmanager
def folder_lock(folder: Path, *, patience: float = 600) -> Iterator[None]:
    """Hold off other processes and threads between reading a file and replacing it.

    `patience` is in seconds. The default outlasts the build of a large collection.
    """
    with ExitStack() as held:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if not _lock_folder(folder, held, patience):
                from filelock import FileLock

                held.enter_context(FileLock(folder / ".chanson.lock", timeout=patience))
        except TimeoutError as error:
            raise ConflictError(f"Another program is writing to {folder}; try again.") from error
        except OSError as error:
            raise ChansonError(f"Cannot write in {folder}: {failure_reason(error)}.") from error
        yield


def _lock_folder(folder: Path, held: ExitStack, patience: float) -> bool:
    """Lock the folder itself, which leaves no file in it. Windows and some network disks can't."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    held.callback(os.close, descriptor)
    deadline = time.monotonic() + patience
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise TimeoutError from None
            time.sleep(_RETRY_SECONDS)
        except OSError:
            return False
        else:
            # Closing alone would not unlock if a process was forked meanwhile.
            held.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
            return True
