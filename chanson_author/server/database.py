"""The site's SQLite file: where it lives, its schema, and how it is migrated and copied."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from chanson_author._files import write_atomic
from chanson_author.errors import ChansonError, InputError
from chanson_author.text.decoding import check_version

APPLICATION_ID = int.from_bytes(b"CHAN")

# Step n takes the schema from version n to n + 1. Add steps; never edit a released one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT, nickname TEXT NOT NULL,
            nickname_key TEXT NOT NULL UNIQUE, password_hash TEXT NOT NULL)""",
        """CREATE TABLE sessions (
            token_hash TEXT PRIMARY KEY,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            expires_at REAL NOT NULL)""",
        """CREATE TABLE progress (
            grid TEXT NOT NULL, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            answers TEXT NOT NULL, PRIMARY KEY (player, grid))""",
        """CREATE TABLE finishes (
            grid TEXT NOT NULL, player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            place INTEGER NOT NULL, finished_at REAL NOT NULL,
            PRIMARY KEY (player, grid), UNIQUE (grid, place))""",
        """CREATE TABLE rounds (
            id TEXT PRIMARY KEY, host INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            bundle TEXT NOT NULL, opened_at REAL NOT NULL, starts_at REAL)""",
        """CREATE TABLE seats (
            round TEXT NOT NULL REFERENCES rounds ON DELETE CASCADE,
            player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
            words TEXT NOT NULL DEFAULT '', PRIMARY KEY (round, player))""",
    ),
)


def database_path(folder: Path, chosen: str | Path | None = None) -> Path:
    """Where a folder's database goes: never inside it, since the folder may be published."""
    folder = folder.resolve()
    default = folder.parent / f"{folder.name}.private" / "site.sqlite3"
    path = Path(chosen).resolve() if chosen else default
    if path.is_relative_to(folder):
        raise InputError(f"{path} would hold passwords: keep it outside {folder}.")
    return path


class Database:
    """One connection, used by one thread at a time."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            _create_privately(path)
            self._connection = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
            self._connection.row_factory = sqlite3.Row
            try:
                self._migrate(path)
            except BaseException:
                self.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"Cannot open the database {path}: {error}.") from error

    def _migrate(self, path: Path) -> None:
        version = self.rows("PRAGMA user_version")[0][0]
        is_empty = not self.rows("SELECT 1 FROM sqlite_master")
        if not is_empty:
            if self.rows("PRAGMA application_id")[0][0] != APPLICATION_ID:
                raise InputError(f"{path} is another program's database.")
            check_version(version, len(MIGRATIONS), str(path))
            if version < len(MIGRATIONS):
                _copy(path, path.with_name(f"{path.name}.v{version}"))
        self.rows("PRAGMA journal_mode = WAL")
        with self.writing() as connection:
            for step in MIGRATIONS[version:]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        self.rows("PRAGMA foreign_keys = ON")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    @contextmanager
    def writing(self, *, flush: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction. Without `flush` it survives a killed server, but maybe not a power cut."""
        with self._lock, self._connection as connection:
            connection.execute(f"PRAGMA synchronous = {'FULL' if flush else 'NORMAL'}")
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def _create_privately(path: Path) -> None:
    if not path.parent.exists():
        path.parent.mkdir(mode=0o700, parents=True)
        write_atomic(path.parent / ".gitignore", "*\n")
    if not path.exists():
        path.touch(mode=0o600)


def _copy(source: Path, target: Path) -> None:
    scratch = target.with_name(f".{target.name}.tmp")
    _create_privately(scratch)
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(scratch)) as copy:
            live.backup(copy)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def back_up(folder: str | Path, target: str | Path, *, database: str | Path | None = None) -> None:
    """Copy the site's database to the new file `target`. The site may be running."""
    source, copy = database_path(Path(folder), database), database_path(Path(folder), target)
    if not source.is_file():
        raise InputError(f"There is no database at {source}.")
    if copy.exists():
        raise InputError(f"{target} already exists: give the backup a new name.")
    try:
        _copy(source, copy)
    except (OSError, sqlite3.Error) as error:
        raise ChansonError(f"Cannot back {source} up to {target}: {error}.") from error
