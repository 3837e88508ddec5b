"""Giving a draft its answers."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Unpack

from chanson_author.authoring.clueing import clued_answers
from chanson_author.authoring.explaining import Diagnosis, diagnose
from chanson_author.authoring.posing import in_order_of_initials
from chanson_author.authoring.request import Request, request_for
from chanson_author.authoring.solving import Outcome, Search, solve_request
from chanson_author.authoring.telling import without_telling_answers
from chanson_author.errors import ChansonError, InputError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.draft import Draft, Proof, new_draft
from chanson_author.puzzle.rules import Rules
from chanson_author.text.excerpt import Excerpt
from chanson_author.workspace.memory import Memory


class NoCoverError(ChansonError):
    """A search ended with no cover. `outcome.status` tells impossible from out of time."""

    def __init__(self, outcome: Outcome, request: Request) -> None:
        super().__init__()
        self.outcome = outcome
        self._request = request

    @cached_property
    def diagnosis(self) -> Diagnosis | None:
        """Why not, if it is proven that there is no cover."""
        return diagnose(self._request) if self.outcome.status == "infeasible" else None

    def __str__(self) -> str:
        if self.diagnosis:
            return str(self.diagnosis)
        if self.outcome.cancelled:
            return "Stopped before any cover was found."
        return (
            f"The search ran out of time or work after {self.outcome.seconds:.1f} s. "
            "A cover may still exist: raise the limit, or loosen a rule."
        )


def make_draft(
    text: str | Excerpt,
    rules: Rules | None = None,
    *,
    language: str = "fr",
    memory: Memory | None = None,
    **options: Any,
) -> Draft:
    """A filled and clued draft. `options` are details (`title=`...) and search settings."""
    search: Any = {name: options.pop(name) for name in Search.__annotations__ if name in options}
    return fill(new_draft(text, language=language, rules=rules, **options), memory=memory, **search)


def fill(draft: Draft, *, memory: Memory | None = None, **search: Unpack[Search]) -> Draft:
    """The draft with the best answers that can be found around its kept words."""
    return fill_request(draft, request_for(draft, memory=memory), memory, search)[0]


def complete(draft: Draft, *, memory: Memory | None = None, **search: Unpack[Search]) -> Draft:
    """The draft with all its present answers, and others for the letters left."""
    holding = draft
    for word in draft.words:
        holding = holding.keep(word)
    return fill_request(draft, request_for(holding, memory=memory), memory, search)[0]


def another_draft(draft: Draft, *, memory: Memory | None = None, **search: Unpack[Search]) -> Draft:
    """The draft with good answers that share few words with its present ones, kept words aside."""
    request = request_for(draft, memory=(memory or Memory()).after(draft.words))
    # The scores were bent to get away from the old list, so the true ones are put back.
    return rescored(fill_request(draft, request, memory, search)[0], memory=memory)


def rescored(draft: Draft, *, memory: Memory | None = None) -> Draft:
    """The draft with the scores now in force for its answers."""
    words = request_for(draft, memory=memory).words
    return draft.with_answers(
        replace(a, word=replace(a.word, score=words.look_up(a.word.display).score))
        for a in draft.answers
    )


def add_word(draft: Draft, word: str, *, memory: Memory | None = None) -> Draft:
    """The draft with this word, name or phrase kept, made from letters that are still free."""
    found = request_for(draft, memory=memory).words.look_up(" ".join(word.split()))
    if found.letters in draft.words:
        return draft.keep(found.letters)
    for letter in sorted(Counter(found.letters) - draft.rack):
        is_absent = found.letters.count(letter) > draft.excerpt.rack[letter]
        supply = (
            f"the excerpt has {draft.excerpt.rack[letter]}"
            if is_absent
            else f"{draft.rack[letter]} left"
        )
        raise InputError(f"{found.letters} needs {found.letters.count(letter)} {letter}: {supply}.")
    words = [*(answer.word for answer in draft.answers), found]
    return with_words(draft, words, memory).keep(found.letters)


def fill_request(
    draft: Draft, request: Request, memory: Memory | None, search: Search
) -> tuple[Draft, Outcome]:
    outcome = solve_request(request, search)
    if not outcome.has_cover:
        raise NoCoverError(outcome, request)
    return without_telling_answers(outcome, request, search, partial(adopt, draft, memory=memory))


def adopt(draft: Draft, outcome: Outcome, *, memory: Memory | None = None) -> Draft:
    """The draft with the words that `solve` found for it."""
    proof = Proof(outcome.solver, outcome.status, outcome.bound, round(outcome.seconds, 3))
    return replace(with_words(draft, outcome.words, memory), relaxed=outcome.relaxed, proof=proof)


def with_words(draft: Draft, words: Sequence[Word], memory: Memory | None) -> Draft:
    """The draft with these words, clued. Those that stay keep their places."""
    by_letters = {word.letters: word for word in words}
    # Sorted words would hint at their first letters.
    newcomers = [
        word for word in sorted(words, key=lambda w: w.letters) if word.letters not in draft.words
    ]
    random.Random(draft.excerpt.letters).shuffle(newcomers)
    placed = [
        by_letters.get(old) or (newcomers.pop() if newcomers else None) for old in draft.words
    ]
    initials = draft.alphabet.letters_in(draft.rules.initials)
    ordered = in_order_of_initials([*filter(None, placed), *newcomers], initials)
    filled = draft.with_answers(clued_answers(draft, ordered, memory))
    credit = load_lexicon(draft.rules.dictionary, language=draft.alphabet.language).credit
    return replace(filled, credits=tuple(dict.fromkeys(filter(None, [*draft.credits, credit]))))
