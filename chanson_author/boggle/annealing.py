"""Simulated annealing over boards: reroll a die or swap two, and sometimes accept a loss."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from chanson_author.boggle.draws import CodedDie
from chanson_author.boggle.finder import Codes


@dataclass(frozen=True)
class Layout:
    """A board in the making: each cell's die and the face that it shows."""

    dice: Sequence[CodedDie]
    faces: Sequence[int]
    free: Sequence[int]
    """The cells that may change. The others spell hidden words."""


def anneal(
    start: Layout,
    merit: Callable[[Codes], float],
    rng: random.Random,
    *,
    steps: int,
    temperatures: tuple[float, float],
) -> Iterator[tuple[Codes, float]]:
    """The board held at each step, with its merit, as the temperature falls geometrically."""

    # Once cool, the walk tries the same few neighbours again and again.
    @cache
    def merit_of(faces: bytes) -> float:
        return merit(np.frombuffer(faces, np.uint8).copy())

    dice, faces = list(start.dice), bytes(start.faces)
    held = merit_of(faces)
    yield np.array(start.faces, np.uint8), held
    hot, cold = temperatures
    for step in range(steps if start.free else 0):
        one, other = rng.choice(start.free), rng.choice(start.free)
        changed = bytearray(faces)
        if one == other or rng.random() < 0.5:
            other = one
            changed[one] = dice[one].roll(rng)
        else:
            changed[one], changed[other] = faces[other], faces[one]
        tried = merit_of(bytes(changed))
        temperature = hot * (cold / hot) ** (step / steps)
        if tried - held >= temperature * math.log(1 - rng.random()):
            faces, held = bytes(changed), tried
            dice[one], dice[other] = dice[other], dice[one]
        yield np.frombuffer(faces, np.uint8).copy(), held
