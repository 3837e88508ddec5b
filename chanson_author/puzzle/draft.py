"""A puzzle being made. Every edit gives a new draft."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, get_args

from pydantic import ValidationError

from chanson_author._arguments import check_kind
from chanson_author.bundle.envelope import Options, invalid_input, mint_id
from chanson_author.bundle.telegrille import ClueSource, Song
from chanson_author.errors import InputError
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.answer import Answer
from chanson_author.puzzle.display import draft_html
from chanson_author.puzzle.linking import link_cells
from chanson_author.puzzle.rules import Rules
from chanson_author.text.alphabet import Alphabet
from chanson_author.text.excerpt import Excerpt
from chanson_author.text.parsing import parse_excerpt

_SONG_FIELDS = {
    "song": "title",
    "artist": "artist",
    "clip": "clip_url",
    "writers": "writers",
    "year": "year",
}
_OWN_FIELDS = "title", "author", "note", "erratum"


@dataclass(frozen=True)
class Publication:
    """The last time that a draft was exported, or that it was imported."""

    revision: int
    fingerprint: str
    """Of the bundle's content, to tell whether the next export is a new revision."""
    time: str
    is_import: bool = False


@dataclass(frozen=True)
class Proof:
    """What the search that gave the present answers established."""

    solver: str
    status: str
    bound: float | None
    seconds: float


@dataclass(frozen=True, kw_only=True)
class Draft:
    """Make one with `new_draft` or `make_draft`. Methods name an answer by its word or number."""

    id: str
    title: str = ""
    author: str = ""
    song: Song = field(default_factory=Song)
    note: str = ""
    erratum: str = ""
    options: Options = field(default_factory=Options)
    credits: tuple[str, ...] = ()
    rules: Rules = field(default_factory=Rules)
    relaxed: tuple[str, ...] = ()
    """The defaults that the present answers give up."""
    proof: Proof | None = None
    publication: Publication | None = None
    answers: tuple[Answer, ...] = ()
    shelved: tuple[Answer, ...] = ()
    """Answers that left the list with work in them. Their clues come back if they do."""
    excerpt: Excerpt

    @property
    def alphabet(self) -> Alphabet:
        return self.excerpt.alphabet

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The answers in grid spelling."""
        return tuple(answer.letters for answer in self.answers)

    @property
    def rack(self) -> Counter[str]:
        """The letters that no answer uses yet."""
        return self.excerpt.rack - Counter("".join(self.words))

    @property
    def is_covered(self) -> bool:
        return self.excerpt.rack == Counter("".join(self.words))

    @property
    def unclued(self) -> tuple[str, ...]:
        return tuple(answer.letters for answer in self.answers if not answer.clue.strip())

    @property
    def quality(self) -> float | None:
        """The answers' mean score per letter."""
        total = sum(answer.word.score * len(answer.letters) for answer in self.answers)
        return total / len("".join(self.words)) if self.answers else None

    @cached_property
    def kept(self) -> frozenset[str]:
        return frozenset(map(self.alphabet.letters_in, self.rules.keep))

    def answer(self, which: str | int) -> Answer:
        """The answer with this word, or with this number (from 1)."""
        if not isinstance(which, str):
            if not 1 <= which <= len(self.answers):
                raise InputError(f"There is no answer {which}: the draft has {len(self.answers)}.")
            return self.answers[which - 1]
        letters = which if which in self.words else self.alphabet.letters_in(which)
        if letters not in self.words:
            raise InputError(f"'{which}' is not an answer of this draft.")
        return self.answers[self.words.index(letters)]

    def with_details(self, **details: Any) -> "Draft":
        """Set title, author, song, artist, clip, writers, year, note, erratum, check or reveal."""
        known = [*_OWN_FIELDS, *_SONG_FIELDS, *Options.model_fields]
        if unknown := sorted(set(details) - set(known)):
            if unknown[0] in vars(self.rules):
                raise InputError(f"'{unknown[0]}' is a rule: give it as Rules({unknown[0]}=...).")
            raise InputError(f"Unknown detail '{unknown[0]}': choose from {', '.join(known)}.")
        song = {_SONG_FIELDS[k]: v for k, v in details.items() if k in _SONG_FIELDS}
        song |= {name: "" for name in ("title", "artist") if song.get(name, "") is None}
        song |= {name: None for name in ("writers", "year") if song.get(name) == ""}
        options = {k: v for k, v in details.items() if k in Options.model_fields}
        own: dict[str, Any] = {k: str(v or "") for k, v in details.items() if k in _OWN_FIELDS}
        try:
            own["song"] = Song.model_validate(dict(self.song) | song)
            own["options"] = Options.model_validate(dict(self.options) | options)
        except ValidationError as error:
            raise invalid_input(error, "Details") from error
        return replace(self, **own)

    def with_rules(self, **changes: Any) -> "Draft":
        """Change some rules. The answers stay until the next fill or repair."""
        return replace(self, rules=self.rules.replace(**changes), proof=None)

    def with_clue(self, which: str | int, clue: str, *, source: ClueSource = "curator") -> "Draft":
        """Set a clue, which then counts as read."""
        if source not in get_args(ClueSource):
            choices = ", ".join(get_args(ClueSource))
            raise InputError(f"Unknown clue source '{source}': choose from {choices}.")
        text = clue.strip()
        return self._with_answer(which, clue=text, clue_source=source, is_read=bool(text))

    def mark_read(self, which: str | int, is_read: bool = True) -> "Draft":
        return self._with_answer(which, is_read=is_read)

    def keep(self, which: str | int) -> "Draft":
        """Hold an answer through later fills and repairs."""
        answer = self.answer(which)
        others = self._without(self.rules.keep, answer.letters)
        spelled = self.alphabet.letters_in(answer.word.display) == answer.letters
        rules = self.rules.replace(
            keep=(*others, answer.word.display if spelled else answer.letters),
            ban=self._without(self.rules.ban, answer.letters),
        )
        return replace(self, rules=rules)

    def release(self, which: str | int) -> "Draft":
        """Stop keeping a word."""
        letters = (
            self.alphabet.letters_in(which)
            if isinstance(which, str)
            else self.answer(which).letters
        )
        return replace(self, rules=self.rules.replace(keep=self._without(self.rules.keep, letters)))

    def drop(self, which: str | int) -> "Draft":
        """Take an answer out, and give its letters back to the rack."""
        gone = self.answer(which)
        return self.release(which).with_answers(a for a in self.answers if a is not gone)

    def ban(self, which: str | int) -> "Draft":
        """Rule a word out of this puzzle, dropping it if it is an answer."""
        letters = (
            self.alphabet.fold(which) if isinstance(which, str) else self.answer(which).letters
        )
        draft = self.drop(letters) if letters in self.words else self.release(letters)
        return draft.with_rules(ban=(*self._without(self.rules.ban, letters), letters))

    def unban(self, word: str) -> "Draft":
        return self.with_rules(ban=self._without(self.rules.ban, self.alphabet.letters_in(word)))

    def move(self, which: str | int, number: int) -> "Draft":
        """Give an answer another place in the list."""
        if self.rules.initials:
            raise InputError("The initials fix the order of the answers.")
        moved = self.answer(which)
        self.answer(number)
        answers = [answer for answer in self.answers if answer is not moved]
        answers.insert(number - 1, moved)
        return replace(self, answers=tuple(replace(answer, label=None) for answer in answers))

    def with_excerpt(self, text: str | Excerpt) -> "Draft":
        """Change the excerpt. Answers that its letters no longer allow are shelved."""
        excerpt = text if isinstance(text, Excerpt) else parse_excerpt(text, self.alphabet)
        if not self.answers:
            return replace(self, excerpt=excerpt, proof=None)
        rack, fitting = excerpt.rack, []
        for answer in sorted(
            self.answers, key=lambda a: (a.letters not in self.kept, not _has_work(a))
        ):
            if Counter(answer.letters) <= rack:
                rack -= Counter(answer.letters)
                fitting.append(answer)
        blocks = SequenceMatcher(None, self.excerpt.letters, excerpt.letters, autojunk=False)
        new_index = {
            a + i: b + i for a, b, size in blocks.get_matching_blocks() for i in range(size)
        }
        carried = [
            replace(a, cells=tuple(new_index.get(c, -1) for c in a.cells)) for a in self.answers
        ]
        draft = replace(self, excerpt=excerpt, answers=tuple(carried))
        return draft.with_answers(
            c for c, a in zip(carried, self.answers, strict=True) if a in fitting
        )

    def with_answers(self, answers: Iterable[Answer | Word]) -> "Draft":
        """Set the whole list, in order. Words that were here before get their clues back."""
        earlier = {answer.letters: answer for answer in (*self.shelved, *self.answers)}
        listed = [
            a if isinstance(a, Answer) else earlier.get(a.letters, Answer(a)) for a in answers
        ]
        words = [answer.letters for answer in listed]
        if excess := Counter("".join(words)) - self.excerpt.rack:
            raise InputError(f"The excerpt lacks {rack_text(excess)} for these answers.")
        if words != list(self.words):
            listed = [replace(answer, label=None) for answer in listed]
        shelved = [
            replace(a, cells=()) for w, a in earlier.items() if w not in words and _has_work(a)
        ]
        draft = replace(self, answers=tuple(listed), shelved=tuple(shelved), proof=None)
        return draft._linked() if draft.is_covered else draft

    def _linked(self) -> "Draft":
        if self.is_linked:
            return self
        earlier = {answer.letters: answer.cells for answer in self.answers if answer.cells}
        links = link_cells(self.excerpt, self.words, earlier)
        pairs = zip(self.answers, links, strict=True)
        return replace(self, answers=tuple(replace(answer, cells=cells) for answer, cells in pairs))

    @property
    def is_linked(self) -> bool:
        """Whether every cell is tied to one letter of one answer."""
        cells = [cell for answer in self.answers for cell in answer.cells]
        letters = self.excerpt.letters
        return sorted(cells) == list(range(len(letters))) and all(
            "".join(letters[cell] for cell in answer.cells) == answer.letters
            for answer in self.answers
        )

    def _without(self, words: Sequence[str], letters: str) -> tuple[str, ...]:
        return tuple(word for word in words if self.alphabet.letters_in(word) != letters)

    def _with_answer(self, which: str | int, **changes: Any) -> "Draft":
        old = self.answer(which)
        return replace(
            self, answers=tuple(replace(a, **changes) if a is old else a for a in self.answers)
        )

    def __repr__(self) -> str:
        return f"<Draft {self.id}: {len(self.excerpt.cells)} letters, {len(self.answers)} answers>"

    def _repr_html_(self) -> str:
        return draft_html(self.title, self.excerpt, self.answers, self.quality)


def _has_work(answer: Answer) -> bool:
    return bool(answer.clue) and (answer.is_read or answer.clue_source in ("curator", "imported"))


def rack_text(rack: Mapping[str, int]) -> str:
    """`2 K, 1 W`."""
    return ", ".join(f"{count} {letter}" for letter, count in sorted(rack.items()))


def new_draft(
    text: str | Excerpt, *, language: str = "fr", rules: Rules | None = None, **details: Any
) -> Draft:
    """A draft of this excerpt with no answers yet. `details` are those of `Draft.with_details`."""
    excerpt = text if isinstance(text, Excerpt) else parse_excerpt(text, language)
    check_kind("rules", rules, Rules, "Rules(keep=[...])")
    return Draft(id=mint_id(), excerpt=excerpt, rules=rules or Rules()).with_details(**details)
