"""How long the workbench's kernel takes, from a command of the page to the state that answers it.

    python benchmarks/workbench_latency.py

The baseline is the least that a saved edit can cost: writing the draft's file.
"""

import statistics
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

from chanson_author import example_verses
from chanson_author._files import write_atomic

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from workbench_driver import Driver, until

VERSES = 10
BASELINE = "write the draft's file (baseline)"
TARGETS_MS = {BASELINE: None, "swap alternatives": 500, "fill": 1500, "stop": 500}
EDIT_TARGET_MS = 100

times = defaultdict(list)


@contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    times[name].append(1000 * (time.perf_counter() - start))


def measure(driver, name, /, *command, **args):
    with timed(name):
        refusal = driver.do(*command, **args)
    if refusal or (driver.header["notice"] or {}).get("level") == "error":
        sys.exit(f"{name} failed: {refusal or driver.notice}")


def make_a_puzzle(driver, text):
    driver.send("header", "new")
    measure(driver, "paste the excerpt", "excerpt", "write", text=text, final=True)
    measure(driver, "type a title", "excerpt", "detail", name="title", text="Titre", final=True)
    driver.go("words")
    measure(driver, "fill", "words", "search", how="fill")
    kept, *others = driver.draft.words
    measure(driver, "keep", "words", "keep", word=kept, on=True)
    for word in others[:3]:
        measure(driver, "swap alternatives", "words", "swap", word=word)
    if driver.state["offers"].get("choices"):
        measure(driver, "take an alternative", "words", "take", index=0)
    measure(driver, "remove a word", "words", "remove", word=kept)
    measure(driver, "add a word", "words", "add", word=kept)
    driver.go("clues")
    measure(driver, "write a clue", "clues", "write", word=kept, text="À moi", final=True)
    measure(driver, "move an entry", "clues", "move", word=kept, number=2)
    measure(driver, "undo", "header", "undo")

    path = driver.bench.workspace.path_of(driver.draft.id)
    content = path.read_bytes()
    with timed(BASELINE):
        write_atomic(path.with_suffix(".copy"), content)


def stop_a_search(driver, solver):
    driver.go("words")
    driver.send("words", "setting", name="solver", text=solver)
    driver.send("words", "setting", name="time_limit", text="60")
    driver.send("words", "search", how="fill")
    until(lambda: (job := driver.header["job"]) is None or job["quality"])
    # A search that has already proven its list the best leaves nothing to stop.
    if driver.header["job"]:
        measure(driver, "stop", "header", "stop")
    driver.send("words", "setting", name="solver", text="auto")
    driver.send("words", "setting", name="time_limit", text="")


def main():
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        driver = Driver(folder)
        print(f"Warm-up, in the background: {time.perf_counter() - start:.1f} s")
        for index, verse in enumerate(example_verses()[:VERSES]):
            make_a_puzzle(driver, verse.text)
            stop_a_search(driver, ("auto", "backtrack", "cpsat")[index % 3])
    print(f"{'In milliseconds':34}{'runs':>6}{'median':>8}{'worst':>8}{'target':>8}")
    for name, runs in times.items():
        target = TARGETS_MS.get(name, EDIT_TARGET_MS) or ""
        print(f"{name:34}{len(runs):6}{statistics.median(runs):8.0f}{max(runs):8.0f}{target:>8}")


if __name__ == "__main__":
    main()
