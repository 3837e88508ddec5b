"""Every draft of the workspace, and other programs' puzzles as new ones."""

from pathlib import Path
from tempfile import TemporaryDirectory

from chanson_author.authoring.publishing import import_puzzle
from chanson_author.authoring.seasons import season_table
from chanson_author.errors import InputError
from chanson_author.widgets.bench.jobs import Derived
from chanson_author.widgets.bench.panel import Step, View, command
from chanson_author.widgets.bench.unapplied import unapplied_path


class SeasonStep(Step):
    name = "season"

    def turn_sheet(self) -> None:
        self._table: Derived[View] = Derived(self.jobs)

    def view(self) -> View:
        draft, folder = self.session.draft_or_none, self.session.workspace.folder
        files = {path: path.lstat().st_mtime_ns for path in folder.glob("drafts/*.json")}
        return {
            "table": self._table.get(files, self._read),
            "unapplied": [p.stem for p in files if unapplied_path(folder, p.stem).exists()],
            "current": draft and draft.id,
            "folder": str(folder),
        }

    def _read(self) -> View:
        rows = season_table(self.session.workspace).to_dict("records")
        return {
            "rows": [row | {"changed": f"{row['changed']:%d %b %Y, %H:%M}"} for row in rows],
            "damaged": list(self.session.workspace.damaged().values()),
        }

    @command
    def open(self, draft_id: str) -> None:
        self.session.open(draft_id)

    @command
    def upload(self, content: bytes, name: str) -> None:
        with TemporaryDirectory() as folder:
            path = Path(folder, Path(name).name)
            path.write_bytes(content)
            try:
                draft = import_puzzle(path, workspace=self.session.workspace)
            except InputError as error:
                raise InputError(str(error).replace(str(path), name)) from error
        self.session.open(draft.id)
