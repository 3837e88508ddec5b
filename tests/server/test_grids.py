from datetime import UTC, datetime

import pytest
from sample_bundles import sample_bundle

from chanson_author.bundle import parse_bundle
from chanson_author.formats.schedule import Schedule


def submit(client, bundle, letters=None):
    played = {"revision": bundle.revision, "letters": letters or bundle.solution.letters}
    return client.post(f"/api/grids/{bundle.id}/attempts", json=played)


def listed(client):
    return [grid["id"] for grid in client.get("/api/grids").json()]


def test_nothing_of_a_grid_can_be_had_before_its_time(guest, sign_up, publish, clock):
    coming = sample_bundle(id="coming", title="Tomorrow’s secret")
    publish(coming, datetime.fromtimestamp(clock.now + 60, UTC))
    publish(sample_bundle(id="unscheduled", title="A secret draft"), None)
    player = sign_up("Ana")
    unknown = player.get("/api/grids/unknown")
    for name in ("coming", "unscheduled"):
        answer = player.get(f"/api/grids/{name}")
        assert (answer.status_code, answer.text) == (404, unknown.text)
        assert player.get(f"/grids/{name}").status_code == 404
    assert submit(player, coming).status_code == 404
    assert "secret" not in guest.get("/").text
    clock.now += 59
    assert listed(guest) == ["sample"]
    clock.now += 1
    assert listed(guest) == ["coming", "sample"]


def test_a_withdrawal_needs_no_restart(guest, folder):
    assert listed(guest) == ["sample"]
    Schedule(folder).withdraw("sample")
    assert guest.get("/api/grids/sample").status_code == 404


def test_only_the_key_opens_the_preview(guest, publish):
    publish(sample_bundle(id="draft", title="A secret draft"), None)
    path = guest.app.state.preview_path
    assert "A secret draft" in guest.get(path).text
    assert "Le Premier Train" in guest.get(path, params={"grid": "draft"}).text
    assert guest.get("/preview/é", params={"grid": "draft"}).status_code == 404


def test_the_solution_comes_only_on_finishing(guest, sign_up, bundle):
    player, solution = sign_up("Ana"), bundle.solution
    texts = [player.get(path).text for path in ("/", "/grids/sample", "/api/grids/sample")]
    wrong = submit(player, bundle, "Z" + solution.letters[1:])
    assert wrong.json()["correct"] is False
    for spoiler in (solution.letters, solution.answers[0].letters, "Premier Train", "example.org"):
        assert spoiler not in "".join([*texts, wrong.text])
    shown = player.get("/api/grids/sample").json()["bundle"]
    assert shown["options"] == {"check": False, "reveal": False}
    assert submit(guest, bundle).status_code == 401
    assert submit(player, bundle).json()["solution"]["song"]["title"] == "Le Premier Train"
    assert "solution" in player.get("/api/grids/sample").json()["bundle"]
    assert "solution" not in guest.get("/api/grids/sample").json()["bundle"]


def test_medals_and_points_are_won_once(guest, sign_up, bundle):
    assert "<bdi>to be won" in guest.get("/").text
    players = [sign_up(name) for name in ("Ana", "Bo", "Cy", "Di", "Ed")]
    finishes = [submit(player, bundle).json()["finish"] for player in [*players, players[0]]]
    assert [(each["medal"], each["points"]) for each in finishes] == [
        ("gold", 10), ("silver", 5), ("bronze", 2), (None, 1), (None, 1), ("gold", 10),
    ]  # fmt: skip
    medals = guest.get("/api/grids").json()[0]["medals"]
    assert medals == {"gold": "Ana", "silver": "Bo", "bronze": "Cy"}
    assert "<bdi>to be won" not in guest.get("/").text
    board = guest.get("/api/leaderboard").json()
    assert [(line["rank"], line["points"], line["gold"]) for line in board] == [
        (1, 10, 1), (2, 5, 0), (3, 2, 0), (4, 1, 0), (4, 1, 0),
    ]  # fmt: skip


def test_a_revision_keeps_medals_and_the_letters_of_unchanged_answers(sign_up, bundle, publish):
    winner, slow = sign_up("Ana"), sign_up("Bo")
    submit(winner, bundle)
    played = {"revision": 1, "letters": "Z" * len(bundle.cells)}
    assert slow.put("/api/grids/sample/progress", json=played).status_code == 204
    data = bundle.to_dict() | {"revision": 2, "erratum": "One answer has changed."}
    data["entries"][0]["cells"].reverse()
    data["solution"]["answers"][0]["letters"] = bundle.solution.answers[0].letters[::-1]
    data["entries"][1]["clue"] = "A better clue"
    publish(parse_bundle(data))
    state = slow.get("/api/grids/sample").json()
    blank = {c.code for c, held in zip(bundle.cells, state["letters"], strict=True) if held == " "}
    assert blank == set(bundle.entries[0].cells)
    assert state["medals"] == {"gold": "Ana"}
    assert "One answer has changed." in slow.get("/").text
    assert submit(slow, bundle).json()["error"] == "revised"


@pytest.mark.parametrize("letters", ["A", "?" * 48])
def test_impossible_letters_are_refused(sign_up, bundle, letters):
    assert submit(sign_up("Ana"), bundle, letters).json()["error"] == "bad_letters"


def test_broken_files_are_logged_once_and_skipped(guest, folder, caplog):
    (folder / "broken.json").write_text("{", encoding="utf-8")
    (folder / "notes.txt").write_text("Not a bundle", encoding="utf-8")
    bare = sample_bundle(id="bare").model_copy(update={"solution": None})
    (folder / "bare.json").write_text(bare.to_json(), encoding="utf-8")
    Schedule(folder).withdraw("sample-boggle")
    caplog.clear()
    assert listed(guest) == listed(guest) == ["sample"]
    assert caplog.text.count("broken.json") == caplog.text.count("puzzle bare") == 1


def test_a_damaged_schedule_publishes_nothing(guest, folder, caplog):
    (folder / "schedule.toml").write_text("version = ", encoding="utf-8")
    assert listed(guest) == []
    assert "schedule.toml" in caplog.text


def test_pages_speak_the_visitors_language(guest):
    assert "Classement" in guest.get("/", headers={"Accept-Language": "de, fr-CA;q=0.8"}).text
    assert "Leaderboard" in guest.get("/").text
    guest.get("/?lang=fr")
    assert "Classement" in guest.get("/").text
    assert guest.get("/api/grids/none").json()["detail"] == "Il n’y a rien à cette adresse."


def test_the_api_describes_itself(guest):
    assert "/api/grids/{grid}/attempts" in guest.get("/openapi.json").json()["paths"]
