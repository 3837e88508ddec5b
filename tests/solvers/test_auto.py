import threading
from dataclasses import replace

import numpy as np
import pytest
from brute_force import all_covers, best_quality, tiny_problem
from mid_size import mid_problem, mip_value

from chanson_author.solvers import Problem, auto, generate_problem, solve_problem, strategies, tree
from chanson_author.solvers.goal import Goal
from chanson_author.solvers.matrix import matrix_of
from chanson_author.solvers.relaxation import relax

AMPLE = 10**5


def proof_alone(problem):
    """The prover without the improver, whose lucky covers could hide a wrong cut."""
    bounds = []
    goal = Goal(matrix_of(problem), lambda: False, on_bound=bounds.append)
    searcher = strategies.Searcher(goal, (0, 0))
    root = searcher.pricer.relax_all()
    goal.prove(root.bound)
    steps = strategies.prove(searcher, root)
    while not goal.is_settled:
        next(steps)
        assert searcher.work < 1e10
    value = problem.value(goal.ranking[0][1]) if goal.ranking else None
    return value, min(bounds) * problem.value_step, searcher.tree.nodes


def test_verdicts_match_brute_force():
    verdicts = set()
    for seed in range(300):
        problem = tiny_problem(seed)
        result, best = solve_problem(problem, seed=seed, work_limit=AMPLE), best_quality(problem)
        assert result.status == ("infeasible" if best is None else "optimal"), seed
        assert result.quality == best, seed
        assert all(found.bound >= best for found in result.history), seed
        verdicts.add(result.status)
    assert verdicts == {"optimal", "infeasible"}


def test_the_proof_alone_matches_brute_force(monkeypatch):
    monkeypatch.setattr(strategies, "_FIRST_COLUMNS", 3)
    refuted_by_search = 0
    for seed in range(400, 700):
        problem = tiny_problem(seed)
        if problem.word_range[0] <= problem.word_range[1]:
            value, bound, nodes = proof_alone(problem)
            assert value == max(map(problem.value, all_covers(problem)), default=None), seed
            assert value is None or bound >= value
            refuted_by_search += value is None and nodes > 1
    assert refuted_by_search >= 5


def test_optima_match_an_independent_mip():
    nodes = 0
    for seed in range(30):
        problem = mid_problem(seed, columns=100)
        expected = mip_value(problem)
        expected = expected and round(expected)
        value, bound, searched = proof_alone(problem)
        assert value == expected, seed
        assert value is None or bound == value
        result = solve_problem(problem, threads=2, time_limit=60)
        assert (result.cover and problem.value(result.cover)) == expected, seed
        nodes += searched
    assert nodes > 1000


def test_parity_is_refuted_by_search():
    problem = generate_problem(24, 120, difficulty="infeasible")
    assert relax(problem).feasible
    assert solve_problem(problem, work_limit=AMPLE).status == "infeasible"


def test_a_search_short_of_memory_claims_no_proof(monkeypatch):
    problem = mid_problem(3)
    best = solve_problem(problem, work_limit=AMPLE)
    monkeypatch.setattr(tree, "_DEPTH", 2)
    cramped = solve_problem(problem, work_limit=300)
    assert cramped.status in ("feasible", "unknown")
    assert cramped.bound >= best.quality


def test_a_work_limit_repeats_and_keeps_its_bound():
    problem = generate_problem(150, 5000, difficulty="hard")
    first, second = (solve_problem(problem, seed=5, work_limit=2000, threads=n) for n in (1, 2))
    assert first.status == "feasible"
    assert (first.cover, first.bound, first.stats) == (second.cover, second.bound, second.stats)
    assert 2000 <= first.stats["work"] < 2200
    longer = solve_problem(problem, seed=6, work_limit=4000)
    assert first.quality <= longer.bound and longer.quality <= first.bound


@pytest.mark.parametrize(
    "problem",
    [
        replace(generate_problem(150, 20_000), scores=np.full(20_000, 50.0)),
        replace(generate_problem(150, 20_000), scores=np.zeros(20_000)),
        replace(generate_problem(150, 20_000), min_words=15, max_words=15),
        replace(generate_problem(5000, 20_000), min_words=400, max_words=700),
        mid_problem(5, columns=6000, letters=35, words=10, longest=25),
    ],
    ids=["equal scores", "no scores", "tight count", "5,000 letters", "35 letters, initials"],
)
def test_awkward_problems_get_a_cover(problem):
    result = solve_problem(problem, first_only=True, work_limit=AMPLE)
    assert result.cover is not None
    assert result.quality <= result.bound <= 100


def test_counts_beyond_a_byte():
    counts = np.array([[200, 0], [150, 1], [255, 0], [50, 1], [100, 0]], np.uint8)
    problem = Problem(np.array([505, 1], np.int32), counts, np.array([9.0, 50, 1, 2, 60]))
    assert solve_problem(problem).cover == (1, 2, 4)


def test_cancelling_keeps_the_cover_and_the_bound():
    cancel = threading.Event()
    problem = generate_problem(300, 2000, difficulty="hard", seed=1)
    result = solve_problem(problem, time_limit=600, cancel=cancel, progress=lambda _: cancel.set())
    assert result.cancelled or result.status == "optimal"
    assert result.quality <= result.bound


def test_no_time_at_all_still_gives_a_bound():
    result = solve_problem(generate_problem(), time_limit=1e-9)
    assert result.status == "unknown" and result.bound <= 100


def test_an_error_in_one_thread_ends_the_search():
    def fail(_):
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        solve_problem(generate_problem(), time_limit=600, threads=3, progress=fail)


def test_an_early_cover_from_the_best_words_does_not_limit_the_rest(monkeypatch):
    monkeypatch.setattr(auto, "_SCOUT_COLUMNS", 60)
    problems = [mid_problem(seed, columns=300) for seed in (0, 3, 4, 6, 9, 13)]
    results = [solve_problem(problem, work_limit=AMPLE) for problem in problems]
    assert [r.quality for r in results] == [p.quality_of_value(proof_alone(p)[0]) for p in problems]
    assert any(r.history[0].bound == p.scores.max() for r, p in zip(results, problems, strict=True))
