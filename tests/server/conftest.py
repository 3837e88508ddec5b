import re
import subprocess
import sys
import time
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient
from sample_bundles import sample_boggle, sample_bundle

from chanson_author._files import write_atomic
from chanson_author.formats.schedule import Schedule
from chanson_author.server import create_app

SONG = {"title": "Le Premier Train", "artist": "Les Exemples", "clip_url": "https://example.org/c"}


class Clock:
    def __init__(self):
        self.now = float(int(time.time()))

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def bundle():
    return sample_bundle(solution={"song": SONG})


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "exports").mkdir()
    return tmp_path / "exports"


@pytest.fixture
def publish(folder):
    def publish(bundle, at=datetime(2020, 1, 6, 18, tzinfo=UTC)):
        write_atomic(folder / f"{bundle.id}.json", bundle.to_json())
        if at:
            Schedule(folder).release(bundle.id, at)

    return publish


@pytest.fixture
def guest(folder, publish, bundle, clock):
    """A visitor to a site with one grid and one Boggle board."""
    publish(bundle)
    publish(sample_boggle())
    with TestClient(create_app(folder, clock=clock)) as client:
        yield client


@pytest.fixture
def sign_up(guest):
    def sign_up(nickname):
        client = TestClient(guest.app)
        answer = client.post("/api/players", json={"nickname": nickname, "password": "a long word"})
        assert answer.status_code == 201, answer.text
        return client

    return sign_up


@pytest.fixture
def start_server(folder):
    """Starts `chanson serve` on a free loopback port; gives its process, address and preview."""
    with ExitStack() as stack:

        def start():
            command = [sys.executable, "-m", "chanson_author", "serve", str(folder), "--port", "0"]
            process = stack.enter_context(
                subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8")
            )
            stack.callback(process.kill)
            for line in process.stderr:
                if found := re.search(r"(http://127\.0\.0\.1:\d+)/preview/\S+", line):
                    return process, found[1], found[0]
            raise AssertionError("The server did not start.")

        yield start
