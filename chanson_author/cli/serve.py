"""`chanson serve`: the game site."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from chanson_author.errors import MissingExtraError

if TYPE_CHECKING:
    from chanson_author.bundle.boggle import BoggleBundle


def serve(
    folder: Annotated[Path, typer.Argument(help="The bundles and their schedule.")],
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    title: Annotated[str, typer.Option(help="The site's name.")] = "Chanson Croisée",
    language: Annotated[str, typer.Option(help="The language of fresh Boggle boards.")] = "fr",
    database: Annotated[
        Path | None, typer.Option(help="By default FOLDER.private/site.sqlite3, beside the folder.")
    ] = None,
    backup: Annotated[
        Path | None, typer.Option(help="Copy the database to this new file, and don't serve.")
    ] = None,
) -> None:
    """Run the game site: released grids, medals, and Boggle with friends."""
    try:
        from chanson_author.server.app import create_app
        from chanson_author.server.database import back_up
        from chanson_author.server.running import serve as run
    except ModuleNotFoundError as error:
        raise MissingExtraError("The game site", "site") from error

    if backup:
        back_up(folder, backup, database=database)
        typer.echo(backup)
        return
    site = create_app(
        folder, database=database, title=title, language=language, draw_board=_draw_board
    )
    run(site, host=host, port=port)


def _draw_board(language: str) -> "BoggleBundle":
    """The lexicon is loaded only when somebody opens a round."""
    from chanson_author.boggle.fresh import fresh_bundle

    return fresh_bundle(language)
