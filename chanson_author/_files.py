"""Writing files so that a crash leaves the old content or the new, never half of it."""

import csv
import io
import os
import secrets
from collections.abc import Iterable, Sequence
from pathlib import Path

from chanson_author.errors import ChansonError

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_atomic(path: Path, content: bytes | str) -> None:
    """Replace `path` with `content` (text as UTF-8) in one step, making its folder if need be."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise ChansonError(f"Cannot write {path}: {failure_reason(error)}.") from error


def failure_reason(error: OSError) -> str | None:
    """Why a file or its folder could not be made."""
    is_blocked = isinstance(error, FileExistsError | NotADirectoryError)
    return "a file stands where a folder is needed" if is_blocked else error.strerror


def defuse(value: object) -> object:
    """`value`, behind an apostrophe if a spreadsheet would take it for a formula."""
    is_risky = isinstance(value, str) and value.lstrip("' ").startswith(FORMULA_STARTS)
    return f"'{value}" if is_risky else value


def csv_bytes(rows: Iterable[Sequence[object]], *, delimiter: str = ",") -> bytes:
    """The rows as UTF-8 CSV in which no text is a formula. `find_table` undoes the escaping."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=delimiter, lineterminator="\n")
    writer.writerows([defuse(value) for value in row] for row in rows)
    return buffer.getvalue().encode("utf-8")
