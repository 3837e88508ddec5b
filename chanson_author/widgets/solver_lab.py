"""The solver lab: choose a corpus, solvers, seeds and a budget, run, and read the results."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd

from chanson_author.analysis import solver_plots
from chanson_author.analysis.bench import spread_over
from chanson_author.analysis.campaign import run_campaign
from chanson_author.analysis.cases import Case, load_cases
from chanson_author.analysis.drawing import png_of
from chanson_author.analysis.measures import summary_table
from chanson_author.errors import ChansonError
from chanson_author.puzzle.rules import Rules
from chanson_author.solvers.generator import generate_problem
from chanson_author.solvers.registry import solver_names
from chanson_author.widgets.letters import paragraph

_CORPORA = {
    "Example verses": "verses",
    "A file": "file",
    "Generated, easy": "easy",
    "Generated, hard": "hard",
    "Generated, infeasible": "infeasible",
}
_PLOTS: dict[str, Callable[[pd.DataFrame], Any]] = {
    "Cactus": solver_plots.plot_cactus,
    "Profile": solver_plots.plot_performance_profile,
    "Over time": solver_plots.plot_quality_over_time,
    "Nodes": solver_plots.plot_spread,
}


class SolverLab(widgets.VBox):  # type: ignore[misc]
    """A campaign on both tracks. `rows` holds the last one's; with a `store`, it can resume."""

    def __init__(
        self, rules: Rules | None = None, *, language: str = "fr", store: str | Path | None = None
    ) -> None:
        self.rows: pd.DataFrame | None = None
        self._rules, self._language, self._store = rules, language, store
        self._cancel = threading.Event()
        self._running = threading.Lock()
        narrow = {"layout": {"width": "170px"}}
        self._corpus = widgets.Dropdown(options=_CORPORA, description="Corpus")
        self._file = widgets.Text(
            placeholder="songs.csv", description="File", layout={"display": "none"}
        )
        self._count = widgets.BoundedIntText(4, min=1, max=10_000, description="Excerpts", **narrow)
        self._seeds = widgets.BoundedIntText(1, min=1, max=100, description="Seeds", **narrow)
        self._seconds = widgets.BoundedFloatText(
            1, min=0.01, max=3600, step=0.5, description="Seconds", **narrow
        )
        self._solvers = {
            name: widgets.Checkbox(
                name in ("auto", "backtrack", "cpsat"),
                description=name,
                indent=False,
                layout={"width": "auto", "margin": "2px 12px 2px 2px"},
            )
            for name in solver_names()
        }
        self._start = widgets.Button(description="Run", button_style="primary", icon="play")
        self._stop = widgets.Button(description="Stop", icon="stop", disabled=True)
        self._bar = widgets.IntProgress(max=1)
        self._status = widgets.HTML()
        self._results = widgets.Tab(layout={"display": "none"})
        label = widgets.HTML(
            '<div style="text-align:right">Solvers</div>',
            layout={"width": "80px", "margin": "2px 8px 2px 2px"},
        )
        lines = [
            [self._corpus, self._file],
            [self._count, self._seeds, self._seconds],
            [label, *self._solvers.values()],
            [self._start, self._stop, self._bar],
        ]
        wrapped = [widgets.HBox(line, layout={"flex_flow": "row wrap"}) for line in lines]
        super().__init__([*wrapped, self._status, self._results])
        self._corpus.observe(self._show_file, "value")
        self._start.on_click(lambda _: threading.Thread(target=self.run, daemon=True).start())
        self._stop.on_click(lambda _: self._cancel.set())

    def run(self) -> None:
        """Do what the Run button does, and wait for it."""
        if not self._running.acquire(blocking=False):
            return
        self._cancel.clear()
        self._start.disabled, self._stop.disabled, self._bar.value = True, False, 0
        self._say("Loading the first solver…")
        try:
            self.rows = run_campaign(
                self._cases(),
                [name for name, box in self._solvers.items() if box.value],
                seeds=self._seeds.value,
                time_limit=self._seconds.value,
                store=self._store,
                progress=self._advance,
                cancel=self._cancel,
            )
            self._show(self.rows)
        except Exception as error:  # In a thread it would vanish.
            self._say(str(error) if isinstance(error, ChansonError) else repr(error))
        finally:
            self._start.disabled, self._stop.disabled = False, True
            self._running.release()

    def _cases(self) -> list[Case]:
        corpus, count = self._corpus.value, self._count.value
        if corpus not in ("verses", "file"):
            return [
                Case(f"{corpus} {n}", generate_problem(difficulty=corpus, seed=n))
                for n in range(count)
            ]
        paths = [self._file.value.strip()] * (corpus == "file")
        if paths in ([""], ["-"]):
            raise ChansonError("Give the path of a text file, or of a table with a 'text' column.")
        return spread_over(load_cases(*paths, rules=self._rules, language=self._language), count)

    def _show_file(self, _change: Any) -> None:
        self._file.layout.display = None if self._corpus.value == "file" else "none"

    def _say(self, *lines: str) -> None:
        self._status.value = "".join(map(paragraph, lines))

    def _advance(self, done: int, total: int) -> None:
        self._bar.max, self._bar.value = total, done
        self._say(f"{done} of {total} runs")

    def _show(self, rows: pd.DataFrame) -> None:
        troubled = rows[rows["message"] != ""]
        troubles = dict.fromkeys(troubled["case"] + ": " + troubled["message"])
        self._say(
            f"{'Stopped after' if rows.attrs['stopped'] else 'Done:'} {len(rows)} runs.", *troubles
        )
        pages = {}
        made = rows[~rows["status"].isin(["invalid", "skipped"])]
        if len(made):
            table = summary_table(rows).T.to_html(border=0)
            pages["Summary"] = widgets.HTML(
                '<div class="jp-RenderedHTMLCommon" style="overflow-x:auto;line-height:1.3">'
                f"{table}</div>"
            )
        for name, plot in _PLOTS.items() if made["track"].nunique() == 2 else ():
            pages[name] = widgets.Image(
                value=png_of(plot(rows).figure), layout={"max_width": "750px"}
            )
        self._results.children, self._results.titles = list(pages.values()), list(pages)
        self._results.layout.display = None if pages else "none"
