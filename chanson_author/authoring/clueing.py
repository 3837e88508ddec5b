"""Choosing clues: the curator's own first, then the bank's, then a dictionary's."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from chanson_author.clues.book import Clue, clues_for
from chanson_author.clues.giveaway import spelled_in
from chanson_author.lexicon.french import with_grammar
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.answer import Answer
from chanson_author.puzzle.draft import Draft
from chanson_author.workspace.memory import Memory

_PLAYFUL_SHARE = 0.25


def clue_options(draft: Draft, which: str | int, *, memory: Memory | None = None) -> list[Clue]:
    """Every clue on offer for one of the draft's answers, the best first."""
    return list(dict.fromkeys(_options(draft, draft.answer(which).word, memory)))


def _options(draft: Draft, word: Word, memory: Memory | None) -> Iterator[Clue]:
    yield from (Clue(text, "curator") for text in (memory.clues_for(word) if memory else ()))
    yield from clues_for(word, draft.alphabet, hard=_wants_playful_clue(draft, word))


def _wants_playful_clue(draft: Draft, word: Word) -> bool:
    """Never in an easy puzzle, always in a hard one, and for about one answer in four between."""
    if draft.rules.vocabulary != "standard":
        return draft.rules.vocabulary == "hard"
    return random.Random(draft.excerpt.letters + word.letters).random() < _PLAYFUL_SHARE


def clued_answers(draft: Draft, words: Sequence[Word], memory: Memory | None) -> list[Answer]:
    """An answer for each word: as it was if the draft has had it, else with the best clue."""
    earlier = {answer.letters: answer for answer in (*draft.shelved, *draft.answers)}
    listed = {word.letters for word in words}
    answers = []
    for word in words:
        answer = earlier.get(word.letters) or Answer(with_grammar(word, draft.alphabet.language))
        answer = replace(answer, word=replace(answer.word, score=word.score))
        if not answer.clue and (clue := _best_clue(draft, answer.word, listed, memory)):
            answer = replace(answer, clue=clue.text, clue_source=clue.source)
        answers.append(answer)
    return answers


def _best_clue(draft: Draft, word: Word, listed: set[str], memory: Memory | None) -> Clue | None:
    """The first clue, unless it names another answer and one from the same source does not."""
    first = None
    for clue in _options(draft, word, memory):
        first = first or clue
        if (clue.source, clue.is_tagged) != (first.source, first.is_tagged):
            break
        if clue.source == "curator" or not listed & spelled_in(draft.alphabet.words(clue.text)):
            return clue
    return first
