"""`chanson make`: from lyrics to exported puzzles."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chanson_author.cli.batch import DONE, FAILED, notice, run_each, songs_in
from chanson_author.cli.export import Formats, Out, Paper, WorkspaceFolder, checked_formats, show
from chanson_author.cli.settings import Settings, with_settings
from chanson_author.cli.solve import Inputs, draft_of, tell_of

if TYPE_CHECKING:
    from chanson_author.authoring.inputs import SongInput


@with_settings
def make(
    inputs: Inputs,
    settings: Settings,
    title: Annotated[
        str | None, typer.Option(help="The puzzle's title: a hint, not the song's.")
    ] = None,
    author: Annotated[str | None, typer.Option(help="The puzzle's author.")] = None,
    song: Annotated[str | None, typer.Option(help="The song's title.")] = None,
    artist: Annotated[str | None, typer.Option(help="Who sings it.")] = None,
    clip: Annotated[str | None, typer.Option(help="A link to the clip.", metavar="URL")] = None,
    formats: Formats = "json",
    out: Out = Path("exports"),
    paper: Paper = "A4",
    workspace: WorkspaceFolder = Path(),
    no_memory: Annotated[
        bool,
        typer.Option("--no-memory", help="Ignore your own clues, scores, bans and past puzzles."),
    ] = False,
) -> None:
    """Make a puzzle from each excerpt: save its draft, and export it."""
    from chanson_author.authoring.filling import NoCoverError, fill_request
    from chanson_author.authoring.publishing import export
    from chanson_author.authoring.request import request_for
    from chanson_author.authoring.reviewing import review
    from chanson_author.workspace.folder import Workspace
    from chanson_author.workspace.memory import Memory

    names, folder = checked_formats(formats, paper), Workspace(workspace)
    memory = Memory() if no_memory else folder.memory(settings.language)

    def make_one(source: "SongInput") -> int:
        nonlocal memory
        draft = draft_of(
            source, settings, title=title, author=author, song=song, artist=artist, clip=clip
        )
        try:
            draft, outcome = fill_request(
                draft, request_for(draft, memory=memory), memory, settings.search
            )
        except NoCoverError as failure:
            notice(f"{source.place}: {failure}")
            if failure.outcome.interrupted:
                raise KeyboardInterrupt from None
            return FAILED
        memory = memory.after(draft.words)
        saved = folder.save(draft)
        notice(f"{source.place}: {len(draft.answers)} answers. {outcome.summary()}")
        tell_of(source.place, outcome)
        if outcome.interrupted:
            notice(f"Interrupted. The draft is saved as {saved}")
            raise KeyboardInterrupt
        if draft.unclued:
            notice(
                f"{source.place}: no clue for {', '.join(draft.unclued)}. The draft is saved as "
                f"{saved}: write the clues in the workbench (chanson lab), then export it."
            )
            return FAILED
        for finding in review(draft):
            if finding.level != "note":
                notice(f"{source.place}: {finding.message}")
        exported = export(draft, names, out, workspace=folder, paper=paper)
        show(exported.paths, exported.notices)
        return DONE

    run_each(songs_in(inputs), make_one, lambda source: source.place)
