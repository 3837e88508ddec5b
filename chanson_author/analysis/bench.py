"""The experiments of `chanson bench`, each a small campaign, and their report."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

import pandas as pd
from matplotlib.figure import Figure

from chanson_author._files import csv_bytes, write_atomic
from chanson_author.analysis import solver_plots
from chanson_author.analysis.cases import Case, cases_by_length
from chanson_author.analysis.drawing import png_of
from chanson_author.analysis.measures import counted, points_text, quantile, seconds_text, summarise
from chanson_author.analysis.trials import Track
from chanson_author.text.parsing import parse_excerpt

_FEW = 3
_GOOD_SCORE = 75
_LONG_LETTERS = 2000
_LETTERS_PER_INITIAL = 8


@dataclass(frozen=True)
class Experiment:
    title: str
    cases: Sequence[Case]
    solvers: Sequence[str]
    tracks: Sequence[Track]
    seconds: float


def spread_over(cases: Sequence[Case], count: int) -> list[Case]:
    """At most so many cases, evenly spaced."""
    return (
        [cases[i * len(cases) // count] for i in range(count)] if count < len(cases) else [*cases]
    )


def experiments(
    cases: Sequence[Case], with_initials: Sequence[Case] | None, solver: str, *, full: bool
) -> dict[str, Experiment]:
    """Unless `full`, the slow experiments take only a few excerpts."""

    def few(some: Sequence[Case], count: int = _FEW) -> list[Case]:
        usable = [case for case in some if not case.fault]
        return usable if full else spread_over(usable, count)

    def beside(*baselines: str) -> list[str]:
        return list(dict.fromkeys([solver, *baselines]))

    good = [
        replace(
            case,
            rules=case.rules.replace(min_score=max(_GOOD_SCORE, case.rules.min_score)),
            bound=None,
        )
        for case in few(cases)
    ]
    spelling = few(with_initials) if with_initials else [*map(_spelling_its_name, few(cases))]
    long = cases_by_length(cases, [_LONG_LETTERS])
    classic = beside("backtrack", "cpsat", "mip")
    return {
        "first": Experiment("Time to any cover", cases, classic, ["first"], 10),
        "good-words": Experiment(
            f"Time to any cover among all the words that score {_GOOD_SCORE} or more",
            good,
            beside("mip-full"),
            ["first"],
            30 if full else 5,
        ),
        "textbook": Experiment(
            "Time to any cover for the textbook models, on every column",
            spread_over(few(cases), _FEW if full else 1),
            ["cpsat-full", "mip-full"],
            ["first"],
            30 if full else 3,
        ),
        "quality": Experiment("Quality on equal time", cases, classic, ["quality"], 1),
        "proof": Experiment(
            "Proofs of the optimum", few(cases, 2), beside("cpsat"), ["quality"], 10
        ),
        "initials": Experiment(
            "With initials imposed", few(spelling, 2), beside("backtrack"), ["quality"], 5
        ),
        "whole": Experiment("The whole solve, from the text", cases, [solver], ["whole"], 1),
        "repair": Experiment(
            "After one word is banned", few(cases), [solver], ["repair", "afresh"], 1
        ),
        "long": Experiment(
            f"{_LONG_LETTERS:,} letters, from the text",
            long,
            beside(*["backtrack"] * full),
            ["whole"],
            10,
        ),
    }


def _spelling_its_name(case: Case) -> Case:
    """With no initials given, the answers spell the excerpt's name, then its first words."""
    if case.rules.initials:
        return case
    excerpt = parse_excerpt(str(case.source), case.language)
    spare, initials = Counter(excerpt.letters), ""
    for letter in excerpt.alphabet.letters_in(case.song) + excerpt.letters:
        if spare[letter] > 0 and len(initials) < len(excerpt.letters) // _LETTERS_PER_INITIAL:
            spare[letter] -= 1
            initials += letter
    return replace(case, rules=case.rules.replace(initials=initials, words=None), bound=None)


def table_text(rows: pd.DataFrame) -> str:
    """One experiment's figures, for a terminal."""
    if rows["status"].isin(["invalid", "skipped"]).all():
        return "  No run could be made."
    lines = [_cells(line) for line in summarise(rows).itertuples()]
    table = [list(lines[0]), *(list(line.values()) for line in lines)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return "\n".join(
        f"  {name:<{widths[0]}}"
        + "".join(f"  {c:>{w}}" for c, w in zip(cells, widths[1:], strict=True))
        for name, *cells in table
    )


def _cells(line: Any) -> dict[str, str]:
    is_mending = line.track in ("repair", "afresh")
    cells = {
        "": line.track if is_mending else line.solver,
        "covers": f"{line.covers} of {line.runs}",
        "infeasible": str(line.infeasible),
        "timeouts": str(line.timeouts),
    }
    if is_mending:
        cells |= {
            "median time": seconds_text(line.first_median),
            "other words changed": f"{line.words_changed:g}",
            "quality lost": points_text(line.quality_lost),
        }
    elif line.track == "first":
        cells |= {
            "median": seconds_text(line.first_median),
            "worst": seconds_text(line.first_worst),
            "shifted mean": "≥ " * (line.success < 1) + seconds_text(line.first_sgm),
            "quality": points_text(line.quality_median),
        }
    else:
        cells |= {
            "optimal": str(line.optimal),
            "relaxed": str(line.relaxed),
            "quality": points_text(line.quality_median),
            "median gap": points_text(line.gap_median),
            "worst gap": points_text(line.gap_worst),
            "longest": seconds_text(line.seconds_worst),
        }
    return cells | {"memory": f"{line.memory_mb:.0f} MB"}


def ratio_lines(results: Mapping[str, pd.DataFrame], solver: str) -> Iterator[str]:
    """How much sooner than the MIP baseline among good words, on the same excerpts."""
    if not results["good-words"]["seconds"].notna().any():
        return
    good = counted(results["good-words"])
    baseline = good[good["solver"] == "mip-full"]
    slow = quantile(baseline["wait"].clip(upper=baseline["time_limit"]))
    at_least = "at least " * math.isinf(quantile(baseline["wait"]))
    for name, words in ("good-words", "the same words"), ("first", "every word"):
        if name in results and solver != "mip-full":
            runs = counted(results[name])
            own = runs[(runs["solver"] == solver) & runs["case"].isin(baseline["case"])]
            if math.isfinite(quick := quantile(own["wait"])):
                yield (
                    f"  On {words}, {solver}'s median ({seconds_text(quick)}) is "
                    f"{at_least}{slow / quick:.1f} times as quick as mip-full's above."
                )


def write_results(results: Mapping[str, pd.DataFrame], folder: Path, report: str) -> None:
    """`summary.txt`, `runs.csv`, `summary.csv`, and the plots that the experiments allow."""
    write_atomic(folder / "summary.txt", report)
    made = {name: rows for name, rows in results.items() if rows["seconds"].notna().any()}
    tables = {
        "runs": {name: rows.drop(columns=["cover", "history"]) for name, rows in results.items()},
        "summary": {name: summarise(rows) for name, rows in made.items()},
    }
    for name, parts in tables.items():
        if parts:
            table = pd.concat(parts, names=["experiment"]).reset_index(level=0).round(6)
            cells = table.astype(object).where(table.notna(), "").to_numpy().tolist()
            write_atomic(folder / f"{name}.csv", csv_bytes([list(table.columns), *cells]))
    plots = {}
    if "first" in made:
        plots["cactus"] = solver_plots.plot_cactus(made["first"])
        if {"backtrack", "cpsat"} <= set(made["first"]["solver"]):
            plots["head-to-head"] = solver_plots.plot_head_to_head(made["first"])
    if "quality" in made:
        plots["profile"] = solver_plots.plot_performance_profile(made["quality"])
        plots["quality-over-time"] = solver_plots.plot_quality_over_time(made["quality"])
    for name, ax in plots.items():
        write_atomic(folder / f"{name}.png", png_of(cast(Figure, ax.figure)))
