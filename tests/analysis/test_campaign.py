import json
import os
import threading
import time

import psutil
import pytest

from chanson_author.analysis import (
    Case,
    cases_by_length,
    cases_by_lexicon_size,
    load_cases,
    read_campaign,
    run_campaign,
    summarise,
    supervisor,
)
from chanson_author.errors import InputError
from chanson_author.solvers import generate_problem, register_solver, registry

VERSE = "Le dernier bac a quitté l’île, les mouettes rentrent au port, je reste là sur le quai"


def generated(count):
    return [Case(f"case {seed}", generate_problem(20, 40, seed=seed)) for seed in range(count)]


def stored_keys(store):
    return [json.loads(line)["key"] for line in store.read_text(encoding="utf-8").splitlines()]


def test_every_run_is_a_row_with_its_circumstances():
    rows = run_campaign(generated(2), ["backtrack"], seeds=2, time_limit=60)
    assert len(rows) == rows["key"].nunique() == 8
    assert rows["problem_hash"].nunique() == 2
    assert set(rows.loc[rows["track"] == "quality", "status"]) == {"optimal"}
    assert (rows["gap"] >= 0).all()
    assert (rows[["memory_mb", "load_seconds", "nodes"]] > 0).all(axis=None)
    assert "numba" in rows["versions"][0]
    assert "cores" in rows["hardware"][0]


def test_a_solver_that_misbehaves_is_one_row(monkeypatch):
    monkeypatch.setattr(supervisor, "_GRACE_SECONDS", 1)

    def moody(problem, run):
        print("noise on standard output")
        moods = [
            lambda: time.sleep(3600),
            lambda: os._exit(3),
            lambda: 1 / 0,
            lambda: run.offer([0]),
            lambda: None,
        ]
        moods[run.seed]()

    rows = run_campaign(generated(1), [moody], tracks=["first"], seeds=5, time_limit=0.5)
    assert list(rows["status"]) == ["hung", "died", "error", "error", "unknown"]
    assert "ZeroDivisionError" in rows["message"][2]
    assert "invalid cover" in rows["message"][3]


def test_a_false_proof_is_refuted_by_another_solvers_cover(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    register_solver("boaster", lambda problem, run: run.prove_exhausted())
    rows = run_campaign(generated(1), ["boaster", "backtrack"], tracks=["first"], time_limit=60)
    summary = summarise(rows)
    assert (list(summary["refuted"]), list(summary["success"])) == ([1, 0], [0, 1])


def test_a_stopped_campaign_resumes_even_after_a_torn_line(tmp_path):
    store, cancel = tmp_path / "runs.jsonl", threading.Event()
    plan = {"solvers": {"idle": lambda *_: None}, "tracks": ["first"], "store": store}

    def stop_at_two(done, total):
        if done == 2:
            cancel.set()

    begun = run_campaign(generated(4), **plan, progress=stop_at_two, cancel=cancel)
    assert (len(begun), begun.attrs["stopped"]) == (2, True)
    store.write_bytes(store.read_bytes()[:-40])
    ended = run_campaign(generated(4), **plan)
    assert ended.attrs == {"stopped": False, "resumed": 1}
    assert list(read_campaign(store)["key"]) == list(ended["key"])
    edited = plan | {"solvers": {"idle": lambda problem, run: run.stop()}}
    assert run_campaign(generated(1), **edited).attrs["resumed"] == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [("my notes", "not a campaign"), ('{"format": "chanson-campaign-row", "version": 2}', "2")],
)
def test_a_foreign_store_is_refused_and_left_alone(tmp_path, content, cause):
    store = tmp_path / "runs.jsonl"
    store.write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        run_campaign(generated(1), store=store)
    assert store.read_text(encoding="utf-8") == content


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cases": []}, "one case"),
        ({"cases": generated(1) * 2}, "name of its own"),
        ({"solvers": ["magic"]}, "Unknown solver"),
        ({"tracks": ["fast"]}, "tracks are"),
        ({"seeds": 0}, "one seed"),
        ({"time_limit": -1}, "above zero"),
        ({"workers": 10_000}, "compete"),
    ],
)
def test_a_plan_that_cannot_work_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        run_campaign(**{"cases": generated(1)} | options)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "'text' column|empty"), ("text\n", "no excerpt"), ("text\nmes 20 ans\n", "no usable")],
)
def test_a_useless_corpus_is_explained(tmp_path, content, cause):
    (tmp_path / "songs.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load_cases(tmp_path / "songs.csv")


def test_a_corpus_gives_named_cases_with_their_bounds_and_faults(tmp_path):
    corpus = tmp_path / "songs.csv"
    corpus.write_text(f"song;text;top\nA;{VERSE};99,5\nA;{VERSE};high\nB;x;\n", encoding="utf-8")
    good, bad_bound, short = load_cases(corpus, bound_column="top")
    assert (good.name, bad_bound.name, good.facts.bound) == ("A", "A (2)", 99.5)
    assert "row 3" in bad_bound.fault
    assert list(run_campaign([short], ["auto"], tracks=["first"])["status"]) == ["invalid"]
    with pytest.raises(InputError, match="'bottom' column"):
        load_cases(corpus, bound_column="bottom")


def test_cases_grow():
    case = Case("verse", VERSE)
    short, long = cases_by_length([case], [50, 300])
    assert 50 <= short.facts.letters < 60 < 300 <= long.facts.letters < 310
    tenth, whole = cases_by_lexicon_size(case, [0.1, 1])
    assert 0 < tenth.facts.columns < whole.facts.columns / 5
    assert whole.facts.problem_hash == case.facts.problem_hash


def test_a_cluster_that_loses_a_worker_loses_no_row(tmp_path):
    from distributed import LocalCluster

    store, note = tmp_path / "runs.jsonl", tmp_path / "pid"

    def slow_once(problem, run):
        if run.seed == 3 and not note.exists():
            note.with_suffix(".new").write_text(str(os.getppid()), encoding="utf-8")
            note.with_suffix(".new").rename(note)
            time.sleep(3600)

    killed, is_over = [], threading.Event()

    def kill_its_worker(own_pids):
        while not note.exists():
            if is_over.wait(0.05):
                return
        (pid,) = own_pids & {int(note.read_text(encoding="utf-8"))}
        psutil.Process(pid).kill()
        killed.append(pid)

    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        pids = {nanny.pid for nanny in cluster.workers.values()}
        threading.Thread(target=kill_its_worker, args=[pids], daemon=True).start()
        plan = {"tracks": ["first"], "seeds": 8, "time_limit": 100, "threads": 1, "store": store}
        try:
            rows = run_campaign(
                generated(1), [slow_once], scheduler=cluster.scheduler_address, **plan
            )
        finally:
            is_over.set()
    assert killed
    assert list(rows["seed"]) == list(range(8))
    assert set(rows["status"]) == {"unknown"}
    assert sorted(stored_keys(store)) == sorted(rows["key"])
