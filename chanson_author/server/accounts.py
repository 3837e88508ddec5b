"""Players, their passwords and their sessions."""

import hashlib
import secrets
import sqlite3
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from chanson_author.server.database import Database
from chanson_author.server.refusal import Refusal

SESSION_SECONDS = 90 * 24 * 3600

# Argon2id with 19 MiB on one lane, so that a rush of sign-ins leaves a small server able to play.
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


@dataclass(frozen=True)
class Player:
    id: int
    nickname: str


def nickname_key(nickname: str) -> str:
    """Nicknames that differ only by case, spacing or letter form are the same."""
    return " ".join(unicodedata.normalize("NFKC", nickname).casefold().split())


class Accounts:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    def sign_up(self, nickname: str, password: str) -> Player:
        nickname = " ".join(unicodedata.normalize("NFC", nickname).split())
        is_visible = nickname.isprintable() and any(c.isalnum() for c in nickname)
        if not (2 <= len(nickname) <= 24 and is_visible):
            raise Refusal(422, "bad_nickname")
        if len(password) < 8:
            raise Refusal(422, "bad_password")
        password_hash = _HASHER.hash(unicodedata.normalize("NFC", password))
        try:
            with self._database.writing() as connection:
                added = connection.execute(
                    "INSERT INTO players (nickname, nickname_key, password_hash) VALUES (?, ?, ?)",
                    (nickname, nickname_key(nickname), password_hash),
                )
        except sqlite3.IntegrityError:
            raise Refusal(409, "nickname_taken") from None
        assert added.lastrowid is not None
        return Player(added.lastrowid, nickname)

    def sign_in(self, nickname: str, password: str) -> Player:
        # Nicknames are public, so there is no point in hiding that an unknown one fails faster.
        query = "SELECT * FROM players WHERE nickname_key = ?"
        for row in self._database.rows(query, nickname_key(nickname)):
            try:
                _HASHER.verify(row["password_hash"], unicodedata.normalize("NFC", password))
            except (VerificationError, InvalidHashError):
                break
            return Player(row["id"], row["nickname"])
        raise Refusal(401, "wrong_password")

    def open_session(self, player: Player) -> str:
        """A token for the cookie. Only its hash is stored, so a backup signs nobody in."""
        token, now = secrets.token_urlsafe(32), self._clock()
        with self._database.writing() as connection:
            connection.execute("DELETE FROM sessions WHERE expires_at < ?", (now,))
            connection.execute(
                "INSERT INTO sessions VALUES (?, ?, ?)",
                (_digest(token), player.id, now + SESSION_SECONDS),
            )
        return token

    def close_session(self, token: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM sessions WHERE token_hash = ?", (_digest(token),))

    def player_of(self, token: str) -> Player | None:
        rows = self._database.rows(
            """SELECT id, nickname FROM sessions JOIN players ON id = player
            WHERE token_hash = ? AND expires_at > ?""",
            _digest(token),
            self._clock(),
        )
        return Player(*rows[0]) if rows else None


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode("utf-8")).hexdigest()
