import pytest
from sample_bundles import sample_boggle

from chanson_author.errors import InputError
from chanson_author.formats.schedule import Schedule
from chanson_author.server import rounds


@pytest.fixture
def table(sign_up):
    host, friend = sign_up("Ana"), sign_up("Bo")
    address = f"/api/rounds/{host.post('/api/rounds').json()['id']}"
    friend.post(f"{address}/players")
    return host, friend, address


def test_the_server_keeps_the_board_and_the_three_minutes(table, guest, clock):
    host, friend, address = table
    assert friend.post(f"{address}/start").json()["error"] == "not_host"
    host.post(f"{address}/start")
    assert host.get(address).json()["bundle"] is None
    early = host.post(f"{address}/words", json={"word": "mer"})
    assert early.json()["error"] == "round_not_started"
    clock.now += rounds.COUNTDOWN_SECONDS
    host.post(f"{address}/start")  # Pressed twice: the clock doesn't restart.
    seen = [client.get(address).json() for client in (host, friend)]
    assert seen[0]["bundle"] == seen[1]["bundle"] and "solution" not in seen[0]["bundle"]
    assert [each["seconds_left"] for each in seen] == [180, 180]
    assert guest.get(address).json()["bundle"] is None
    clock.now += 180
    assert host.post(f"{address}/words", json={"word": "mer"}).json()["error"] == "round_over"
    assert "solution" in host.get(address).json()["bundle"]


def test_shared_words_are_struck_and_the_rest_scored(table, sign_up, clock):
    host, friend, address = table
    host.post(f"{address}/start")
    clock.now += rounds.COUNTDOWN_SECONDS

    def enter(client, *words):
        return [client.post(f"{address}/words", json={"word": word}).json() for word in words]

    verdicts = enter(host, "mer", "Mér", "xyz", "")
    assert [each["accepted"] for each in verdicts] == [True, True, False, False]
    enter(friend, "MER", "quai", "soir")
    assert enter(sign_up("Cy"), "ami")[0]["error"] == "not_seated"
    assert "QUAI" not in host.get(address).text
    clock.now += 180
    assert host.get(address).json()["scores"] == [
        {"nickname": "Bo", "points": 2, "counted": {"QUAI": 1, "SOIR": 1}, "struck": ["MER"]},
        {"nickname": "Ana", "points": 0, "counted": {}, "struck": ["MER"]},
    ]


def test_a_full_round_takes_nobody_else(table, sign_up, monkeypatch):
    host, _, address = table
    monkeypatch.setattr(rounds, "MAX_SEATS", 2)
    assert sign_up("Cy").post(f"{address}/players").json()["error"] == "round_full"
    assert host.get(address).json()["players"] == ["Ana", "Bo"]


def test_boards_are_fresh_if_possible_and_otherwise_released(guest, folder):
    def no_dictionary(language):
        raise InputError(f"No dictionary for {language}.")

    site = guest.app.state.site
    site.draw_board = lambda language: sample_boggle(id=f"fresh-{language}")
    assert (site.board(None).id, site.board("sample-boggle").id) == ("fresh-fr", "sample-boggle")
    site.draw_board = no_dictionary
    assert site.board(None).id == "sample-boggle"
    Schedule(folder).withdraw("sample-boggle")
    guest.post("/api/players", json={"nickname": "Ana", "password": "a long word"})
    assert guest.post("/api/rounds").json()["error"] == "no_board"
    assert guest.post("/api/rounds", json={"board": "sample-boggle"}).status_code == 404
