from dataclasses import replace

import numpy as np
import pytest
from brute_force import all_covers, tiny_problem
from mid_size import mid_problem, mip_value

from chanson_author.solvers import Problem
from chanson_author.solvers.relaxation import Conflict, relax


def test_no_cover_beats_the_bound_less_a_reduced_cost():
    refuted = 0
    for seed in range(200):
        problem = tiny_problem(seed)
        relaxation, covers = relax(problem), all_covers(problem)
        refuted += not relaxation.feasible
        assert relaxation.feasible or not covers, seed
        for cover in covers:
            cost = relaxation.reduced_costs[list(cover)].sum()
            assert problem.value(cover) <= relaxation.bound - cost + 1e-6, seed
    assert refuted > 20


@pytest.mark.parametrize("seed", [0, 1, 3, 4, 7, 9, 13])
def test_the_bound_is_the_linear_optimum(seed):
    problem = mid_problem(seed, columns=3000, letters=20, words=40)
    expected = mip_value(problem, whole=False)
    assert expected - 1e-3 <= relax(problem).bound <= expected + 0.01 * problem.value_step


def test_a_stopped_solve_is_weaker_but_true():
    problem = mid_problem(3, columns=3000, words=40)
    stopped = relax(problem, should_stop=lambda: True)
    assert stopped.feasible
    assert relax(problem).bound < stopped.bound < np.inf


def test_a_letter_that_only_poor_words_take_is_cheap():
    counts = np.array([[1, 0], [1, 0], [0, 1], [0, 1]], np.uint8)
    prices = relax(Problem(np.ones(2, np.int32), counts, np.array([90.0, 90, 10, 10]))).prices
    assert prices == pytest.approx([9000, 1000], rel=0.01)


def test_conflicts_name_their_rows():
    counts = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 1], [1, 0, 0], [0, 1, 0], [0, 0, 1]], np.uint8)
    problem = Problem(np.array([1, 1, 1], np.int32), counts, np.ones(6))
    assert relax(problem).conflict is None
    too_many = replace(problem, rack=np.array([2, 2, 4], np.int32))
    assert relax(too_many).conflict == Conflict(surplus_letters=(2,))
    assert relax(replace(problem, max_words=1)).conflict.word_count
    starts = {"first_letters": counts.argmax(axis=1), "initials": np.array([0, 0, 1])}
    assert relax(replace(problem, **starts)).conflict.initials
