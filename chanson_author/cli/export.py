"""`chanson export` and `chanson import`: puzzles from one form to another."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chanson_author.cli.batch import DONE, notice, run_each
from chanson_author.errors import InputError

if TYPE_CHECKING:
    from chanson_author.puzzle.draft import Draft

Files = Annotated[
    list[Path], typer.Argument(help="Drafts, bundles, JPZ, APZ or ipuz files.", metavar="FILE...")
]
Formats = Annotated[
    str, typer.Option("--format", help="Any of json,html,pdf,jpz,apz,ipuz.", metavar="LIST")
]
Out = Annotated[Path, typer.Option(help="Where to write <id>.<format>.", metavar="DIR")]
Language = Annotated[
    str | None, typer.Option(help="Of a file that does not say; else it is guessed.", metavar="L")
]
Paper = Annotated[str, typer.Option(help="The PDF's paper.", metavar="A4|Letter")]
WorkspaceFolder = Annotated[
    Path, typer.Option(help="The folder of your drafts and memory.", metavar="DIR")
]


def checked_formats(listed: str, paper: str) -> list[str]:
    """The formats named, checked before any work is done."""
    from chanson_author.formats.exporting import parse_formats
    from chanson_author.formats.paper import paper_size

    paper_size(paper)
    return list(parse_formats(listed))


def show(paths: Iterable[Path], notices: Iterable[str]) -> None:
    for text in notices:
        notice(text)
    for path in paths:
        typer.echo(path)


def draft_in(path: Path) -> "Draft | None":
    """The draft in this file, or None if it is some other kind of file."""
    from chanson_author.puzzle.storage import is_draft, parse_draft
    from chanson_author.text.decoding import read_json

    try:
        data = read_json(path)
    except InputError:
        return None
    return parse_draft(data, str(path)) if is_draft(data) else None


def export(
    files: Files,
    formats: Formats = "json",
    out: Out = Path("exports"),
    paper: Paper = "A4",
    ipuz_origin: Annotated[
        int,
        typer.Option(
            min=0, max=1, help="Count ipuz cells from 0 (Forkyz) or 1 (Crossword Nexus, XWord)."
        ),
    ] = 0,
    language: Language = None,
) -> None:
    """Write drafts, bundles or other programs' acrostics in the formats given."""
    from chanson_author.authoring.publishing import export as export_draft
    from chanson_author.formats.exporting import export_bundle
    from chanson_author.formats.importing import read_puzzle
    from chanson_author.workspace.folder import Workspace

    names = checked_formats(formats, paper)

    def export_one(path: Path) -> int:
        if draft := draft_in(path):
            # A draft that lives in a workspace learns there of its new revision.
            home = Workspace(path.absolute().parent.parent)
            is_home = home.path_of(draft.id) == path.absolute()
            draft, workspace = (home.open(draft.id), home) if is_home else (draft, None)
            done = export_draft(
                draft, names, out, workspace=workspace, paper=paper, ipuz_origin=ipuz_origin
            )
            show(done.paths, done.notices)
        else:
            imported = read_puzzle(path, language=language)
            written = export_bundle(
                imported.bundle, names, out, paper=paper, ipuz_origin=ipuz_origin
            )
            show(written.paths, [*imported.notices, *written.notices])
        return DONE

    run_each(files, export_one)


def import_(files: Files, workspace: WorkspaceFolder = Path(), language: Language = None) -> None:
    """Bring finished acrostics into the workspace, as drafts."""
    from chanson_author.authoring.publishing import import_puzzle
    from chanson_author.workspace.folder import Workspace

    folder = Workspace(workspace)

    def import_one(path: Path) -> int:
        typer.echo(folder.path_of(import_puzzle(path, workspace=folder, language=language).id))
        return DONE

    run_each(files, import_one)
