"""`chanson boggle`: solve a board, ask for one, or anneal for the richest."""

import itertools
import json
import secrets
import textwrap
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from chanson_author.cli.batch import notice
from chanson_author.errors import InputError

if TYPE_CHECKING:
    from chanson_author.boggle.solving import SolvedBoard
    from chanson_author.bundle.rounds import Tally

app = typer.Typer(help="Solve, make and export Boggle boards.", no_args_is_help=True)

Dictionary = Annotated[
    str | None, Option(help="A dictionary's name, or a word list.", metavar="NAME|FILE")
]
Language = Annotated[str | None, Option(help="French unless said.", metavar="L")]
Size = Annotated[int, Option(help="Faces on a side.", metavar="3|4|5")]
Draw = Annotated[str, Option(help="Where faces come from.", metavar="dictionary|text|dice|uniform")]
Seed = Annotated[int | None, Option(help="Makes the draw repeatable.", metavar="N")]
TimeLimit = Annotated[float, Option(help="How long to search at most.", metavar="SECONDS")]
AsJson = Annotated[bool, Option("--json", help="Print one line of JSON.")]
Formats = Annotated[
    str | None,
    Option("--format", help="Also write the board as json, html or both.", metavar="LIST"),
]
Out = Annotated[
    Path | None, Option(help="Where to write <id>.<format>; exports by default.", metavar="DIR")
]
Title = Annotated[str | None, Option(help="The exported board's title.", metavar="T")]
Author = Annotated[str, Option(help="The exported board's author.", metavar="A")]


@dataclass(frozen=True)
class _Output:
    """What to do with a board. Its formats are checked before any search."""

    as_json: bool
    formats: str | None
    out: Path | None
    title: str | None
    author: str

    def __post_init__(self) -> None:
        from chanson_author.formats.exporting import BOGGLE_FORMATS, parse_formats

        for name in () if self.formats is None else parse_formats(self.formats):
            if name not in BOGGLE_FORMATS:
                raise InputError(f"A Boggle board exports as json or html, not {name}.")

    def give(self, solved: "SolvedBoard", tallies: "dict[str, Tally] | None" = None) -> None:
        from chanson_author.formats.exporting import BOGGLE_FORMATS, export_bundle

        # The board is printed first, so that a failed export doesn't lose it.
        typer.echo((_as_json if self.as_json else _as_text)(solved, tallies or {}))
        if self.formats or self.out:
            bundle = solved.to_bundle(title=self.title, author=self.author)
            written = export_bundle(bundle, self.formats or BOGGLE_FORMATS, self.out or "exports")
            for path in written.paths:
                typer.echo(path, err=self.as_json)


@app.command()
def solve(
    board: Annotated[
        str, typer.Argument(help="9, 16 or 25 letters, row by row; q is QU.", metavar="BOARD")
    ],
    dictionary: Dictionary = None,
    language: Language = None,
    player: Annotated[
        list[str] | None,
        Option(help="Score a round: one player's words; repeatable.", metavar="NAME=WORD,..."),
    ] = None,
    as_json: AsJson = False,
    formats: Formats = None,
    out: Out = None,
    title: Title = None,
    author: Author = "",
) -> None:
    """List a board's words and its score."""
    from chanson_author.boggle.solving import solve_board

    output, entered = _Output(as_json, formats, out, title, author), _entered(player or [])
    solved = solve_board(board, dictionary=dictionary, language=language)
    output.give(solved, solved.play_round(entered))


@app.command()
def new(
    words: Annotated[str | None, Option(help="How many words.", metavar="N|MIN-MAX|MIN-")] = None,
    score: Annotated[str | None, Option(help="How many points.", metavar="N|MIN-MAX|MIN-")] = None,
    familiar: Annotated[
        str | None, Option(help="The least share of familiar words: 0.8 or 80%.", metavar="SHARE")
    ] = None,
    hide: Annotated[
        list[str] | None, Option(help="A word that the board holds; repeatable.", metavar="WORD")
    ] = None,
    size: Size = 4,
    draw: Draw = "dictionary",
    seed: Seed = None,
    time_limit: TimeLimit = 10,
    dictionary: Dictionary = None,
    language: Language = None,
    as_json: AsJson = False,
    formats: Formats = None,
    out: Out = None,
    title: Title = None,
    author: Author = "",
) -> None:
    """Draw a good board, or one that meets a request."""
    from chanson_author.boggle.curating import NoBoardError, curate_board

    output = _Output(as_json, formats, out, title, author)
    try:
        solved = curate_board(
            words=words,
            score=score,
            familiar=None if familiar is None else _share(familiar),
            hidden=" ".join(hide or ()),
            size=size,
            draw=draw,
            seed=_told(seed),
            time_limit=time_limit,
            dictionary=dictionary,
            language=language,
        )
    except NoBoardError as error:
        notice(str(error))
        raise typer.Exit(1) from error
    output.give(solved)


@app.command()
def optimise(
    size: Size = 4,
    draw: Draw = "dictionary",
    seed: Seed = None,
    time_limit: TimeLimit = 30,
    runs: Annotated[
        int | None, Option(help="Stop after N fresh starts: then repeatable.", metavar="N")
    ] = None,
    dictionary: Dictionary = None,
    language: Language = None,
    as_json: AsJson = False,
    formats: Formats = None,
    out: Out = None,
    title: Title = None,
    author: Author = "",
) -> None:
    """Anneal for the highest-scoring board. Ctrl-C keeps the best so far."""
    from chanson_author.boggle.optimising import optimise_board

    output = _Output(as_json, formats, out, title, author)
    solved = optimise_board(
        size=size,
        draw=draw,
        seed=_told(seed),
        time_limit=time_limit,
        runs=runs,
        on_better=lambda best: notice(f"{best.board.text}: {best.summary}"),
        dictionary=dictionary,
        language=language,
    )
    output.give(solved)


def _told(seed: int | None) -> int:
    """The seed given, or a new one that the user is told, to be able to repeat the draw."""
    if seed is None:
        seed = secrets.randbelow(10**6)
        notice(f"Seed: {seed}")
    return seed


def _share(text: str) -> float:
    try:
        return float(text.replace(",", ".").removesuffix("%")) / (100 if "%" in text else 1)
    except ValueError:
        raise InputError(f"Write the familiar share as 0.8 or 80%, not '{text}'.") from None


def _entered(players: list[str]) -> dict[str, list[str]]:
    entered: dict[str, list[str]] = {}
    for player in players:
        name, equals, words = player.partition("=")
        if not equals or not name.strip():
            raise InputError(f"Write a player as NAME=WORD,WORD,…, not '{player}'.")
        entered.setdefault(name.strip(), []).extend(words.replace(",", " ").split())
    return entered


def _as_json(solved: "SolvedBoard", tallies: "dict[str, Tally]") -> str:
    record = {
        "board": solved.board.text,
        "faces": solved.board.rows,
        "score": solved.score,
        "familiar": round(solved.familiar_share, 4),
        "words": [word.letters for word in solved.words],
        "paths": {word.letters: word.path for word in solved.words},
    }
    if tallies:
        record["round"] = {name: {"score": t.score, **asdict(t)} for name, t in tallies.items()}
    return json.dumps(record, ensure_ascii=False)


def _as_text(solved: "SolvedBoard", tallies: "dict[str, Tally]") -> str:
    lines = [str(solved.board), "", f"{solved.board.text}: {solved.summary}"]
    for length, group in itertools.groupby(solved.words, lambda word: len(word.letters)):
        listed, label = " ".join(word.display for word in group), f"{length:2} letters  "
        lines.append(textwrap.fill(listed, 100, initial_indent=label, subsequent_indent=" " * 12))
    for name, tally in tallies.items():
        lines += ["", f"{name}: {tally.score}"]
        lines += [f"  {kind:9} {' '.join(w)}" for kind, w in asdict(tally).items() if w]
    return "\n".join(lines)
