"""The télégrille bundle. Only a consistent one can be built."""

from collections import Counter
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, PositiveInt, model_serializer, model_validator

from chanson_author.bundle.envelope import Envelope, Part
from chanson_author.errors import InputError

MAX_CELLS = 20_000

ClueSource = Literal["bank", "wiktionary", "curator", "imported"]


def checked_clip(url: str | None) -> str | None:
    """`url` if it is a web link, None if it is empty."""
    if url is None or not url.strip():
        return None
    url = url.strip()
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        is_web = False
    if not is_web or " " in url or not url.isprintable():
        raise InputError(f"The clip must be an http or https link, not {url!r}.")
    return url


class Grid(Part):
    rows: int = Field(ge=1, le=5000)
    columns: int = Field(ge=1, le=200)


class BundleCell(Part):
    code: str = Field(pattern=r"^[A-Z]+[0-9]+$", description="Row letter and column number.")
    row: int = Field(ge=0)
    column: int = Field(ge=0)
    after: Literal["letter", "bar", "space"]
    prefix: str | None = Field(default=None, description="A mark shown before the cell.")
    suffix: str | None = Field(default=None, description="A mark shown after the cell.")


class Entry(Part):
    number: PositiveInt
    label: str | None = Field(default=None, description="An imported entry's letter.")
    clue: str
    enumeration: tuple[PositiveInt, ...] = Field(description="The lengths of the answer's words.")
    cells: tuple[str, ...] = Field(min_length=1, description="A cell code for each letter.")


class BundleAnswer(Part):
    letters: str
    display: str
    clue_source: ClueSource


class Song(Part):
    """The song that an excerpt comes from."""

    title: str = ""
    artist: str = ""
    clip_url: Annotated[str | None, AfterValidator(checked_clip)] = None
    writers: str | None = None
    year: int | None = None

    @model_serializer(mode="wrap")
    def _keep_null_clip(self, serialize: Any) -> dict[str, Any]:
        return {**serialize(self), "clip_url": self.clip_url}


class Solution(Part):
    letters: str = Field(description="One letter for each cell.")
    text: str = Field(description="The excerpt as written.")
    answers: tuple[BundleAnswer, ...] = Field(description="Parallel to the entries.")
    song: Song = Song()
    initials: str | None = Field(default=None, description="What the first letters spell.")
    note: str | None = Field(default=None, description="Shown on finishing.")


class TelegrilleBundle(Envelope):
    """A finished télégrille: all that a player frontend needs."""

    kind: Literal["telegrille"] = "telegrille"
    initials: bool = Field(default=False, description="The answers' first letters spell something.")
    grid: Grid
    cells: tuple[BundleCell, ...] = Field(min_length=1, max_length=MAX_CELLS)
    entries: tuple[Entry, ...] = Field(min_length=1)
    solution: Solution | None = Field(default=None, description="All that spoils the puzzle.")

    def require_solution(self) -> Solution:
        """The solution, or an error if this bundle was saved without it."""
        if self.solution is None:
            raise InputError(f"Puzzle {self.id} has no solution: it is a copy made for players.")
        return self.solution

    @model_validator(mode="after")
    def _check_links(self) -> Self:
        places = [(cell.row, cell.column) for cell in self.cells]
        if places != sorted(set(places)):
            raise ValueError("cells overlap or are out of reading order")
        for cell in self.cells:
            if cell.row >= self.grid.rows or cell.column >= self.grid.columns:
                raise ValueError(f"cell {cell.code} lies outside the grid")
        codes = Counter(cell.code for cell in self.cells)
        uses = Counter(code for entry in self.entries for code in entry.cells)
        for code in codes | uses:
            if (codes[code], uses[code]) != (1, 1):
                raise ValueError(
                    f"cell {code} stands {codes[code]} times in the grid and "
                    f"{uses[code]} times in the entries, not once in each"
                )
        if len({entry.number for entry in self.entries}) != len(self.entries):
            raise ValueError("two entries have the same number")
        for entry in self.entries:
            if sum(entry.enumeration) != len(entry.cells):
                raise ValueError(f"entry {entry.number} has the wrong enumeration")
        if self.solution:
            self._check_solution(self.solution)
        return self

    def _check_solution(self, solution: Solution) -> None:
        if len(solution.letters) != len(self.cells):
            raise ValueError(f"{len(solution.letters)} letters for {len(self.cells)} cells")
        if len(solution.answers) != len(self.entries):
            raise ValueError(f"{len(solution.answers)} answers for {len(self.entries)} entries")
        if strangers := set(solution.letters) - set(self.alphabet.letters):
            raise ValueError(f"'{min(strangers)}' is not in the bundle's alphabet")
        letter = dict(zip((cell.code for cell in self.cells), solution.letters, strict=True))
        for entry, answer in zip(self.entries, solution.answers, strict=True):
            spelled = "".join(letter[code] for code in entry.cells)
            if spelled != answer.letters:
                raise ValueError(f"entry {entry.number} spells {spelled}, not {answer.letters}")
