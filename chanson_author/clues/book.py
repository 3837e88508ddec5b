"""Every clue on offer for a word, in the order of preference."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from chanson_author.clues.bank import load_bank
from chanson_author.clues.definitions import definitions_of
from chanson_author.clues.giveaway import giveaway_in
from chanson_author.clues.tags import grammar_tag
from chanson_author.lexicon.french import with_grammar
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import Alphabet

_DEFINITIONS_OFFERED = 4


@dataclass(frozen=True)
class Clue:
    text: str
    source: Literal["bank", "wiktionary", "curator", "imported"]
    is_tagged: bool = False
    """It is the base form's clue, followed by a tag such as `(au pluriel)`."""


def suggest_clues(word: Word, alphabet: Alphabet, *, hard: bool = False) -> list[Clue]:
    """The bank's clues for this form, then its lemma's with a tag, then dictionary definitions."""
    return list(dict.fromkeys(clues_for(word, alphabet, hard=hard)))


def clues_for(word: Word, alphabet: Alphabet, *, hard: bool) -> Iterator[Clue]:
    """As `suggest_clues`, but the dictionary is opened only if the caller reads that far."""
    reading = with_grammar(word, alphabet.language)
    for clue in _candidates(reading, alphabet.language, hard):
        if giveaway_in(clue.text, reading, alphabet) is None:
            yield clue


def _candidates(word: Word, language: str, hard: bool) -> Iterator[Clue]:
    bank, tag = load_bank(language), grammar_tag(word)
    suffix = f" ({tag})" if tag else ""
    for form, ending in (word.display, ""), (word.lemma, suffix):
        if entry := bank.get((form, word.pos)):
            texts = (entry.hard_clue, entry.clue) if hard else (entry.clue, entry.hard_clue)
            yield from (Clue(text + ending, "bank", bool(ending)) for text in texts if text)
    if language == "fr":
        for text in definitions_of(word)[:_DEFINITIONS_OFFERED]:
            yield Clue(text + suffix, "wiktionary", bool(suffix))
