"""Paper sizes, apart from the PDF writer so that checking a name loads nothing."""

from chanson_author.errors import InputError

PAPERS = {"A4": (595.28, 841.89), "Letter": (612.0, 792.0)}


def paper_size(paper: str) -> tuple[float, float]:
    """Width and height in points."""
    if paper.capitalize() not in PAPERS:
        raise InputError(f"Unknown paper '{paper}': choose {' or '.join(PAPERS)}.")
    return PAPERS[paper.capitalize()]
