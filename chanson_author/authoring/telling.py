"""Spending spare time on a cover in which no entry gives another away."""

from collections.abc import Callable
from dataclasses import replace

from chanson_author.authoring.request import Request
from chanson_author.authoring.solving import Outcome, Search, solve_request
from chanson_author.clues.giveaway import spelled_in
from chanson_author.puzzle.draft import Draft
from chanson_author.solvers.run import DEFAULT_SECONDS

# How many more searches, and the points of quality that they may cost in all. A theme's words name
# each other often, and its scores are further apart.
_PLAIN, _THEMED = (1, 0.15), (4, 1.5)
_SHORTEST_ROOT = 5


def without_telling_answers(
    best: Outcome, request: Request, search: Search, adopt: Callable[[Outcome], Draft]
) -> tuple[Draft, Outcome]:
    """The filled draft: of the best cover, or of one nearly as good with fewer telling answers."""
    rounds, affordable = _THEMED if request.rules.theme else _PLAIN
    filled, chosen = adopt(best), best
    telling = _telling(filled, request)
    fewest, banned, seconds, last = len(telling), request.rules.ban, best.seconds, best
    for _ in range(rounds):
        again = _with_time_left(search, seconds, last.seconds)
        if not telling or last.status != "optimal" or again is None:
            break
        banned = (*banned, *telling)
        last = solve_request(replace(request, rules=request.rules.replace(ban=banned)), again)
        seconds += last.seconds
        loss = (best.quality or 0) - (last.quality or -1)
        if not last.has_cover or last.relaxed != best.relaxed or loss > affordable:
            break
        other = replace(
            best,
            words=last.words,
            quality=last.quality,
            status="feasible" if loss else "optimal",
            seconds=seconds,
            interrupted=last.interrupted,
        )
        draft = adopt(other)
        telling = _telling(draft, request)
        if len(telling) < fewest:
            filled, chosen, fewest = draft, other, len(telling)
    return filled, chosen


def _with_time_left(search: Search, spent: float, needed: float) -> Search | None:
    is_by_work = search.get("work_limit") is not None
    spare = (search.get("time_limit") or DEFAULT_SECONDS) - spent
    if not is_by_work and spare <= needed:
        return None
    again: Search = {**search, "progress": None}
    if search.get("time_limit") or not is_by_work:
        again["time_limit"] = max(spare, 0.01)
    return again


def _telling(filled: Draft, request: Request) -> list[str]:
    """The answers whose clue names another, or that a theme drew from another: SENTIMENTAL."""
    kept = {word.letters for word in request.kept}
    lemmas = {a.letters: filled.alphabet.letters_in(a.word.lemma) for a in filled.answers}
    roots = {lemma.removesuffix("E") for lemma in lemmas.values() if request.rules.theme}

    def is_derived(lemma: str) -> bool:
        others = roots - {lemma.removesuffix("E")}
        return any(len(root) >= _SHORTEST_ROOT and lemma.startswith(root) for root in others)

    return [
        answer.letters
        for answer in filled.answers
        if not answer.is_read
        and answer.letters not in kept
        and (
            spelled_in(filled.alphabet.words(answer.clue)) & lemmas.keys()
            or is_derived(lemmas[answer.letters])
        )
    ]
