"""Type and columns for print. A page is made of strips, measured first and drawn afterwards."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.lib.colors import Color, HexColor
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from chanson_author.errors import ChansonError

SANS, BOLD, SERIF, DISPLAY = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "DejaVuSerif-Bold"
INK, SOFT, ACCENT, SHADE = map(HexColor, ("#000000", "#555555", "#a3271f", "#d9d6d0"))
MARGIN, FOOT, GUTTER = 40.0, 46.0, 14.0

_LEADING = 1.24


@cache
def _font(name: str) -> TTFont:
    """DejaVu ships inside matplotlib, which is slow to import: only its folder is looked up."""
    spec = find_spec("matplotlib")
    if spec is None or spec.origin is None:
        raise ChansonError("A PDF needs the fonts that come with matplotlib. Install it.")
    font = TTFont(name, str(Path(spec.origin).parent / "mpl-data/fonts/ttf" / f"{name}.ttf"))
    registerFont(font)
    return font


def _spaced(text: str) -> str:
    """The text with spaces for control characters, and without invisible ones."""
    text = re.sub("[\0-\x1f\x7f-\x9f\u2028\u2029]", " ", unicodedata.normalize("NFC", text))
    return re.sub("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]", "", text)


@cache
def _printable(font: str) -> frozenset[str]:
    """Right-to-left scripts are left out: they would come out backwards."""
    known = (chr(code) for code in _font(font).face.charToGlyph if 32 <= code <= 0xFFFF)
    return frozenset(c for c in known if unicodedata.bidirectional(c) not in ("R", "AL"))


def unprintable(text: str, font: str = SANS) -> set[str]:
    """The characters that the font lacks."""
    return set(_spaced(text)) - _printable(font)


def _as_printed(text: str, font: str) -> tuple[str, str]:
    """The text as it is printed, and its font: the sans has the most characters."""
    if text.isascii() and text.isprintable():
        return text, font
    if not unprintable(text, font):
        return _spaced(text), font
    return _spaced(text).translate(dict.fromkeys(map(ord, unprintable(text)), "\ufffd")), SANS


@lru_cache(maxsize=8192)  # A page is measured at several sizes before one is chosen.
def _unit_width(text: str, font: str) -> float:
    text, font = _as_printed(text, font)
    return _font(font).stringWidth(text, 1)


@dataclass(frozen=True)
class Type:
    """A font at a size, in a colour."""

    font: str
    size: float
    colour: Color = field(default_factory=lambda: INK)

    def width(self, text: str) -> float:
        return _unit_width(text, self.font) * self.size

    def draw(self, canvas: Canvas, x: float, y: float, text: str, align: float = 0) -> None:
        """`align` is 0 to start at x, 0.5 to centre on it, 1 to end there."""
        if not text:
            return
        text, font = _as_printed(text, self.font)
        canvas.setFont(_font(font).fontName, self.size)
        canvas.setFillColor(self.colour)
        canvas.drawString(x - align * self.width(text) if align else x, y, text)

    def wrap(self, text: str, width: float) -> Iterator[str]:
        for paragraph in text.splitlines():
            # French punctuation stays with its word.
            glued = re.sub(r" (?=[?!:;»])|(?<=«) ", "\xa0", _spaced(paragraph))
            line = ""
            for word in filter(None, glued.split(" ")):
                if line and self.width(f"{line} {word}") <= width:
                    line += f" {word}"
                    continue
                if line:
                    yield line
                *full, line = self._broken(word, width)
                yield from full
            yield line

    def _broken(self, word: str, width: float) -> list[str]:
        if self.width(word) <= width:
            return [word]
        pieces = [""]
        for character in word:
            if self.width(pieces[-1] + character) > width:
                pieces.append("")
            pieces[-1] += character
        return pieces

    def shortened(self, text: str, width: float) -> str:
        lines = self.wrap(" ".join(text.split()), width - self.size)
        return next(lines, "") + ("…" if next(lines, "") else "")


@dataclass(frozen=True)
class Strip:
    """Something that can't be split. `draw` is given the canvas, its left and its top."""

    height: float
    draw: Callable[[Canvas, float, float], None] | None = None


Group = list[Strip]
"""Strips that stay in one column if they can."""
Page = list[tuple[Strip, float, float]]


def lines(text: str, style: Type, width: float, *, indent: float = 0, align: float = 0) -> Group:
    def strip(line: str) -> Strip:
        def draw(canvas: Canvas, x: float, top: float) -> None:
            anchor = x + indent + align * (width - indent)
            style.draw(canvas, anchor, top - 0.92 * style.size, line, align)

        return Strip(style.size * _LEADING, draw)

    return [strip(line) for line in style.wrap(text, width - indent)]


def beside(*strips: Strip) -> Strip:
    """All, from the same corner."""

    def draw(canvas: Canvas, x: float, top: float) -> None:
        for strip in strips:
            if strip.draw:
                strip.draw(canvas, x, top)

    return Strip(max(strip.height for strip in strips), draw)


def rule(width: float, weight: float = 0.5, *, space: float = 6) -> Strip:
    def draw(canvas: Canvas, x: float, top: float) -> None:
        canvas.setStrokeColor(INK)
        canvas.setLineWidth(weight)
        canvas.line(x, top - space, x + width, top - space)

    return Strip(2 * space, draw)


def _height(group: Group) -> float:
    return sum(strip.height for strip in group)


@dataclass
class Sheets:
    """Pages being filled from the top down. `head` starts every page after the first."""

    size: tuple[float, float]
    head: Group = field(default_factory=list)
    pages: list[Page] = field(default_factory=lambda: [[]])
    used: float = 0

    @property
    def width(self) -> float:
        return self.size[0] - 2 * MARGIN

    @property
    def room(self) -> float:
        return self.size[1] - MARGIN - FOOT - self.used

    def column_width(self, columns: int) -> float:
        return (self.width - GUTTER * (columns - 1)) / columns

    def flow(self, groups: Sequence[Group], columns: int = 1) -> None:
        """Pour the groups down the columns and over the pages; the last columns end level."""
        tallest = self.size[1] - MARGIN - FOOT - _height(self.head)
        rest: list[Group] = []
        for group in groups:
            rest += [group] if _height(group) <= tallest / 2 else [[strip] for strip in group]
        while rest:
            stacks = _stacked(rest, columns, self.room)
            if sum(map(len, stacks)) == len(rest):
                stacks = _levelled(rest, columns, self.room)
            self._place(stacks)
            rest = rest[sum(map(len, stacks)) :]
            if rest:
                self.pages.append([])
                self.used = 0
                self._place([[self.head]])

    def _place(self, stacks: list[list[Group]]) -> None:
        pitch = self.column_width(len(stacks)) + GUTTER
        depths = []
        for column, stack in enumerate(stacks):
            depth = self.used
            for strip in (strip for group in stack for strip in group):
                top = self.size[1] - MARGIN - depth
                self.pages[-1].append((strip, MARGIN + column * pitch, top))
                depth += strip.height
            depths.append(depth)
        self.used = max(depths)


def _stacked(groups: list[Group], columns: int, depth: float) -> list[list[Group]]:
    """As many of the first groups as fit in columns of that depth."""
    stacks: list[list[Group]] = [[] for _ in range(columns)]
    taken = 0
    for stack in stacks:
        left = depth
        while taken < len(groups) and (left := left - _height(groups[taken])) >= 0:
            stack.append(groups[taken])
            taken += 1
    return stacks


def _levelled(groups: list[Group], columns: int, depth: float) -> list[list[Group]]:
    """All the groups, in the shallowest columns that hold them."""
    too_shallow = 0.0
    while depth - too_shallow > 1:
        middle = (depth + too_shallow) / 2
        if sum(map(len, _stacked(groups, columns, middle))) == len(groups):
            depth = middle
        else:
            too_shallow = middle
    return _stacked(groups, columns, depth)
