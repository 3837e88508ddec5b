"""From an acrostic as JPZ, APZ or ipuz tell it, to a bundle."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

from pydantic import ValidationError

from chanson_author.bundle.envelope import ID_CHARACTERS, ID_LENGTH, Options, invalid_input
from chanson_author.bundle.telegrille import MAX_CELLS, Song, TelegrilleBundle
from chanson_author.formats.acrostic import PlacedAnswer, usual_label
from chanson_author.formats.squares import Square, cells_of, written
from chanson_author.formats.stamp import parse_stamp
from chanson_author.text.alphabet import load_alphabet
from chanson_author.text.excerpt import Cell
from chanson_author.text.layout import lay_out
from chanson_author.text.recipes import recipe_paths

MAX_SQUARES = 500_000
STYLES_LOST = "Clues are plain text: their italics and other styles are lost."
DECORATIONS_LOST = "Circles, colours and letters given in advance are lost."

_COMMON_WORDS = {
    "en": {"the", "of", "and", "to", "is", "for", "with", "it", "that", "you", "in"},
    "fr": {"le", "la", "les", "de", "des", "du", "un", "une", "et", "est", "il", "elle", "qui"},
}


class Fault(Exception):
    """What is wrong in a puzzle file, and where. The caller adds the file's name."""


@dataclass
class Foreign:
    """What a reader found. Texts are plain; `run` is the excerpt in reading order."""

    run: list[Square]
    words: list[PlacedAnswer]
    title: str = ""
    author: str = ""
    copyright: str = ""
    description: str = ""
    identifier: str = ""
    language: str = ""
    text: str = ""
    closing: str = ""
    song: Song = field(default_factory=Song)
    initials: str = ""
    options: Options = field(default_factory=Options)
    notices: list[str] = field(default_factory=list)


def one_letter(text: str, place: str) -> str:
    """The letter that a square's solution is."""
    letter = unicodedata.normalize("NFC", text.strip())
    if not letter:
        raise Fault(f"{place} has no solution")
    if len(letter) > 1:
        raise Fault(f"{place} holds '{letter[:20]}', and a cell takes one letter")
    return letter.upper() if len(letter.upper()) == 1 else letter


def parse_enumeration(text: str, length: int) -> tuple[int, ...]:
    """The lengths in `5,2,5`, or none if they don't add up."""
    lengths = tuple(int(digits) for digits in re.findall("[1-9][0-9]{0,4}", text))
    return lengths if sum(lengths) == length else ()


def bare(text: str) -> str:
    """Letters and digits alone, without accents, to compare two spellings."""
    opened = unicodedata.normalize("NFKD", text.upper().replace("Œ", "OE").replace("Æ", "AE"))
    return "".join(c for c in opened if c.isalnum() and c != "ʼ")


def bundle_of(foreign: Foreign, name: str, language: str | None) -> TelegrilleBundle:
    """The puzzle as it is. What had to be guessed or moved is added to `foreign.notices`."""
    cells = cells_of(foreign.run)
    letters = "".join(cell.letter for cell in cells)
    _check_links(foreign.words, letters)
    layout = lay_out([cell.after for cell in cells])
    stamp = parse_stamp(foreign.identifier)
    language = language or foreign.language or _guess_language(foreign)
    text, note = _split_closing(foreign, letters)
    credits = foreign.copyright.splitlines()
    if foreign.description and not stamp:
        credits.append(foreign.description)
        foreign.notices.append("A bundle has no description: it is kept among the credits.")
    if unclued := [word.label for word in foreign.words if not word.clue]:
        foreign.notices.append(f"No clue for {', '.join(unclued)}.")
    # The labels in our own files only stand in for numbers.
    is_numbered = stamp and all(w.label == usual_label(i) for i, w in enumerate(foreign.words))
    data = {
        "id": stamp.id if stamp else _derived_id(foreign, letters),
        "revision": stamp.revision if stamp else 1,
        "erratum": (foreign.description or None) if stamp else None,
        "language": language,
        "title": foreign.title,
        "author": foreign.author,
        "credits": [line.strip() for line in credits if line.strip()],
        "alphabet": _alphabet(language, letters),
        "options": foreign.options,
        "initials": bool(foreign.initials),
        "grid": {"rows": layout.rows, "columns": layout.columns},
        "cells": list(map(_cell, cells, layout.codes, layout.places)),
        "entries": [
            {
                "number": number,
                "label": None if is_numbered else word.label,
                "clue": word.clue,
                "enumeration": word.enumeration or [len(word.numbers)],
                "cells": [layout.codes[n - 1] for n in word.numbers],
            }
            for number, word in enumerate(foreign.words, start=1)
        ],
        "solution": {
            "letters": letters,
            "text": text,
            "answers": [_answer(word, letters) for word in foreign.words],
            "song": foreign.song,
            "initials": foreign.initials or None,
            "note": note or None,
        },
    }
    try:
        return TelegrilleBundle.model_validate(data)
    except ValidationError as error:
        raise invalid_input(error, name) from error


def _check_links(words: list[PlacedAnswer], letters: str) -> None:
    if not letters or not words:
        raise Fault(f"it has no {'answer' if letters else 'quote'}")
    if len(letters) > MAX_CELLS:
        raise Fault(f"its quote has {len(letters):,} letters, and the limit is {MAX_CELLS:,}")
    for word in words:
        if not word.numbers:
            raise Fault(f"answer {word.label} has no cell")
    uses = Counter(number for word in words for number in word.numbers)
    for number, letter in enumerate(letters, start=1):
        if uses[number] != 1:
            users = [word.label for word in words for n in word.numbers if n == number]
            owners = f"answers {' and '.join(users[:5])}" if users else "no answer"
            raise Fault(f"letter {number} of the quote ({letter}) belongs to {owners}")


def _cell(cell: Cell, code: str, place: tuple[int, int]) -> dict[str, object]:
    marks = {"prefix": cell.prefix or None, "suffix": cell.suffix or None}
    return {"code": code, "row": place[0], "column": place[1], "after": cell.after, **marks}


def _answer(word: PlacedAnswer, letters: str) -> dict[str, str]:
    spelled = "".join(letters[number - 1] for number in word.numbers)
    ends = list(accumulate(word.enumeration or [len(spelled)]))
    display = " ".join(spelled[a:b] for a, b in zip([0, *ends], ends, strict=False))
    return {"letters": spelled, "display": display, "clue_source": "imported"}


def _alphabet(language: str, letters: str) -> dict[str, object]:
    """The language's alphabet, widened by whatever else the cells hold."""
    alphabet = load_alphabet(language if language.lower() in recipe_paths() else "en")
    playable = alphabet.letters + "".join(sorted(set(letters) - set(alphabet.letters)))
    folds = {typed: folded for typed, folded in alphabet.folds.items() if typed not in playable}
    return {"letters": playable, "folds": folds}


def _guess_language(foreign: Foreign) -> str:
    prose = " ".join([written(foreign.run), *(word.clue for word in foreign.words)])
    words = re.findall(r"\w+", prose.lower())
    language = max(_COMMON_WORDS, key=lambda code: sum(w in _COMMON_WORDS[code] for w in words))
    foreign.notices.append(f"The file names no language: '{language}' is a guess.")
    return language


def _split_closing(foreign: Foreign, letters: str) -> tuple[str, str]:
    """The excerpt as written and the closing note. Closing messages often repeat the excerpt."""
    closing = foreign.closing
    if foreign.text:
        return foreign.text, closing.replace(foreign.text, "", 1).strip()
    lines, wanted = closing.split("\n"), bare(letters)
    spelled = [bare(line) for line in lines]
    offsets = [0, *accumulate(map(len, spelled))]
    start = "".join(spelled).find(wanted)
    if not wanted or start not in offsets or start + len(wanted) not in offsets:
        return written(foreign.run), closing
    first = len(offsets) - 1 - offsets[::-1].index(start)
    last = offsets.index(start + len(wanted))
    rest = ("\n".join(lines[:first]).strip(), "\n".join(lines[last:]).strip())
    return "\n".join(lines[first:last]).strip(), "\n\n".join(filter(None, rest))


def _derived_id(foreign: Foreign, letters: str) -> str:
    """The same for the same puzzle. Hashing the links keeps it from confirming a guessed song."""
    facts = ascii((letters, foreign.title, [(word.clue, word.numbers) for word in foreign.words]))
    digest = hashlib.sha256(facts.encode("utf-8")).digest()
    return "".join(ID_CHARACTERS[byte % len(ID_CHARACTERS)] for byte in digest[:ID_LENGTH])
