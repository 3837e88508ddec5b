"""Picking the passages of a whole song that would make the best puzzles."""

import re
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from chanson_author.authoring.solving import solve
from chanson_author.errors import InputError
from chanson_author.puzzle.rules import Rules
from chanson_author.text.alphabet import Alphabet, load_alphabet
from chanson_author.text.cleaning import clean_lyrics
from chanson_author.text.parsing import MAX_CHARACTERS, MIN_LETTERS, cells_of_line

_SENTENCE_END = re.compile(r"[.!?…][\s»”\"]*$")
_LONG_LINE = 110
_SOLVE_SECONDS = 0.25
_TRIED_PER_PASSAGE = 3


@dataclass(frozen=True)
class Passage:
    text: str
    first_line: int
    last_line: int
    letters: int
    quality: float
    """Of a cover found in a quick search: a fill will do at least as well."""
    notes: tuple[str, ...]
    """What is less than ideal about it."""


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    letters: int | None
    """None if the line can't be played as it is written."""
    closes: float
    """1 at the end of a stanza or sentence that is whole, down to 0 in mid-sentence."""


def best_passages(
    lyrics: str,
    *,
    song: str = "",
    language: str = "fr",
    rules: Rules | None = None,
    letters: int = 175,
    count: int = 3,
    cancel: threading.Event | None = None,
) -> list[Passage]:
    """Solvable runs of whole lines with about this many letters (175 is 200 characters or so)."""
    if len(lyrics) > MAX_CHARACTERS:
        raise InputError(f"The lyrics are too long: the limit is {MAX_CHARACTERS:,} characters.")
    alphabet = load_alphabet(language)
    lines = list(_lines(lyrics, alphabet))
    judged = sorted(
        (*_judge(lines, run, letters, song, alphabet), run.start, run.stop)
        for run in _runs(lines, letters)
    )
    found: list[tuple[float, Passage]] = []
    tried: list[set[str]] = []
    for penalty, notes, start, stop in judged:
        texts = [line.text for line in lines[start:stop]]
        if any(len(set(texts) & other) * 2 > len(set(texts)) for other in tried):
            continue
        if (
            len(found) > count
            or len(tried) >= _TRIED_PER_PASSAGE * count
            or (cancel and cancel.is_set())
        ):
            break
        tried.append(set(texts))
        text = "\n".join(texts)
        outcome = solve(
            text, rules, language=language, song=song, time_limit=_SOLVE_SECONDS, cancel=cancel
        )
        if outcome.quality is not None:
            notes += ("needs looser rules",) * bool(outcome.relaxed)
            span = lines[start].number, lines[stop - 1].number
            passage = Passage(text, *span, len(outcome.letters), outcome.quality, notes)
            found.append((penalty + len(outcome.relaxed) - outcome.quality / 10, passage))
    return [passage for _, passage in sorted(found, key=lambda pair: pair[0])[:count]]


def _lines(lyrics: str, alphabet: Alphabet) -> Iterator[_Line]:
    cleaned = clean_lyrics(lyrics).lines
    for (number, text), (_, following) in zip(cleaned, [*cleaned[1:], (0, "")], strict=False):
        # Lyrics pasted as one paragraph are cut at their punctuation instead.
        parts = re.split(r"(?<=[.!?…;,]) +(?=\w)", text) if len(text) > _LONG_LINE else [text]
        for part in filter(None, parts):
            try:
                size = len(cells_of_line(part, alphabet, number))
            except InputError:
                size = None
            ends_stanza = not following and part is parts[-1]
            closes = (
                1.0
                if ends_stanza
                else 0.8
                if _SENTENCE_END.search(part)
                else 0.2 * (part[-1] != ",")
            )
            yield _Line(number, part, size, closes)


def _runs(lines: list[_Line], target: int) -> Iterator[range]:
    for start in range(len(lines)):
        total = 0
        for stop in range(start + 1, len(lines) + 1):
            size = lines[stop - 1].letters
            total += size or 0
            if size is None or total > 1.35 * target:
                break
            is_whole_song = stop - start == len(lines)
            if total >= max(MIN_LETTERS, 0 if is_whole_song else 0.6 * target):
                yield range(start, stop)


def _judge(
    lines: list[_Line], run: range, target: int, song: str, alphabet: Alphabet
) -> tuple[float, tuple[str, ...]]:
    """A penalty, on which 1 is a clear fault, and the faults worth telling."""
    chosen = lines[run.start : run.stop]
    words = alphabet.words(" ".join(line.text for line in chosen))
    pairs = list(pairwise(words))
    repeated = 1 - len(set(pairs)) / max(len(pairs), 1)
    title = " ".join(alphabet.words(song))
    opens = lines[run.start - 1].closes if run.start else 1.0
    faults = {
        "holds the song's title": 4.0 * bool(title and f" {title} " in f" {' '.join(words)} "),
        "repeats itself": 7.0 * repeated,
        "starts in mid-sentence": 1.2 * (1 - opens),
        "ends in mid-sentence": 1.5 * (1 - chosen[-1].closes),
    }
    size = sum(line.letters or 0 for line in chosen)
    penalty = sum(faults.values()) + (3.5 * (size - target) / target) ** 2
    return penalty, tuple(note for note, weight in faults.items() if weight > 0.9)
