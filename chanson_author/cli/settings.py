"""The RULES options that `make`, `solve` and `bench` share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from chanson_author.cli.batch import notice

if TYPE_CHECKING:
    from chanson_author.authoring.solving import Search
    from chanson_author.puzzle.rules import Rules


@dataclass(frozen=True)
class Settings:
    language: str
    rules: "Rules"
    search: "Search"
    """Only what was given on the command line."""


def _settings(
    solver: Annotated[
        str | None,
        Option(
            help="auto (default), backtrack, cpsat, cpsat-full, mip or mip-full.", metavar="NAME"
        ),
    ] = None,
    language: Annotated[
        str | None, Option(help="The excerpt's language; French unless said.", metavar="L")
    ] = None,
    dictionary: Annotated[
        str | None,
        Option(help="A dictionary's name, or a file of word;score lines.", metavar="NAME|FILE"),
    ] = None,
    seed: Annotated[int | None, Option(help="Varies the search.", metavar="N")] = None,
    threads: Annotated[int | None, Option(help="Threads to search with.", metavar="N")] = None,
    time_limit: Annotated[
        float | None,
        Option(
            help="For each excerpt. Default: 1 s, or up to 30 s until there is a cover.",
            metavar="SECONDS",
        ),
    ] = None,
    work_limit: Annotated[
        int | None,
        Option(help="Stop by work done, not by time: the cover is then repeatable.", metavar="N"),
    ] = None,
    words: Annotated[str | None, Option(help="How many answers.", metavar="N|MIN-MAX")] = None,
    length: Annotated[str | None, Option(help="Letters in an answer.", metavar="MIN-MAX")] = None,
    keep: Annotated[
        list[str] | None, Option(help="An answer to use; repeatable.", metavar="WORD")
    ] = None,
    ban: Annotated[
        list[str] | None, Option(help="A word to avoid; repeatable.", metavar="WORD")
    ] = None,
    min_score: Annotated[float, Option(help="The least score of an answer.", metavar="0-100")] = 0,
    initials: Annotated[
        str, Option(help="What the answers' first letters spell.", metavar="TEXT")
    ] = "",
    theme: Annotated[
        str, Option(help="Favour answers related to these words.", metavar="TEXT")
    ] = "",
    vocabulary: Annotated[
        str, Option(help="Which words to prefer.", metavar="easy|standard|hard")
    ] = "standard",
    bare: Annotated[
        bool, Option("--bare", help="Exact cover alone, with no default rule.")
    ] = False,
) -> Settings:
    from chanson_author.lexicon.loading import load_lexicon
    from chanson_author.puzzle.rules import Rules
    from chanson_author.solvers.registry import check_solver
    from chanson_author.solvers.running import check_budget

    check_budget(time_limit, work_limit, threads)
    check_solver(solver or "auto")
    rules = Rules(
        keep=keep or (),
        ban=ban or (),
        words=words,
        length=length,
        min_score=min_score,
        initials=initials,
        theme=theme,
        vocabulary=vocabulary,
        dictionary=dictionary,
        bare=bare,
    )
    for option, listed in ("--keep", rules.keep), ("--ban", rules.ban):
        for phrase in listed:
            if "," in phrase or ";" in phrase:
                notice(f"'{phrase}' is taken as one phrase. For several words, repeat {option}.")
    given = {
        "solver": solver,
        "seed": seed,
        "threads": threads,
        "time_limit": time_limit,
        "work_limit": work_limit,
    }
    search: Any = {name: value for name, value in given.items() if value is not None}
    return Settings(load_lexicon(dictionary, language=language).alphabet.language, rules, search)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the RULES options, which it receives as its `settings` argument."""
    own = [p for name, p in inspect.signature(command).parameters.items() if name != "settings"]
    shared = inspect.signature(_settings).parameters

    @functools.wraps(command)
    def wrapper(**arguments: Any) -> None:
        settings = _settings(**{name: arguments.pop(name) for name in shared})
        command(settings=settings, **arguments)

    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {p.name: p.annotation for p in parameters}
    return wrapper
