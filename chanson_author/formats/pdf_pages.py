"""The look of a printed télégrille and of its solution."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from urllib.parse import quote

from reportlab.pdfgen.canvas import Canvas

from chanson_author.bundle.telegrille import Entry, TelegrilleBundle
from chanson_author.formats.acrostic import song_credit, song_line
from chanson_author.formats.typesetting import (
    ACCENT,
    BOLD,
    DISPLAY,
    INK,
    SANS,
    SERIF,
    SHADE,
    SOFT,
    Group,
    Sheets,
    Strip,
    Type,
    beside,
    lines,
    rule,
)
from chanson_author.formats.wording import wording

Size = tuple[float, float]


@dataclass(frozen=True)
class _Scale:
    """Sizes in points: the excerpt's cells, the answers' boxes and the clues' type."""

    cell: float
    box: float
    type: float
    columns: int


# The first that fits the page is used. Under 16 points (5.6 mm) a box is too low to write in.
_SCALES = (
    _Scale(36, 28, 11, 2),
    _Scale(30, 24, 10, 2),
    _Scale(26, 21, 9, 2),
    _Scale(24, 19, 8.5, 2),
    _Scale(24, 19, 8, 3),
    _Scale(22, 18, 8, 2),
    _Scale(22, 18, 7.5, 3),
    _Scale(20, 17, 7.5, 2),
    _Scale(20, 17, 7, 3),
    _Scale(18, 16, 7, 2),
    _Scale(18, 16, 7, 3),
    _Scale(16.5, 16, 6.8, 2),
    _Scale(16.5, 16, 6.8, 3),
)
# Those for a puzzle that takes several pages anyway.
_SPREAD = _SCALES[2:5]
_NARROWEST_BOX = 13.5
_SMALL = Type(SANS, 7.5, SOFT)


def puzzle_sheets(bundle: TelegrilleBundle, size: Size, number: int | None = None) -> Sheets:
    """The puzzle on one page if it can be legible there, else on as few as are comfortable."""
    spread = [_puzzle_at(scale, bundle, size, number) for scale in _SPREAD]
    shortest = min(spread, key=lambda sheets: len(sheets.pages))
    if len(shortest.pages) > 2:
        return shortest
    # Smaller type is a lesser evil than an answer folded over two lines.
    scales = sorted(_SCALES, key=lambda s: _widest_box(s, bundle, size) < _NARROWEST_BOX)
    trials = (_puzzle_at(scale, bundle, size, number) for scale in scales)
    return next((sheets for sheets in trials if len(sheets.pages) == 1), shortest)


def _widest_box(scale: _Scale, bundle: TelegrilleBundle, size: Size) -> float:
    """The width of box at which the longest answer just fills its column."""
    longest = max(len(e.cells) + (len(e.enumeration) - 1) / 3 for e in bundle.entries)
    return (Sheets(size).column_width(scale.columns) - _indent(bundle, scale.type)) / longest


def _puzzle_at(scale: _Scale, bundle: TelegrilleBundle, size: Size, number: int | None) -> Sheets:
    say = wording(bundle.language)
    sheets = _opened(bundle, size, say.telegrille, number)
    rules = f"{say.rules} {say.initials_hint}" if bundle.initials else say.rules
    erratum = f"{say.erratum} {bundle.erratum}" if bundle.erratum else ""
    sheets.flow([lines(rules, _SMALL, sheets.width), lines(erratum, _SMALL, sheets.width)])
    sheets.flow([[Strip(8)], *_grid(bundle, sheets.width, scale.cell), [Strip(scale.box * 0.6)]])
    width = sheets.column_width(scale.columns)
    indent = _indent(bundle, scale.type)
    box = min(scale.box, max(_widest_box(scale, bundle, size), _NARROWEST_BOX))
    sheets.flow([_clue(e, scale, width, indent, box) for e in bundle.entries], scale.columns)
    credits = lines(" · ".join(bundle.credits), Type(SANS, 6, SOFT), sheets.width)
    to_foot = Strip(max(0, sheets.room - sum(strip.height for strip in credits) - 1))
    sheets.flow([[to_foot], credits])
    return sheets


def solution_sheets(bundle: TelegrilleBundle, size: Size, number: int | None = None) -> Sheets:
    say, solution = wording(bundle.language), bundle.require_solution()
    sheets = _opened(bundle, size, say.solution, number)
    width, song = sheets.width, solution.song
    cell = min(26, max(14, 230 / bundle.grid.rows))
    sheets.flow([[Strip(8)], *_grid(bundle, width, cell, solution.letters), [Strip(18)]])
    verse = Type(SERIF, 11 if solution.text.count("\n") < 12 else 9)
    initials = f"{say.initials} {solution.initials}" if solution.initials else ""
    remarks = "\n".join(filter(None, (initials, solution.note)))
    sheets.flow(
        [
            *([strip] for strip in lines(solution.text, verse, width, align=0.5)),
            [Strip(10), *lines(song_line(song), Type(BOLD, 10.5, ACCENT), width, align=0.5)],
            lines(song_credit(song), Type(SANS, 8.5, SOFT), width, align=0.5),
            _link(song.clip_url or "", width),
            [Strip(5), *lines(remarks, Type(SANS, 9), width, align=0.5)],
            [rule(width, space=10)],
        ]
    )
    column, indent = sheets.column_width(4), _indent(bundle, 8.5)
    answers = [
        [*_numbered(entry, answer.display.upper(), 8.5, column, indent), Strip(3)]
        for entry, answer in zip(bundle.entries, solution.answers, strict=True)
    ]
    sheets.flow(answers, 4)
    return sheets


def _opened(bundle: TelegrilleBundle, size: Size, kind: str, number: int | None) -> Sheets:
    """Sheets with the masthead set."""
    say, sheets = wording(bundle.language), Sheets(size)
    width = sheets.width
    kicker = f"{kind} {number or ''}".strip().upper()
    running = _SMALL.shortened(f"{kicker} · {bundle.title}", width - 70)
    sheets.head = [*lines(f"{running} ({say.continued})", _SMALL, width), rule(width), Strip(4)]
    top = lines(kicker, Type(BOLD, 8.5, ACCENT), width)
    credit = Type(SANS, 8.5, SOFT)
    byline = f"{say.by} {bundle.author}" if bundle.author.strip() else ""
    by = lines(byline, credit, width, indent=width * 0.3, align=1) or [Strip(0)]
    natural = Type(DISPLAY, 1).width(bundle.title) or 1
    title = Type(DISPLAY, max(15, min(24, 0.99 * width / natural)))
    masthead = [beside(top[0], by[0]), *by[1:], *lines(bundle.title, title, width)]
    sheets.flow([masthead, [rule(width, 1.4, space=3), Strip(2)]])
    return sheets


def _name(entry: Entry) -> str:
    return (entry.label or "")[:6].strip() or str(entry.number)


def _indent(bundle: TelegrilleBundle, size: float) -> float:
    return max(Type(BOLD, size).width(_name(entry)) for entry in bundle.entries) + size / 2


def _numbered(entry: Entry, text: str, size: float, width: float, indent: float) -> Group:
    """The text, hanging from the entry's number."""
    first, *rest = lines(text, Type(SANS, size), width, indent=indent) or [Strip(0)]
    number = lines(_name(entry), Type(BOLD, size, ACCENT), width)[0]
    return [beside(number, first), *rest]


def _clue(entry: Entry, scale: _Scale, width: float, indent: float, box: float) -> Group:
    """A clue over its boxes. A gap parts the words of an answer, and a long one is folded."""
    breaks = set(accumulate(entry.enumeration))
    rows: list[list[tuple[float, str]]] = [[]]
    x = indent
    for index, code in enumerate(entry.cells):
        x += box / 3 * (index in breaks)
        if x + box > width + 0.01:
            rows.append([])
            x = indent
        rows[-1].append((x, code))
        x += box
    return [
        *_numbered(entry, entry.clue, scale.type, width, indent),
        Strip(1),
        *(_boxes(row, box, scale.box) for row in rows),
        Strip(scale.type * 0.62 if scale.box < 21 else scale.type),
    ]


def _boxes(row: Sequence[tuple[float, str]], width: float, height: float) -> Strip:
    def draw(canvas: Canvas, x: float, top: float) -> None:
        _frames(canvas, [x + offset for offset, _ in row], top, width, height)
        style = _corner_type(width)
        for offset, code in row:
            style.draw(canvas, x + offset + 1.2, top - style.size - 0.2, code)

    return Strip(height, draw)


def _corner_type(width: float) -> Type:
    return Type(SANS, min(7, max(5, width * 0.27)))


def _frames(canvas: Canvas, lefts: list[float], top: float, width: float, height: float) -> None:
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.5)
    for x in lefts:
        canvas.rect(x, top - height, width, height)


def _grid(bundle: TelegrilleBundle, width: float, height: float, letters: str = "") -> list[Group]:
    """The excerpt, a strip a row: empty with its codes, or filled in with `letters`."""
    columns = bundle.grid.columns
    # Low cells are widened, to leave room for a letter between the two numbers.
    side = min(height * (1 if letters or height > 22 else 1.18), width / columns)
    height = min(height, side * 1.15)
    margin = (width - side * columns) / 2
    owners = {code: _name(entry) for entry in bundle.entries for code in entry.cells}
    corner, large = _corner_type(min(side, height * 1.1)), Type(BOLD, height * 0.54)
    mark, pointer = Type(BOLD, height * 0.5), Type(SANS, min(corner.size, 5.6), ACCENT)

    def strip(indexes: list[int]) -> Strip:
        def draw(canvas: Canvas, left: float, top: float) -> None:
            cells = {bundle.cells[index].column: index for index in indexes}
            canvas.setFillColor(SHADE)
            for column in range(columns):
                x = left + margin + column * side
                if column not in cells:
                    canvas.rect(x, top - height, side, height, stroke=0, fill=1)
            _frames(canvas, [left + margin + n * side for n in range(columns)], top, side, height)
            for column, index in cells.items():
                cell, x = bundle.cells[index], left + margin + column * side
                base = top - height * (0.7 if letters else 0.8)
                if letters:
                    large.draw(canvas, x + side / 2, base, letters[index], 0.5)
                else:
                    corner.draw(canvas, x + side * 0.08, top - corner.size - 0.2, cell.code)
                    pointer.draw(canvas, x + side * 0.92, top - height + 1.5, owners[cell.code], 1)
                inset = 0.5 if cell.after == "space" and column + 1 < columns else -4
                mark.draw(canvas, x + side + inset, base, cell.suffix or "")
                mark.draw(canvas, x - 0.5, base, cell.prefix or "", 1)
                if cell.after == "bar":
                    canvas.setLineWidth(side * 0.1)
                    canvas.line(x + side, top, x + side, top - height)

        return Strip(height, draw)

    rows = groupby(range(len(bundle.cells)), key=lambda index: bundle.cells[index].row)
    return [[strip(list(indexes))] for _, indexes in rows]


def _link(url: str, width: float) -> Group:
    def area(canvas: Canvas, x: float, top: float) -> None:
        address = quote(url, safe="%/:?#[]@!$&'*+,;=")
        canvas.linkURL(address, (x + width / 4, top - 10, x + width * 3 / 4, top))

    return [
        beside(strip, Strip(0, area))
        for strip in lines(url, Type(SANS, 8.5, SOFT), width, align=0.5)
    ]
