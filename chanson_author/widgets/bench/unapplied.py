"""What was typed in the Excerpt step but fits in no draft yet, kept on disk all the same."""

import logging
from pathlib import Path

from pydantic import Field, ValidationError

from chanson_author._files import failure_reason, write_atomic
from chanson_author._locking import folder_lock
from chanson_author.bundle.envelope import Part, invalid_input, readable_json
from chanson_author.errors import ChansonError, ConflictError, InputError
from chanson_author.text.decoding import check_format, decode, parse_json, read_bytes

UNAPPLIED_FORMAT, UNAPPLIED_VERSION = "chanson-unapplied", 1
_NO_DRAFT = "_new"
"""No draft's id has an underscore."""
_LOCK_SECONDS = 2

_log = logging.getLogger("chanson_author")


class Unapplied(Part):
    text: str | None = None
    """Lyrics that can't be played, or a correction that would change answers."""
    details: dict[str, str] = Field(default={})
    language: str = "fr"
    """With the details, what was given before there was a draft."""


def unapplied_path(workspace: Path, draft_id: str | None) -> Path:
    return workspace / "drafts" / "unapplied" / f"{draft_id or _NO_DRAFT}.json"


class UnappliedFile:
    """One puzzle's file. It is written or removed only if it is as this object last saw it."""

    def __init__(self, workspace: Path, draft_id: str | None) -> None:
        self.path = unapplied_path(workspace, draft_id)
        self.value = Unapplied()
        self._seen: bytes | None = None
        try:
            if (content := self._present()) is not None:
                self.value, self._seen = _parse(content, str(self.path)), content
        except InputError as error:
            _log.warning("Left alone, since it can't be read: %s", error)

    @property
    def is_empty(self) -> bool:
        return self.value == Unapplied()

    def saved_after(self, nanoseconds: int) -> bool:
        return self._seen is not None and self.path.stat().st_mtime_ns >= nanoseconds

    def keep(self, value: Unapplied) -> None:
        """Hold this value. If it can't be saved too, that is a warning, so typing goes on."""
        if value == self.value:
            return
        self.value = value
        try:
            with folder_lock(self.path.parent, patience=_LOCK_SECONDS):
                self._write(None if self.is_empty else _content(value))
        except ChansonError as error:
            if not self.is_empty:
                _log.warning("What you typed is in this page only. %s", error)

    def _write(self, content: bytes | None) -> None:
        if self._present() not in (None, self._seen):
            raise ConflictError(f"{self.path} holds other text, so it was not overwritten.")
        if content is None:
            try:
                self.path.unlink(missing_ok=True)
            except OSError as error:
                reason = failure_reason(error)
                raise ChansonError(f"Cannot remove {self.path}: {reason}.") from error
        else:
            write_atomic(self.path, content)
        self._seen = content

    def _present(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None


def _content(value: Unapplied) -> bytes:
    data = {"format": UNAPPLIED_FORMAT, "version": UNAPPLIED_VERSION, **value.model_dump()}
    return readable_json(data).encode("utf-8")


def _parse(content: bytes, name: str) -> Unapplied:
    data = parse_json(decode(content, name), name)
    check_format(data, UNAPPLIED_FORMAT, UNAPPLIED_VERSION, name=name, what="unapplied text")
    try:
        return Unapplied.model_validate(data)
    except ValidationError as error:
        raise invalid_input(error, name) from error
