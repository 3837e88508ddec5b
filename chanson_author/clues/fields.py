"""Lexical fields: for each common theme, the French words that belong to it."""

from dataclasses import dataclass
from functools import cache

from chanson_author.clues.shipped_lists import list_rows
from chanson_author.text.alphabet import load_alphabet


@dataclass(frozen=True)
class LexicalField:
    names: frozenset[str]
    """What a curator may type to mean it."""
    core: frozenset[str]
    looser: frozenset[str]
    """Words that fit its mood or setting, and other themes too."""


@cache
def lexical_fields() -> tuple[LexicalField, ...]:
    rows = list_rows("themes", "fr", least=2, most=3)
    return tuple(LexicalField(*(frozenset(cell.split()) for cell in row)) for row in rows)


def field_named(typed: str) -> LexicalField | None:
    """Accents are believed if given: *péché* does not name *pêche*, and *peche* does."""
    return _fields_by_name().get(typed)


@cache
def _fields_by_name() -> dict[str, LexicalField]:
    alphabet = load_alphabet("fr")
    return {
        spelling: field
        for field in lexical_fields()
        for name in field.names
        for spelling in (name, alphabet.letters_in(name).lower())
    }
