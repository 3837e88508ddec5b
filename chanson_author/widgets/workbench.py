"""The curator's workbench."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from chanson_author.errors import InputError
from chanson_author.puzzle.draft import Draft
from chanson_author.widgets.bench.session import Session
from chanson_author.workspace.folder import Workspace

if TYPE_CHECKING:
    from chanson_author.widgets.bench.page import Page


class Workbench:
    """Leave it as the last line of a notebook cell to open it.

    It starts on `draft` (a draft or its id), or else on the workspace's last changed draft.
    """

    def __init__(
        self, draft: Draft | str | None = None, *, workspace: Workspace | str | Path = "."
    ) -> None:
        self.workspace = workspace if isinstance(workspace, Workspace) else Workspace(workspace)
        self._session = Session(self.workspace)
        if draft is None:
            self._session.resume()
        elif isinstance(draft, str):
            self._session.open(draft)
        else:
            self.draft = draft

    @property
    def draft(self) -> Draft | None:
        """The current draft, or None until there is an excerpt.

        Assign to it to make an edit: it is saved, shown, and can be undone.
        """
        return self._session.draft_or_none

    @draft.setter
    def draft(self, draft: Draft) -> None:
        if not isinstance(draft, Draft):
            raise InputError(f"The workbench takes a Draft, not a {type(draft).__name__}.")
        self._session.assign(draft)

    @cached_property
    def widget(self) -> "Page":
        """The ipywidgets widget. Making it starts loading the dictionary and the solver."""
        from chanson_author.widgets.bench.page import Page

        return Page(self._session)

    def __repr__(self) -> str:
        return f"<Workbench in {self.workspace.folder}: {self.draft or 'no draft yet'}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self.widget._repr_mimebundle_(**options), "text/plain": repr(self)}
