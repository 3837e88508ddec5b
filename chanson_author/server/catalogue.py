"""The folder's bundles and their release times, kept up to date without a restart."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Generic, Literal, TypeVar, cast

from chanson_author.bundle.reading import Bundle
from chanson_author.errors import InputError
from chanson_author.formats.schedule import Schedule
from chanson_author.server.refusal import Refusal

# The package's own writes show at once; a file edited in place is seen within this time.
RESCAN_SECONDS = 1.0

B = TypeVar("B", bound=Bundle)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Listing(Generic[B]):
    bundle: B
    release: datetime | None
    """None if the bundle is unscheduled or withdrawn."""

    def status(self, now: float) -> Literal["released", "scheduled", "unpublished"]:
        if self.release is None:
            return "unpublished"
        return "released" if self.release.timestamp() <= now else "scheduled"


class Catalogue:
    def __init__(self, folder: Path, clock: Callable[[], float]) -> None:
        self._schedule, self._clock = Schedule(folder), clock
        self._lock = threading.Lock()
        self._listings: dict[str, Listing[Bundle]] = {}
        self._stamp: object = None
        self._faults: set[str] = set()
        self._current()  # So that a broken file is reported at start-up.

    def everything(self) -> list[tuple[Listing[Bundle], str]]:
        """Every bundle and its status, for the curator's eyes only."""
        return [(each, each.status(self._clock())) for each in self._current().values()]

    def released(self, kind: type[B]) -> list[Listing[B]]:
        """The released bundles of one kind, newest first."""
        now = self._clock()
        return [
            cast("Listing[B]", each)
            for each in self._current().values()
            if isinstance(each.bundle, kind) and each.status(now) == "released"
        ]

    def find(self, puzzle_id: str, kind: type[B]) -> B:
        """A released bundle. One that is still to come is refused like one that doesn't exist."""
        found = self._current().get(puzzle_id)
        if found and isinstance(found.bundle, kind) and found.status(self._clock()) == "released":
            return found.bundle
        raise Refusal(404, "not_found")

    def next_release(self) -> datetime | None:
        coming = (each.release for each, status in self.everything() if status == "scheduled")
        return min(filter(None, coming), default=None)

    def _current(self) -> dict[str, Listing[Bundle]]:
        files = [_stamp(path) for path in (self._schedule.folder, self._schedule.path)]
        stamp = (files, time.monotonic() // RESCAN_SECONDS)
        with self._lock:
            if stamp != self._stamp:
                self._listings, self._stamp = self._scan(), stamp
            return self._listings

    def _scan(self) -> dict[str, Listing[Bundle]]:
        faults, times, listings = set(), {}, []
        try:
            times = {each.id: each.at for each in self._schedule.releases() if not each.withdrawn}
        except InputError as error:
            # The edit that broke it may have been a withdrawal, so the old schedule isn't kept.
            faults.add(f"Nothing is published until this is mended: {error}")
        bundles = self._schedule.bundles()
        for bundle in bundles.values():
            if bundle.solution is None:
                faults.add(f"Skipped: puzzle {bundle.id} has no solution to judge by.")
            else:
                listings.append(Listing(bundle, times.get(bundle.id)))
        faults |= {
            f"Puzzle {key} is scheduled, but has no bundle." for key in times.keys() - bundles
        }
        for fault in sorted(faults - self._faults):
            _log.warning("%s", fault)
        self._faults = faults
        never = datetime.max.replace(tzinfo=UTC)
        listings.sort(key=lambda each: (each.release or never, each.bundle.id), reverse=True)
        return {each.bundle.id: each for each in listings}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
