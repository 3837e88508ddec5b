"""Words that a family puzzle never uses (`blocked`), or uses with care (`warn`)."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from chanson_author.clues.shipped_lists import list_path, list_rows
from chanson_author.errors import InputError
from chanson_author.lexicon.french import with_grammar
from chanson_author.lexicon.word import Word

_STRICTEST_FIRST = "blocked", "warn"
_PARTS_OF_SPEECH = {"noun", "adj", "verb", "adv", "other"}


@dataclass(frozen=True)
class Blocklist:
    language: str
    levels: Mapping[str, str]
    """By lemma, or by form where only that form is rude."""
    only_as: Mapping[str, set[str]]
    """The parts of speech that an entry is limited to: *baiser* is rude as a verb alone."""

    def level(self, word: Word) -> str | None:
        """`blocked`, `warn` or None."""
        reading = with_grammar(word, self.language)
        found = [
            self.levels[entry]
            for entry in (reading.display.lower(), reading.lemma)
            if entry in self.levels
            and (entry not in self.only_as or reading.pos in self.only_as[entry])
        ]
        return min(found, key=_STRICTEST_FIRST.index) if found else None

    def always_blocks(self, entry: str) -> bool:
        """Whether this lower-case word is blocked whatever its part of speech."""
        return self.levels.get(entry) == "blocked" and entry not in self.only_as


@cache
def load_blocklist(language: str) -> Blocklist:
    levels, only_as = {}, {}
    for entry, level, parts in list_rows("blocklist", language, least=2, most=3):
        if level not in _STRICTEST_FIRST or not _PARTS_OF_SPEECH.issuperset(parts.split()):
            raise InputError(
                f"{list_path('blocklist', language)}: '{entry}' needs the level 'blocked' or "
                f"'warn', then nothing or some of: {' '.join(sorted(_PARTS_OF_SPEECH))}."
            )
        levels[entry.lower()] = level
        if parts:
            only_as[entry.lower()] = set(parts.split())
    return Blocklist(language, levels, only_as)
