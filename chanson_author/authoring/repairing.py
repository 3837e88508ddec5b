"""Mending a list after one change, disturbing as few other answers as can be."""

import threading
from dataclasses import dataclass, replace

from chanson_author.authoring.filling import fill_request, with_words
from chanson_author.authoring.posing import ContradictionError, pose_request
from chanson_author.authoring.request import request_for
from chanson_author.puzzle.answer import Answer
from chanson_author.puzzle.draft import Draft
from chanson_author.solvers.registry import ready_solver
from chanson_author.text.excerpt import Excerpt
from chanson_author.workspace.memory import Memory

_READ_COST, _CLUED_COST = 1.5, 4.0
"""Losing a clue that the curator has read, or written, weighs this many plain changes."""


@dataclass(frozen=True)
class Repair:
    """A mended draft, and how its answers differ from the old ones."""

    draft: Draft
    removed: tuple[str, ...]
    added: tuple[str, ...]


def repairs(
    draft: Draft,
    *,
    drop: str | int | None = None,
    ban: str | int | None = None,
    add: str | None = None,
    excerpt: str | Excerpt | None = None,
    count: int = 3,
    memory: Memory | None = None,
    time_limit: float = 1.0,
    seed: int = 0,
    cancel: threading.Event | None = None,
) -> list[Repair]:
    """The best few ways to do without a word, take one in, or follow a corrected excerpt.

    `drop` avoids a word this once, and `ban` for good. With none of them, the list is brought in
    line with the draft's rules. Raises `NoCoverError` if there is no way.
    """
    from chanson_author.solvers.neighbours import neighbour_covers

    edited = draft if ban is None else draft.ban(ban)
    avoided = () if drop is None else (draft.answer(drop).letters,)
    edited = edited.drop(avoided[0]) if avoided else edited
    edited = edited if excerpt is None else edited.with_excerpt(excerpt)
    if add is not None:
        edited = edited.unban(add).release(add)
        edited = edited.with_rules(keep=(*edited.rules.keep, add))
    request = request_for(
        edited, edited.rules.replace(ban=(*edited.rules.ban, *avoided)), memory=memory
    )
    ready_solver("auto")
    # Old answers keep their places in the list, and their cells.
    base = replace(edited, answers=tuple(_carried(draft, edited)))
    try:
        posed = pose_request(request, draft.relaxed)
        columns = {a.letters: posed.column_of(a.letters) for a in draft.answers}
        current = {
            column: _cost(a) for a in draft.answers if (column := columns[a.letters]) is not None
        }
        covers = neighbour_covers(
            posed.problem,
            list(current),
            drop_costs=list(current.values()),
            count=count,
            seed=seed,
            time_limit=time_limit,
            cancel=cancel,
        )
        mended = [with_words(base, posed.words_of(cover), memory) for cover in covers]
    except ContradictionError:
        mended = []
    mended = mended or [fill_request(base, request, memory, {"seed": seed, "cancel": cancel})[0]]
    return [
        Repair(
            new,
            removed=tuple(word for word in draft.words if word not in new.words),
            added=tuple(word for word in new.words if word not in draft.words),
        )
        for new in mended
    ]


def _carried(old: Draft, edited: Draft) -> list[Answer]:
    still = {answer.letters: answer for answer in edited.answers}
    return [still.get(answer.letters) or replace(answer, cells=()) for answer in old.answers]


def _cost(answer: Answer) -> float:
    if answer.clue and answer.clue_source in ("curator", "imported"):
        return _CLUED_COST
    return _READ_COST if answer.is_read else 1.0
