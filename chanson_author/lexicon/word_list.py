"""Users' word lists: `word` or `word;score` lines, or the same as a table."""

import logging
import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from chanson_author._cache import Arrays, pack_strings
from chanson_author.errors import InputError
from chanson_author.lexicon.table import MAX_WORD_LETTERS, Lexicon
from chanson_author.lexicon.word import UNSCORED
from chanson_author.text.alphabet import APOSTROPHES, HYPHENS, Alphabet
from chanson_author.text.decoding import read_bytes
from chanson_author.text.tables import find_table, split_lines

MAX_WORDS = 3_000_000
WORD_HEADERS = {
    "word": ("words", "mot", "mots", "answer", "reponse", "form", "forme"),
    "score": ("scores", "note", "points"),
}

_NOT_IN_A_WORD = re.compile(rf"[^\w .!?\xa0\xad\u200b\ufeff{APOSTROPHES}{re.escape(HYPHENS)}]")
_FAULTS_SHOWN = 5
_TITLE_LINES = 3
_log = logging.getLogger("chanson_author")


def parse_score(text: str) -> float:
    """A score as people type it, with a decimal point or comma."""
    try:
        score = float(unicodedata.normalize("NFKC", text).replace(",", "."))
    except ValueError:
        score = math.nan
    if not 0 <= score <= 100:
        raise InputError(f"the score '{text}' is not a number from 0 to 100")
    return score


def read_word_list(path: str | Path, alphabet: Alphabet) -> Lexicon:
    """The lexicon in a file. A bad line is reported and skipped; of twins, the best is kept."""
    best: dict[str, tuple[float, str]] = {}
    faults = []
    for count, (number, display, score_text) in enumerate(_entries(read_bytes(path), str(path))):
        if count == MAX_WORDS:
            raise InputError(f"{path} has too many words: the limit is {MAX_WORDS:,}.")
        try:
            letters = alphabet.fold(display)
            if stray := not display.isalpha() and _NOT_IN_A_WORD.search(display):
                raise InputError(f"{display[:80]!r} holds {stray[0]!r}")
            if not 0 < len(letters) <= MAX_WORD_LETTERS:
                raise InputError(f"'{display[:80]}' is not 1 to {MAX_WORD_LETTERS} letters")
            score = parse_score(score_text) if score_text else UNSCORED
        except InputError as error:
            faults.append(f"line {number}: {str(error).rstrip('.')}")
            continue
        if letters not in best or score > best[letters][0]:
            best[letters] = score, " ".join(display.split())
    if not best:
        raise InputError(f"{path} holds no usable word{f' ({faults[0]})' if faults else ''}.")
    for fault in faults[:_FAULTS_SHOWN]:
        _log.warning("%s, %s. Skipped.", path, fault)
    if len(faults) > _FAULTS_SHOWN:
        _log.warning("%s: %d more lines skipped.", path, len(faults) - _FAULTS_SHOWN)
    return Lexicon(Path(path).name, alphabet, _columns(best))


def _columns(best: dict[str, tuple[float, str]]) -> Arrays:
    spellings = sorted(best)
    scores = np.array([best[letters][0] for letters in spellings])
    blank = np.full(len(best), ord("\n"), np.uint8)
    return {
        "letters": pack_strings(spellings),
        "display": pack_strings(best[letters][1] for letters in spellings),
        **dict.fromkeys(("lemma", "pos", "grammar"), blank),
        "score": scores,
        "familiarity": scores,
        "frequency": np.zeros(len(best)),
    }


def _entries(data: bytes, name: str) -> Iterator[tuple[int, str, str]]:
    """Each line's number, word and score as typed."""
    table = find_table(data, name, WORD_HEADERS, required=("word", "score"))
    if table is not None:
        yield from ((row.number, row["word"], row["score"]) for row in table.rows())
        return
    lines = (
        (number, cells[0].strip(), cells[1].strip() if len(cells) > 1 else "")
        for number, cells in enumerate(split_lines(data, name), start=1)
        if any(map(str.strip, cells)) and not cells[0].startswith("#")
    )
    head = list(islice(lines, _TITLE_LINES + 1))
    if any(score for _, _, score in head):
        while not head[0][2] and " " in head[0][1]:
            number, title, _ = head.pop(0)
            _log.warning("%s, line %d: '%s' is taken for a title. Skipped.", name, number, title)
    if len(head) > 1 and head[0][1].lower() in ("word", "words", "mot", "mots") and not head[0][2]:
        head.pop(0)
    yield from chain(head, lines)
