"""The commands, notices on standard error, and errors without a traceback."""

import io
import logging
import os
import re
import sys
from pathlib import Path

import typer

from chanson_author.cli import (
    bench,
    boggle,
    check,
    collection,
    dictionary,
    export,
    lab,
    make,
    serve,
    solve,
)
from chanson_author.errors import ChansonError, InputError

app = typer.Typer(
    help="Make Chanson Croisée puzzles: a song excerpt rearranged into clued words.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command("lab")(lab.lab)
app.command("make")(make.make)
app.command("solve")(solve.solve)
app.command("bench")(bench.bench)
app.command("check")(check.check)
app.command("export")(export.export)
app.command("import")(export.import_)
app.command("booklet")(collection.booklet)
app.command("collection")(collection.collection)
app.command("serve")(serve.serve)
app.add_typer(collection.schedule, name="schedule")
app.add_typer(dictionary.app, name="dictionary")
app.add_typer(boggle.app, name="boggle")


def _check_arguments() -> None:
    """Python leaves a surrogate for each byte of an argument that the locale can't read."""
    unread = [text for text in sys.argv[1:] if re.search("[\udc80-\udcff]", text)]
    if unread and sys.getfilesystemencoding() != "utf-8" and not sys.flags.utf8_mode:
        command = [sys.executable, "-X", "utf8", "-P", "-m", "chanson_author", *sys.argv[1:]]
        os.execv(sys.executable, command)
    for text in unread:
        if not Path(text).exists():
            raise InputError(f"The argument {text!r} is not UTF-8. Set your terminal to UTF-8.")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    notices = logging.getLogger("chanson_author")
    notices.addHandler(logging.StreamHandler(sys.stderr))
    notices.setLevel(logging.INFO)
    notices.propagate = False
    try:
        _check_arguments()
        app()
    except ChansonError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        typer.echo(f"Error: {place}{error.strerror or error}.", err=True)
        sys.exit(2)
    except MemoryError:
        typer.echo("Error: this input needs more memory than there is.", err=True)
        sys.exit(2)
