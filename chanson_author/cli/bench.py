"""`chanson bench`: the solvers measured beside their baselines."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from chanson_author.cli.batch import BAD_INPUT, DONE, FAILED, notice
from chanson_author.cli.settings import Settings, with_settings
from chanson_author.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

    from chanson_author.analysis.bench import Experiment

_EXAMPLE_VERSES = 6
_NAMES = "first, good-words, textbook, quality, proof, initials, whole, repair, long"


@with_settings
def bench(
    settings: Settings,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(help="Excerpts; by default, the example verses.", metavar="[INPUT...]"),
    ] = None,
    out: Annotated[Path, Option(help="Where the CSV and plots go.", metavar="DIR")] = Path("bench"),
    only: Annotated[str, Option(help=f"Experiments, from: {_NAMES}.", metavar="A,B")] = "",
    full: Annotated[
        bool, Option("--full", help="Every excerpt in the slow experiments too.")
    ] = False,
    seeds: Annotated[int, Option(help="Runs of each solver on an excerpt.", metavar="N")] = 1,
    bound_column: Annotated[str, Option(help="Measure gaps to this column.", metavar="NAME")] = "",
    initials_column: Annotated[
        str, Option(help="The column for the initials experiment.", metavar="NAME")
    ] = "",
    initials_bound_column: Annotated[
        str, Option(help="Measure that experiment's gaps to this column.", metavar="NAME")
    ] = "",
    workers: Annotated[
        int, Option(help="Runs at once, if there are cores for them.", metavar="N")
    ] = 1,
    scheduler: Annotated[
        str | None, Option(help="Run on the Dask cluster at this address.", metavar="ADDRESS")
    ] = None,
    fresh: Annotated[
        bool, Option("--fresh", help="Measure again the runs already in DIR.")
    ] = False,
) -> None:
    """Measure the solvers beside their baselines, and write CSV and plots.

    --solver names the one under study. --time-limit replaces each experiment's own limit.
    """
    from chanson_author.analysis.bench import (
        experiments,
        ratio_lines,
        spread_over,
        table_text,
        write_results,
    )
    from chanson_author.analysis.campaign import run_campaign
    from chanson_author.analysis.cases import load_cases

    paths, search = inputs or [], settings.search
    reading: dict[str, Any] = {"rules": settings.rules, "language": settings.language}
    cases = load_cases(*paths, bound_column=bound_column, **reading)
    with_initials = None
    if initials_column or initials_bound_column:
        with_initials = load_cases(
            *paths, bound_column=initials_bound_column, initials_column=initials_column, **reading
        )
    solver, seed = search.get("solver", "auto"), search.get("seed", 0)
    sample = cases if paths or full else spread_over(cases, _EXAMPLE_VERSES)
    chosen = _chosen(experiments(sample, with_initials, solver, full=full), only)
    faults = dict.fromkeys(case.fault for case in [*cases, *(with_initials or [])] if case.fault)
    for fault in faults:
        notice(f"Error: {fault}")

    results: dict[str, pd.DataFrame] = {}
    report: list[str] = []
    status = BAD_INPUT if faults else DONE

    def say(*lines: str) -> None:
        report.extend(lines)
        typer.echo("\n".join(lines))

    for name, experiment in chosen.items():
        work_limit = search.get("work_limit")
        limit = search.get("time_limit", None if work_limit else experiment.seconds)
        rows = run_campaign(
            experiment.cases,
            experiment.solvers,
            tracks=experiment.tracks,
            seeds=range(seed, seed + seeds),
            time_limit=limit,
            work_limit=work_limit,
            threads=search.get("threads"),
            store=out / "runs.jsonl",
            resume=not fresh,
            workers=workers,
            scheduler=scheduler,
            progress=_Counter(name),
        )
        if rows.attrs["stopped"]:
            notice(f"Stopped. The same command{', less --fresh,' * fresh} goes on from here.")
            raise KeyboardInterrupt
        results[name] = rows
        status = max(status, _tell_of_troubles(rows[~rows["message"].isin(list(faults))]))
        budget = f"{limit:g} s" if limit else f"work limit {work_limit:,}"
        resumed = f"; {rows.attrs['resumed']} runs from before" * bool(rows.attrs["resumed"])
        say(f"{name}: {experiment.title} ({budget}{resumed})", table_text(rows))
        say(*(ratio_lines(results, solver) if name == "good-words" else ()), "")

    for column in "hardware", "versions":
        say(*sorted({text for rows in results.values() for text in rows[column] if text}))
    write_results(results, out, "\n".join(report) + "\n")
    notice(f"Wrote the runs, the summary and the plots to {out}.")
    raise typer.Exit(status)


def _chosen(experiments: dict[str, "Experiment"], only: str) -> dict[str, "Experiment"]:
    names = set(only.replace(",", " ").split())
    if unknown := sorted(names - set(experiments)):
        raise InputError(f"There is no experiment '{unknown[0]}': choose from {_NAMES}.")
    return {
        name: experiment for name, experiment in experiments.items() if name in names or not names
    }


def _tell_of_troubles(rows: "pd.DataFrame") -> int:
    troubled = rows[rows["message"] != ""]
    for case, solver, status, message in dict.fromkeys(
        zip(*(troubled[column] for column in ("case", "solver", "status", "message")), strict=True)
    ):
        notice(f"{case}, {solver}: {status}. {message}")
    statuses = set(troubled["status"]) - {"skipped"}
    return BAD_INPUT if "invalid" in statuses else FAILED if statuses else DONE


class _Counter:
    """A count of runs that rewrites its own line, on a terminal only."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, done: int, total: int) -> None:
        if sys.stderr.isatty():
            text = f"{self._name}: {done} of {total} runs"
            typer.echo(f"\r{text if done < total else ' ' * len(text)}\r", err=True, nl=False)
