"""Searching the words that still fit."""

import re
from fnmatch import translate

import numpy as np

from chanson_author.authoring.posing import allowed_rows
from chanson_author.authoring.request import request_for
from chanson_author.authoring.weighing import near_theme
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Span
from chanson_author.workspace.memory import Memory

_NEAR_ENOUGH = 0.25


def fitting_words(
    draft: Draft,
    *,
    pattern: str = "",
    length: int | Span | str | None = None,
    meaning: str = "",
    whole_excerpt: bool = False,
    limit: int = 50,
    memory: Memory | None = None,
) -> list[Word]:
    """The best words that the letters left can spell (or with `whole_excerpt`, any of its letters).

    In `pattern`, `?` is one letter and `*` any run; plain letters are sought anywhere in the word.
    """
    rules = draft.rules.replace(length=length or draft.rules.length)
    request = request_for(draft, rules, memory=memory)
    lexicon = request.words.lexicon
    defaults = [name for name in request.defaults if name != "length" or not pattern]
    rows = allowed_rows(request, defaults, draft.excerpt.rack if whole_excerpt else draft.rack)
    rank = request.words.scores
    if meaning.strip():
        # A sum, so that a word near both *fruit* and *rouge* comes before one near either.
        near = np.array([near_theme(lexicon, word) for word in meaning.split()])
        rows, rank = rows[near.max(axis=0)[rows] >= _NEAR_ENOUGH], rank * near.sum(axis=0)
    pieces = re.split(r"([?*])", pattern.replace(".", "?").replace("_", "?"))
    glob = "".join(piece if piece in ("?", "*") else draft.alphabet.fold(piece) for piece in pieces)
    matches = re.compile(translate(glob if len(pieces) > 1 else f"*{glob}*")).match
    found: list[Word] = []
    taken = set(draft.words)
    for row in rows[np.argsort(-rank[rows], kind="stable")].tolist():
        if len(found) >= limit:
            break
        if matches(lexicon.letters[row]) and lexicon.letters[row] not in taken:
            found.append(request.words.word(row))
    return found
