"""One running site's parts, and one request's view of them."""

import logging
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from anyio import CapacityLimiter
from fastapi import Depends, Request

from chanson_author.bundle.boggle import BoggleBundle
from chanson_author.errors import ChansonError
from chanson_author.server.accounts import Accounts, Player
from chanson_author.server.catalogue import Catalogue
from chanson_author.server.database import Database
from chanson_author.server.guards import RateLimit
from chanson_author.server.race import Race
from chanson_author.server.refusal import Refusal
from chanson_author.server.rounds import Rounds

SESSION_COOKIE = "chanson_session"

DrawBoard = Callable[[str], BoggleBundle]

_log = logging.getLogger(__name__)


class Site:
    def __init__(
        self,
        folder: Path,
        database: Database,
        *,
        title: str,
        language: str,
        draw_board: DrawBoard | None,
        clock: Callable[[], float],
    ) -> None:
        self.title, self.language, self.draw_board = title, language, draw_board
        self.preview_key = secrets.token_urlsafe(24)
        self.catalogue = Catalogue(folder, clock)
        self.accounts = Accounts(database, clock)
        self.race = Race(database, clock)
        self.rounds = Rounds(database, clock)
        # Hashing and drawing boards queue apart, so that they never hold up those who are playing.
        self.hashing, self.drawing = CapacityLimiter(2), CapacityLimiter(1)
        # A whole school can share one address, so the limits by address are the loose ones.
        self.sign_ups = RateLimit(300, 3600, clock)
        self.sign_ins_by_address = RateLimit(300, 600, clock)
        self.failures_by_nickname = RateLimit(100, 3600, clock)
        self.failures_by_both = RateLimit(10, 600, clock)
        self.attempts = RateLimit(20, 60, clock)
        self.writes = RateLimit(300, 60, clock)
        self.openings = RateLimit(20, 600, clock)

    def board(self, board_id: str | None) -> BoggleBundle:
        """The released board with this id. Without one: a fresh board, else any released one."""
        if board_id:
            return self.catalogue.find(board_id, BoggleBundle)
        if self.draw_board:
            try:
                return self.draw_board(self.language)
            except ChansonError as error:
                _log.warning("No fresh Boggle board: %s", error)
        if boards := self.catalogue.released(BoggleBundle):
            return secrets.choice(boards).bundle
        raise Refusal(409, "no_board")


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.app.state.site
        self.address = request.client.host if request.client else ""
        self.token = request.cookies.get(SESSION_COOKIE)

    @property
    def player(self) -> Player | None:
        return self.site.accounts.player_of(self.token) if self.token else None

    def writer(self) -> Player:
        """The signed-in player, who is charged one write."""
        if (player := self.player) is None:
            raise Refusal(401, "signed_out")
        self.site.writes.spend(player.id)
        return player


async def _visit(request: Request) -> Visit:
    return Visit(request)


Visiting = Annotated[Visit, Depends(_visit)]
