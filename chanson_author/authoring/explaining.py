"""Why an excerpt has no cover, in the curator's terms."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from chanson_author.authoring.posing import ContradictionError, Posed, pose_request
from chanson_author.authoring.request import Request, request_for
from chanson_author.authoring.solving import solve_request
from chanson_author.lexicon.table import Lexicon
from chanson_author.puzzle.draft import Draft, rack_text
from chanson_author.puzzle.rules import Rules, span_text
from chanson_author.solvers.registry import ready_solver
from chanson_author.solvers.running import lengths_can_add_up, solve_problem
from chanson_author.text.excerpt import Excerpt
from chanson_author.workspace.memory import Memory

_TRIAL_SECONDS, _BLAME_SECONDS, _NEAREST_SECONDS = 0.5, 3.0, 0.5
_REASONS_SHOWN = 3


@dataclass(frozen=True)
class Diagnosis:
    reasons: tuple[str, ...]
    rules: tuple[str, ...]
    """Rules that are proven impossible together; empty if the letters alone are at fault."""
    nearest: tuple[str, ...]
    """The words that come nearest to a cover."""
    leftover: str

    def __str__(self) -> str:
        lines = [f"No cover exists: {'; '.join(self.reasons)}."]
        if self.rules:
            lines.append(f"Rules at fault: {' + '.join(self.rules)}.")
        if self.nearest and self.leftover:
            left = rack_text(Counter(self.leftover))
            lines.append(f"Nearest: {' '.join(self.nearest)}, which leaves {left}.")
        elif self.nearest:
            lines.append(f"Nearest, bending those rules: {' '.join(self.nearest)}.")
        return "\n".join(lines)


def why_not(
    source: str | Excerpt | Draft,
    rules: Rules | None = None,
    *,
    language: str = "fr",
    lexicon: Lexicon | None = None,
    memory: Memory | None = None,
) -> Diagnosis | None:
    """Why there is no cover; None unless it can be proven that there is none."""
    request = request_for(source, rules, language=language, lexicon=lexicon, memory=memory)
    is_impossible = solve_request(request, {"first_only": True}).status == "infeasible"
    return diagnose(request) if is_impossible else None


def diagnose(request: Request) -> Diagnosis:
    """For a request that is impossible even with every default given up."""
    ready_solver("auto")
    try:
        pose_request(request, request.defaults)
    except ContradictionError as error:
        bent = _only(request, set(_named_rules(request)) - set(error.rules))
        return Diagnosis((error.reason,), _described(request, error.rules), *_nearest(bent))
    at_fault = _rules_at_fault(request)
    core = _only(request, at_fault)
    posed = pose_request(core, core.defaults)
    reasons = list(_reasons(core, posed))[:_REASONS_SHOWN] or [_joint_reason(posed)]
    return Diagnosis(tuple(reasons), _described(request, at_fault), *_nearest(request))


def _named_rules(request: Request) -> list[str]:
    rules = request.rules
    simple = {
        "remembered bans": request.standing_bans,
        "blocklist": not rules.bare and request.words.blocked.any(),
        "min_score": rules.min_score,
        "length": rules.length,
        "words": rules.words,
        "initials": rules.initials,
    }
    return [
        *(name for name, is_set in simple.items() if is_set),
        *(f"ban {word}" for word in sorted(request.banned)),
        *(f"keep {word.letters}" for word in request.kept),
    ]


def _described(request: Request, names: tuple[str, ...] | list[str]) -> tuple[str, ...]:
    rules = request.rules
    texts = {
        "min_score": f"minimum score {rules.min_score:g}",
        "length": f"length {rules.length and span_text(rules.length)}",
        "words": f"{rules.words and span_text(rules.words)} words",
        "initials": f"initials {request.initials}",
    }
    return tuple(texts.get(name, name) for name in names)


def _only(request: Request, names: set[str] | list[str]) -> Request:
    """The request under these of the curator's rules, and no default."""
    rules = request.rules
    only = rules.replace(
        keep=[word.display for word in request.kept if f"keep {word.letters}" in names],
        ban=[word for word in request.banned if f"ban {word}" in names],
        min_score=rules.min_score if "min_score" in names else 0,
        length=rules.length if "length" in names else None,
        words=rules.words if "words" in names else None,
        initials=rules.initials if "initials" in names else "",
        bare="blocklist" not in names,
    )
    bans = request.standing_bans if "remembered bans" in names else frozenset()
    return replace(request, rules=only, standing_bans=bans)


def _rules_at_fault(request: Request) -> list[str]:
    """Each rule is let go in turn, and stays out if the rest are still proven impossible."""
    deadline = time.perf_counter() + _BLAME_SECONDS
    at_fault = _named_rules(request)
    for name in list(at_fault):
        rest = [other for other in at_fault if other != name]
        if time.perf_counter() < deadline and _is_impossible(_only(request, rest)):
            at_fault = rest
    return at_fault


def _is_impossible(request: Request) -> bool:
    try:
        problem = pose_request(request, request.defaults).problem
    except ContradictionError:
        return True
    return solve_problem(problem, first_only=True, time_limit=_TRIAL_SECONDS).status == "infeasible"


def _reasons(request: Request, posed: Posed) -> Iterator[str]:
    from chanson_author.solvers.nearest import letter_capacity

    problem, letters = posed.problem, int(posed.problem.rack.sum())
    least, most = problem.word_range
    left = " left" * bool(request.kept)
    if most < 0 or (most == 0 and letters) or (least and not letters):
        yield f"the {len(request.kept)} kept words don't go with that word count"
        return
    if not len(problem):
        yield f"no allowed word fits the letters{left}"
        return
    if problem.initials is not None and problem.first_letters is not None:
        starting = np.bincount(problem.first_letters, minlength=len(problem.rack))
        for index in np.flatnonzero(starting < problem.initials):
            yield (
                f"the initials need {problem.initials[index]} beginning with "
                f"{posed.letters[index]}, and the words that fit have {starting[index] or 'none'}"
            )
    for index in sorted(np.flatnonzero(problem.rack), key=lambda i: problem.counts[:, i].sum()):
        if (capacity := letter_capacity(problem, int(index))) < problem.rack[index]:
            yield (
                f"{problem.rack[index]} {posed.letters[index]} to place, "
                f"and the words that fit can take {capacity or 'none'}"
            )
    if not lengths_can_add_up(problem):
        is_counted = problem.max_words is not None or problem.initials is not None
        count = f"{span_text((least, max(least, most)))} " * is_counted
        lengths = span_text((int(problem.lengths.min()), int(problem.lengths.max())))
        yield f"{count}words of {lengths} letters can't make the {letters} letters{left}"


def _joint_reason(posed: Posed) -> str:
    """When no one letter is at fault, the relaxation may still show which are, together."""
    from chanson_author.solvers.relaxation import relax

    conflict, rack = relax(posed.problem).conflict, posed.problem.rack
    if conflict is None or not conflict.surplus_letters:
        return "no set of the allowed words uses every letter exactly once"
    surplus, scarce = (
        rack_text({posed.letters[index]: int(rack[index]) for index in indices})
        for indices in (conflict.surplus_letters, conflict.scarce_letters)
    )
    limits = [f"only {scarce}"] * bool(scarce)
    limits += ["these initials"] * bool(conflict.initials)
    limits += ["this word count"] * conflict.word_count
    given = f" with {' and '.join(limits)}" if limits else ""
    return f"the words that fit can't take all of {surplus}{given}"


def _nearest(request: Request) -> tuple[tuple[str, ...], str]:
    from chanson_author.solvers.nearest import nearest_cover

    try:
        posed = pose_request(
            request, [name for name in request.defaults if name != "excerpt-words"]
        )
    except ContradictionError:
        return (), ""
    has_room = len(posed.problem) and posed.problem.word_range[1] > 0
    cover = nearest_cover(posed.problem, seed=0, time_limit=_NEAREST_SECONDS) if has_room else ()
    words = tuple(word.letters for word in posed.words_of(cover))
    return words, "".join(sorted((request.excerpt.rack - Counter("".join(words))).elements()))
