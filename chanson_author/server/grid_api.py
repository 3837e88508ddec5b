"""The API for grids: listing them, playing them, and the leaderboard."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from chanson_author.bundle.telegrille import MAX_CELLS, Solution, TelegrilleBundle
from chanson_author.server.race import BLANK, Finish, Medal, Standing, Status
from chanson_author.server.refusal import Refusal
from chanson_author.server.visit import Visit, Visiting

LEADERBOARD_LINES = 100

router = APIRouter(prefix="/api", tags=["grids"])


class Letters(BaseModel):
    revision: int = Field(description="The revision of the bundle that was played.")
    letters: str = Field(max_length=MAX_CELLS, description="One for each cell; a space if empty.")


@dataclass(frozen=True)
class GridSummary:
    id: str
    title: str
    author: str
    language: str
    released_at: datetime | None
    erratum: str | None
    answers: int
    letters: int
    status: Status
    medals: dict[Medal, str] = field(hash=False)


@dataclass(frozen=True)
class GridState:
    bundle: dict[str, Any]
    letters: str
    finish: Finish | None
    medals: dict[Medal, str]


@dataclass(frozen=True)
class Judgement:
    correct: bool
    finish: Finish | None = None
    medals: dict[Medal, str] | None = None
    solution: Solution | None = None


@router.get("/grids")
async def list_grids(visit: Visiting) -> list[GridSummary]:
    """The released grids, newest first, with who holds each medal."""
    site, player = visit.site, visit.player
    grids = site.catalogue.released(TelegrilleBundle)
    medals = site.race.medallists([grid.bundle.id for grid in grids])
    statuses = site.race.statuses(player) if player else {}
    return [
        GridSummary(
            id=grid.bundle.id,
            title=grid.bundle.title,
            author=grid.bundle.author,
            language=grid.bundle.language,
            released_at=grid.release,
            erratum=grid.bundle.erratum,
            answers=len(grid.bundle.entries),
            letters=len(grid.bundle.cells),
            medals=medals[grid.bundle.id],
            status=statuses.get(grid.bundle.id, "new"),
        )
        for grid in grids
    ]


@router.get("/grids/{grid}")
async def read_grid(grid: str, visit: Visiting) -> GridState:
    """A bundle and the player's letters. `solution` is there only once they have finished."""
    race, player = visit.site.race, visit.player
    bundle = visit.site.catalogue.find(grid, TelegrilleBundle)
    finish = race.finish(player, grid) if player else None
    if finish:
        letters = bundle.require_solution().letters
    else:
        letters = race.letters(player, bundle) if player else BLANK * len(bundle.cells)
    data = bundle.to_dict(solution=finish is not None)
    data["options"] = {"check": False, "reveal": False}
    return GridState(data, letters, finish, race.medallists([grid])[grid])


@router.put("/grids/{grid}/progress", status_code=204)
async def save_progress(grid: str, played: Letters, visit: Visiting) -> None:
    """Keep the player's letters. They are not judged."""
    player = visit.writer()
    visit.site.race.save_letters(player, _bundle_for(played, grid, visit), played.letters)


@router.post("/grids/{grid}/attempts")
async def attempt(grid: str, played: Letters, visit: Visiting) -> Judgement:
    """Judge the letters as a whole. Sending the right ones again changes nothing."""
    site, player = visit.site, visit.writer()
    solution = _bundle_for(played, grid, visit).require_solution()
    site.attempts.spend((player.id, grid))
    if played.letters != solution.letters:
        return Judgement(correct=False)
    finish = site.race.record_finish(player, grid)
    return Judgement(True, finish, site.race.medallists([grid])[grid], solution)


@router.get("/leaderboard")
async def leaderboard(visit: Visiting) -> list[Standing]:
    """The first hundred players by points, then medals, and the signed-in player."""
    return visit.site.race.leaderboard(LEADERBOARD_LINES, visit.player)


def _bundle_for(played: Letters, grid: str, visit: Visit) -> TelegrilleBundle:
    bundle = visit.site.catalogue.find(grid, TelegrilleBundle)
    if played.revision != bundle.revision:
        raise Refusal(409, "revised")
    is_playable = set(played.letters) <= {BLANK, *bundle.alphabet.letters}
    if len(played.letters) != len(bundle.cells) or not is_playable:
        raise Refusal(422, "bad_letters", count=len(bundle.cells))
    return bundle
