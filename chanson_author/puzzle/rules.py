"""What the curator asks of the answers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from chanson_author.errors import InputError

VOCABULARIES = "easy", "standard", "hard"

Span = tuple[int, int]


@dataclass(frozen=True, init=False)
class Rules:
    """`words` and `length` take `24`, `(22, 26)` or `"22-26"`; None leaves them to the defaults."""

    keep: tuple[str, ...] = ()
    ban: tuple[str, ...] = ()
    words: Span | None = None
    length: Span | None = None
    min_score: float = 0
    initials: str = ""
    theme: str = ""
    vocabulary: str = "standard"
    dictionary: str | None = None
    bare: bool = False
    """Exact cover alone: no default count or length, and no editorial rule."""

    def __init__(
        self,
        *,
        keep: Iterable[str] = (),
        ban: Iterable[str] = (),
        words: int | Span | str | None = None,
        length: int | Span | str | None = None,
        min_score: float = 0,
        initials: str = "",
        theme: str = "",
        vocabulary: str = "standard",
        dictionary: str | Path | None = None,
        bare: bool = False,
    ) -> None:
        if vocabulary not in VOCABULARIES:
            raise InputError(f"The vocabulary is easy, standard or hard, not '{vocabulary}'.")
        if not 0 <= min_score <= 100:
            raise InputError(f"The minimum score is from 0 to 100, not {min_score}.")
        vars(self).update(
            keep=_word_tuple(keep),
            ban=_word_tuple(ban),
            words=_span(words, "word count"),
            length=_span(length, "length"),
            min_score=min_score,
            initials=initials.strip(),
            theme=theme.strip(),
            vocabulary=vocabulary,
            dictionary=None if dictionary is None else str(dictionary),
            bare=bare,
        )

    def replace(self, **changes: Any) -> "Rules":
        """These rules with some changed."""
        return Rules(**{field.name: getattr(self, field.name) for field in fields(self)} | changes)


def _word_tuple(words: Iterable[str]) -> tuple[str, ...]:
    listed = [words] if isinstance(words, str) else words
    return tuple(dict.fromkeys(" ".join(word.split()) for word in listed))


def _span(given: int | Span | str | None, name: str) -> Span | None:
    if given is None or given == "":
        return None
    text = "-".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    match = re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–]\s*(\d{1,6})\s*)?", text)
    if match is None or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise InputError(f"The {name} must be N or MIN-MAX, from 1 up and in order, not '{text}'.")
    return int(match[1]), int(match[2] or match[1])


def span_text(span: Span) -> str:
    return str(span[0]) if span[0] == span[1] else f"{span[0]} to {span[1]}"
