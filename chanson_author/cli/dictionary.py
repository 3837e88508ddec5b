"""`chanson dictionary`: list, build and export dictionaries."""

from pathlib import Path
from typing import Annotated

import typer

from chanson_author._files import csv_bytes, write_atomic
from chanson_author.errors import InputError

app = typer.Typer(help="List, build and export dictionaries.", no_args_is_help=True)


@app.command("list")
def list_() -> None:
    """Show the dictionaries that can be used, and those that can be built."""
    from chanson_author.lexicon.listing import list_dictionaries

    typer.echo(f"{'Name':10}{'Language':10}{'Words':>8}  Source")
    for entry in list_dictionaries():
        words = "-" if entry.words is None else f"{entry.words:,}"
        typer.echo(f"{entry.name:10}{entry.language:10}{words:>8}  {entry.note}")


@app.command()
def build(
    language: Annotated[
        str, typer.Argument(help="fr, en, hu, or a language with your recipe.", metavar="LANGUAGE")
    ],
) -> None:
    """Build a language's dictionary from Aspell, and report what each filter removed."""
    from chanson_author.lexicon.building import build_dictionary

    typer.echo(build_dictionary(language))


@app.command()
def export(
    name: Annotated[str, typer.Argument(help="As in `chanson dictionary list`.", metavar="NAME")],
    out: Annotated[
        Path | None, typer.Option(help="A new file, in place of standard output.", metavar="FILE")
    ] = None,
    language: Annotated[
        str | None, typer.Option(help="The language, if NAME is a word list.", metavar="L")
    ] = None,
) -> None:
    """Write word;score lines: the scores that solving uses, without the blocked words."""
    from chanson_author.authoring.weighing import weigh
    from chanson_author.lexicon.loading import load_lexicon

    if out and out.exists():
        raise InputError(f"{out} exists already. Nothing was written: move it, or name another.")
    weighed = weigh(load_lexicon(name, language=language))
    words = (weighed.word(row) for row in weighed.rows[~weighed.blocked[weighed.rows]].tolist())
    lines = csv_bytes(((word.display, f"{word.score:g}") for word in words), delimiter=";")
    if out:
        write_atomic(out, lines)
    else:
        typer.echo(lines, nl=False)
