"""An editor's look over a draft."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from typing import TYPE_CHECKING, Literal

from chanson_author.authoring.playtesting import KNOWN_AT_ONCE, answer_ease
from chanson_author.authoring.solving import relaxed_notice
from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.giveaway import FUNCTION_WORDS, giveaway_in, spelled_in
from chanson_author.lexicon.french import with_grammar
from chanson_author.puzzle.conversion import spells_initials
from chanson_author.puzzle.draft import Draft, rack_text

if TYPE_CHECKING:
    import pandas as pd

_EASY_SHARE = 0.15
_SEVERITY = "error", "warning", "note"


@dataclass(frozen=True)
class Finding:
    level: Literal["error", "warning", "note"]
    """An error spoils the puzzle, a warning deserves a look, and a note is a reminder."""
    kind: str
    message: str
    number: int | None = None
    """The answer that it is about, from 1."""


def review(draft: Draft) -> list[Finding]:
    """All that an editor would query, the gravest first."""
    findings = [*_of_the_list(draft), *_of_the_details(draft)]
    for number, answer in enumerate(draft.answers, start=1):
        findings += [*clue_findings(draft, number, answer.clue), *_of_the_word(draft, number)]
    return sorted(findings, key=lambda finding: _SEVERITY.index(finding.level))


def review_table(draft: Draft) -> "pd.DataFrame":
    """The review, a finding a row."""
    import pandas as pd

    frame = pd.DataFrame(
        map(astuple, review(draft)), columns=["level", "kind", "message", "number"]
    )
    return frame.astype({"number": "Int64"})


def clue_findings(draft: Draft, number: int, clue: str) -> Iterator[Finding]:
    """What would be wrong with this clue for this answer."""
    answer, alphabet = draft.answer(number), draft.alphabet
    name = f"{number}. {answer.letters}"
    if not clue.strip():
        yield Finding("error", "missing-clue", f"{name} has no clue.", number)
        return
    if shown := giveaway_in(clue, with_grammar(answer.word, alphabet.language), alphabet):
        # The root is a guess, which a curator may overrule; the answer itself is not.
        level: Literal["error", "warning"] = "error" if shown == answer.letters else "warning"
        yield Finding(level, "giveaway", f"{name} is given away by {shown} in its clue.", number)
    spelled = spelled_in(alphabet.words(clue)) - FUNCTION_WORDS
    for other_number, other in enumerate(draft.answers, start=1):
        if other_number == number:
            continue
        if other.clue.casefold() == clue.casefold():
            yield Finding(
                "warning",
                "repeated-clue",
                f"{name} has the same clue as answer {other_number}.",
                number,
            )
        if other.letters in spelled and len(other.letters) > 3:
            message = f"{name}: its clue holds answer {other_number}, {other.letters}."
            yield Finding("warning", "holds-answer", message, number)


def _of_the_word(draft: Draft, number: int) -> Iterator[Finding]:
    answer = draft.answer(number)
    name = f"{number}. {answer.letters}"
    if level := load_blocklist(draft.alphabet.language).level(answer.word):
        message = f"{name} is on the blocklist, at the level '{level}'."
        yield Finding("warning", f"{level}-word", message, number)
    if answer.letters in draft.alphabet.words(draft.title):
        yield Finding("warning", "answer-in-title", f"{name} stands in the title.", number)
    if answer.letters in draft.excerpt.words:
        yield Finding("warning", "answer-in-excerpt", f"{name} is a word of the excerpt.", number)


def _of_the_list(draft: Draft) -> Iterator[Finding]:
    if not draft.is_covered:
        yield Finding(
            "error", "letters-left", f"Letters are left to place: {rack_text(draft.rack)}."
        )
    elif draft.rules.initials and not spells_initials(draft):
        yield Finding(
            "error", "initials", f"The first letters do not spell '{draft.rules.initials}'."
        )
    easy = sum(answer_ease(a, draft.alphabet.language) >= KNOWN_AT_ONCE for a in draft.answers)
    if easy < _EASY_SHARE * len(draft.answers):
        message = f"Only {easy} of {len(draft.answers)} entries look easy: players need a way in."
        yield Finding("warning", "few-easy", message)
    if unread := [str(n) for n, a in enumerate(draft.answers, start=1) if a.clue and not a.is_read]:
        which = f"all {len(unread)}" if len(unread) == len(draft.answers) else ", ".join(unread)
        yield Finding("note", "unread", f"Clues not yet ticked as read: {which}.")
    yield from (Finding("note", "relaxed", relaxed_notice(name)) for name in draft.relaxed)


def _of_the_details(draft: Draft) -> Iterator[Finding]:
    song, title = (" ".join(draft.alphabet.words(text)) for text in (draft.song.title, draft.title))
    if song and f" {song} " in f" {title} ":
        yield Finding("error", "title-gives-song", "The title gives away the song.")
    elif shared := [
        w for w in song.split() if len(w) > 3 and w in title.split() and w not in FUNCTION_WORDS
    ]:
        yield Finding(
            "warning", "title-gives-song", f"The title shares {shared[0]} with the song's."
        )
    for name, value in (
        ("title", draft.title),
        ("song", draft.song.title),
        ("clip", draft.song.clip_url),
    ):
        if not value:
            yield Finding("note", f"missing-{name}", f"The puzzle has no {name} yet.")
