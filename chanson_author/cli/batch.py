"""Working through several inputs: one that fails is reported, and the others go on."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import typer

from chanson_author.errors import ChansonError, InputError, UnfinishedError

if TYPE_CHECKING:
    from chanson_author.authoring.inputs import SongInput

DONE, FAILED, BAD_INPUT = 0, 1, 2

Item = TypeVar("Item")


def notice(text: str) -> None:
    typer.echo(text, err=True)


def songs_in(inputs: Iterable[str]) -> Iterator["SongInput"]:
    """Every excerpt of these inputs. A file that can't be read gives one, with its fault."""
    from chanson_author.authoring.inputs import SongInput, read_songs

    for path in inputs:
        try:
            yield from read_songs(path)
        except InputError as error:
            yield SongInput(path, "", fault=str(error))


def report(place: str, error: ChansonError) -> int:
    """Say what went wrong where, and give the exit status that it calls for."""
    message = str(error)
    is_placed = place in message or message.startswith("Standard input")
    notice(f"Error: {message}" if is_placed else f"Error: {place}: {message}")
    return FAILED if isinstance(error, UnfinishedError) else BAD_INPUT


def run_each(
    items: Iterable[Item], work: Callable[[Item], int], place: Callable[[Item], str] = str
) -> None:
    """Do the work on each item, then exit with the highest status."""
    highest = DONE
    for item in items:
        try:
            status = work(item)
        except ChansonError as error:
            status = report(place(item), error)
        highest = max(highest, status)
    raise typer.Exit(highest)
