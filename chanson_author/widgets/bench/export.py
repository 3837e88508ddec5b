"""Step 5: the finished puzzle as files."""

import base64
from dataclasses import replace

from chanson_author.authoring.publishing import Export, export
from chanson_author.authoring.reviewing import review
from chanson_author.errors import ChansonError
from chanson_author.formats.exporting import FORMATS
from chanson_author.formats.paper import PAPERS
from chanson_author.puzzle.conversion import export_blockers
from chanson_author.widgets.bench.jobs import Job
from chanson_author.widgets.bench.panel import Step, View, command


class ExportStep(Step):
    name = "export"

    def turn_sheet(self) -> None:
        self._last: tuple[Export, list[View]] | None = None

    def view(self) -> View:
        draft = self.session.draft
        findings = review(draft) if self.has_words and draft.answers else []
        view: View = {
            "formats": list(FORMATS),
            "papers": list(PAPERS),
            "blockers": export_blockers(draft),
            "queries": sum(finding.level != "note" for finding in findings),
            "unread": sum(not answer.is_read for answer in draft.answers),
            "options": dict(draft.options),
            "erratum": draft.erratum,
            "revision": draft.publication and draft.publication.revision,
            "folder": str(self.session.workspace.folder / "exports"),
            "is_busy": self.jobs.current is not None,
        }
        if self._last and self._last[0].draft == draft:
            view |= {"files": self._last[1], "notices": list(self._last[0].notices)}
        return view

    @command
    def allow(self, name: str, on: bool) -> None:
        self.session.edit(self.session.draft.with_details(**{name: on}))

    @command
    def erratum(self, text: str, final: bool) -> None:
        edited = self.session.draft.with_details(erratum=text.strip())
        self.session.edit(edited, field="erratum", final=final)

    @command
    def export(self, formats: list[str], paper: str) -> None:
        session, draft = self.session, self.session.draft
        if session.unsaved:
            raise ChansonError("This draft is not saved. Settle that before you export it.")

        def work(_: Job) -> tuple[Export, list[View]]:
            written = export(draft, formats, session.workspace.folder / "exports", paper=paper)
            # The files are a fact now, even if this job was dropped for another.
            with session.lock:
                if session.history and session.draft.id == draft.id:
                    session.edit(replace(session.draft, publication=written.draft.publication))
                else:
                    there = session.workspace.open(draft.id)
                    session.workspace.save(replace(there, publication=written.draft.publication))
            files: list[View] = [
                {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode("ascii")}
                for path in written.paths
            ]
            return written, files

        def done(result: tuple[Export, list[View]]) -> None:
            self._last = result

        self.jobs.start("Writing the files", work, done, can_stop=False, needs_solver=False)
