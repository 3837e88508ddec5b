"""The whole widget: the header above the panel of the current step."""

import ipywidgets

from chanson_author.player.assets import player_style
from chanson_author.widgets.bench.clues import CluesStep
from chanson_author.widgets.bench.excerpt import ExcerptStep
from chanson_author.widgets.bench.export import ExportStep
from chanson_author.widgets.bench.header import Header
from chanson_author.widgets.bench.jobs import Jobs
from chanson_author.widgets.bench.panel import HERE, Panel
from chanson_author.widgets.bench.playtest import PlaytestStep
from chanson_author.widgets.bench.season import SeasonStep
from chanson_author.widgets.bench.session import Session
from chanson_author.widgets.bench.warming import WarmUp
from chanson_author.widgets.bench.words import WordsStep


class Page(ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, session: Session) -> None:
        self.jobs = jobs = Jobs(session, WarmUp(session))
        excerpt = ExcerptStep(jobs)
        others = WordsStep, CluesStep, PlaytestStep, ExportStep, SeasonStep
        styles = [(HERE / name).read_text(encoding="utf-8") for name in ("kit.css", "steps.css")]
        panels = [
            Panel(Header(jobs, excerpt), css="\n".join([*styles, player_style()])),
            Panel(excerpt),
            *(Panel(step(jobs)) for step in others),
        ]
        super().__init__(panels)
        self.add_class("chanson-bench")
        self.panels = {panel.step.name: panel for panel in panels}
        self._sheet = session.sheet
        session.listeners.append(self._show)
        session.refresh()
        jobs.warm_up.start()

    def _show(self) -> None:
        self.jobs.drop_if_stale()
        if self._sheet != self.jobs.session.sheet:
            self._sheet = self.jobs.session.sheet
            for panel in self.children:
                panel.step.turn_sheet()
        # The header goes last: once it says that a search is over, the result is there.
        for panel in reversed(self.children):
            panel.show()
