"""Words that a family puzzle never uses (`blocked`), or uses with care (`warn`)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from chanson_author.clues.shipped_lists import list_rows
from chanson_author.lexicon.french import with_grammar
from chanson_author.lexicon.word import Word


@dataclass(frozen=True)
class Blocklist:
    language: str
    levels: Mapping[str, str]
    """By lemma, or by form where only that form is rude."""

    def level(self, word: Word) -> str | None:
        """`blocked`, `warn` or None."""
        reading = with_grammar(word, self.language)
        return self.levels.get(reading.display) or self.levels.get(reading.lemma)


@cache
def load_blocklist(language: str) -> Blocklist:
    rows = list_rows("blocklist", language, least=2, most=2)
    return Blocklist(language, {row[0]: row[1] for row in rows})
