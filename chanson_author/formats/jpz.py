"""Writing JPZ: one grid, with the excerpt on top and the answers below, tied by their numbers."""

import math
from itertools import accumulate
from xml.etree.ElementTree import Element

from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.formats.acrostic import PlacedAnswer, closing_message, shared_losses, words_of
from chanson_author.formats.markup import LANGUAGE, add, render_xml
from chanson_author.formats.rendered import Rendered
from chanson_author.formats.squares import VOID, Square, rows_of
from chanson_author.formats.stamp import stamp_of

QUOTE, ATTRIBUTION = "[QUOTE]", "[ATTRIBUTION]"

_NAMESPACES = "http://crossword.info/xml/"
_TYPES = {"letter": None, "mark": "clue", "block": "block", "void": "void"}
# Answers go in two columns at least, unless that makes the grid wider than this.
_WIDEST = 36

Place = tuple[int, int]


class _Grid:
    """Squares by (x, y) from 1, filled from the top down."""

    def __init__(self) -> None:
        self.squares: dict[Place, Square] = {}
        self.height = 0

    def put(self, rows: list[list[Square]], x: int, y: int) -> list[Place]:
        """Lay the rows with their corner at (x, y), and give their letters' places."""
        placed = {(x + i, y + j): s for j, row in enumerate(rows) for i, s in enumerate(row)}
        self.squares |= placed
        self.height = max(self.height, y + len(rows) - 1)
        return [place for place, square in placed.items() if square.kind == "letter"]


def to_jpz(bundle: TelegrilleBundle) -> Rendered:
    root = Element("crossword-compiler-applet", xmlns=f"{_NAMESPACES}crossword-compiler-applet")
    _add_settings(root, bundle)
    puzzle = add(
        root,
        "rectangular-puzzle",
        xmlns=f"{_NAMESPACES}rectangular-puzzle",
        alphabet=bundle.alphabet.letters,
    )
    puzzle.set(LANGUAGE, bundle.language)
    add_metadata(puzzle, bundle)
    _add_acrostic(add(puzzle, "acrostic"), bundle)
    return render_xml(root, "JPZ", shared_losses(bundle))


def add_metadata(parent: Element, bundle: TelegrilleBundle) -> Element:
    """The `metadata` element, which APZ shares."""
    metadata = add(parent, "metadata")
    add(metadata, "title", bundle.title)
    add(metadata, "creator", bundle.author)
    add(metadata, "copyright", "\n".join(bundle.credits))
    add(metadata, "identifier", stamp_of(bundle))
    add(metadata, "description", bundle.erratum)
    return metadata


def _add_settings(root: Element, bundle: TelegrilleBundle) -> None:
    settings = add(root, "applet-settings")
    add(settings, "completion", closing_message(bundle), only_if_correct="true")
    actions = add(settings, "actions", buttons_layout="left")
    reveal, check = bundle.options.reveal, bundle.options.check
    offers = {"reveal-word": reveal, "reveal-letter": reveal, "check": check, "solution": reveal}
    for action, is_offered in (offers | {"pencil": True}).items():
        if is_offered:
            add(actions, action, label=action.replace("-", " ").title())


def _add_acrostic(acrostic: Element, bundle: TelegrilleBundle) -> None:
    words, letters, rows = words_of(bundle), bundle.require_solution().letters, rows_of(bundle)
    pitch = max(len(word.numbers) for word in words) + 2
    columns = max((len(rows[0]) + 1) // pitch, 2 if 2 * pitch <= _WIDEST else 1)
    width = max(len(rows[0]), columns * pitch - 1)
    grid = _Grid()
    extras = {QUOTE: grid.put(rows, 1 + (width - len(rows[0])) // 2, 1)}
    if bundle.initials:
        firsts = [Square("letter", letters[w.numbers[0] - 1], w.numbers[0]) for w in words]
        lines = [firsts[start : start + width] for start in range(0, len(firsts), width)]
        extras[ATTRIBUTION] = grid.put(lines, 1 + (width - len(lines[0])) // 2, grid.height + 2)
    top, depth = grid.height + 2, math.ceil(len(words) / columns)
    step = (width + 1) // columns
    clued = [
        (
            word.label,
            word.clue,
            grid.put([_row(word, letters)], 1 + i // depth * step, top + i % depth),
        )
        for i, word in enumerate(words)
    ]
    clued += [("", clue, places) for clue, places in reversed(extras.items())]

    owners = {number: word.label for word in words for number in word.numbers}
    table = add(acrostic, "grid", width=width, height=grid.height)
    add(table, "grid-look", numbering_scheme="normal")
    for y in range(1, grid.height + 1):
        for x in range(1, width + 1):
            square = grid.squares.get((x, y), VOID)
            _add_cell(table, (x, y), square, owners.get(square.number) if y < top else None)
    for key, (_, _, places) in enumerate(clued, start=1):
        element = add(acrostic, "word", id=key)
        for x, y in places:
            add(element, "cells", x=x, y=y)
    clues = add(acrostic, "clues")
    add(add(clues, "title"), "b", "Définitions" if bundle.language == "fr" else "Clues")
    for key, (label, clue, _) in enumerate(clued, start=1):
        add(clues, "clue", clue, word=key, number=label)


def _row(word: PlacedAnswer, letters: str) -> list[Square]:
    """An answer's label and boxes, with a bar between its words."""
    breaks = set(accumulate(word.enumeration[:-1]))
    boxes = enumerate(word.numbers, start=1)
    return [
        Square("mark", word.label),
        *(Square("letter", letters[number - 1], number, n in breaks) for n, number in boxes),
    ]


def _add_cell(table: Element, place: Place, square: Square, owner: str | None) -> None:
    add(
        table,
        "cell",
        x=place[0],
        y=place[1],
        type=_TYPES[square.kind],
        solution=square.text or None,
        solve_state=square.text if square.kind == "mark" else None,
        number=square.number or None,
        top_right_number=owner,
        right_bar="true" if square.has_bar else None,
    )
