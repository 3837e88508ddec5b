"""Boggle with friends: a round's seats, its clock and its words."""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from chanson_author.bundle.boggle import BoggleBundle
from chanson_author.bundle.rounds import grid_spelling, score_round, word_points
from chanson_author.server.accounts import Player
from chanson_author.server.database import Database
from chanson_author.server.refusal import Refusal

COUNTDOWN_SECONDS = 4  # Long enough for every waiting page to learn when the round starts.
KEPT_SECONDS = 30 * 24 * 3600
MAX_SEATS = 50

Phase = Literal["waiting", "countdown", "playing", "over"]


@dataclass(frozen=True)
class Score:
    nickname: str
    points: int
    counted: dict[str, int]
    struck: tuple[str, ...]


@dataclass(frozen=True)
class RoundState:
    """A round as one visitor may see it. `seconds_left` runs to the end of the phase."""

    id: str
    phase: Phase
    seconds_left: float | None
    host: str
    players: list[str]
    is_host: bool
    is_seated: bool
    words: list[str]
    bundle: dict[str, Any] | None = None
    scores: list[Score] = field(default_factory=list)


@dataclass(frozen=True)
class Verdict:
    accepted: bool
    display: str | None = None


@dataclass(frozen=True)
class _Round:
    host: Player
    bundle: BoggleBundle
    starts_at: float | None

    def phase(self, now: float) -> tuple[Phase, float | None]:
        if self.starts_at is None:
            return "waiting", None
        if now < self.starts_at:
            return "countdown", self.starts_at - now
        left = self.starts_at + self.bundle.seconds - now
        return ("playing", left) if left > 0 else ("over", None)


class Rounds:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    def open(self, host: Player, bundle: BoggleBundle) -> str:
        """A new round's id, which can't be guessed: its link is the invitation."""
        round_id, now = secrets.token_hex(8), self._clock()
        with self._database.writing() as connection:
            connection.execute("DELETE FROM rounds WHERE opened_at < ?", (now - KEPT_SECONDS,))
            connection.execute(
                "INSERT INTO rounds VALUES (?, ?, ?, ?, NULL)",
                (round_id, host.id, json.dumps(bundle.to_dict()), now),
            )
            connection.execute("INSERT INTO seats VALUES (?, ?, '')", (round_id, host.id))
        return round_id

    def join(self, round_id: str, player: Player) -> None:
        round_ = self._find(round_id)
        with self._database.writing(flush=False) as connection:
            if round_.phase(self._clock())[0] == "over":
                raise Refusal(409, "round_over")
            connection.execute(
                "INSERT OR IGNORE INTO seats VALUES (?, ?, '')", (round_id, player.id)
            )
            seats = connection.execute("SELECT count(*) FROM seats WHERE round = ?", (round_id,))
            if seats.fetchone()[0] > MAX_SEATS:
                raise Refusal(409, "round_full")

    def start(self, round_id: str, player: Player) -> None:
        if self._find(round_id).host != player:
            raise Refusal(403, "not_host")
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE rounds SET starts_at = ? WHERE id = ? AND starts_at IS NULL",
                (self._clock() + COUNTDOWN_SECONDS, round_id),
            )

    def enter_word(self, round_id: str, player: Player, typed: str) -> Verdict:
        round_ = self._find(round_id)
        word, solution = grid_spelling(round_.bundle, typed), round_.bundle.solution
        # The clock is read inside the transaction, so no word lands after scores were shown.
        with self._database.writing(flush=False) as connection:
            phase, _ = round_.phase(self._clock())
            if phase != "playing":
                raise Refusal(409, "round_over" if phase == "over" else "round_not_started")
            seat = connection.execute(
                "SELECT words FROM seats WHERE round = ? AND player = ?", (round_id, player.id)
            ).fetchone()
            if seat is None:
                raise Refusal(403, "not_seated")
            if solution is None or word not in solution.words:
                return Verdict(accepted=False)
            connection.execute(
                "UPDATE seats SET words = ? WHERE round = ? AND player = ?",
                (" ".join(dict.fromkeys([*seat["words"].split(), word])), round_id, player.id),
            )
        return Verdict(accepted=True, display=solution.display.get(word, word.lower()))

    def state(self, round_id: str, player: Player | None) -> RoundState:
        round_ = self._find(round_id)
        phase, seconds_left = round_.phase(self._clock())
        seats = self._database.rows(
            """SELECT nickname, words FROM seats JOIN players ON id = player
            WHERE round = ? ORDER BY seats.rowid""",
            round_id,
        )
        words = {seat["nickname"]: seat["words"].split() for seat in seats}
        own_words = words.get(player.nickname) if player else None
        is_over = phase == "over"
        sees_board = own_words is not None and (is_over or phase == "playing")
        return RoundState(
            id=round_id,
            phase=phase,
            seconds_left=seconds_left,
            host=round_.host.nickname,
            players=list(words),
            is_host=player == round_.host,
            is_seated=own_words is not None,
            words=own_words or [],
            bundle=round_.bundle.to_dict(solution=is_over) if sees_board else None,
            scores=_scores(round_.bundle, words) if is_over else [],
        )

    def _find(self, round_id: str) -> _Round:
        for host, nickname, bundle, starts_at in self._database.rows(
            """SELECT host, nickname, bundle, starts_at
            FROM rounds JOIN players ON players.id = host WHERE rounds.id = ?""",
            round_id,
        ):
            return _Round(Player(host, nickname), _parsed(bundle), starts_at)
        raise Refusal(404, "not_found")


@lru_cache(maxsize=64)
def _parsed(bundle: str) -> BoggleBundle:
    return BoggleBundle.model_validate_json(bundle)


def _scores(bundle: BoggleBundle, words: dict[str, list[str]]) -> list[Score]:
    return [
        Score(nickname, tally.score, {w: word_points(w) for w in tally.counted}, tally.struck)
        for nickname, tally in score_round(bundle, words).items()
    ]
