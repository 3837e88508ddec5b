"""Reading a JPZ acrostic."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element

from chanson_author.bundle.envelope import Options
from chanson_author.formats.acrostic import PlacedAnswer, usual_label
from chanson_author.formats.foreign import (
    DECORATIONS_LOST,
    MAX_SQUARES,
    STYLES_LOST,
    Fault,
    Foreign,
    one_letter,
    parse_enumeration,
)
from chanson_author.formats.jpz import ATTRIBUTION, QUOTE, Place
from chanson_author.formats.markup import LANGUAGE, text_of
from chanson_author.formats.squares import BLOCK, VOID, Square, run_of
from chanson_author.formats.stamp import parse_stamp

Cells = dict[Place, Element]

_DECORATIONS = {"background-shape", "background-color", "hint"}


def from_jpz(root: Element) -> Foreign:
    puzzle = next(root.iter("rectangular-puzzle"), None)
    acrostic = None if puzzle is None else puzzle.find("acrostic")
    if puzzle is None or acrostic is None:
        raise Fault("it is a JPZ file with no <acrostic>; other crosswords can't be imported")
    cells = _cells(acrostic)
    places = _word_places(acrostic, cells)
    answers: list[tuple[Element, list[Place]]] = []
    extras: dict[str, list[Place]] = {}
    for clue in acrostic.iterfind("clues/clue"):
        if clue.get("word") not in places:
            raise Fault(f"clue '{clue.get('number', '')}' is for no known <word>")
        if not clue.get("number") and text_of(clue).upper() in (QUOTE, ATTRIBUTION):
            extras[text_of(clue).upper()] = places[clue.attrib["word"]]
        else:
            answers.append((clue, places[clue.attrib["word"]]))
    boxes = {place for _, word in answers for place in word}
    quote = _quote(cells, extras.get(QUOTE) or [p for p in cells if p not in boxes])
    numbers = {_tie(cells[place]): n for n, place in enumerate(quote, start=1)}

    foreign = read_metadata(puzzle)
    labels = {(word[0][0] - 1, word[0][1]) for _, word in answers if word}
    foreign.run = run_of(
        _rows(cells, quote, boxes | labels),
        short_rows_end_words=not parse_stamp(foreign.identifier),
    )
    foreign.words = [
        _word(clue.get("number") or usual_label(index), clue, word, cells, quote, numbers)
        for index, (clue, word) in enumerate(answers)
    ]
    foreign.closing = text_of(root.find("applet-settings/completion"))
    foreign.initials = "".join(_letter(cells, place) for place in extras.get(ATTRIBUTION, []))
    if (actions := root.find("applet-settings/actions")) is not None:
        offered = {action.tag for action in actions}
        reveal = not offered.isdisjoint({"reveal-word", "reveal-letter", "solution"})
        foreign.options = Options(check="check" in offered, reveal=reveal)
    if any(tag.tag not in ("clue", "span", "br") for clue, _ in answers for tag in clue.iter()):
        foreign.notices.append(STYLES_LOST)
    if any(_DECORATIONS & cells[place].attrib.keys() for place in [*quote, *boxes]):
        foreign.notices.append(DECORATIONS_LOST)
    return foreign


def read_metadata(parent: Element) -> Foreign:
    """What `metadata` says, in JPZ and in APZ."""

    def said(*paths: str) -> str:
        return "\n".join(filter(None, (text_of(parent.find(path)) for path in paths)))

    return Foreign(
        run=[],
        words=[],
        title=said("metadata/title"),
        author=said("metadata/creator"),
        copyright=said("metadata/copyright", "metadata/publisher", "metadata/editor"),
        description=said("metadata/description", "instructions"),
        identifier=said("metadata/identifier"),
        language=parent.get(LANGUAGE, ""),
    )


def _at(place: Place) -> str:
    return f"the cell at x={place[0]}, y={place[1]}"


def _span(element: Element, axis: str) -> range:
    """The coordinates that `3` or `3-7` stands for."""
    match = re.fullmatch("([0-9]{1,4})(?:-([0-9]{1,4}))?", element.get(axis, "").strip())
    if not match:
        place = ", ".join(f"{name}='{element.get(name, '')[:20]}'" for name in "xy")
        raise Fault(f"<{element.tag}> has no valid {axis} ({place})")
    first, last = int(match[1]), int(match[2] or match[1])
    step = 1 if first <= last else -1
    return range(first, last + step, step)


def _cells(acrostic: Element) -> Cells:
    """The grid's cells in reading order."""
    cells: Cells = {}
    for cell in acrostic.iterfind("grid/cell"):
        place = _span(cell, "x")[0], _span(cell, "y")[0]
        if cells.setdefault(place, cell) is not cell:
            raise Fault(f"{_at(place)} is given twice")
    return {place: cells[place] for place in sorted(cells, key=lambda place: place[::-1])}


def _word_places(acrostic: Element, cells: Cells) -> dict[str, list[Place]]:
    words: dict[str, list[Place]] = {}
    total = 0
    for word in acrostic.iterfind("word"):
        key = word.get("id", "")
        words[key] = []
        for part in [word] * ("x" in word.attrib) + word.findall("cells"):
            for place in ((x, y) for y in _span(part, "y") for x in _span(part, "x")):
                if place not in cells:
                    raise Fault(f"word {key} names {_at(place)}, which is not in the grid")
                if (total := total + 1) > MAX_SQUARES:
                    raise Fault(f"its words have more than {MAX_SQUARES:,} cells")
                if _is_letter(cells[place]):
                    words[key].append(place)
    return words


def _is_letter(cell: Element) -> bool:
    """Punctuation is a `clue` cell, or one that is filled in advance and tied to nothing."""
    is_given = not _tie(cell) and (cell.get("hint") == "true" or cell.get("solve-state"))
    return cell.get("type", "letter") == "letter" and not is_given


def _tie(cell: Element) -> str:
    return cell.get("number", "").strip()


def _letter(cells: Cells, place: Place) -> str:
    return one_letter(cells[place].get("solution", ""), _at(place))


def _has_bar(cells: Cells, place: Place) -> bool:
    right = cells.get((place[0] + 1, place[1]))
    has_left = right is not None and right.get("left-bar") == "true"
    return has_left or cells[place].get("right-bar") == "true"


def _quote(cells: Cells, candidates: list[Place]) -> list[Place]:
    """The first cell with each number, in reading order. A row of initials repeats some."""
    first: dict[str, Place] = {}
    for place in sorted(candidates, key=lambda place: place[::-1]):
        if _is_letter(cells[place]):
            if not _tie(cells[place]):
                raise Fault(f"{_at(place)} has no number to tie it to an answer")
            first.setdefault(_tie(cells[place]), place)
    if not first:
        raise Fault("it has no quote")
    return list(first.values())


def _rows(cells: Cells, quote: list[Place], answers: set[Place]) -> list[list[Square]]:
    letters = set(quote)
    width, lines = max(x for x, _ in cells), range(quote[0][1], quote[-1][1] + 1)
    if width * len(lines) > MAX_SQUARES:
        raise Fault(f"its grid has more than {MAX_SQUARES:,} cells")

    def square(place: Place) -> Square:
        cell = cells.get(place)
        if place in letters:
            return Square("letter", _letter(cells, place), has_bar=_has_bar(cells, place))
        if cell is None or place in answers or cell.get("type") == "void":
            return VOID
        if _is_letter(cell):
            raise Fault(f"{_at(place)} repeats a number of the quote, or is left out of it")
        mark = (cell.get("solution") or cell.get("solve-state") or "").strip()
        return Square("mark", mark) if mark and cell.get("type") != "block" else BLOCK

    return [[square((x, y)) for x in range(width + 1)] for y in lines]


def _word(
    label: str,
    clue: Element,
    places: list[Place],
    cells: Cells,
    quote: list[Place],
    numbers: dict[str, int],
) -> PlacedAnswer:
    links = []
    for place in places:
        if _tie(cells[place]) not in numbers:
            raise Fault(f"{_at(place)}, in answer {label}, has no twin in the quote")
        links.append(numbers[_tie(cells[place])])
        twin = quote[links[-1] - 1]
        if cells[place].get("solution") and _letter(cells, place) != _letter(cells, twin):
            raise Fault(
                f"{_at(place)}, in answer {label}, holds {_letter(cells, place)}, "
                f"but its twin in the quote holds {_letter(cells, twin)}"
            )
    breaks = [n for n, place in enumerate(places[:-1], start=1) if _has_bar(cells, place)]
    barred = tuple(b - a for a, b in pairwise([0, *breaks, len(places)]))
    enumeration = parse_enumeration(clue.get("format", ""), len(places)) or barred
    return PlacedAnswer(label, text_of(clue), tuple(links), enumeration)
