"""Seeded problems too big for brute force, and their optimum by an independent MIP solver."""

import numpy as np
from ortools.linear_solver import pywraplp

from chanson_author.solvers import Problem


def mid_problem(seed, *, columns=150, letters=9, words=7, longest=8):
    random = np.random.default_rng(seed)
    shares = np.linspace(3, 1, letters) / (2 * letters)
    spelled = [
        random.choice(letters, n, p=shares) for n in random.integers(2, longest + 1, columns)
    ]
    counts = np.array([np.bincount(word, minlength=letters) for word in spelled], np.uint8)
    first_letters = np.array([word[0] for word in spelled], np.int32)
    planted = random.choice(columns, words, replace=False)
    rules = {}
    if seed % 2:
        rules["families"] = random.integers(columns // 4, size=columns).astype(np.int32)
    if seed % 3 == 1:
        rules |= {"min_words": words - seed // 3 % 3, "max_words": words}
    if seed % 3 == 2:
        rules["initials"] = np.bincount(first_letters[planted], minlength=letters).astype(np.int32)
    scores = random.uniform(0, 100, columns).round(seed % 5 - 2)
    rack = counts[planted].sum(axis=0).astype(np.int32)
    return Problem(rack, counts, scores, first_letters=first_letters, **rules)


def mip_value(problem, *, whole=True):
    """The best value of a cover, or of a fractional cover of the columns that fit; None if none."""
    solver = pywraplp.Solver.CreateSolver("SCIP" if whole else "GLOP")
    fits = (problem.counts <= problem.rack).all(axis=1)
    taken = np.array([solver.Var(0, int(fit), whole, "") for fit in fits])

    def require(columns, weights, least, most):
        row = solver.Constraint(float(least), float(most))
        for variable, weight in np.broadcast(taken[columns], weights):
            row.SetCoefficient(variable, float(weight))

    for letter, count in enumerate(problem.rack):
        require(..., problem.counts[:, letter], count, count)
        if problem.initials is not None:
            require(problem.first_letters == letter, 1, *[problem.initials[letter]] * 2)
    require(..., 1, *problem.word_range)
    for family in set(() if problem.families is None else problem.families):
        require(problem.families == family, 1, 0, 1)
    solver.Maximize(solver.Sum(taken * (problem.values // problem.value_step).astype(float)))
    exactly = pywraplp.MPSolverParameters()
    exactly.SetDoubleParam(exactly.RELATIVE_MIP_GAP, 0)
    status = solver.Solve(exactly)
    assert status in (solver.OPTIMAL, solver.INFEASIBLE)
    return solver.Objective().Value() * problem.value_step if status == solver.OPTIMAL else None
