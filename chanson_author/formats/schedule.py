"""When each puzzle of a folder is released. The collection and the game site both obey it."""

import logging
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

from chanson_author._files import write_atomic
from chanson_author._locking import folder_lock
from chanson_author.bundle.envelope import ID_PATTERN
from chanson_author.bundle.reading import Bundle, read_bundle
from chanson_author.errors import InputError
from chanson_author.formats.rhythm import Rhythm, parse_moment, parse_rhythm
from chanson_author.text.decoding import MAX_JSON_BYTES, check_version, read_text

SCHEDULE_VERSION = 1
SCHEDULE_NAME = "schedule.toml"

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Release:
    """One puzzle's place in the schedule."""

    id: str
    at: datetime
    withdrawn: bool = False


@dataclass
class _Plan:
    """The content of a schedule file."""

    rhythm: Rhythm | None = None
    releases: dict[str, Release] = field(default_factory=dict)

    @property
    def zone(self) -> tzinfo | None:
        return self.rhythm.zone if self.rhythm else None

    def in_order(self) -> list[Release]:
        return sorted(self.releases.values(), key=lambda release: (release.at, release.id))


class Schedule:
    """The schedule of a folder of bundles. Every call reads the folder as it is now.

    A time is a `datetime` or text such as `2027-01-04 18:00 Europe/Paris`. Without a time zone
    it is read in the rhythm's, or failing that on this computer's clock.
    """

    def __init__(self, folder: str | Path = "exports") -> None:
        self.folder = Path(folder)
        self.path = self.folder / SCHEDULE_NAME
        self._known: dict[tuple[Path, int, int, int], Bundle | None] = {}

    def __repr__(self) -> str:
        return f"Schedule({str(self.folder)!r})"

    @property
    def rhythm(self) -> str | None:
        """The rhythm that `queue` follows."""
        rhythm = self._read().rhythm
        return str(rhythm) if rhythm else None

    def releases(self) -> list[Release]:
        """Past, coming and withdrawn releases, earliest first."""
        return self._read().in_order()

    def released(self, at: datetime | str | None = None) -> list[Release]:
        """What players may have at that moment (by default, now), newest first."""
        plan = self._read()
        moment = parse_moment(at, plan.zone)
        return [r for r in reversed(plan.in_order()) if r.at <= moment and not r.withdrawn]

    def bundles(self) -> dict[str, Bundle]:
        """The latest revision of each puzzle in the folder, released or not, by id."""
        known = {}
        for path in sorted(self.folder.glob("[!.]*.json")):
            with suppress(OSError):  # Removed since it was listed.
                status = path.stat()
                key = (path, status.st_ino, status.st_mtime_ns, status.st_size)
                known[key] = self._known[key] if key in self._known else _bundle_or_warning(path)
        self._known = known
        found = sorted(filter(None, known.values()), key=lambda bundle: bundle.revision)
        return {bundle.id: bundle for bundle in found}

    def release(self, puzzle_id: str, at: datetime | str | None = None) -> Release:
        """Release a puzzle at that time (by default, now), moving or restoring it if need be."""
        self._require_bundles([puzzle_id])
        with self._editing() as plan:
            moment = parse_moment(at, plan.zone).replace(microsecond=0)
            plan.releases[puzzle_id] = Release(puzzle_id, moment)
        return plan.releases[puzzle_id]

    def queue(
        self,
        puzzle_ids: str | Iterable[str],
        *,
        every: str | None = None,
        after: datetime | str | None = None,
    ) -> list[Release]:
        """Give the puzzles, in order, the rhythm's free slots after that time (by default, now).

        `every` sets the rhythm, which is remembered. A puzzle already scheduled or withdrawn is
        left as it is. Returns the new releases.
        """
        ids = [puzzle_ids] if isinstance(puzzle_ids, str) else list(dict.fromkeys(puzzle_ids))
        self._require_bundles(ids)
        with self._editing() as plan:
            plan.rhythm = plan.rhythm if every is None else parse_rhythm(every)
            if plan.rhythm is None:
                raise InputError("Give a rhythm, such as 'every Monday at 18:00 Europe/Paris'.")
            taken = {release.at for release in plan.releases.values() if not release.withdrawn}
            free = (s for s in plan.rhythm.slots(parse_moment(after, plan.zone)) if s not in taken)
            added = [Release(key, next(free)) for key in ids if key not in plan.releases]
            plan.releases |= {release.id: release for release in added}
        return added

    def withdraw(self, puzzle_id: str) -> Release:
        """Take a puzzle back from players, or cancel its coming release."""
        if puzzle_id not in self._read().releases:
            raise InputError(f"Puzzle '{puzzle_id}' is not in {self.path}.")
        with self._editing() as plan:
            plan.releases[puzzle_id] = replace(plan.releases[puzzle_id], withdrawn=True)
        return plan.releases[puzzle_id]

    def require_folder(self) -> None:
        """Refuse a mistyped folder, which would pass for one with nothing released."""
        if not self.folder.is_dir():
            raise InputError(f"{self.folder}: no such folder.")

    def _require_bundles(self, ids: list[str]) -> None:
        self.require_folder()
        bundles = self.bundles()
        for key in ids:
            if key not in bundles:
                raise InputError(f"{self.folder} has no bundle with the id '{key}'.")
            if bundles[key].solution is None:
                raise InputError(f"Puzzle {key} has no solution: it is a copy made for players.")

    def _read(self) -> _Plan:
        if not self.path.exists():
            return _Plan()
        try:
            data = tomllib.loads(read_text(self.path, limit=MAX_JSON_BYTES))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"{self.path} is not a valid schedule: {error}.") from error
        check_version(data.get("version"), SCHEDULE_VERSION, str(self.path))
        try:
            return _parse_plan(data)
        except InputError as error:
            raise InputError(f"{self.path}: {error}") from error

    @contextmanager
    def _editing(self) -> Iterator[_Plan]:
        with folder_lock(self.folder):
            plan = self._read()
            yield plan
            write_atomic(self.path, _toml(plan))


def _bundle_or_warning(path: Path) -> Bundle | None:
    try:
        return read_bundle(path)
    except InputError as error:
        _log.warning("Skipped: %s", error)
        return None


def _parse_plan(data: dict[str, Any]) -> _Plan:
    # Unknown keys are refused: a misspelt `withdrawn` must not publish a puzzle.
    if strangers := data.keys() - {"version", "rhythm", "releases"}:
        raise InputError(f"unknown key '{min(strangers)}'.")
    plan = _Plan(parse_rhythm(str(data["rhythm"])) if "rhythm" in data else None)
    releases = data.get("releases", {})
    if not isinstance(releases, dict):
        raise InputError("'releases' must be a table.")
    for key, line in releases.items():
        match line:
            case {"at": datetime() as at, **rest} if (
                re.fullmatch(ID_PATTERN, key)
                and (at.tzinfo or plan.zone)
                and rest in ({}, {"withdrawn": True}, {"withdrawn": False})
            ):
                moment = parse_moment(at, plan.zone)
                plan.releases[key] = Release(key, moment, bool(rest.get("withdrawn")))
            case _:
                raise InputError(
                    f"the line for '{key}' must read like "
                    "id = { at = 2027-01-04 18:00:00+01:00, withdrawn = false }."
                )
    return plan


def _toml(plan: _Plan) -> str:
    lines = [
        "# When each puzzle is released. A puzzle that is not listed is unpublished.",
        f"version = {SCHEDULE_VERSION}",
        *([f'rhythm = "{plan.rhythm}"'] if plan.rhythm else []),
        "",
        "[releases]",
        *(
            f"{r.id} = {{ at = {r.at.isoformat(' ')}{', withdrawn = true' * r.withdrawn} }}"
            for r in plan.in_order()
        ),
    ]
    return "\n".join(lines) + "\n"
