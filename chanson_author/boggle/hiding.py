"""Laying given words on an empty board, and finding dice that can show them."""

import random
from collections.abc import Iterator, Sequence

from chanson_author.boggle.annealing import Layout
from chanson_author.boggle.board import QU, neighbours
from chanson_author.boggle.draws import CodedDie
from chanson_author.boggle.finder import Finder

_TRIES = 3000
"""Cells tried before starting afresh: a bad first word is seldom worth mending."""


def faces_of(word: str, finder: Finder, bag: Sequence[CodedDie]) -> list[int]:
    """The codes of the faces that spell the word, with QU on one face if the dice have it."""
    shown = {face for die in bag for face in die.faces}
    has_qu = QU in word and int(finder.encode([QU])[0]) in shown
    faces = [QU if c == "q" else c for c in (word.replace(QU, "q") if has_qu else word)]
    return list(finder.encode(faces).tolist())


def lay_out(
    words: Sequence[Sequence[int]], bag: Sequence[CodedDie], size: int, rng: random.Random
) -> Layout | None:
    """A random board that holds the words, or None if this attempt found none."""
    fixed = _trace(sorted(words, key=len, reverse=True), size, rng)
    shuffled = rng.sample(bag, len(bag))
    cell_of_die = None if fixed is None else _match_dice(fixed, shuffled)
    if fixed is None or cell_of_die is None:
        return None
    free = [cell for cell in range(size * size) if cell not in fixed]
    spare = (die for number, die in enumerate(shuffled) if number not in cell_of_die)
    placed = {cell: shuffled[number] for number, cell in cell_of_die.items()}
    dice = [placed.get(cell) or next(spare) for cell in range(size * size)]
    faces = [fixed[cell] if cell in fixed else die.roll(rng) for cell, die in enumerate(dice)]
    return Layout(dice, faces, free)


def _trace(words: Sequence[Sequence[int]], size: int, rng: random.Random) -> dict[int, int] | None:
    """A face for each cell that the words pass through. They share cells where they can."""
    touching, cells = neighbours(size), range(size * size)
    fixed: dict[int, int] = {}
    tries: Iterator[int] = iter(range(_TRIES))
    needed = {face for word in words for face in word}

    def extend(number: int, path: list[int]) -> bool:
        if number == len(words):
            return True
        if len(path) == len(words[number]):
            return extend(number + 1, [])
        if len(needed.difference(fixed.values())) > len(cells) - len(fixed):
            return False
        face = words[number][len(path)]
        reachable = touching[path[-1]] if path else cells
        options = [c for c in reachable if c not in path and fixed.get(c, face) == face]
        for cell in sorted(options, key=lambda c: (c not in fixed, rng.random())):
            if next(tries, None) is None:
                return False
            is_new = cell not in fixed
            fixed[cell] = face
            if extend(number, [*path, cell]):
                return True
            if is_new:
                del fixed[cell]
        return False

    return fixed if extend(0, []) else None


def _match_dice(fixed: dict[int, int], dice: Sequence[CodedDie]) -> dict[int, int] | None:
    """For each die used, the cell whose face it shows: a bipartite matching."""
    cell_of_die: dict[int, int] = {}

    def seat(cell: int, asked: set[int]) -> bool:
        for number, die in enumerate(dice):
            if fixed[cell] in die.faces and number not in asked:
                asked.add(number)
                if number not in cell_of_die or seat(cell_of_die[number], asked):
                    cell_of_die[number] = cell
                    return True
        return False

    return cell_of_die if all(seat(cell, set()) for cell in fixed) else None
