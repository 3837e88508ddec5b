"""All that decides which covers are allowed, gathered once."""

from dataclasses import dataclass
from functools import cached_property

from chanson_author._arguments import check_kind
from chanson_author.authoring.weighing import WeighedWords, weigh
from chanson_author.errors import InputError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.conversion import CLUE_CREDITS, shown_title
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Rules
from chanson_author.text.excerpt import Excerpt
from chanson_author.text.parsing import parse_excerpt
from chanson_author.workspace.memory import Memory

DEFAULTS = {
    "excerpt-words": "no answer is a word of the excerpt or of a title",
    "clued": "every answer comes with a clue",
    "short-words": "no answer has under 3 letters",
    "families": "no two answers are of one family",
    "excerpt-forms": "no answer is a form of a word of the excerpt or of the song's title",
    "length": "answers have 5 to 12 letters",
    "words": "answers average 7 to 9 letters",
}
"""The default rules by name, the dearest first."""


@dataclass(frozen=True, eq=False)
class Request:
    excerpt: Excerpt
    rules: Rules
    words: WeighedWords
    song: str = ""
    title: str = ""
    standing_bans: frozenset[str] = frozenset()
    known: tuple[Word, ...] = ()
    """Words already in the draft: keeping one keeps that very reading."""

    @cached_property
    def kept(self) -> tuple[Word, ...]:
        known = {word.letters: word for word in self.known}
        found = {word.letters: word for word in map(self.words.look_up, self.rules.keep)}
        if clash := sorted(set(found) & self.banned):
            raise InputError(f"{clash[0]} is both kept and banned.")
        return tuple(known.get(letters, word) for letters, word in found.items())

    @cached_property
    def banned(self) -> frozenset[str]:
        return frozenset(map(self.excerpt.alphabet.fold, self.rules.ban))

    @cached_property
    def initials(self) -> str:
        letters = self.excerpt.alphabet.fold(self.rules.initials)
        if self.rules.initials and not letters:
            raise InputError(f"The initials '{self.rules.initials}' hold no letter.")
        return letters

    @property
    def shown_words(self) -> list[str]:
        """What a player sees, or must find, apart from the answers."""
        alphabet = self.excerpt.alphabet
        title = shown_title(self.title, alphabet.language)
        beside = " ".join([self.song, title, self.words.lexicon.credit, *CLUE_CREDITS.values()])
        return [*self.excerpt.words, *alphabet.words(f"{beside} {self.excerpt.text}")]

    @property
    def defaults(self) -> tuple[str, ...]:
        """The defaults in force: those that no rule of the curator's replaces."""
        rules = self.rules
        replaced = {
            "clued": not self.words.unclued.any(),
            "length": rules.length,
            "short-words": rules.length,
            "words": rules.words or rules.initials,
        }
        return () if rules.bare else tuple(name for name in DEFAULTS if not replaced.get(name))


def request_for(
    source: str | Excerpt | Draft,
    rules: Rules | None = None,
    *,
    language: str = "fr",
    song: str = "",
    title: str = "",
    lexicon: Lexicon | None = None,
    memory: Memory | None = None,
) -> Request:
    """The request for some lyrics, or for a draft under its own rules and titles."""
    check_kind("rules", rules, Rules, "Rules(keep=[...])")
    check_kind("memory", memory, Memory, "Workspace().memory()")
    known: tuple[Word, ...] = ()
    if isinstance(source, Draft):
        rules, song, title = rules or source.rules, song or source.song.title, title or source.title
        known, source = tuple(answer.word for answer in source.answers), source.excerpt
    rules = rules or Rules()
    if not isinstance(source, Excerpt):
        source = parse_excerpt(source, language if lexicon is None else lexicon.alphabet)
    if lexicon is None:
        lexicon = load_lexicon(rules.dictionary, language=source.alphabet.language)
    if strangers := sorted(set(source.letters) - set(lexicon.alphabet.letters)):
        raise InputError(f"The excerpt holds '{strangers[0]}', which {lexicon.name} can't spell.")
    words = weigh(lexicon, vocabulary=rules.vocabulary, theme=rules.theme, memory=memory)
    bans = memory.bans if memory else frozenset()
    return Request(source, rules, words, song, title, bans, known)
