"""The real command, on loopback."""

import asyncio
import subprocess
import sys
from collections import Counter

import httpx


async def race(address, bundle, *, on_answer=lambda count: None):
    """Fifty players submit the solution at once. Gives the finishes that were acknowledged."""
    finishes, played = {}, {"revision": 1, "letters": bundle.solution.letters}
    async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=120) as client:

        async def sign_up(name):
            body = {"nickname": name, "password": "a long word"}
            answer = await client.post("/api/players", json=body)
            return name, answer.headers["set-cookie"].split(";")[0]

        async def submit(name, cookie):
            path = "/api/grids/sample/attempts"
            answer = await client.post(path, json=played, headers={"Cookie": cookie})
            finishes[name] = answer.json()["finish"]
            on_answer(len(finishes))

        players = await asyncio.gather(*(sign_up(f"Player {n}") for n in range(50)))
        await asyncio.gather(*(submit(*player) for player in players), return_exceptions=True)
    return finishes


def test_fifty_at_once_win_one_medal_of_each_kind(start_server, publish, bundle):
    publish(bundle)
    finishes = asyncio.run(race(start_server()[1], bundle)).values()
    medals = Counter(finish["medal"] for finish in finishes)
    assert medals == {"gold": 1, "silver": 1, "bronze": 1, None: 47}
    assert sorted(finish["place"] for finish in finishes) == list(range(1, 51))


def test_killing_the_server_loses_no_acknowledged_result(start_server, publish, bundle):
    publish(bundle)
    process, address, _ = start_server()
    finishes = asyncio.run(race(address, bundle, on_answer=lambda n: n == 5 and process.kill()))
    assert len(finishes) >= 5
    process.wait()
    board = httpx.get(f"{start_server()[1]}/api/leaderboard", trust_env=False, timeout=60).json()
    points = {line["nickname"]: line["points"] for line in board}
    assert {name: points[name] for name in finishes} == {
        name: finish["points"] for name, finish in finishes.items()
    }


def test_a_busy_port_or_a_missing_folder_is_named(start_server, folder):
    port = start_server()[1].rsplit(":", 1)[1]
    for where, message in [(folder, f"port {port}"), (folder / "typo", "typo is not a folder")]:
        command = [sys.executable, "-m", "chanson_author", "serve", str(where), "--port", port]
        ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
        assert ran.returncode == 2
        assert message in ran.stderr and "Traceback" not in ran.stderr
