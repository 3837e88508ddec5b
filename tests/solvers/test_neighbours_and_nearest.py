import threading
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from brute_force import all_covers, tiny_problem

from chanson_author.errors import InputError
from chanson_author.solvers import Problem, cover_faults, generate_problem, solve_problem
from chanson_author.solvers.nearest import letter_capacity, nearest_cover
from chanson_author.solvers.neighbours import neighbour_covers


def choices_within_the_rack(problem):
    for size in range(len(problem) + 1):
        for choice in map(list, combinations(range(len(problem)), size)):
            if (problem.counts[choice].sum(axis=0) <= problem.rack).all():
                yield choice


def keeps_the_ceilings(problem, choice):
    starts = np.bincount(problem.first_letters[choice], minlength=len(problem.rack))
    return (
        len(choice) <= problem.word_range[1]
        and (problem.families is None or len(set(problem.families[choice])) == len(choice))
        and (problem.initials is None or (starts <= problem.initials).all())
    )


def test_neighbours_are_distinct_covers_and_the_first_changes_least():
    for seed in range(150):
        problem = tiny_problem(seed)
        current, covers = {0, 1, 2, 3}, all_covers(problem)
        found = neighbour_covers(problem, [*current], drop_costs=[1000] * 4, time_limit=60)
        assert set(found) <= set(covers) and len(set(found)) == len(found), seed
        assert min(len(covers), 2) <= len(found) <= 3, seed
        merits = {c: (len(current.intersection(c)), problem.value(c)) for c in covers}
        assert [merits[c] for c in found] == sorted((merits[c] for c in found), reverse=True)
        assert not covers or merits[found[0]] == max(merits.values()), seed


@pytest.mark.parametrize(("costs", "spared"), [([4, 1], 0), ([1, 4], 1)])
def test_the_dearer_word_is_spared(costs, spared):
    counts = np.array([[1, 1, 0], [0, 1, 1], [1, 0, 0], [0, 0, 1]], np.uint8)
    problem = Problem(np.ones(3, np.int32), counts, np.full(4, 50.0))
    assert spared in neighbour_covers(problem, [0, 1], drop_costs=costs, time_limit=60)[0]


def test_banning_a_word_changes_few_others_and_repeats():
    problem = generate_problem(150, 30_000)
    banned, *others = solve_problem(problem, work_limit=2000).cover
    allowed = problem.restricted_to(np.delete(np.arange(len(problem)), banned))
    current = [column - 1 for column in others]
    found = neighbour_covers(allowed, current, time_limit=60)
    assert len(found) == 3 and not any(cover_faults(allowed, cover) for cover in found)
    assert len(set(current) - set(found[0])) <= 4
    assert neighbour_covers(allowed, current, time_limit=60) == found


def test_a_cover_that_needs_no_change_comes_first_of_several():
    problem = replace(generate_problem(150, 50_000), scores=np.full(50_000, 50.0))
    cover = solve_problem(problem, work_limit=20_000).cover
    found = neighbour_covers(problem, cover, time_limit=60)
    assert found[0] == cover and len(found) == 3


def test_repairs_of_nothing():
    problem, cancel = generate_problem(), threading.Event()
    assert neighbour_covers(replace(problem, rack=0 * problem.rack), [3]) == [()]
    assert neighbour_covers(replace(problem, rack=0 * problem.rack, min_words=1), []) == []
    assert neighbour_covers(problem.restricted_to(np.arange(0)), []) == []
    with pytest.raises(InputError, match="at least one repair"):
        neighbour_covers(problem, [], count=0)
    cancel.set()
    assert neighbour_covers(problem, [], cancel=cancel) == []


def test_nearest_covers_and_capacities_match_brute_force():
    for seed in range(120):
        problem = tiny_problem(seed, columns=9)
        problem = replace(problem, rack=np.roll(problem.rack, 1))
        within = list(choices_within_the_rack(problem))
        merits = {
            tuple(choice): (problem.lengths[choice].sum(), problem.value(choice))
            for choice in within
            if keeps_the_ceilings(problem, choice)
        }
        assert merits[nearest_cover(problem, time_limit=60)] == max(merits.values()), seed
        most = max(problem.counts[choice, seed % 4].sum() for choice in within)
        assert letter_capacity(problem, seed % 4) == most, seed
