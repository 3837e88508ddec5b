"""Where faces come from. Every draw is a set of dice: a distribution is one loaded die."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from chanson_author.boggle.board import check_size, parse_face
from chanson_author.boggle.finder import Codes, Dictionary, Finder, finder_for
from chanson_author.boggle.solving import SolvedBoard, solved
from chanson_author.errors import InputError
from chanson_author.lexicon.distribution import letter_distribution
from chanson_author.text.recipes import read_recipe, recipe_paths

DRAWS = ("dictionary", "text", "dice", "uniform")

Die = Mapping[str, float]
"""Each face's chance."""


@dataclass(frozen=True)
class CodedDie:
    faces: tuple[int, ...]
    thresholds: tuple[float, ...]

    def roll(self, rng: random.Random) -> int:
        return rng.choices(self.faces, cum_weights=self.thresholds)[0]


@lru_cache(maxsize=16)
def dice_of(finder: Finder, draw: str) -> list[Die]:
    """The dice of one of the `DRAWS`."""
    if draw not in DRAWS:
        raise InputError(f"Unknown draw '{draw}': choose from {', '.join(DRAWS)}.")
    if draw == "dice":
        return _real_dice(finder)
    shares = letter_distribution(finder.lexicon, running_text=draw == "text")
    return [dict.fromkeys(shares, 1 / len(shares)) if draw == "uniform" else shares]


def draw_distribution(
    draw: str = "dictionary", *, dictionary: Dictionary = None, language: str | None = None
) -> dict[str, float]:
    """Each face's chance of showing in a given cell."""
    dice = dice_of(finder_for(dictionary, language), draw)
    faces = sorted({face for die in dice for face in die})
    return {face: sum(die.get(face, 0) for die in dice) / len(dice) for face in faces}


def available_draws(finder: Finder) -> list[str]:
    has = {
        "text": finder.lexicon.frequencies.any(),
        "dice": "dice" in read_recipe(finder.lexicon.alphabet.language),
    }
    return [draw for draw in DRAWS if has.get(draw, True)]


def _real_dice(finder: Finder) -> list[Die]:
    alphabet = finder.lexicon.alphabet
    dice = read_recipe(alphabet.language).get("dice")
    path = recipe_paths()[alphabet.language]
    if not dice or not isinstance(dice, list) or not all(isinstance(d, str) and d for d in dice):
        raise InputError(
            f"The language '{alphabet.language}' has no dice. Draw from the dictionary, "
            f'or add dice = ["ETUKNO", "EVGTIN", …] to {path}.'
        )
    try:
        faces = [[parse_face(letter, alphabet) for letter in die] for die in dice]
    except InputError as error:
        raise InputError(f"{path}, dice: {error}") from error
    return [{face: die.count(face) / len(die) for face in die} for die in faces]


def dice_bag(finder: Finder, draw: str, size: int) -> list[CodedDie]:
    """The dice to pick from: as many whole sets as it takes to fill the board."""
    check_size(size)
    dice = []
    for die in dice_of(finder, draw):
        possible = {face: chance for face, chance in die.items() if chance}
        faces = tuple(finder.encode(possible).tolist())
        dice.append(CodedDie(faces, tuple(accumulate(possible.values()))))
    return dice * math.ceil(size * size / len(dice))


def throw(bag: Sequence[CodedDie], size: int, rng: random.Random) -> Codes:
    return np.array([die.roll(rng) for die in rng.sample(bag, size * size)], np.uint8)


def draw_board(
    *,
    size: int = 4,
    draw: str = "dictionary",
    seed: int | None = None,
    dictionary: Dictionary = None,
    language: str | None = None,
) -> SolvedBoard:
    """A board as it falls, good or bad. `draw` is `dictionary`, `text`, `dice` or `uniform`."""
    finder = finder_for(dictionary, language)
    return solved(finder, throw(dice_bag(finder, draw, size), size, random.Random(seed)))
