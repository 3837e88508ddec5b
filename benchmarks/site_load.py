"""The game site under 200 players at once, beside one player alone.

Each player keeps a connection to a real `chanson serve` on loopback. They open the list and a grid,
save their letters about once a second, submit a wrong grid and then the right one, and look at the
leaderboard. Signing up is done beforehand and not timed.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from chanson_author.formats.schedule import Schedule

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from sample_bundles import sample_bundle

GRIDS = 20
SAVES = 8
TARGET_MS = 200


class Player:
    def __init__(self, port: int, number: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.random = random.Random(number)
        self.headers = {"Content-Type": "application/json"}
        self.milliseconds: list[float] = []
        self.errors = 0
        self.ask("POST", "/api/players", {"nickname": f"P{number}", "password": "a long word"})
        self.milliseconds.clear()

    def ask(self, method: str, path: str, body: object = None) -> bytes:
        start, content = time.perf_counter(), b""
        try:
            data = json.dumps(body).encode("utf-8") if body else None
            self.connection.request(method, path, data, self.headers)
            answer = self.connection.getresponse()
            content = answer.read()
            self.errors += answer.status >= 300
            if cookie := answer.getheader("set-cookie"):
                self.headers["Cookie"] = cookie.split(";")[0]
        except (OSError, HTTPException):
            self.errors += 1
            self.connection.close()
        self.milliseconds.append(1000 * (time.perf_counter() - start))
        return content

    def play(self, letters: str, pause: float) -> None:
        def step(method: str, path: str, typed: str | None = None) -> bytes:
            time.sleep(self.random.uniform(0, 2 * pause))
            return self.ask(method, path, typed and {"revision": 1, "letters": typed})

        step("GET", "/")
        step("GET", "/grids/grid-0")
        for save in range(SAVES):
            typed = letters[: len(letters) * save // SAVES].ljust(len(letters))
            step("PUT", "/api/grids/grid-0/progress", typed)
        step("POST", "/api/grids/grid-0/attempts", letters[::-1])
        self.errors += b'"correct":true' not in step("POST", "/api/grids/grid-0/attempts", letters)
        step("GET", "/leaderboard")
        self.connection.close()


@contextmanager
def running_site(folder: Path) -> Iterator[int]:
    command = [sys.executable, "-m", "chanson_author", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert process.stderr is not None
            line = process.stderr.readline()
            if not (found := re.search(r"127\.0\.0\.1:(\d+)", line)):
                sys.exit(f"The site did not start: {line}")
            yield int(found[1])
        finally:
            process.kill()


def measure(port: int, numbers: range, letters: str, pause: float) -> bool:
    """Print one line of figures, and say whether they meet the target."""
    with ThreadPoolExecutor(len(numbers)) as pool:
        players = list(pool.map(lambda number: Player(port, number), numbers))
        start = time.perf_counter()
        list(pool.map(lambda player: player.play(letters, pause), players))
    seconds = time.perf_counter() - start
    times = [each for player in players for each in player.milliseconds]
    errors = sum(player.errors for player in players)
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(
        f"{len(players):7} {len(times):8} {len(times) / seconds:8.0f} {errors:6} "
        f"{statistics.median(times):9.1f} {p95:7.1f} {max(times):7.1f}"
    )
    return errors == 0 and p95 < TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--pause", type=float, default=1.0, help="mean seconds between requests")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "exports")
        folder.mkdir()
        schedule = Schedule(folder)
        for number in range(GRIDS):
            bundle = sample_bundle(30, id=f"grid-{number}")
            (folder / f"{bundle.id}.json").write_text(bundle.to_json(), encoding="utf-8")
            schedule.release(bundle.id)
        letters = bundle.require_solution().letters
        print(f"{GRIDS} grids of {len(letters)} letters, a request every {options.pause} s each")
        print("players requests a second errors median ms  p95 ms  max ms")
        with running_site(folder) as port:
            measure(port, range(1), letters, options.pause / 10)
            is_met = measure(port, range(1, options.players + 1), letters, options.pause)
    print(f"No error, and 95% under {TARGET_MS} ms: {'yes' if is_met else 'NO'}")
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
