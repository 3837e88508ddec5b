"""ipuz: the excerpt as a grid, and for each clue the cells of its answer. Its texts are HTML."""

import html
import re
from typing import Any

from chanson_author.bundle.envelope import readable_json
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.formats.acrostic import (
    PlacedAnswer,
    closing_message,
    rule_losses,
    shared_losses,
    usual_label,
    words_of,
)
from chanson_author.formats.foreign import (
    DECORATIONS_LOST,
    STYLES_LOST,
    Fault,
    Foreign,
    one_letter,
    parse_enumeration,
)
from chanson_author.formats.rendered import Rendered, losses
from chanson_author.formats.squares import BLOCK, VOID, Square, rows_of, run_of
from chanson_author.formats.stamp import parse_stamp, stamp_of

_KIND = "ipuz.org/acrostic"
_LANGUAGE = "chanson-author:language"
_WHOLE = re.compile(r"[0-9]{1,6}(\.0)?")
_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)
_TAG = re.compile(r"</?(?:[bisup]|em|strong|big|small|su[bp]|span|div|a|img)\b[^<>]*>", re.I)

Place = tuple[int, int]


def to_ipuz(bundle: TelegrilleBundle, *, origin: int = 0) -> Rendered:
    """`origin` is the number of the first row and column: readers disagree on it."""
    rows, words = rows_of(bundle), words_of(bundle)
    owners = {number: word.label for word in words for number in word.numbers}
    places = {
        square.number: [x, y]
        for y, row in enumerate(rows, start=origin)
        for x, square in enumerate(row, start=origin)
    }
    texts = {
        "title": bundle.title,
        "author": bundle.author,
        "copyright": "\n".join(bundle.credits),
        "notes": bundle.erratum,
        "explanation": closing_message(bundle),
    }
    block = "■" if any(square.text == "#" for row in rows for square in row) else "#"
    fills = {"block": block, "void": None}
    data = {
        "version": "http://ipuz.org/v2",
        "kind": [f"http://{_KIND}#1"],
        "uniqueid": stamp_of(bundle),
        "origin": "Chanson Author",
        _LANGUAGE: bundle.language,
        **{key: _escaped(text) for key, text in texts.items() if text},
        "charset": bundle.alphabet.letters,
        "block": block,
        # The default, 0, is a letter in a quote that has digits.
        "empty": "_",
        "showenumerations": True,
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [[fills.get(s.kind, _shown(s, owners)) for s in row] for row in rows],
        "solution": [[fills.get(s.kind, s.text) for s in row] for row in rows],
        "clues": {
            "Clues": [
                {
                    "number": word.label,
                    "label": word.label,
                    "clue": _escaped(word.clue),
                    "enumeration": " ".join(map(str, word.enumeration)),
                    "cells": [places[number] for number in word.numbers],
                }
                for word in words
            ]
        },
    }
    lost = shared_losses(bundle) | rule_losses(bundle)
    return Rendered(readable_json(data).encode("utf-8"), losses("ipuz", lost))


def _shown(square: Square, owners: dict[int, str]) -> dict[str, object]:
    if square.kind != "letter":
        return {"cell": "_", "value": square.text}
    bar = {"barred": "R"} if square.has_bar else {}
    return {"cell": square.number, "style": {"mark": {"TR": owners[square.number]}, **bar}}


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>\n")


def _plain(value: object) -> str:
    text = str(value) if isinstance(value, str | int) else ""
    # A number of thousands of digits would stop `unescape`.
    return html.unescape(
        re.sub(r"&(?=#\d{9})", "&amp;", _TAG.sub("", _BREAK.sub("\n", text)))
    ).strip()


def from_ipuz(data: dict[str, Any]) -> Foreign:
    if _KIND not in str(data.get("kind")):
        raise Fault('its "kind" is not acrostic; other puzzles can\'t be imported')
    if (version := re.search(r"/v(\d{1,3})", str(data.get("version")))) and int(version[1]) > 2:
        raise Fault(f"it is ipuz version {version[1]}; this release reads up to version 2")
    clues = _clues(data)
    rows = _rows(data)
    filled = {(x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s.text}
    named = [_places(clue, label) for label, clue in clues]
    origin = min((0, 1), key=lambda o: len(filled ^ {(x - o, y - o) for p in named for x, y in p}))
    used = {(x - origin, y - origin) for places in named for x, y in places}
    has_hints = any(rows[y][x].kind == "mark" for x, y in used & filled)
    numbers: dict[Place, int] = {}
    for x, y in sorted(filled, key=lambda place: place[::-1]):
        square = rows[y][x]
        if (x, y) in used or (square.kind == "letter" and square.text.isalnum()):
            letter = one_letter(square.text, f"solution[{y}][{x}]")
            rows[y][x] = Square("letter", letter, has_bar=square.has_bar)
            numbers[x + origin, y + origin] = len(numbers) + 1
        else:
            rows[y][x] = Square("mark", square.text)
    identifier = _plain(data.get("uniqueid"))
    foreign = Foreign(
        run=run_of(rows, short_rows_end_words=not parse_stamp(identifier)),
        words=[_word(*clue, places, numbers) for clue, places in zip(clues, named, strict=True)],
        title=_plain(data.get("title")),
        author=_plain(data.get("author")),
        copyright=_joined(data, "copyright", "publisher", "publication", "editor", "date"),
        description=_joined(data, "intro", "notes"),
        identifier=identifier,
        language=_plain(data.get(_LANGUAGE)),
        closing=_plain(data.get("explanation")),
    )
    if any(_TAG.search(str(clue.get("clue"))) for _, clue in clues):
        foreign.notices.append(STYLES_LOST)
    if has_hints or re.search(
        "'(shapebg|highlight|color)':", str([data.get("puzzle"), data.get("styles")])
    ):
        foreign.notices.append(DECORATIONS_LOST)
    return foreign


def _joined(data: dict[str, Any], *keys: str) -> str:
    return "\n".join(dict.fromkeys(filter(None, (_plain(data.get(key)) for key in keys))))


def _clues(data: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each answer's label and clue. Forkyz adds a list whose one clue covers the quote."""
    lists = data.get("clues")
    if not isinstance(lists, dict):
        raise Fault('it has no "clues"')
    clues: list[tuple[str, dict[str, Any]]] = []
    for title, listed in lists.items():
        if len(lists) > 1 and title.rpartition(":")[2].lower() in ("quote", "attribution"):
            continue
        for index, clue in enumerate(listed if isinstance(listed, list) else [None]):
            if not isinstance(clue, dict):
                raise Fault(f'clues.{title}[{index}] must be an object with "clue" and "cells"')
            label = str(clue.get("label") or clue.get("number") or usual_label(len(clues)))
            clues.append((label, clue))
    return clues


def _places(clue: dict[str, Any], label: str) -> list[Place]:
    cells = clue.get("cells")
    if not isinstance(cells, list):
        raise Fault(f'clue {label} has no "cells"')
    for cell in cells:
        is_pair = isinstance(cell, list) and len(cell) == 2
        if not is_pair or not all(_WHOLE.fullmatch(str(part)) for part in cell):
            raise Fault(f"clue {label} has the cell {str(cell)[:40]}, not [column, row]")
    return [(int(float(x)), int(float(y))) for x, y in cells]


def _word(
    label: str, clue: dict[str, Any], places: list[Place], numbers: dict[Place, int]
) -> PlacedAnswer:
    for place in places:
        if place not in numbers:
            raise Fault(f"clue {label} names the cell {list(place)}, which holds no letter")
    enumeration = parse_enumeration(str(clue.get("enumeration")), len(places))
    return PlacedAnswer(
        label, _plain(clue.get("clue")), tuple(numbers[p] for p in places), enumeration
    )


def _rows(data: dict[str, Any]) -> list[list[Square]]:
    """The grid. A square that is filled in advance is a mark, until a clue names it."""
    grids = data.get("solution"), data.get("puzzle", [])
    for key, grid in zip(("solution", "puzzle"), grids, strict=True):
        if not isinstance(grid, list) or not all(isinstance(row, list) for row in grid):
            raise Fault(f'its "{key}" is missing, or is not a list of rows')
    shown = {(x, y): c for y, row in enumerate(data.get("puzzle", [])) for x, c in enumerate(row)}
    block = data.get("block", "#")

    def bars(place: Place) -> str:
        style = _field(shown.get(place), "style")
        if isinstance(style, str):
            style = _field(data.get("styles"), style)
        return str(_field(style, "barred") or "")

    def square(x: int, y: int, solved: object) -> Square:
        given = _field(shown.get((x, y)), "value")
        value = _field(solved, "value") if isinstance(solved, dict) else solved
        if value == block or shown.get((x, y)) == block:
            return Square("mark", str(given)) if given else BLOCK
        if value is None and not given:
            return VOID
        text = str(given or value).strip()
        has_bar = "R" in bars((x, y)) or "L" in bars((x + 1, y))
        return Square("mark" if given else "letter", text, has_bar=has_bar) if text else BLOCK

    return [[square(x, y, c) for x, c in enumerate(row)] for y, row in enumerate(data["solution"])]


def _field(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None
