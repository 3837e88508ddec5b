import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from chanson_author.errors import InputError
from chanson_author.server import back_up, create_app, database

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "site-v1.sql"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def old(tmp_path):
    run_sql(tmp_path / "old.sqlite3", VERSION_1.read_text(encoding="utf-8"))
    return tmp_path / "old.sqlite3"


def test_a_version_1_database_opens_whole(old, folder, publish, bundle):
    publish(bundle)
    app = create_app(folder, database=old, clock=lambda: 1_800_000_500)
    with TestClient(app, cookies={"chanson_session": "fixture-token"}) as client:
        state = client.get("/api/grids/sample").json()
        assert state["letters"].rstrip() == "JAI"
        assert state["medals"] == {"gold": "Zoé"}
        scores = client.get("/api/rounds/fixture").json()["scores"]
        assert [(each["nickname"], each["points"]) for each in scores] == [("Bo", 1), ("Zoé", 0)]
        signed = client.post("/api/session", json={"nickname": "zoé", "password": "a long word"})
        assert signed.json() == {"nickname": "Zoé"}


def test_a_migration_keeps_a_copy_and_is_all_or_nothing(old, monkeypatch):
    step = "ALTER TABLE players ADD COLUMN motto TEXT"
    released = database.MIGRATIONS
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (step, "NOT SQL")))
    with pytest.raises(InputError, match="Cannot open"):
        database.Database(old)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (step,)))
    with closing(database.Database(old)) as migrated:
        assert len(migrated.rows("SELECT nickname, motto FROM players")) == 2
        assert migrated.rows("PRAGMA user_version")[0][0] == len(released) + 1
    assert old.with_name("old.sqlite3.v1").exists()


@pytest.mark.parametrize(
    ("script", "message"),
    [("PRAGMA user_version = 99", "version 99"), ("PRAGMA application_id = 0", "another program")],
)
def test_a_newer_or_foreign_database_is_left_alone(old, folder, script, message):
    run_sql(old, script)
    before = old.read_bytes()
    with pytest.raises(InputError, match=message):
        create_app(folder, database=old)
    assert old.read_bytes() == before


def test_secrets_stay_out_of_the_folder_and_of_git(guest, folder):
    home = guest.app.state.database.parent
    assert not home.is_relative_to(folder)
    assert (home / ".gitignore").read_text(encoding="utf-8") == "*\n"
    with pytest.raises(InputError, match="keep it outside"):
        create_app(folder, database=folder / "site.sqlite3")


def test_a_running_site_can_be_backed_up(sign_up, folder, tmp_path):
    sign_up("Ana")
    back_up(folder, tmp_path / "copy.sqlite3")
    with closing(database.Database(tmp_path / "copy.sqlite3")) as copy:
        assert copy.rows("SELECT nickname FROM players")[0][0] == "Ana"
    with pytest.raises(InputError, match="already exists"):
        back_up(folder, tmp_path / "copy.sqlite3")
