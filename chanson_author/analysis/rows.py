"""A campaign's rows: on disk as they come, one JSON line each, and as a DataFrame."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from chanson_author.analysis.trials import Row
from chanson_author.errors import ChansonError, InputError

FORMAT, VERSION = "chanson-campaign-row", 1

_TEXTS = "case", "track", "solver", "status"
_NUMBERS = (
    *("seed", "first_seconds", "seconds", "quality", "bound", "gap", "own_bound", "nodes"),
    *("backtracks", "memory_mb", "load_seconds", "words_changed", "quality_lost", "letters"),
    *("columns", "time_limit", "work_limit", "threads"),
)
_DETAILS = "relaxed", "message", "problem_hash", "solver_hash", "hardware", "versions", "key"


def stored_rows(path: Path) -> dict[str, Row]:
    """The rows by key. A line that a crash cut short is passed over, so its run is made again."""
    try:
        lines = path.read_bytes().splitlines()
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    rows, opening = {}, _line({})[:-2]
    for number, line in enumerate(lines, start=1):
        try:
            row = json.loads(line)
        except ValueError:
            if line[: len(opening)] == opening[: len(line)]:
                continue
            row = None
        if not isinstance(row, dict) or row.get("format") != FORMAT:
            raise InputError(f"{path}, line {number}: this is not a campaign's row.")
        if row.get("version") != VERSION:
            raise InputError(
                f"{path} has rows of version {row.get('version')}; this release reads {VERSION}."
            )
        rows[row["key"]] = row
    return rows


def _line(row: Row) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION} | row).encode("ascii") + b"\n"


def store_row(path: Path, row: Row) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            is_torn = file.read(1) not in (b"", b"\n")
            file.write(b"\n" * is_torn + _line(row))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise ChansonError(f"Cannot write {path}: {error.strerror}.") from error


def read_campaign(path: str | Path) -> pd.DataFrame:
    """Every row in a campaign's store."""
    if not Path(path).exists():
        raise InputError(f"There is no campaign at {path}.")
    return frame_of(stored_rows(Path(path)).values())


def frame_of(rows: Iterable[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(list(rows)).reindex(
        columns=[*_TEXTS, *_NUMBERS, *_DETAILS, "cover", "history"]
    )
    frame = frame.astype(dict.fromkeys(_NUMBERS, float))
    for name in (*_TEXTS, *_DETAILS):
        frame[name] = frame[name].astype(object).fillna("").astype(str)
    for name in "cover", "history":
        listed: list[object] = [
            json.loads(json.dumps(v)) if isinstance(v, list | tuple) else [] for v in frame[name]
        ]
        frame[name] = pd.Series(listed, index=frame.index, dtype=object)
    frame["gap"] = np.round(frame["bound"] - frame["quality"], 9)
    return frame
