"""The backtracker, CP-SAT and the MIP baselines, under the one interface."""

import os
import subprocess
import sys
import threading
import time
from functools import cache

import numpy as np
import pytest
from brute_force import all_covers, best_quality, tiny_problem

from chanson_author.errors import ChansonError
from chanson_author.solvers import (
    Backtracker,
    cpsat_columns,
    cpsat_with,
    generate_problem,
    solve_problem,
)
from chanson_author.solvers.cpsat import _search as cpsat_in_this_process
from chanson_author.solvers.isolation import Isolated

NAMES = ["backtrack", "cpsat", "cpsat-full", "mip", "mip-full"]
ABLATIONS = [Backtracker(rare_first=False), Backtracker(balance=False), Backtracker(restarts=False)]


@cache
def case(seed):
    problem = tiny_problem(seed)
    return problem, best_quality(problem)


def assert_matches_brute_force(solver, seeds):
    for seed in seeds:
        problem, best = case(seed)
        result = solve_problem(problem, solver, seed=seed, time_limit=60)
        expected = "infeasible" if best is None else "optimal"
        assert (result.status, result.quality) == (expected, best), seed
        assert all(step.bound is None or step.bound >= best for step in result.history), seed


@pytest.mark.parametrize("solver", [*NAMES, *ABLATIONS], ids=str)
def test_the_verdict_and_the_optimum_are_those_of_brute_force(solver):
    assert_matches_brute_force(solver, range(60))


def test_a_proof_from_a_few_columns_holds_for_all(monkeypatch):
    monkeypatch.setattr(cpsat_columns, "_PROOF_COLUMNS", 1)
    monkeypatch.setattr(cpsat_columns, "_FINISH_LETTERS", 4)
    monkeypatch.setattr(cpsat_columns, "_FINISHES", 1)
    assert_matches_brute_force(cpsat_in_this_process, range(60))


@pytest.mark.parametrize("solver", NAMES)
def test_a_seed_and_a_work_limit_repeat(solver):
    problem = generate_problem(30, 150, seed=1)
    first, second = (solve_problem(problem, solver, seed=3, work_limit=30) for _ in range(2))
    assert (first.cover, first.stats) == (second.cover, second.stats)
    assert first.stats["nodes"] > 0


@pytest.mark.parametrize("solver", ["backtrack", "cpsat-full", "mip"])
def test_cancelling_is_not_a_proof(solver):
    cancel = threading.Event()
    cancel.set()
    result = solve_problem(generate_problem(150, 5000), solver, time_limit=600, cancel=cancel)
    assert result.cancelled
    assert result.status in ("unknown", "feasible")


def test_a_constraint_of_ones_own_keeps_proofs_sound():
    for seed in range(25):
        problem = case(seed)[0]
        is_long = problem.lengths >= 3
        allowed = [cover for cover in all_covers(problem) if is_long[list(cover)].sum() == 1]
        best = max(map(problem.quality, allowed), default=None)
        solver = cpsat_with(lambda model, total, long=is_long: model.add(total(long) == 1))
        result = solve_problem(problem, solver, time_limit=60)
        assert (result.status, result.quality) == ("optimal" if allowed else "infeasible", best)


def test_a_constraint_can_ask_for_words_that_the_relaxation_shuns():
    problem = generate_problem(100, 3000)
    is_poor = problem.scores < 20
    solver = cpsat_with(lambda model, total: model.add(total(is_poor) >= 2))
    result = solve_problem(problem, solver, first_only=True, work_limit=20_000)
    assert is_poor[list(result.cover)].sum() >= 2


def test_a_mistaken_constraint_is_explained():
    solver = cpsat_with(lambda model, total: model.add(total(np.ones(3)) == 1))
    with pytest.raises(ChansonError, match="for each of the 50 columns"):
        solve_problem(generate_problem(20, 50), solver)


def test_a_solver_that_ignores_the_clock_is_killed_and_its_cover_kept():
    problem = next(problem for problem, best in map(case, range(9)) if best)
    cover, cancel = all_covers(problem)[0], threading.Event()

    def stubborn(problem, run):
        run.offer(cover)
        time.sleep(3600)

    options = {"time_limit": 600, "cancel": cancel, "progress": lambda _: cancel.set()}
    assert solve_problem(problem, Isolated(stubborn), **options).cover == cover


def test_a_process_that_dies_is_an_error_with_a_cause():
    with pytest.raises(ChansonError, match="died with status 9"):
        solve_problem(generate_problem(20, 50), Isolated(lambda *_: os._exit(9)))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from chanson_author.solvers import generate_problem, solve_problem\n"
        "print(solve_problem(generate_problem(12, 8), 'mip-full', time_limit=60).status)\n",
        encoding="utf-8",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == ("optimal\n", "")
