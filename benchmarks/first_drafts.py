"""How good and how quick `chanson make` is: first_drafts.py [TABLE], else the example verses."""

import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import psutil

import chanson_author as chanson
from chanson_author._paths import shipped
from chanson_author.authoring import clue_options, read_songs
from chanson_author.puzzle.linking import crowded_letters

CHANSON = sys.executable, "-m", "chanson_author"
REPEATS = 5


def measured(command: list[str | Path], folder: str) -> tuple[float, float]:
    """A process's seconds, and its peak megabytes as sampled every 10 ms."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen(command, cwd=folder, **quiet)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        print(f"  exit status {process.returncode}: {command}")
    return time.perf_counter() - start, peak / 1e6


def report_drafts(drafts: list[chanson.Draft]) -> None:
    answers = [answer for draft in drafts for answer in draft.answers]
    tagged = sum(
        any(
            clue.is_tagged and clue.text == answer.clue
            for clue in clue_options(draft, answer.letters)
        )
        for draft in drafts
        for answer in draft.answers
    )
    findings = Counter(finding.kind for draft in drafts for finding in chanson.review(draft))
    crowded = sum(crowded_letters(d.excerpt, [a.cells for a in d.answers]) for d in drafts)
    print(f"{len(drafts)} puzzles, {len(answers)} answers")
    print(f"  with a default relaxed: {sum(bool(draft.relaxed) for draft in drafts)}")
    print(
        f"  clues from the bank: {sum(a.clue_source == 'bank' for a in answers) / len(answers):.1%}"
    )
    print(f"  clues with a grammar tag: {tagged / len(answers):.1%}")
    print(f"  inflected answers: {sum(a.word.is_inflected for a in answers) / len(answers):.1%}")
    print(f"  distinct answers: {len({a.letters for a in answers}) / len(answers):.1%}")
    print(
        f"  letters sharing an excerpt word: {crowded / sum(len(a.letters) for a in answers):.2%}"
    )
    for kind in "blocked-word", "warn-word", "giveaway", "holds-answer":
        print(f"  {kind}: {findings[kind]}")


def main(table: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        measured([*CHANSON, "make", table], folder)
        report_drafts(chanson.Workspace(folder).drafts())
    with tempfile.TemporaryDirectory() as folder:
        excerpt = Path(folder, "excerpt.txt")
        excerpt.write_text(read_songs(table)[0].text, encoding="utf-8")
        commands = {
            "python, doing nothing (baseline)": [sys.executable, "-c", "pass"],
            "chanson --help": [*CHANSON, "--help"],
            "chanson make, one excerpt": [*CHANSON, "make", excerpt],
        }
        for name, command in commands.items():
            seconds, megabytes = zip(
                *(measured(command, folder) for _ in range(REPEATS)), strict=True
            )
            print(f"{name}: median {median(seconds):.2f} s, peak {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute() if sys.argv[1:] else shipped("data", "verses.csv"))
