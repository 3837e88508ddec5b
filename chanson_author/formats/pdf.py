"""PDF: one puzzle with its solution, or a booklet of several."""

import io
import threading
from collections.abc import Iterable, Sequence
from itertools import accumulate
from pathlib import Path

from reportlab.pdfgen.canvas import Canvas

from chanson_author._files import write_atomic
from chanson_author.bundle.reading import Bundle
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.errors import ConflictError, InputError
from chanson_author.formats.acrostic import closing_message
from chanson_author.formats.exporting import Exported
from chanson_author.formats.paper import paper_size
from chanson_author.formats.pdf_pages import Size, puzzle_sheets, solution_sheets
from chanson_author.formats.rendered import Rendered, losses, one_line
from chanson_author.formats.stamp import stamp_of
from chanson_author.formats.typesetting import (
    ACCENT,
    BOLD,
    DISPLAY,
    SANS,
    SERIF,
    SOFT,
    Group,
    Page,
    Sheets,
    Strip,
    Type,
    beside,
    lines,
    rule,
    unprintable,
)
from chanson_author.formats.wording import Wording, wording
from chanson_author.text.decoding import read_bytes

_BOOKLET_STAMP = "chanson-booklet"
# reportlab's fonts are shared, and embedding one moves its read position.
_ONE_AT_A_TIME = threading.Lock()


def to_pdf(bundle: TelegrilleBundle, *, paper: str = "A4") -> Rendered:
    size = paper_size(paper)
    pages = puzzle_sheets(bundle, size).pages
    if bundle.solution:
        pages += solution_sheets(bundle, size).pages
    content = _drawn(pages, size, bundle.title, bundle.author, stamp_of(bundle), {})
    return Rendered(content, _notices(bundle))


def write_booklet(
    bundles: Iterable[Bundle], path: str | Path, *, title: str | None = None, paper: str = "A4"
) -> Exported:
    """One PDF: a cover with the contents, the puzzles in order, then their solutions.

    An earlier booklet at `path` is replaced; any other file there raises `ConflictError`.
    """
    size, path, puzzles = paper_size(paper), Path(path), _telegrilles(bundles)
    if path.exists() and f"/Keywords ({_BOOKLET_STAMP})".encode() not in read_bytes(path):
        raise ConflictError(f"{path} exists and is not a booklet. Move it, or choose another name.")
    say = wording(puzzles[0].language)
    title = title or say.collection
    numbered = list(enumerate(puzzles, start=1))
    parts = [puzzle_sheets(bundle, size, n).pages for n, bundle in numbered]
    headings = [(str(n), bundle.title or say.telegrille) for n, bundle in numbered]
    solved = [p for n, b in numbered if b.solution for p in solution_sheets(b, size, n).pages]
    if solved:
        parts.append(solved)
        headings.append(("", say.solutions))
    cover_length = len(_cover(title, [(*heading, 0) for heading in headings], size, say))
    starts = accumulate(map(len, parts), initial=cover_length + 1)
    contents = [(*heading, start) for heading, start in zip(headings, starts, strict=False)]
    pages = [page for part in [_cover(title, contents, size, say), *parts] for page in part]
    outline = {start: heading for _, heading, start in contents}
    write_atomic(path, _drawn(pages, size, title, "", _BOOKLET_STAMP, outline))
    notices = [f"{bundle.id}: {notice}" for bundle in puzzles for notice in _notices(bundle)]
    return Exported((path,), (*_lacking(title), *notices))


def _telegrilles(bundles: Iterable[Bundle]) -> list[TelegrilleBundle]:
    puzzles = []
    for bundle in bundles:
        if not isinstance(bundle, TelegrilleBundle):
            raise InputError(f"Puzzle {bundle.id} is a Boggle board; a booklet holds télégrilles.")
        puzzles.append(bundle)
    if not puzzles:
        raise InputError("A booklet needs at least one puzzle.")
    return puzzles


def _cover(
    title: str, contents: Sequence[tuple[str, str, int]], size: Size, say: Wording
) -> list[Page]:
    sheets = Sheets(size)
    width, heading = sheets.width, Type(SERIF, 12)

    def row(number: str, name: str, page: int) -> Group:
        shown = lines(heading.shortened(name, width - 80), heading, width, indent=30)
        left = lines(number, Type(BOLD, 12, ACCENT), width)
        right = lines(str(page), Type(SANS, 12, SOFT), width, align=1)
        return [beside(*left, *shown, *right), rule(width, 0.2, space=5)]

    kicker = lines(say.telegrille.upper() + "S", Type(BOLD, 12, ACCENT), width)
    sheets.flow([[Strip(110), *kicker], lines(title, Type(DISPLAY, 38), width)])
    sheets.flow([[rule(width, 2, space=12), Strip(30)], *(row(*line) for line in contents)])
    return sheets.pages


def _drawn(
    pages: list[Page], size: Size, title: str, author: str, stamp: str, outline: dict[int, str]
) -> bytes:
    buffer = io.BytesIO()
    canvas = Canvas(buffer, pagesize=size, invariant=1, pageCompression=1)
    canvas.setTitle(one_line(title))
    canvas.setAuthor(one_line(author))
    canvas.setSubject("")
    canvas.setCreator("Chanson Author")
    canvas.setKeywords(stamp)
    with _ONE_AT_A_TIME:
        for number, page in enumerate(pages, start=1):
            for strip, x, top in page:
                if strip.draw:
                    strip.draw(canvas, x, top)
            if number in outline:
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(one_line(outline[number]), str(number))
            if number > 1 if outline else len(pages) > 2:
                Type(SANS, 8, SOFT).draw(canvas, size[0] / 2, 26, str(number), 0.5)
            canvas.showPage()
        canvas.save()
    return buffer.getvalue()


def _notices(bundle: TelegrilleBundle) -> tuple[str, ...]:
    texts = [bundle.title, bundle.author, bundle.erratum or "", *bundle.credits]
    texts += [entry.clue for entry in bundle.entries]
    if bundle.solution is None:
        return (*_lacking("".join(texts)), "The PDF has no solution page: the bundle has none.")
    return _lacking("".join([*texts, bundle.solution.letters, closing_message(bundle)]))


def _lacking(text: str) -> tuple[str, ...]:
    lacking = sorted(unprintable(text))
    shown = " ".join(lacking[:10]) + " …" * (len(lacking) > 10)
    return losses("PDF", {f"the characters {shown}, which are printed as \ufffd": lacking})
