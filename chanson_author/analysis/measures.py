"""Fair figures from a campaign's rows. A run with no answer counts as infinitely slow and bad."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from chanson_author.errors import InputError

FAILURES = "hung", "died", "error"
_Z = 1.96
_RESAMPLES = 1000
_TOLERANCE = 1e-6


def counted(rows: pd.DataFrame, track: str | None = None) -> pd.DataFrame:
    """The runs that were made, with `wait` and `loss`: time to an answer, and gap, never missing.

    An answer is a cover or a proof that none exists; with such a proof there is no `loss`. A run is
    `refuted` if another has a cover that its proof rules out, and a refuted proof is no answer.
    """
    rows = rows[~rows["status"].isin(["invalid", "skipped"])]
    is_direct = rows["track"].isin(["first", "quality"])
    best = rows["quality"].where(is_direct).groupby(rows["problem_hash"]).transform("max")
    is_infeasible = rows["status"] == "infeasible"
    refuted = is_direct & ((is_infeasible & best.notna()) | (rows["own_bound"] < best - _TOLERANCE))
    is_proof = is_infeasible & ~refuted
    rows = rows.assign(
        refuted=refuted,
        wait=rows["first_seconds"].fillna(rows["seconds"].where(is_proof, np.inf)),
        loss=rows["gap"].where(rows["quality"].notna() | is_proof, np.inf),
    )
    rows = rows if track is None else rows[rows["track"] == track]
    if rows.empty:
        raise InputError("No run was made" + (f" on the track '{track}'." if track else "."))
    return rows


def quantile(values: ArrayLike, share: float = 0.5) -> float:
    """A quantile that is infinite if it touches an infinite value. Missing values are left out."""
    numbers = np.sort(np.asarray(values, float))
    numbers = numbers[~np.isnan(numbers)]
    if not len(numbers):
        return math.nan
    place = share * (len(numbers) - 1)
    low, high = numbers[math.floor(place)], numbers[math.ceil(place)]
    return float(high if math.isinf(high) else low + (high - low) * (place % 1))


def shifted_geometric_mean(values: ArrayLike, shift: float = 0.01) -> float:
    """The shift keeps differences far below it from weighing as large ratios."""
    return float(np.exp(np.log(np.asarray(values, float) + shift).mean()) - shift)


def gaps_at(run: Any, times: NDArray[np.float64]) -> NDArray[np.float64]:
    """One run's gap at each of these moments: infinite before its first cover."""
    moments, qualities = np.array([(-np.inf, -np.inf), *run.history]).T
    return np.asarray(run.bound - qualities[np.searchsorted(moments, times, side="right") - 1])


def primal_integral(run: Any) -> float:
    """The mean over the time limit of gap / bound, which is 1 until there is a cover."""
    if not run.bound > 0 or not run.time_limit > 0 or math.isnan(run.loss):
        return math.nan
    moments = np.array([0, *(seconds for seconds, _ in run.history), run.time_limit])
    moments = np.minimum(moments, run.time_limit)
    shares = np.clip(gaps_at(run, moments[:-1]) / run.bound, 0, 1)
    return float(shares @ np.diff(moments) / run.time_limit)


def _wilson_interval(rate: float, count: int) -> tuple[float, float]:
    centre = rate + _Z**2 / (2 * count)
    spread = _Z * math.sqrt(rate * (1 - rate) / count + _Z**2 / (4 * count**2))
    scale = 1 + _Z**2 / count
    return max((centre - spread) / scale, 0), min((centre + spread) / scale, 1)


def _median_interval(runs: pd.DataFrame, column: str) -> tuple[float, float]:
    """A bootstrap over cases, since the seeds of one case are not independent."""
    cases = [values.to_numpy() for _, values in runs.groupby("case")[column]]
    if len(cases) < 2:
        return math.nan, math.nan
    draws = np.random.default_rng(0).integers(len(cases), size=(_RESAMPLES, len(cases)))
    medians = [quantile(np.concatenate([cases[case] for case in draw])) for draw in draws]
    return quantile(medians, 0.025), quantile(medians, 0.975)


def _spread(runs: pd.DataFrame, column: str, name: str) -> dict[str, float]:
    low, high = _median_interval(runs, column)
    return {
        f"{name}_median": quantile(runs[column]),
        f"{name}_low": low,
        f"{name}_high": high,
        f"{name}_q1": quantile(runs[column], 0.25),
        f"{name}_q3": quantile(runs[column], 0.75),
        f"{name}_worst": quantile(runs[column], 1),
    }


def _figures(runs: pd.DataFrame) -> dict[str, float]:
    is_answered = np.isfinite(runs["wait"])
    low, high = _wilson_interval(is_answered.mean(), runs["case"].nunique())
    capped = runs["wait"].where(is_answered, runs["time_limit"].fillna(runs["seconds"]))
    is_timed = runs["track"].iloc[0] in ("quality", "whole")
    integrals = pd.Series(
        [primal_integral(run) for run in runs.itertuples() if is_timed], dtype=float
    )
    return {
        "runs": len(runs),
        "covers": runs["quality"].notna().sum(),
        "optimal": ((runs["status"] == "optimal") & ~runs["refuted"]).sum(),
        "infeasible": ((runs["status"] == "infeasible") & ~runs["refuted"]).sum(),
        "timeouts": (runs["status"] == "unknown").sum(),
        "failures": runs["status"].isin(FAILURES).sum(),
        "refuted": runs["refuted"].sum(),
        "relaxed": (runs["relaxed"] != "").sum(),
        "success": is_answered.mean(),
        "success_low": low,
        "success_high": high,
        **_spread(runs, "wait", "first"),
        "first_sgm": shifted_geometric_mean(capped),
        "quality_median": -quantile(-runs["quality"].mask(runs["loss"] == np.inf, -np.inf)),
        **_spread(runs, "loss", "gap"),
        "primal_integral": integrals.mean(),
        "seconds_worst": runs["seconds"].max(),
        "nodes_median": quantile(runs["nodes"]),
        "memory_mb": runs["memory_mb"].max(),
        "load_seconds": runs["load_seconds"].max(),
        "words_changed": quantile(runs["words_changed"]),
        "quality_lost": quantile(runs["quality_lost"]),
    }


def summarise(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each track and solver.

    `_low` and `_high` hold a 95% confidence interval, `_q1` and `_q3` the quartiles. `first_sgm` is
    the shifted geometric mean of the time to an answer; it alone counts a timeout as its limit.
    """
    groups = counted(rows).groupby(["track", "solver"], sort=False)
    summary = pd.DataFrame([{"track": t, "solver": s, **_figures(runs)} for (t, s), runs in groups])
    order = {track: place for place, track in enumerate(summary["track"].unique())}
    return summary.sort_values(
        "track", key=lambda t: t.map(order), kind="stable", ignore_index=True
    )


def seconds_text(seconds: float) -> str:
    if not math.isfinite(seconds):
        return "timeout" if seconds > 0 else "–"
    return f"{seconds * 1000:.0f} ms" if seconds < 0.9995 else f"{seconds:.1f} s"


def points_text(points: float) -> str:
    return "–" if math.isnan(points) else "no cover" if math.isinf(points) else f"{points:z.2f}"


def summary_table(rows: pd.DataFrame) -> pd.DataFrame:
    """The main figures of `summarise` as text for reading, with 95% intervals in brackets."""

    def ranged(text: Any, middle: float, low: float, high: float) -> str:
        interval = f"[{text(low)}, {text(high)}]".replace(" ", "\N{NO-BREAK SPACE}")
        return str(text(middle)) + f" {interval}" * (not math.isnan(low))

    lines: list[Any] = list(summarise(rows).itertuples())
    return pd.DataFrame(
        {
            "track": line.track,
            "solver": line.solver,
            "answered": ranged("{:.0%}".format, line.success, line.success_low, line.success_high),
            "runs": line.runs,
            "timeouts": line.timeouts,
            "failures": line.failures + line.refuted,
            "optimal": line.optimal,
            "median first": ranged(
                seconds_text, line.first_median, line.first_low, line.first_high
            ),
            "shifted mean": "≥ " * (line.success < 1) + seconds_text(line.first_sgm),
            "median quality": points_text(line.quality_median),
            "median gap": ranged(points_text, line.gap_median, line.gap_low, line.gap_high),
            "primal integral": "–"
            if math.isnan(line.primal_integral)
            else f"{line.primal_integral:.3f}",
            "median nodes": "–" if math.isnan(line.nodes_median) else f"{line.nodes_median:,.0f}",
            "memory": f"{line.memory_mb:.0f} MB",
        }
        for line in lines
    ).set_index(["track", "solver"])
