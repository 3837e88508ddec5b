"""`chanson solve`: the words alone."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from chanson_author.cli.batch import DONE, FAILED, notice, report, run_each, songs_in
from chanson_author.cli.settings import Settings, with_settings
from chanson_author.errors import InputError

if TYPE_CHECKING:
    from chanson_author.authoring.inputs import SongInput
    from chanson_author.authoring.solving import Outcome
    from chanson_author.puzzle.draft import Draft

Inputs = Annotated[
    list[str],
    typer.Argument(
        help="Text files, tables with a 'text' column, or - for standard input.", metavar="INPUT..."
    ),
]


def draft_of(song: "SongInput", settings: Settings, /, **details: str | None) -> "Draft":
    """An empty draft of one input. What the command line says wins over the table."""
    from chanson_author.puzzle.draft import new_draft

    if song.fault:
        raise InputError(song.fault)
    rules = settings.rules.replace(initials=settings.rules.initials or song.initials)
    merged = {name: given or getattr(song, name) for name, given in details.items()}
    draft = new_draft(song.text, language=settings.language, rules=rules, **merged)
    for text in draft.excerpt.notices:
        notice(f"{song.place}: {text}")
    return draft


def tell_of(place: str, outcome: "Outcome") -> None:
    from chanson_author.authoring.solving import relaxed_notice

    for name in outcome.relaxed:
        notice(f"{place}: {relaxed_notice(name)}")


@with_settings
def solve(
    inputs: Inputs,
    settings: Settings,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON line an excerpt.")
    ] = False,
) -> None:
    """Find the words for each excerpt, and say how near the best they are."""
    from chanson_author.authoring.filling import NoCoverError
    from chanson_author.authoring.request import request_for
    from chanson_author.authoring.solving import Outcome, solve_request

    def solve_one(song: "SongInput") -> int:
        try:
            request = request_for(draft_of(song, settings, title=None, song=None))
            outcome = solve_request(request, settings.search)
        except InputError as error:
            if as_json:
                _print_line(Outcome("unknown", ""), status="invalid", message=str(error))
            return report(song.place, error)
        tell_of(song.place, outcome)
        failure = None if outcome.has_cover else NoCoverError(outcome, request)
        if failure:
            notice(f"{song.place}: {failure}")
        if as_json:
            why = failure and failure.diagnosis
            extra = (
                {"nearest": why.nearest, "leftover": why.leftover, "at_fault": why.rules}
                if why
                else {}
            )
            _print_line(outcome, **({"message": str(failure)} if failure else {}), **extra)
        elif not failure:
            typer.echo(" ".join(word.letters for word in outcome.words))
            typer.echo(f"  {outcome.summary()}")
        if outcome.interrupted:
            raise KeyboardInterrupt
        return FAILED if failure else DONE

    run_each(songs_in(inputs), solve_one, lambda song: song.place)


def _print_line(outcome: "Outcome", **extra: Any) -> None:
    line = {
        "status": outcome.status,
        "letters": outcome.letters,
        "words": [word.letters for word in outcome.words],
        "quality": outcome.quality,
        "bound": outcome.bound,
        "relaxed": outcome.relaxed,
        "seconds": round(outcome.seconds, 4),
        "seconds_to_first": outcome.seconds_to_first and round(outcome.seconds_to_first, 4),
        "solver": outcome.solver,
        "stats": {
            name: float(value) if value % 1 else int(value) for name, value in outcome.stats.items()
        },
    }
    typer.echo(json.dumps(line | extra, ensure_ascii=False))
