"""Step 4: the puzzle in the real player, an editor's review, and the model player."""

from dataclasses import asdict, replace

from chanson_author.authoring.playtesting import CAVEAT, playtest
from chanson_author.authoring.reviewing import review
from chanson_author.puzzle.conversion import export_blockers, to_bundle
from chanson_author.puzzle.draft import Draft
from chanson_author.widgets.bench.jobs import Derived
from chanson_author.widgets.bench.panel import Step, View


class PlaytestStep(Step):
    name = "playtest"

    def turn_sheet(self) -> None:
        self._report: Derived[View] = Derived(self.jobs)

    def view(self) -> View:
        draft = self.session.draft
        # A missing clue blocks an export, but need not block a try.
        playable = replace(
            draft, answers=tuple(replace(a, clue=a.clue or "…") for a in draft.answers)
        )
        blockers = export_blockers(playable)
        report = self._report.get(draft, lambda: _report(draft))
        return {
            "blockers": blockers,
            "bundle": None if blockers else to_bundle(playable).to_json(),
            "report": report if self._report.is_fresh else None,
        }


def _report(draft: Draft) -> View:
    report: View = {"findings": [asdict(finding) for finding in review(draft)]}
    if draft.is_covered:
        played = playtest(draft)
        rounds = [asdict(step) for step in played.rounds]
        report |= {"grade": played.grade, "rounds": rounds, "caveat": CAVEAT}
    return report
