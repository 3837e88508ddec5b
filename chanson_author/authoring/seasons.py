"""The curator's drafts at a glance."""

from collections import Counter
from datetime import datetime
from typing import TYPE_CHECKING

from chanson_author.authoring.playtesting import playtest
from chanson_author.puzzle.conversion import export_blockers, to_bundle
from chanson_author.puzzle.draft import Draft
from chanson_author.workspace.folder import Workspace

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = (
    "id",
    "title",
    "song",
    "state",
    "difficulty",
    "answers",
    "repeated_answers",
    "repeated_clues",
    "changed",
)


def draft_state(draft: Draft) -> str:
    """How far along a draft is, in a word or two."""
    if not draft.is_covered:
        return "needs words"
    if export_blockers(draft):
        return "needs clues" if draft.unclued else "needs words"
    if draft.publication is None:
        return "ready" if all(answer.is_read for answer in draft.answers) else "to read"
    if to_bundle(draft).revision > draft.publication.revision:
        return "changed since export"
    return "imported" if draft.publication.is_import else "exported"


def season_table(workspace: Workspace) -> "pd.DataFrame":
    """A row a draft, the last changed first, with the answers and clues that others have too."""
    import pandas as pd

    drafts = workspace.drafts()
    answers = Counter(word for draft in drafts for word in set(draft.words))
    clues = Counter(clue for draft in drafts for clue in {a.clue for a in draft.answers} if clue)
    rows = [
        (
            draft.id,
            draft.title,
            draft.song.title,
            draft_state(draft),
            playtest(draft).grade if draft.is_covered else "",
            len(draft.answers),
            [word for word in draft.words if answers[word] > 1],
            [answer.clue for answer in draft.answers if clues[answer.clue] > 1],
            datetime.fromtimestamp(int(workspace.path_of(draft.id).stat().st_mtime)),
        )
        for draft in drafts
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS))
