"""The backtracker's compiled steps: place a word, or take one back and strike it off.

The whole search lives in a `Stack` of arrays, so it can be paused, resumed and watched.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chanson_author._bits import count_bits, lowest_bit
from chanson_author._jit import inlined, kernel
from chanson_author.solvers.backtrack_tables import BLOCK, Tables

PAUSED, COVER, EXHAUSTED = range(3)
"""Why `advance` came back."""

DEPTH, FEWEST, MOST, VALUE, LEFT, NODES, BACKTRACKS, PIVOT, NEAREST_LEFT, NEAREST_DEPTH = range(10)
"""The places in `Stack.state`. FEWEST and MOST count the words still to place."""

_FEW_WORDS = 48
"""With so few words left, it pays to read them all for a letter that has piled up."""


class Stack(NamedTuple):
    state: NDArray[np.int64]
    rack: NDArray[np.int64]
    path: NDArray[np.int64]
    nearest: NDArray[np.int64]
    """The path that left the fewest letters."""
    unrelated: NDArray[np.uint64]
    """The words whose family is still free."""
    bits: NDArray[np.uint64]
    """At each depth, the words still possible: `sizes` blocks, whose numbers are in `blocks`."""
    blocks: NDArray[np.int32]
    sizes: NDArray[np.int64]
    ceilings: NDArray[np.int64]
    """For each letter, the best score of a possible word that has it."""


class Taste(NamedTuple):
    """What decides the order in which words are tried. It never rules a cover out."""

    rarity: NDArray[np.float64]
    """For each letter, one over its share of a rack that is easy to finish."""
    easy_length: float
    greed: float
    noise: float
    salt: int
    rare_first: bool
    balance: bool


@inlined
def _move(tables: Tables, stack: Stack, word: int, sign: int) -> None:
    """Take the word off the rack (sign 1) or put it back (sign -1)."""
    state = stack.state
    for i in range(tables.starts[word], tables.starts[word + 1]):
        stack.rack[tables.letters[i]] -= sign * tables.amounts[i]
    state[FEWEST] -= sign
    state[MOST] -= sign
    state[LEFT] -= sign * tables.lengths[word]
    state[VALUE] += sign * tables.lengths[word] * tables.scores[word]
    relative, relatives, unrelated = word, tables.relatives, stack.unrelated
    while True:
        relative = relatives[relative]
        unrelated[relative // BLOCK] ^= np.uint64(1) << np.uint64(relative % BLOCK)
        if relative == word:
            break


@kernel
def begin(tables: Tables, stack: Stack, kept: NDArray[np.int64], words: int) -> None:
    """Start a search that keeps some words, and adds others from the best `words`."""
    rack, unrelated, exceeds = stack.rack, stack.unrelated, tables.exceeds
    for word in kept:
        _move(tables, stack, word, 1)
    size = 0
    for block in range(-(-words // BLOCK)):
        bits = unrelated[block]
        if words < (block + 1) * BLOCK:
            bits &= (np.uint64(1) << np.uint64(words % BLOCK)) - np.uint64(1)
        for letter in range(len(stack.rack)):
            if rack[letter] < exceeds.shape[1]:
                bits &= ~exceeds[letter, rack[letter], block]
        stack.bits[0, size], stack.blocks[0, size] = bits, block
        size += bits != 0
    stack.sizes[0] = size
    stack.state[NEAREST_LEFT] = stack.state[LEFT]


@inlined
def _narrow(tables: Tables, stack: Stack, word: int, depth: int) -> None:
    """List at `depth` the words that are still possible once `word` is placed."""
    unrelated = stack.unrelated
    bits, blocks, exceeds, rack = stack.bits, stack.blocks, tables.exceeds, stack.rack
    before = stack.sizes[depth - 1]
    for j in range(before):
        bits[depth, j] = bits[depth - 1, j] & unrelated[blocks[depth - 1, j]]
    for i in range(tables.starts[word], tables.starts[word + 1]):
        letter = tables.letters[i]
        left = rack[letter]
        if left < exceeds.shape[1]:
            for j in range(before):
                bits[depth, j] &= ~exceeds[letter, left, blocks[depth - 1, j]]
    size = 0
    for j in range(before):
        bits[depth, size], blocks[depth, size] = bits[depth, j], blocks[depth - 1, j]
        size += bits[depth, j] != 0
    stack.sizes[depth] = size


@inlined
def _pivot(tables: Tables, stack: Stack, rare_first: bool) -> int:
    """The letter to place next, or -1 if some letter has no word left. Sets the ceilings."""
    ceilings, scores = stack.ceilings, tables.scores
    depth, exceeds = stack.state[DEPTH], tables.exceeds
    bits, blocks, size = stack.bits, stack.blocks, stack.sizes[depth]
    pivot, fewest = -1, len(scores) + 1
    for letter in range(len(stack.rack)):
        if stack.rack[letter] == 0:
            continue
        words = 0
        for j in range(size):
            having = bits[depth, j] & exceeds[letter, 0, blocks[depth, j]]
            if words == 0 and having:
                best = blocks[depth, j] * BLOCK + lowest_bit(having)
                ceilings[letter] = scores[best]
            words += count_bits(having)
            if words >= fewest:
                break
        if words == 0:
            return -1
        if words < fewest:
            pivot, fewest = letter, words if rare_first else 1
    return pivot


@inlined
def _has_piled_up(tables: Tables, stack: Stack) -> bool:
    """Whether the rack has more of a letter than all the possible words together can take."""
    bits, blocks, exceeds = stack.bits, stack.blocks, tables.exceeds
    depth = stack.state[DEPTH]
    if stack.sizes[depth] > _FEW_WORDS:
        return False
    for letter in range(len(stack.rack)):
        wanted = stack.rack[letter]
        for n in range(min(wanted, tables.exceeds.shape[1])):
            for j in range(stack.sizes[depth]):
                if wanted <= 0:
                    break
                having = exceeds[letter, n, blocks[depth, j]]
                wanted -= count_bits(bits[depth, j] & having)
        if wanted > 0:
            return True
    return False


@inlined
def _take_best(tables: Tables, stack: Stack, taste: Taste, to_beat: int) -> int:
    """The most promising word for the pivot, struck off this depth's list; -1 at a dead end."""
    lengths, scores = tables.lengths, tables.scores
    bits, blocks, exceeds = stack.bits, stack.blocks, tables.exceeds
    state, rack, rarity, ceilings = stack.state, stack.rack, taste.rarity, stack.ceilings
    starts, letters, amounts = tables.starts, tables.letters, tables.amounts
    depth, left, fewest, most = state[DEPTH], state[LEFT], state[FEWEST] - 1, state[MOST] - 1
    pivot = state[PIVOT] = _pivot(tables, stack, taste.rare_first)
    if pivot < 0 or most < 0 or (taste.balance and _has_piled_up(tables, stack)):
        return -1
    slack, squares = state[VALUE] - to_beat, 0.0
    for letter in range(len(rack)):
        slack += rack[letter] * ceilings[letter]
        squares += rack[letter] * rack[letter] * rarity[letter]
    if slack <= 0:
        return -1
    best, best_place, best_cost = -1, 0, np.inf
    for j in range(stack.sizes[depth]):
        block = blocks[depth, j]
        having = bits[depth, j] & exceeds[pivot, 0, block]
        while having:
            word = block * BLOCK + lowest_bit(having)
            having &= having - np.uint64(1)
            length = lengths[word]
            rest = left - length
            if not max(fewest, min(rest, 1)) * tables.shortest <= rest <= most * tables.longest:
                continue
            loss, rest_squares = -length * scores[word], squares
            for i in range(starts[word], starts[word + 1]):
                letter, amount = letters[i], np.int64(amounts[i])
                loss += amount * ceilings[letter]
                rest_squares -= (2 * rack[letter] - amount) * amount * rarity[letter]
            if loss >= slack:
                continue
            scramble = (word + taste.salt) * 0x9E3779B1 & 0xFFFFFFF
            scramble = (scramble ^ scramble >> 13) * 0x85EBCA6B >> 12 & 0xFFFF
            cost = taste.greed * loss + taste.noise * scramble / 0xFFFF
            if rest > 0:
                if taste.balance:
                    cost += rest_squares / rest - rest  # Chi-square, against an easy rack.
                # How far the word count would force the other words from an easy length.
                words = min(max(rest / taste.easy_length, fewest, 1), most)
                cost += (rest - words * taste.easy_length) ** 2 / words / 2
            if cost < best_cost:
                best, best_place, best_cost = word, j, cost
    if best >= 0:
        bits[depth, best_place] ^= np.uint64(1) << np.uint64(best % BLOCK)
    return best


@kernel
def advance(
    tables: Tables, stack: Stack, taste: Taste, to_beat: int, steps: int, stop: NDArray[np.int32]
) -> int:
    """Search on for a cover whose value is above `to_beat`, for at most so many steps."""
    state = stack.state
    for _ in range(steps):
        if stop[0]:
            break
        depth = state[DEPTH]
        word = _take_best(tables, stack, taste, to_beat)
        if word >= 0:
            _move(tables, stack, word, 1)
            _narrow(tables, stack, word, depth + 1)
            stack.path[depth] = word
            state[DEPTH] += 1
            state[NODES] += 1
            if state[LEFT] < state[NEAREST_LEFT]:
                state[NEAREST_LEFT], state[NEAREST_DEPTH] = state[LEFT], depth + 1
                for i in range(depth + 1):
                    stack.nearest[i] = stack.path[i]
            if state[LEFT] == 0:
                return COVER
        elif depth == 0:
            return EXHAUSTED
        else:
            _move(tables, stack, stack.path[depth - 1], -1)
            state[DEPTH] -= 1
            state[BACKTRACKS] += 1
    return PAUSED
