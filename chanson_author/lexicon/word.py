"""One row of a lexicon."""

from dataclasses import dataclass

UNSCORED = 50.0
"""The score of a word that comes with none."""

_PARTS_OF_SPEECH = {"noun": "noun", "adj": "adjective", "verb": "verb", "adv": "adverb"}
_TAGS = {
    "f": "feminine",
    "p": "plural",
    "ind:pre": "present",
    "ind:imp": "imperfect",
    "ind:fut": "future",
    "ind:pas": "past historic",
    "cnd:pre": "conditional",
    "imp:pre": "imperative",
    "sub:pre": "subjunctive",
    "sub:imp": "imperfect subjunctive",
    "par:pre": "present participle",
    "par:pas": "past participle",
}


@dataclass(frozen=True)
class Word:
    """One reading of some letters: PECHE is *pêche* the noun, *péché*, *pêché*, and more."""

    letters: str
    display: str
    lemma: str = ""
    pos: str = ""
    """`noun`, `adj`, `verb`, `adv`, `other`, or empty if unknown."""
    grammar: str = ""
    """Tags parted by spaces: a verb's likeliest form first (`ind:pre:3s`), then gender, number."""
    score: float = UNSCORED
    familiarity: float = UNSCORED
    """0 to 100: how widely the lemma is known."""
    frequency: float = 0.0
    """Uses of this form per million words."""

    @property
    def is_inflected(self) -> bool:
        return bool(self.lemma) and self.display.lower() != self.lemma

    @property
    def grammar_label(self) -> str:
        """The grammar in plain English: `noun, feminine plural`."""
        tags = " ".join(_TAGS[tag[:7]] for tag in self.grammar.split() if tag[:7] in _TAGS)
        return ", ".join(filter(None, [_PARTS_OF_SPEECH.get(self.pos), tags]))
