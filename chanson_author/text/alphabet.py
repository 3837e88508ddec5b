"""A language's playable letters, and how written characters fold to them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from chanson_author.errors import InputError
from chanson_author.text.recipes import read_recipe

APOSTROPHES = "'’‘‛ʼʹʻ`´′＇"
HYPHENS = "-‐‑﹣－"

_UNPLAYABLE = "\ufffd"


class _FoldTable(dict[int, str]):
    """A table for `str.translate` that learns each character on first sight."""

    def __init__(self, alphabet: "Alphabet") -> None:
        super().__init__()
        self._alphabet = alphabet

    def __missing__(self, code: int) -> str:
        self[code] = self._fold(chr(code))
        return self[code]

    def _fold(self, character: str) -> str:
        alphabet, category = self._alphabet, unicodedata.category(character)
        if character in APOSTROPHES or category[0] not in "LNM":
            return _UNPLAYABLE if character == _UNPLAYABLE else " "
        spellings = [character.upper(), unicodedata.normalize("NFKC", character).upper()]
        if alphabet.drop_accents:
            opened = unicodedata.normalize("NFKD", character).upper()
            spellings.append("".join(c for c in opened if not unicodedata.combining(c)))
        for spelling in spellings:
            folded = "".join(alphabet.folds.get(c, c) for c in spelling)
            if all(c in alphabet.letters for c in folded):
                return folded
        return _UNPLAYABLE


@dataclass(frozen=True)
class Alphabet:
    """The letters of one language, with what its text rules need."""

    language: str
    letters: str
    folds: Mapping[str, str] = field(default_factory=dict, hash=False)
    drop_accents: bool = True
    ampersand: str = ""
    elisions: tuple[str, ...] = ()
    stemmer: str = ""

    @cached_property
    def _table(self) -> _FoldTable:
        return _FoldTable(self)

    def _translate(self, text: str) -> str:
        return unicodedata.normalize("NFC", text).translate(self._table)

    def stranger_in(self, text: str) -> str | None:
        """The first digit or letter of `text` that this alphabet can't play."""
        composed = unicodedata.normalize("NFC", text)
        return next((c for c in composed if self._table[ord(c)] == _UNPLAYABLE), None)

    def fold(self, text: str) -> str:
        """The letters of `text` in grid spelling, without spaces or punctuation."""
        folded = self._translate(text)
        if _UNPLAYABLE in folded:
            raise InputError(
                f"'{text}' holds '{self.stranger_in(text)}', "
                f"which is not in the '{self.language}' alphabet."
            )
        return folded.replace(" ", "")

    def words(self, text: str) -> list[str]:
        """The words of any text in grid spelling. What can't be played parts words."""
        return re.findall(f"[^ {_UNPLAYABLE}]+", self._translate(text))

    def letters_in(self, text: str) -> str:
        """As `fold`, but what can't be played is left out rather than refused."""
        return "".join(self.words(text))


def is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[0] in "AEIOUY"


def load_alphabet(language: str = "fr") -> Alphabet:
    """The alphabet of the language with this code, from its recipe."""
    recipe = read_recipe(language)
    return Alphabet(
        language=recipe["code"],
        letters="".join(dict.fromkeys(unicodedata.normalize("NFC", recipe["letters"]).upper())),
        folds=dict(recipe.get("folds", {})),
        drop_accents=bool(recipe.get("drop_accents", True)),
        ampersand=recipe.get("ampersand", ""),
        elisions=tuple(recipe.get("elisions", ())),
        stemmer=recipe.get("stemmer", ""),
    )
