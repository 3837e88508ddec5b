"""Tiny seeded problems under every rule, and their true optimum."""

from itertools import combinations

import numpy as np

from chanson_author.solvers import Problem, cover_faults


def tiny_problem(seed, columns=12, letters=4):
    random = np.random.default_rng(seed)
    words = [random.integers(letters, size=random.integers(1, 5)) for _ in range(columns)]
    counts = np.array([np.bincount(word, minlength=letters) for word in words], dtype=np.uint8)
    first_letters = np.array([word[0] for word in words], dtype=np.int32)
    planted = random.choice(columns, random.integers(2, 6), replace=False)
    rack = counts[planted].sum(axis=0).astype(np.int32)
    if random.random() < 0.3:
        rack[random.integers(letters)] += random.integers(1, 4)
    rules = {}
    if random.random() < 0.4:
        rules["min_words"] = int(random.integers(1, 6))
        rules["max_words"] = rules["min_words"] + int(random.integers(0, 3))
    if random.random() < 0.4:
        rules["families"] = random.integers(columns * 2 // 3, size=columns).astype(np.int32)
    if random.random() < 0.3:
        rules["initials"] = np.bincount(first_letters[planted], minlength=letters).astype(np.int32)
    if random.random() < 0.3:
        rules |= {"kept_letters": 5, "kept_value": 40_000}
    scores = random.uniform(0, 100, columns).round(int(random.integers(0, 3)))
    return Problem(rack, counts, scores, first_letters=first_letters, **rules)


def all_covers(problem):
    letters = int(problem.rack.sum())
    lengths = problem.lengths.tolist()
    return [
        cover
        for size in range(len(problem) + 1)
        for cover in combinations(range(len(problem)), size)
        if sum(lengths[c] for c in cover) == letters and not cover_faults(problem, cover)
    ]


def best_quality(problem):
    return max(map(problem.quality, all_covers(problem)), default=None)
