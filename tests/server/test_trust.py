import pytest
from fastapi.testclient import TestClient
from sample_bundles import sample_bundle

from chanson_author.server.accounts import SESSION_SECONDS

ANA = {"nickname": "Ana", "password": "a long word"}


def test_signing_up_out_and_in(guest):
    cookie = guest.post("/api/players", json=ANA).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    old = dict(guest.cookies)
    guest.delete("/api/session")
    assert TestClient(guest.app, cookies=old).get("/api/session").json() == {"nickname": None}
    assert guest.post("/api/session", json=ANA | {"password": "another"}).status_code == 401
    assert guest.post("/api/session", json=ANA | {"nickname": " ANA"}).json() == {"nickname": "Ana"}


def test_sessions_expire_and_are_secure_over_https(guest, clock):
    client = TestClient(guest.app, base_url="https://testserver")
    assert "Secure" in client.post("/api/players", json=ANA).headers["set-cookie"]
    assert client.get("/api/session").json() == {"nickname": "Ana"}
    clock.now += SESSION_SECONDS
    assert client.get("/api/session").json() == {"nickname": None}


def test_the_database_holds_no_password_or_token(guest):
    guest.post("/api/players", json=ANA)
    stored = b"".join(path.read_bytes() for path in guest.app.state.database.parent.iterdir())
    assert b"$argon2id$" in stored
    for secret in (ANA["password"], guest.cookies["chanson_session"]):
        assert secret.encode() not in stored


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"nickname": "ａNA"}, "nickname_taken"),
        ({"nickname": "An\u200ba"}, "bad_nickname"),
        ({"nickname": "x" * 25}, "bad_nickname"),
        ({"nickname": "Bo", "password": "short"}, "bad_password"),
        ({"nickname": None}, "bad_request"),
    ],
)
def test_bad_sign_ups_are_refused(guest, sign_up, change, error):
    sign_up("Ana")
    answer = guest.post("/api/players", json=ANA | change)
    assert answer.json()["error"] == error
    assert ANA["password"] not in answer.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://elsewhere.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Origin": "http://testserver"}, 201),
    ],
)
def test_writes_must_come_from_the_site(guest, headers, status):
    assert guest.post("/api/players", json=ANA, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("body", "statuses"),
    [
        (b"{", {422}),
        (b"\xff", {400}),
        (b"[" * 50_000, {400, 422}),  # Too deep to parse, or from Python 3.14 on, just cut short.
        (rb'{"nickname": "Bo", "password": "\ud800 a long word"}', {422}),
        (b" " * 200_000, {413}),
    ],
    ids=["cut", "bytes", "deep", "surrogate", "large"],
)
def test_bad_bodies_get_a_clear_refusal(guest, body, statuses):
    headers = {"Content-Type": "application/json"}
    answer = guest.post("/api/players", content=iter([body]), headers=headers)
    assert answer.status_code in statuses
    assert answer.json()["detail"].startswith("The request")


def test_failed_sign_ins_are_limited(guest, sign_up, clock):
    sign_up("Ana")
    wrong = ANA | {"password": "another"}
    assert {guest.post("/api/session", json=wrong).status_code for _ in range(10)} == {401}
    refused = guest.post("/api/session", json=ANA)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "600")
    clock.now += 600
    assert {guest.post("/api/session", json=ANA).status_code for _ in range(11)} == {200}


def test_attempts_are_limited(sign_up, bundle):
    player, played = sign_up("Ana"), {"revision": 1, "letters": "Z" * len(bundle.cells)}
    answers = [player.post("/api/grids/sample/attempts", json=played) for _ in range(21)]
    assert [answer.status_code for answer in answers] == [200] * 20 + [429]


def test_nicknames_and_clues_stay_text(sign_up, publish):
    text = "</script><i>'\"&"
    bundle = sample_bundle(title=text, author=text, erratum=text, clues=[text])
    publish(bundle)
    player = sign_up(text)
    played = {"revision": 1, "letters": bundle.solution.letters}
    assert player.post("/api/grids/sample/attempts", json=played).json()["medals"] == {"gold": text}
    for path in ("/", "/grids/sample", "/leaderboard", player.app.state.preview_path):
        page = player.get(path).text
        assert "&lt;i&gt;" in page and "<i>" not in page


@pytest.mark.parametrize(
    "path", ["/sample.json", "/schedule.toml", "/static/sample.json", "/static/..%2Fapp.py"]
)
def test_no_file_is_served_by_its_path(guest, path):
    assert guest.get(path).status_code == 404


def test_signing_in_leads_only_to_the_site(guest):
    assert 'data-next="/grids/sample"' in guest.get("/sign-in?next=/grids/sample").text
    assert 'data-next="/"' in guest.get("/sign-in?next=//elsewhere.example").text
