"""A good board, ready to play, in one call."""

from chanson_author.boggle.curating import curate_board
from chanson_author.bundle.boggle import BoggleBundle


def fresh_bundle(
    language: str = "fr", *, size: int = 4, seed: int | None = None, title: str | None = None
) -> BoggleBundle:
    """A new board with many familiar words and no blocked one."""
    return curate_board(language=language, size=size, seed=seed).to_bundle(title=title)
