"""One line of a draft: a word, its clue, and its cells."""

import re
from dataclasses import dataclass

from chanson_author.bundle.telegrille import ClueSource
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import Alphabet


@dataclass(frozen=True)
class Answer:
    word: Word
    clue: str = ""
    clue_source: ClueSource = "curator"
    is_read: bool = False
    """The curator has ticked this clue."""
    cells: tuple[int, ...] = ()
    """For each letter, its index in the excerpt. Empty until the draft's answers are a cover."""
    label: str | None = None
    enumeration: tuple[int, ...] | None = None
    """An imported entry's own label and word lengths."""

    @property
    def letters(self) -> str:
        return self.word.letters

    def word_lengths(self, alphabet: Alphabet) -> tuple[int, ...]:
        """(5, 2, 5) for POMME DE TERRE."""
        if self.enumeration and sum(self.enumeration) == len(self.letters):
            return self.enumeration
        lengths = tuple(map(len, alphabet.words(re.sub(r"(?<=\w)\.", "", self.word.display))))
        return lengths if sum(lengths) == len(self.letters) else (len(self.letters),)
