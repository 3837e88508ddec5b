"""A collection's front page. It shows only the index and empty grids, so it spoils nothing."""

from datetime import datetime
from html import escape
from importlib.resources import files
from typing import Any

from chanson_author.bundle.reading import Bundle
from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.formats.wording import Wording, wording

_PAGE = """\
<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header><h1>{title}</h1></header>
<main>
{body}
</main>
</body>
</html>
"""

_CARD = """\
<article>
{thumbnail}
<div>
<p class="kicker">{kind} · <time datetime="{released}">{day}</time></p>
<h3 lang="{language}"><a href="{page}">{title}</a></h3>
<p class="facts">{facts}</p>
<p class="links"><a class="play" href="{page}">{play}</a>{downloads}</p>
</div>
</article>"""


def front_page(index: dict[str, Any], thumbnails: dict[str, str]) -> str:
    say = wording(index["language"])
    cards = [_card(puzzle, thumbnails[puzzle["id"]], say) for puzzle in index["puzzles"]]
    sections = [
        f'<h2>{heading}</h2>\n<section class="{name}">\n' + "\n".join(shown) + "\n</section>"
        for name, heading, shown in (
            ("latest", say.latest, cards[:1]),
            ("earlier", say.earlier, cards[1:]),
        )
        if shown
    ]
    return _PAGE.format(
        language=escape(index["language"]),
        title=_text(index["title"]),
        style=files("chanson_author.formats").joinpath("collection.css").read_text("utf-8"),
        body="\n".join(sections) or f'<p class="facts">{say.nothing_yet}</p>',
    )


def thumbnail(bundle: Bundle) -> str:
    """The shape of the empty grid, as far down as suits a card."""
    if isinstance(bundle, TelegrilleBundle):
        columns = bundle.grid.columns
        rows = min(bundle.grid.rows, columns * 2 // 3 + 1)
        places = [(cell.column, cell.row) for cell in bundle.cells if cell.row < rows]
    else:
        rows = columns = len(bundle.faces)
        places = [(x, y) for y in range(rows) for x in range(columns)]
    path = "".join(f"M{x} {y}h.86v.86h-.86z" for x, y in places)
    return f'<svg viewBox="0 0 {columns} {rows}" aria-hidden="true"><path d="{path}"/></svg>'


def _card(puzzle: dict[str, Any], picture: str, say: Wording) -> str:
    is_telegrille = puzzle["kind"] == "telegrille"
    kind = say.telegrille if is_telegrille else "Boggle"
    facts = [f"{say.by} {puzzle['author']}"] if puzzle["author"] else []
    if is_telegrille:
        facts += [f"{puzzle['answers']} {say.answers}", f"{puzzle['letters']} {say.letters}"]
    else:
        facts.append(f"{puzzle['size']} × {puzzle['size']}")
    return _CARD.format(
        thumbnail=picture,
        kind=kind,
        released=puzzle["released"],
        day=say.day(datetime.fromisoformat(puzzle["released"])),
        language=escape(puzzle["language"]),
        page=puzzle["files"]["html"],
        title=_text(puzzle["title"] or kind),
        facts=_text(" · ".join(facts)),
        play=say.play,
        downloads="".join(
            f' <a href="{path}">{say.print if name == "pdf" else name.upper()}</a>'
            for name, path in puzzle["files"].items()
            if name not in ("html", "json")
        ),
    )


def _text(text: str) -> str:
    return escape("".join(" " if c < " " else c for c in text))
