"""Undo and redo: a list of drafts and an index into it."""

from dataclasses import replace

from chanson_author.puzzle.draft import Draft, Publication


class History:
    """The drafts that one puzzle has been. An export is a fact, so it is never undone."""

    def __init__(self, draft: Draft) -> None:
        self._drafts = [draft]
        self._index = 0

    @property
    def current(self) -> Draft:
        return self._drafts[self._index]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index < len(self._drafts) - 1

    def push(self, draft: Draft) -> Draft:
        """Make this the current draft. One that differs only by being exported is no new step."""
        latest = max(draft.publication, self.current.publication, key=_recency)
        draft = replace(draft, publication=latest)
        if draft != replace(self.current, publication=latest):
            self._index += 1
            self._drafts[self._index :] = [draft]
        self._drafts[self._index] = draft
        return draft

    def amend(self, draft: Draft) -> Draft:
        """As `push`, but in the place of the last step: a run of typing is undone as one."""
        self._drafts[self._index :] = [replace(draft, publication=self.current.publication)]
        return self.current

    def undo(self) -> Draft:
        return self._step(-1) if self.can_undo else self.current

    def redo(self) -> Draft:
        return self._step(1) if self.can_redo else self.current

    def _step(self, by: int) -> Draft:
        publication = self.current.publication
        self._index += by
        self._drafts[self._index] = replace(self.current, publication=publication)
        return self.current


def _recency(publication: Publication | None) -> tuple[int, str]:
    return (publication.revision, publication.time) if publication else (0, "")
