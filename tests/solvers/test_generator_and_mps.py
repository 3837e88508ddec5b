import numpy as np
import pytest
from brute_force import best_quality, tiny_problem
from ortools.linear_solver.python import model_builder

from chanson_author.errors import InputError
from chanson_author.solvers import cover_from_solution, generate_problem, solve_problem, write_mps


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("difficulty", ["easy", "hard", "infeasible"])
def test_the_verdict_is_the_one_promised(difficulty, seed):
    problem = generate_problem(25, 60, difficulty=difficulty, seed=seed)
    assert (problem.rack.sum(), len(problem)) == (25, 60)
    assert (problem.counts <= problem.rack).all()
    status = solve_problem(problem, "backtrack", time_limit=60).status
    assert status == ("infeasible" if difficulty == "infeasible" else "optimal")


def test_a_seed_gives_one_problem():
    first, again, other = (generate_problem(seed=seed).counts for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@pytest.mark.parametrize("options", [{"letters": 3}, {"columns": 2}, {"difficulty": "odd"}])
def test_a_request_that_cannot_be_met_is_refused(options):
    with pytest.raises(InputError):
        generate_problem(**options)


@pytest.mark.parametrize("seed", range(20))
def test_an_outside_solver_finds_the_optimum_in_the_mps_file(tmp_path, seed):
    problem = tiny_problem(seed)
    write_mps(problem, tmp_path / "problem.mps")
    model, solver = model_builder.Model(), model_builder.Solver("sat")
    assert model.import_from_mps_file(str(tmp_path / "problem.mps"))
    quality = None
    if solver.solve(model) == model_builder.SolveStatus.OPTIMAL:
        text = "\n".join(f"{v.name} {solver.value(v)}" for v in model.get_variables())
        quality = problem.quality(cover_from_solution(problem, text))
    assert quality == best_quality(problem)


@pytest.mark.parametrize(("text", "cause"), [("", "no line"), ("word99 1", "does not exist")])
def test_a_false_solution_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        cover_from_solution(tiny_problem(0), text)
