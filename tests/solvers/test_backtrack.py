import numpy as np
import pytest
from brute_force import all_covers, tiny_problem

from chanson_author.solvers import (
    Backtracker,
    Problem,
    cover_faults,
    generate_problem,
    solve_problem,
    trace_backtracker,
)


def problem_of(rack, words):
    def count(word):
        return [word.count(letter) for letter in sorted(set(rack))]

    counts = np.array([count(word) for word in words], np.uint8)
    return Problem(np.array(count(rack), np.int32), counts, np.array([*words.values()], float))


def test_a_piled_up_letter_is_a_dead_end_at_once():
    problem = problem_of("EEEEEEEESSSSS", {"SES": 50, "ESSE": 50, "ES": 50, "SE": 50, "EE": 50})
    watched = solve_problem(problem, "backtrack")
    blind = solve_problem(problem, Backtracker(balance=False))
    assert watched.status == blind.status == "infeasible"
    assert watched.stats["nodes"] == 0 < blind.stats["nodes"]


def test_the_trace_begins_with_the_rarest_letter():
    problem = problem_of("AABBZ", {"AB": 90, "BA": 80, "AAB": 70, "ZB": 10})
    first = trace_backtracker(problem)[0]
    assert (first.column, first.letter, first.parent) == (3, 2, None)
    assert trace_backtracker(problem, backtracker=Backtracker(rare_first=False))[0].letter == 0


@pytest.mark.parametrize("seed", range(15))
def test_the_trace_ends_its_covers_with_the_best(seed):
    problem = tiny_problem(seed)
    nodes = trace_backtracker(problem, max_nodes=10_000)

    def path(node):
        return [node.column, *([] if node.parent is None else path(nodes[node.parent]))]

    covers = [path(node) for node in nodes if node.outcome == "cover"]
    assert not any(cover_faults(problem, cover) for cover in covers)
    assert all(node.outcome != "unfinished" for node in nodes)
    best = max(map(problem.value, all_covers(problem)), default=None)
    assert (problem.value(covers[-1]) if covers else None) == best


def test_it_goes_on_to_better_covers_and_counts_its_work():
    result = solve_problem(generate_problem(150, 20_000), "backtrack", work_limit=20_000)
    assert result.history[-1].quality > result.history[0].quality
    assert result.stats["nodes"] == 20_000 > result.stats["backtracks"] > 0


def test_letter_counts_beyond_a_byte():
    problem = generate_problem(3000, 20_000)
    assert problem.rack.max() > 255
    assert solve_problem(problem, "backtrack", first_only=True, work_limit=10**6).cover
