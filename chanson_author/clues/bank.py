"""The clue bank written for this project, keyed by accented form and part of speech."""

from functools import cache
from typing import NamedTuple

from chanson_author.clues.shipped_lists import list_rows

BANK_CREDIT = "Chanson Author (model-written clues)"


class BankEntry(NamedTuple):
    ease: int
    """3 for a child's word, 2 for an ordinary one, 1 for a bookish one; 0 on an inflected form."""
    clue: str
    hard_clue: str


@cache
def load_bank(language: str) -> dict[tuple[str, str], BankEntry]:
    return {
        (form, pos): BankEntry(int(ease or 0), clue, hard_clue)
        for form, pos, ease, clue, hard_clue in list_rows("clues", language, least=4, most=5)
    }
