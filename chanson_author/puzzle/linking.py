"""Tying each letter of each answer to a cell of the excerpt.

A solved answer should give a little to many words of the excerpt, and a guessed word a little to
many answers. So two letters of one answer avoid the same word, then each other's neighbourhood,
then reading order. From a random start, letters trade cells with equal letters while that helps.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from chanson_author.text.excerpt import Excerpt

_SAME_WORD, _RUNNING, _NEAR, _MOVED = 100, 4, 2, 5
_NEAR_CELLS = 3
_RUN_LETTERS = 5
_ROUNDS, _TRADES_TRIED = 12, 24

Links = list[tuple[int, ...]]


def word_of_cells(excerpt: Excerpt) -> list[int]:
    """For each cell, the index of its word."""
    return [index for index, word in enumerate(excerpt.words) for _ in word]


def crowded_letters(excerpt: Excerpt, links: Sequence[Sequence[int]]) -> int:
    """How many letters share an excerpt word with an earlier letter of their answer."""
    word_of = word_of_cells(excerpt)
    return sum(len(cells) - len({word_of[cell] for cell in cells}) for cells in links)


def link_cells(
    excerpt: Excerpt, answers: Sequence[str], earlier: Mapping[str, Sequence[int]]
) -> Links:
    """The cells of each answer of a cover. `earlier` links stay unless moving them is worth it."""
    chance = random.Random(excerpt.letters)
    word_of = word_of_cells(excerpt)
    links = _first_links(excerpt.letters, answers, earlier, chance)
    homes = [
        list(cells) if letters in earlier else []
        for letters, cells in zip(answers, links, strict=True)
    ]
    slots_of = defaultdict(list)
    for answer, letters in enumerate(answers):
        for position, letter in enumerate(letters):
            slots_of[letter].append((answer, position))

    def cost(answer: int) -> int:
        moved = bool(homes[answer]) and links[answer] != homes[answer]
        return _untidiness(links[answer], word_of) + _MOVED * moved

    costs = [cost(answer) for answer in range(len(answers))]
    for round_number in range(_ROUNDS):
        # Small faults get two rounds; the rest of the effort goes to shared words.
        worth_mending = 1 if round_number < 2 else _SAME_WORD
        for a, letters in enumerate(answers):
            for i, letter in enumerate(letters):
                if costs[a] < worth_mending:
                    break
                slots = slots_of[letter]
                for b, j in chance.sample(slots, min(len(slots), _TRADES_TRIED)):
                    if costs[a] < worth_mending:
                        break
                    links[a][i], links[b][j] = links[b][j], links[a][i]
                    cost_a, cost_b = cost(a), cost(b)
                    if cost_a + cost_b <= costs[a] + costs[b]:
                        costs[a], costs[b] = cost_a, cost_b
                    else:
                        links[a][i], links[b][j] = links[b][j], links[a][i]
    return [tuple(cells) for cells in links]


def _first_links(
    text: str, answers: Sequence[str], earlier: Mapping[str, Sequence[int]], chance: random.Random
) -> list[list[int]]:
    free = set(range(len(text)))
    links = [[-1] * len(letters) for letters in answers]
    for letters, cells in zip(answers, links, strict=True):
        for position, cell in enumerate(earlier.get(letters, ())):
            if cell in free and text[cell] == letters[position]:
                cells[position] = cell
                free.remove(cell)
    pools = defaultdict(list)
    for cell in chance.sample(sorted(free), len(free)):
        pools[text[cell]].append(cell)
    return [
        [
            cell if cell >= 0 else pools[letter].pop()
            for letter, cell in zip(letters, cells, strict=True)
        ]
        for letters, cells in zip(answers, links, strict=True)
    ]


def _untidiness(cells: list[int], word_of: list[int]) -> int:
    total = _SAME_WORD * (len(cells) - len({word_of[cell] for cell in cells}))
    total += _NEAR * sum(b - a <= _NEAR_CELLS for a, b in pairwise(sorted(cells)))
    steps = bytes(b > a for a, b in pairwise(cells))
    run = max(2, min(_RUN_LETTERS, len(cells)) - 1)
    return total + _RUNNING * (b"\0" * run in steps or b"\1" * run in steps)
