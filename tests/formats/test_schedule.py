import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sample_bundles import sample_bundle

from chanson_author.errors import InputError
from chanson_author.formats import Schedule, export_bundle

MONDAYS = "every Monday at 18:00 Europe/Paris"


@pytest.fixture
def schedule(tmp_path):
    for key in "abcd":
        export_bundle(sample_bundle(id=key), folder=tmp_path)
    return Schedule(tmp_path)


def times(releases):
    return [release.at.isoformat(" ", "minutes") for release in releases]


def ids(releases):
    return "".join(release.id for release in releases)


def test_a_puzzle_is_released_from_its_time_until_it_is_withdrawn(schedule):
    reader = Schedule(schedule.folder)
    assert reader.released() == []
    schedule.release("a", "2020-01-06 18:00 Europe/Paris")
    schedule.release("b")
    schedule.release("c", "2999-01-01T00:00Z")
    assert ids(reader.released("2020-01-06 16:59:59 UTC")) == ""
    assert ids(reader.released(datetime(2020, 1, 6, 17, tzinfo=UTC))) == "a"
    assert ids(reader.released()) == "ba"
    schedule.withdraw("a")
    assert (ids(reader.released()), ids(reader.releases())) == ("b", "abc")
    schedule.release("a", "2020-01-06 18:00 Paris")
    assert ids(reader.released()) == "ba"


def test_a_rhythm_keeps_its_hour_across_daylight_saving(schedule):
    assert times(schedule.queue(["b", "a"], every=MONDAYS, after="2027-03-20")) == [
        "2027-03-22 18:00+01:00",
        "2027-03-29 18:00+02:00",
    ]
    assert ids(schedule.released("2027-03-29 16:00 UTC")) == "ab"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("2027-03-27 12:00", ["2027-03-28 03:30+02:00", "2027-03-29 02:30+02:00"]),
        ("2027-10-30 12:00", ["2027-10-31 02:30+02:00", "2027-11-01 02:30+01:00"]),
    ],
)
def test_an_hour_that_is_skipped_or_repeated(schedule, after, expected):
    assert times(schedule.queue(["a", "b"], every="day at 2:30 Paris", after=after)) == expected


def test_queueing_fills_free_slots_and_moves_nothing(schedule):
    schedule.queue(["a", "b"], every=MONDAYS, after="2027-01-01")
    schedule.withdraw("a")
    added = Schedule(schedule.folder).queue(["a", "b", "c", "d"], after="2027-01-01")
    assert (ids(added), times(added)) == (
        "cd",
        ["2027-01-04 18:00+01:00", "2027-01-18 18:00+01:00"],
    )
    assert ids(schedule.released("2028-01-01")) == "dbc"


@pytest.mark.parametrize(
    ("text", "rhythm"),
    [
        ("one every Monday at 18:00 Paris time", MONDAYS),
        ("mondays 6pm europe/paris", MONDAYS),
        ("Mon at 18h, Paris", MONDAYS),
        ("thu, mon at 12am New York", "every Monday and Thursday at 00:00 America/New_York"),
        ("every day at 7:05 America/Toronto", "every day at 07:05 America/Toronto"),
        ("day at 7 Amsterdam", "every day at 07:00 Europe/Amsterdam"),
    ],
)
def test_ways_to_write_a_rhythm(schedule, text, rhythm):
    schedule.queue([], every=text)
    assert schedule.rhythm == rhythm


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.queue("a"), "Give a rhythm"),
        (lambda s: s.queue("a", every="Monday at 18:00"), "not a rhythm"),
        (lambda s: s.queue("a", every="other Monday at 18:00 UTC"), "not a rhythm"),
        (lambda s: s.queue("a", every="Monday at 25:00 UTC"), "not a rhythm"),
        (lambda s: s.queue("a", every="Monday at 18:00 ../Mars"), "Unknown time zone"),
        (lambda s: s.queue(["a", "z"], every=MONDAYS), "no bundle with the id 'z'"),
        (lambda s: s.release("a", "01/02/2027"), "not a time"),
        (lambda s: s.release("a", "2027-02-30"), "not a time"),
        (lambda s: s.release("a", "0001-01-01"), "out of range"),
        (lambda s: s.withdraw("a"), "is not in"),
    ],
)
def test_a_bad_request_changes_nothing(schedule, call, message):
    with pytest.raises(InputError, match=message):
        call(schedule)
    assert not schedule.path.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version = 2", "format version 2"),
        ("version = 1\n[releases\n", "line 2"),
        ("version = 1\nwithdrawn = ['a']", "unknown key 'withdrawn'"),
        ("version = 1\nreleases.a = {at = 2020-01-01 00:00:00Z, withdraw = true}", "for 'a'"),
        ("version = 1\nreleases.a = {at = 2020-01-01 00:00:00}", "for 'a'"),
    ],
)
def test_a_damaged_schedule_is_neither_obeyed_nor_overwritten(schedule, text, message):
    schedule.path.write_text(text, encoding="utf-8")
    for call in (schedule.released, lambda: schedule.release("b")):
        with pytest.raises(InputError, match=f"schedule.toml.*{message}"):
            call()
    assert schedule.path.read_text(encoding="utf-8") == text


def test_bundles_follow_the_folder(schedule):
    assert list(schedule.bundles()) == list("abcd")
    export_bundle(sample_bundle(id="a", revision=2), folder=schedule.folder)
    (schedule.folder / "old-copy.json").write_bytes(sample_bundle(id="a").to_json().encode())
    (schedule.folder / "b.json").write_bytes(b"{")
    revisions = {key: bundle.revision for key, bundle in schedule.bundles().items()}
    assert revisions == {"a": 2, "c": 1, "d": 1}


def test_simultaneous_writers_lose_nothing(tmp_path):
    keys = [f"p{n}" for n in range(24)]
    for key in keys:
        export_bundle(sample_bundle(id=key), folder=tmp_path)
    script = (
        "import sys; from chanson_author.formats import Schedule; s = Schedule(sys.argv[1]);"
        f"print(flush=True); [s.queue(key, every={MONDAYS!r}) for key in sys.argv[2:]]"
    )
    command = [sys.executable, "-c", script, tmp_path, *keys[:12]]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other, ThreadPoolExecutor(4) as pool:
        other.stdout.readline()
        list(pool.map(lambda key: Schedule(tmp_path).queue(key, every=MONDAYS), keys[12:]))
    assert len({release.at for release in Schedule(tmp_path).releases()}) == 24


def test_a_version_1_schedule_opens_whole(tmp_path):
    fixture = Path(__file__).parents[1] / "fixtures" / "schedule-v1.toml"
    schedule = Schedule(tmp_path)
    shutil.copy(fixture, schedule.path)
    assert schedule.rhythm == MONDAYS
    assert [(r.id, r.at.isoformat(), r.withdrawn) for r in schedule.releases()] == [
        ("k3f9c7bd", "2027-03-22T18:00:00+01:00", True),
        ("20270329", "2027-03-29T18:00:00+02:00", False),
    ]
