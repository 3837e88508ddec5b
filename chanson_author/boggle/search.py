"""The compiled search: walk the board and the trie together, depth first.

Sets of cells and of letters are bit masks. One AND gives the letters that both lie next to a
cell and can follow in the trie, so the dead ends that make up most of a board are never visited.
"""

import numpy as np
from numpy.typing import NDArray

from chanson_author._bits import count_bits, lowest_bit
from chanson_author._jit import compiled

QU_CODE = 63
"""A board holds each face's index in the alphabet, or this."""

_STACK = 25 * 9
"""All the starting cells, and all the neighbours at every step of the longest path."""

Ints = NDArray[np.int64]
Nodes = NDArray[np.void]


@compiled
def _child(node: np.void, letter: int) -> int:
    return int(node["children"] + count_bits(node["letters"] & ((1 << letter) - 1)))


@compiled
def _search(
    nodes: Nodes,
    q: int,
    u: int,
    board: NDArray[np.uint8],
    touching: Ints,
    seen: Ints,
    found: NDArray[np.int32],
    paths: NDArray[np.int8],
) -> int:
    """Fill `found`, and `paths` if it has room; return how many words. `seen` is left blank."""
    cells_of = np.zeros(64, np.int64)
    letters_near = np.zeros(len(board), np.int64)
    stack = np.empty((_STACK, 3), np.int64)  # A node, its cell, and the cells used so far.
    trail = np.empty(len(board), np.int8)
    top = count = 0
    for cell in range(len(board)):
        letter = q if board[cell] == QU_CODE else int(np.int64(board[cell]))
        cells_of[letter] |= 1 << cell
        near = touching[cell]
        while near:
            letters_near[lowest_bit(near)] |= 1 << letter
            near &= near - 1
        if nodes[0]["letters"] >> letter & 1:
            stack[top, 0] = _child(nodes[0], letter)
            stack[top, 1], stack[top, 2] = cell, 1 << cell
            top += 1

    while top:
        top -= 1
        node, cell, used = nodes[stack[top, 0]], stack[top, 1], stack[top, 2]
        if board[cell] == QU_CODE:
            if not node["letters"] >> u & 1:
                continue
            node = nodes[_child(node, u)]
        depth = count_bits(used)
        trail[depth - 1] = cell
        word = node["word"]
        if word >= 0 and not seen[word >> 6] >> (word & 63) & 1:
            seen[word >> 6] |= 1 << (word & 63)
            found[count] = word
            if count < len(paths):
                for step in range(depth):
                    paths[count, step] = trail[step]
            count += 1
        letters = node["letters"] & letters_near[cell]
        free = touching[cell] & ~used
        while letters:
            letter = lowest_bit(letters)
            letters &= letters - 1
            cells = cells_of[letter] & free
            while cells:
                cell = lowest_bit(cells)
                cells &= cells - 1
                stack[top, 0] = _child(node, letter)
                stack[top, 1], stack[top, 2] = cell, used | 1 << cell
                top += 1

    for at in range(count):
        seen[found[at] >> 6] = 0
    return count


@compiled
def find_words(
    nodes: Nodes,
    word_count: int,
    q: int,
    u: int,
    board: NDArray[np.uint8],
    touching: Ints,
    paths: NDArray[np.int8],
) -> NDArray[np.int32]:
    """The numbers of the board's words. Each row of `paths` gets one word's cells."""
    found = np.empty(word_count, np.int32)
    seen = np.zeros(word_count // 64 + 1, np.int64)
    return found[: _search(nodes, q, u, board, touching, seen, found, paths)].copy()


@compiled
def total_words(
    nodes: Nodes,
    values: NDArray[np.uint8],
    q: int,
    u: int,
    boards: NDArray[np.uint8],
    touching: Ints,
) -> Ints:
    """For each board, each column of `values` summed over its words."""
    found = np.empty(len(values), np.int32)
    seen = np.zeros(len(values) // 64 + 1, np.int64)
    no_paths = np.empty((0, 0), np.int8)
    totals = np.zeros((len(boards), values.shape[1]), np.int64)
    for row in range(len(boards)):
        for at in range(_search(nodes, q, u, boards[row], touching, seen, found, no_paths)):
            for column in range(values.shape[1]):
                totals[row, column] += values[found[at], column]
    return totals
