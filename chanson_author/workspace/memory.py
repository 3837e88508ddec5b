"""What the curator has taught the workbench, as the solver and the clue book use it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from chanson_author.lexicon.word import Word

RECENT_PUZZLES = 30
"""How many of the latest puzzles have their answers avoided."""


@dataclass(frozen=True)
class OwnClue:
    display: str
    pos: str
    text: str


@dataclass(frozen=True, eq=False)
class Memory:
    """Words are keyed by their letters. Get one from `Workspace.memory`."""

    clues: Mapping[str, tuple[OwnClue, ...]] = field(default_factory=dict)
    """For each word, the newest first."""
    scores: Mapping[str, float] = field(default_factory=dict)
    bans: frozenset[str] = frozenset()
    recent: tuple[tuple[str, ...], ...] = ()
    """The answers of the latest puzzles, the newest first."""

    def after(self, answers: Iterable[str]) -> "Memory":
        """This memory, with one more puzzle just made."""
        return replace(self, recent=(tuple(answers), *self.recent)[:RECENT_PUZZLES])

    def clues_for(self, word: Word) -> list[str]:
        """The curator's clues for this reading: *pêche* is not *péché*, but PECHE may be either."""
        return [
            clue.text
            for clue in self.clues.get(word.letters, ())
            if not word.pos
            or (
                clue.pos in ("", word.pos)
                and (clue.display.lower() == word.display or clue.display.upper() == word.letters)
            )
        ]
