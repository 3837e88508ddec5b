"""The API for rounds of Boggle."""

from anyio import to_thread
from fastapi import APIRouter
from pydantic import BaseModel, Field

from chanson_author.server.rounds import RoundState, Verdict
from chanson_author.server.visit import Visiting

router = APIRouter(prefix="/api/rounds", tags=["boggle"])


class Opening(BaseModel):
    board: str | None = Field(
        default=None, max_length=100, description="A released board's id; by default a fresh one."
    )


class Guess(BaseModel):
    word: str = Field(max_length=100)


@router.post("", status_code=201)
async def open_round(visit: Visiting, opening: Opening | None = None) -> RoundState:
    """Open a round. Friends join at /rounds/{id}."""
    site, host = visit.site, visit.writer()
    site.openings.spend(host.id)
    board_id = opening.board if opening else None
    board = await to_thread.run_sync(site.board, board_id, limiter=site.drawing)
    return site.rounds.state(site.rounds.open(host, board), host)


@router.get("/{round_id}")
async def read_round(round_id: str, visit: Visiting) -> RoundState:
    """The board comes when the round starts; its solution and the scores when it is over."""
    return visit.site.rounds.state(round_id, visit.player)


@router.post("/{round_id}/players", status_code=204)
async def join_round(round_id: str, visit: Visiting) -> None:
    """Take a seat. A latecomer gets only the time that is left."""
    visit.site.rounds.join(round_id, visit.writer())


@router.post("/{round_id}/start", status_code=204)
async def start_round(round_id: str, visit: Visiting) -> None:
    """Start the countdown. Only the host may."""
    visit.site.rounds.start(round_id, visit.writer())


@router.post("/{round_id}/words")
async def enter_word(round_id: str, entered: Guess, visit: Visiting) -> Verdict:
    """Enter a word while the clock runs."""
    return visit.site.rounds.enter_word(round_id, visit.writer(), entered.word)
