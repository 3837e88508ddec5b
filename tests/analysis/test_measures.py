import math
from functools import partial

import pytest

from chanson_author import analysis
from chanson_author.analysis.drawing import png_of
from chanson_author.analysis.measures import shifted_geometric_mean
from chanson_author.analysis.rows import frame_of
from chanson_author.errors import InputError


def rows_of(**waits):
    """Each run finds quality 90 under a bound of 100, or at None times out after 10 s."""
    return frame_of(
        {"case": f"${case}^$", "solver": solver, "track": track, "problem_hash": str(case)}
        | {"bound": 100, "time_limit": 10, "seconds": 10, "status": "unknown", "nodes": 5}
        | {"letters": 100 + case, "columns": 1000, "memory_mb": 100}
        | (
            {"status": "feasible", "quality": 90, "first_seconds": wait, "history": [(wait, 90)]}
            if wait
            else {}
        )
        for solver, listed in waits.items()
        for case, wait in enumerate(listed)
        for track in ("first", "quality")
    )


def test_timeouts_are_never_averaged_away():
    rows = rows_of(steady=[1, 2, 3], flaky=[0.1, None, None])
    steady, flaky = analysis.summarise(rows).query("track == 'quality'").itertuples()
    assert (steady.first_median, steady.gap_median, steady.timeouts) == (2, 10, 0)
    assert (flaky.first_median, flaky.gap_median, flaky.timeouts) == (math.inf, math.inf, 2)
    assert flaky.first_sgm == pytest.approx((0.11 * 10.01**2) ** (1 / 3) - 0.01)
    shown = analysis.summary_table(rows).loc["first", "flaky"]
    assert shown["median first"].startswith("timeout")
    assert shown["shifted mean"].startswith("≥")


def test_figures_checked_by_hand():
    line = analysis.summarise(rows_of(one=[2] * 8 + [None] * 2)).iloc[1]
    assert (line.success_low, line.success_high) == pytest.approx((0.490, 0.943), abs=0.001)
    assert line.primal_integral == pytest.approx(0.8 * (0.2 + 0.8 * 0.1) + 0.2)
    assert shifted_geometric_mean([0, 3], shift=1) == pytest.approx(1)


@pytest.mark.parametrize("waits", [[1, 2, None], [None, None, None]])
@pytest.mark.parametrize(
    "plot",
    [
        analysis.plot_cactus,
        analysis.plot_performance_profile,
        analysis.plot_quality_over_time,
        analysis.plot_head_to_head,
        analysis.plot_growth,
        analysis.plot_spread,
        partial(analysis.plot_head_to_head, track="quality"),
    ],
)
def test_every_plot_is_titled_and_survives_timeouts(plot, waits):
    ax = plot(rows_of(backtrack=waits, cpsat=[None] * 3))
    assert ax.get_title("left")
    assert ax.get_xlabel()
    assert png_of(ax.figure).startswith(b"\x89PNG")


def test_a_cactus_counts_what_is_missing():
    ax = analysis.plot_cactus(rows_of(mine=[1, None, 3]))
    assert ax.get_legend_handles_labels()[1][0] == "mine: 2 of 3"


def test_a_plot_names_the_track_that_it_lacks():
    with pytest.raises(InputError, match="track 'first'"):
        analysis.plot_cactus(rows_of(mine=[1]).query("track == 'quality'"))
