"""The API for signing up, in and out."""

from dataclasses import dataclass

from anyio import to_thread
from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from chanson_author.server.accounts import SESSION_SECONDS, Player, nickname_key
from chanson_author.server.visit import SESSION_COOKIE, Visit, Visiting

router = APIRouter(prefix="/api", tags=["players"])


class Credentials(BaseModel):
    nickname: str = Field(max_length=200)
    password: str = Field(max_length=1000)


@dataclass(frozen=True)
class Identity:
    nickname: str | None


@router.post("/players", status_code=201)
async def sign_up(credentials: Credentials, visit: Visiting, response: Response) -> Identity:
    """Create a player, and set the session cookie."""
    site = visit.site
    site.sign_ups.spend(visit.address)
    player = await to_thread.run_sync(
        site.accounts.sign_up, credentials.nickname, credentials.password, limiter=site.hashing
    )
    return _welcome(player, visit, response)


@router.post("/session")
async def sign_in(credentials: Credentials, visit: Visiting, response: Response) -> Identity:
    """Check a password, and set the session cookie."""
    site, name = visit.site, nickname_key(credentials.nickname)
    site.sign_ins_by_address.spend(visit.address)
    # Charged first and refunded on success, so that guesses sent together are all counted.
    failures = [(site.failures_by_both, (visit.address, name)), (site.failures_by_nickname, name)]
    for limit, key in failures:
        limit.spend(key)
    player = await to_thread.run_sync(
        site.accounts.sign_in, credentials.nickname, credentials.password, limiter=site.hashing
    )
    for limit, key in failures:
        limit.refund(key)
    return _welcome(player, visit, response)


@router.get("/session")
async def who_am_i(visit: Visiting) -> Identity:
    """The signed-in player's nickname, or null."""
    player = visit.player
    return Identity(player.nickname if player else None)


@router.delete("/session")
async def sign_out(visit: Visiting, response: Response) -> Identity:
    """End the session."""
    if visit.token and visit.player:
        visit.site.accounts.close_session(visit.token)
    response.delete_cookie(SESSION_COOKIE, httponly=True)
    return Identity(None)


def _welcome(player: Player, visit: Visit, response: Response) -> Identity:
    response.set_cookie(
        SESSION_COOKIE,
        visit.site.accounts.open_session(player),
        max_age=SESSION_SECONDS,
        httponly=True,
        samesite="lax",
        secure=visit.request.scope["scheme"] == "https",
    )
    return Identity(player.nickname)
