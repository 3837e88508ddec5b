"""A search takes time, and the curator goes on editing meanwhile."""

from dataclasses import replace

from chanson_author.errors import ConflictError
from chanson_author.puzzle.draft import Draft


def search_basis(draft: Draft) -> tuple[object, ...]:
    """What a search for answers starts from. Clues and details are no part of it."""
    return draft.id, draft.excerpt, draft.rules, draft.words


def rebased(result: Draft, *, start: Draft, current: Draft) -> Draft:
    """`result`, found from `start`, with the clues and details that `current` has gained since."""
    if search_basis(current) != search_basis(start):
        raise ConflictError("The draft changed during the search, so its result was set aside.")
    edited = {a.letters: a for a in current.answers if a not in start.answers}
    answers = [
        replace(edited.get(a.letters, a), word=a.word, cells=a.cells, label=a.label)
        for a in result.answers
    ]
    merged = replace(current, excerpt=result.excerpt, rules=result.rules, credits=result.credits)
    return replace(merged.with_answers(answers), relaxed=result.relaxed, proof=result.proof)
