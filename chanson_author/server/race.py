"""The race: players' letters, who finished in which place, and the leaderboard."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from chanson_author.bundle.telegrille import TelegrilleBundle
from chanson_author.server.accounts import Player
from chanson_author.server.database import Database

BLANK = " "

Medal = Literal["gold", "silver", "bronze"]
Status = Literal["new", "started", "finished"]

MEDALS: dict[int, Medal] = {1: "gold", 2: "silver", 3: "bronze"}
POINTS = {1: 10, 2: 5, 3: 2}
LATER_POINTS = 1


@dataclass(frozen=True)
class Finish:
    place: int
    medal: Medal | None
    points: int

    @classmethod
    def at(cls, place: int) -> "Finish":
        return cls(place, MEDALS.get(place), POINTS.get(place, LATER_POINTS))


@dataclass(frozen=True)
class Standing:
    rank: int
    nickname: str
    points: int
    gold: int
    silver: int
    bronze: int
    grids: int


class Race:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    def save_letters(self, player: Player, bundle: TelegrilleBundle, letters: str) -> None:
        """Letters are stored beside the answer they were meant for, to outlive a new revision."""
        typed = dict(zip((cell.code for cell in bundle.cells), letters, strict=True))
        answers = [
            [answer.letters, "".join(typed[code] for code in entry.cells)]
            for entry, answer in zip(bundle.entries, bundle.require_solution().answers, strict=True)
        ]
        with self._database.writing(flush=False) as connection:
            connection.execute(
                "REPLACE INTO progress VALUES (?, ?, ?)",
                (bundle.id, player.id, json.dumps(answers)),
            )

    def letters(self, player: Player, bundle: TelegrilleBundle) -> str:
        query = "SELECT answers FROM progress WHERE player = ? AND grid = ?"
        saved: defaultdict[str, list[str]] = defaultdict(list)
        for row in self._database.rows(query, player.id, bundle.id):
            for meant, attempt in json.loads(row["answers"]):
                saved[meant].append(attempt)
        typed: dict[str, str] = {}
        for entry, answer in zip(bundle.entries, bundle.require_solution().answers, strict=True):
            if saved[answer.letters]:
                typed.update(zip(entry.cells, saved[answer.letters].pop(0), strict=True))
        return "".join(typed.get(cell.code, BLANK) for cell in bundle.cells)

    def record_finish(self, player: Player, grid: str) -> Finish:
        """The next free place, or the one that the player already has. On disk when it returns."""
        with self._database.writing() as connection:
            connection.execute(
                """INSERT INTO finishes
                SELECT :grid, :player, coalesce(max(place), 0) + 1, :now
                FROM finishes WHERE grid = :grid
                ON CONFLICT (player, grid) DO NOTHING""",
                {"grid": grid, "player": player.id, "now": self._clock()},
            )
        finish = self.finish(player, grid)
        assert finish is not None
        return finish

    def finish(self, player: Player, grid: str) -> Finish | None:
        query = "SELECT place FROM finishes WHERE player = ? AND grid = ?"
        rows = self._database.rows(query, player.id, grid)
        return Finish.at(rows[0]["place"]) if rows else None

    def statuses(self, player: Player) -> dict[str, Status]:
        """The grids that a player has started or finished."""
        started = self._database.rows("SELECT grid FROM progress WHERE player = ?", player.id)
        finished = self._database.rows("SELECT grid FROM finishes WHERE player = ?", player.id)
        statuses: dict[str, Status] = {row["grid"]: "started" for row in started}
        statuses.update((row["grid"], "finished") for row in finished)
        return statuses

    def medallists(self, grids: list[str]) -> defaultdict[str, dict[Medal, str]]:
        """For each of these grids, who holds each medal that has been won."""
        holders: defaultdict[str, dict[Medal, str]] = defaultdict(dict)
        for grid, place, nickname in self._database.rows(
            """SELECT grid, place, nickname FROM finishes JOIN players ON id = player
            WHERE grid IN (SELECT value FROM json_each(?)) AND place <= 3""",
            json.dumps(grids),
        ):
            holders[grid][MEDALS[place]] = nickname
        return holders

    def leaderboard(self, top: int, player: Player | None) -> list[Standing]:
        """The best players, and `player` wherever they stand. Medals break ties."""
        rows = self._database.rows(
            """WITH totals AS (
                SELECT player, count(*) AS grids,
                    sum(CASE place WHEN 1 THEN ? WHEN 2 THEN ? WHEN 3 THEN ? ELSE ? END) AS points,
                    sum(place = 1) AS gold, sum(place = 2) AS silver, sum(place = 3) AS bronze
                FROM finishes GROUP BY player
            ), ranked AS (
                SELECT *, rank() OVER best AS rank, row_number() OVER best AS line FROM totals
                WINDOW best AS (ORDER BY points DESC, gold DESC, silver DESC, bronze DESC)
            )
            SELECT rank, nickname, points, gold, silver, bronze, grids
            FROM ranked JOIN players ON id = player WHERE line <= ? OR id = ? ORDER BY line""",
            *POINTS.values(),
            LATER_POINTS,
            top,
            player.id if player else None,
        )
        return [Standing(*row) for row in rows]
