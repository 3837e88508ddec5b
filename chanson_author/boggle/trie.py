"""A compact trie: a node's children lie side by side, so a bit count finds the one wanted."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

NODE = np.dtype([("letters", np.int64), ("children", np.int32), ("word", np.int32)])
"""A bit for each letter that can follow; the first child's index; the word ending here, or -1."""

MAX_ALPHABET = 63


def build_trie(words: Sequence[str], letters: str) -> NDArray[np.void]:
    """The nodes, the root first. They are made a level at a time, for all the words at once."""
    text = "".join(words).translate({ord(letter): code for code, letter in enumerate(letters)})
    codes = np.frombuffer(text.encode("latin-1"), np.uint8).astype(np.int64)
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    starts = lengths.cumsum() - lengths
    unfinished = np.arange(len(words))
    reached = np.zeros(len(words), np.int64)
    levels = [_blank(1)]
    total = 1
    while len(unfinished):
        following = codes[starts[unfinished] + len(levels) - 1]
        edges, reached = np.unique(reached << 6 | following, return_inverse=True)
        parents, firsts = np.unique(edges >> 6, return_index=True)
        levels[-1]["letters"][parents] = np.bitwise_or.reduceat(1 << (edges & 63), firsts)
        levels[-1]["children"][parents] = total + firsts
        ends = lengths[unfinished] == len(levels)
        levels.append(_blank(len(edges)))
        levels[-1]["word"][reached[ends]] = unfinished[ends]
        unfinished, reached = unfinished[~ends], reached[~ends]
        total += len(edges)
    return np.concatenate(levels)


def _blank(count: int) -> NDArray[np.void]:
    nodes = np.zeros(count, NODE)
    nodes["word"] = -1
    return nodes
