"""`chanson schedule`, `chanson collection` and `chanson booklet`: puzzles taken together."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chanson_author.cli.batch import notice
from chanson_author.cli.export import Files, Paper, draft_in, show

if TYPE_CHECKING:
    from chanson_author.bundle.reading import Bundle
    from chanson_author.formats.schedule import Release

schedule = typer.Typer(
    help="Give puzzles release dates, for the collection and the game site.", no_args_is_help=True
)

_EXPORTS = Path("exports")
_PUZZLE = "A puzzle's id, or its bundle's file."
_TIME = "Such as '2027-01-04 18:00 Europe/Paris'; now if not given."

Folder = Annotated[
    Path | None,
    typer.Option(help="The folder of bundles: the file's own, or exports.", metavar="DIR"),
]
FolderArgument = Annotated[Path, typer.Argument(help="The folder of bundles.")]
Puzzle = Annotated[str, typer.Argument(help=_PUZZLE)]
Moment = Annotated[str | None, typer.Option(help=_TIME, metavar="TIME")]
Title = Annotated[str | None, typer.Option(help="The title at the top.")]


def _located(puzzles: list[str], folder: Path | None) -> tuple[list[str], Path]:
    """The puzzles' ids, and the folder whose schedule is meant."""
    from chanson_author.bundle.reading import read_bundle

    files = [puzzle for puzzle in puzzles if puzzle.lower().endswith(".json")]
    ids = [read_bundle(puzzle).id if puzzle in files else puzzle for puzzle in puzzles]
    return ids, folder or (Path(files[0]).parent if files else _EXPORTS)


def _when(release: "Release") -> str:
    return f"{release.at:%a} {release.at.isoformat(' ', 'minutes')}"


@schedule.command("list")
def list_(folder: FolderArgument = _EXPORTS, at: Moment = None) -> None:
    """Show each puzzle's release and state."""
    from chanson_author.formats.rendered import one_line
    from chanson_author.formats.schedule import Schedule

    plan = Schedule(folder)
    plan.require_folder()
    released, bundles = plan.released(at), plan.bundles()
    rows = {}
    for release in plan.releases():
        state = "released" if release in released else "coming"
        rows[release.id] = f"{_when(release)}  {'withdrawn' if release.withdrawn else state:11}"
    rows |= {key: f"{'-':26}  unscheduled" for key in bundles if key not in rows}
    for key, row in rows.items():
        title = bundles[key].title if key in bundles else "(no bundle)"
        typer.echo(f"{row}  {key}  {one_line(title)}")
    if plan.rhythm:
        notice(f"Rhythm: {plan.rhythm}.")
    if not rows:
        notice(f"{folder} has no bundle.")


@schedule.command()
def release(puzzle: Puzzle, at: Moment = None, folder: Folder = None) -> None:
    """Release a puzzle now or at a time. This also moves one, or restores a withdrawn one."""
    from chanson_author.formats.schedule import Schedule

    (key,), folder = _located([puzzle], folder)
    typer.echo(f"{_when(Schedule(folder).release(key, at))}  {key}")


@schedule.command()
def queue(
    puzzles: Annotated[list[str], typer.Argument(help=_PUZZLE, metavar="PUZZLE...")],
    every: Annotated[
        str | None,
        typer.Option(help="Such as 'Monday at 18:00 Europe/Paris'; remembered.", metavar="RHYTHM"),
    ] = None,
    after: Moment = None,
    folder: Folder = None,
) -> None:
    """Give the puzzles, in order, the next free slots of a rhythm."""
    from chanson_author.formats.schedule import Schedule

    ids, folder = _located(puzzles, folder)
    added = {r.id: r for r in Schedule(folder).queue(ids, every=every, after=after)}
    for key in dict.fromkeys(ids):
        if key in added:
            typer.echo(f"{_when(added[key])}  {key}")
        else:
            notice(f"{key} is already scheduled or withdrawn: left as it is.")


@schedule.command()
def withdraw(puzzle: Puzzle, folder: Folder = None) -> None:
    """Take a puzzle back from players, or cancel its coming release."""
    from chanson_author.formats.schedule import Schedule

    (key,), folder = _located([puzzle], folder)
    Schedule(folder).withdraw(key)
    notice(f"{key} is withdrawn. A static site keeps it until `chanson collection` is run again.")


def collection(
    folder: FolderArgument = _EXPORTS,
    out: Annotated[Path, typer.Option(help="The site's folder.", metavar="DIR")] = Path("site"),
    title: Title = None,
    language: Annotated[
        str | None, typer.Option(help="The front page's; by default, that of most puzzles.")
    ] = None,
    downloads: Annotated[
        str, typer.Option(help="Formats offered beside the page, or ''.", metavar="LIST")
    ] = "pdf",
    paper: Paper = "A4",
    at: Moment = None,
) -> None:
    """Build index.json and a static site from the released puzzles."""
    from chanson_author.formats.collection import build_collection

    built = build_collection(
        folder, out, title=title, language=language, downloads=downloads, paper=paper, at=at
    )
    show([path for path in built.paths if path.parent == out], built.notices)


def booklet(
    files: Files,
    out: Annotated[Path, typer.Option(help="The PDF to write.", metavar="FILE")] = Path(
        "booklet.pdf"
    ),
    title: Title = None,
    paper: Paper = "A4",
) -> None:
    """Print several puzzles as one PDF, with the solutions at the back."""
    from chanson_author.formats.pdf import write_booklet

    written = write_booklet([_bundle_in(path) for path in files], out, title=title, paper=paper)
    show(written.paths, written.notices)


def _bundle_in(path: Path) -> "Bundle":
    from chanson_author.formats.importing import read_puzzle
    from chanson_author.puzzle.conversion import to_bundle

    if draft := draft_in(path):
        return to_bundle(draft)
    imported = read_puzzle(path)
    show([], (f"{path}: {text}" for text in imported.notices))
    return imported.bundle
