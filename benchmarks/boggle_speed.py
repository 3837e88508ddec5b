"""Boggle's published scores, solver speed and optimiser, and the cost of building dictionaries.

    python benchmarks/boggle_speed.py enable2k.txt.gz

The published scores are ENABLE2K's. Without a list, the rest is measured on the French lexicon.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from chanson_author.boggle import optimise_board, solve_board
from chanson_author.boggle.draws import dice_bag, throw
from chanson_author.boggle.finder import Finder, finder_for

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from boggle_reference import plain_score, plain_trie, plain_words

PUBLISHED = {
    "perslatgsineters": 3625,
    "abcdefghijklmnop": 18,
    "eeesrvrreeesrsrs": 189,
    "streaedlp": 545,
}
"""By danvk/hybrid-boggle, which proved the first to be the best 4×4 board."""
BOARDS, PLAIN_BOARDS = 300_000, 3_000

# Memory is sampled, so that Aspell's is counted too, on any system.
BUILD = """
import sys, threading, time, psutil
from chanson_author.lexicon import build_dictionary
me, peak = psutil.Process(), 0
def watch():
    global peak
    while True:
        try:
            peak = max(peak, sum(p.memory_info().rss for p in [me, *me.children()]))
        except psutil.Error:
            pass
        time.sleep(0.02)
threading.Thread(target=watch, daemon=True).start()
print(build_dictionary(sys.argv[1]).words, peak)
"""


def check_published(finder: Finder) -> bool:
    scores = {board: solve_board(board, dictionary=finder.lexicon).score for board in PUBLISHED}
    for board, score in scores.items():
        print(f"{board:17} {score:5} points (published for ENABLE2K: {PUBLISHED[board]})")
    return scores == PUBLISHED


def time_solvers(finder: Finder) -> bool:
    faces = finder.encode(letter.replace("Q", "QU") for letter in finder.lexicon.alphabet.letters)
    boards = np.random.default_rng(0).choice(faces, (BOARDS, 16))
    finder.totals(boards[:1])
    start = time.process_time()
    scores = finder.totals(boards)[:, 1]
    compiled = BOARDS / (time.process_time() - start)

    trie, sample = plain_trie(finder.words), [finder.decode(b).faces for b in boards[:PLAIN_BOARDS]]
    start = time.process_time()
    expected = [plain_score(plain_words(board, trie)) for board in sample]
    plain = PLAIN_BOARDS / (time.process_time() - start)
    agree = expected == scores[:PLAIN_BOARDS].tolist()
    print(
        f"Uniform 4×4 boards a CPU second, one core: {compiled:,.0f} compiled, {plain:,.0f} with a "
        f"plain Python trie ({compiled / plain:.0f} times). Same scores: {agree}."
    )
    return agree


def time_optimiser(finder: Finder, seconds: float, seed: int) -> None:
    start = time.perf_counter()
    optimise_board(
        dictionary=finder.lexicon,
        seed=seed,
        time_limit=seconds,
        on_better=lambda best: print(
            f"Annealing, after {time.perf_counter() - start:4.1f} of {seconds:g} s: "
            f"{best.score} points, {best.board.text}"
        ),
    )
    bag, rng = dice_bag(finder, "dictionary", 4), random.Random(seed)
    drawn = np.array([throw(bag, 4, rng) for _ in range(20_000)])
    print(f"Baseline, the best of {len(drawn):,} draws: {finder.totals(drawn)[:, 1].max()} points")


def time_builds() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for language in ("fr", "en", "hu"):
            start = time.perf_counter()
            build = subprocess.run(
                [sys.executable, "-c", BUILD, language],
                env=os.environ | {"CHANSON_DATA": folder},
                capture_output=True,
                encoding="utf-8",
                errors="replace",
            )
            seconds = time.perf_counter() - start
            if build.returncode:
                print(f"Building {language} failed: {build.stderr.splitlines()[-1]}")
                continue
            words, peak = map(int, build.stdout.split())
            print(
                f"Building {language}: {words:,} words in {seconds:.1f} s, "
                f"{peak / 2**20:.0f} MB at the sampled peak, Aspell included"
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", type=Path, help="a word list, usually ENABLE2K")
    parser.add_argument("--seconds", type=float, default=20, help="for the optimiser")
    parser.add_argument("--seed", type=int, default=0, help="for the optimiser")
    options = parser.parse_args()
    finder = finder_for(options.words, "en" if options.words else "fr")
    print(f"{finder.lexicon.name}: {len(finder.words):,} words of 3 letters or more")
    is_enable = options.words and "enable" in options.words.name.lower()
    checks = [check_published(finder) if is_enable else True, time_solvers(finder)]
    time_optimiser(finder, options.seconds, options.seed)
    time_builds()
    return 0 if all(checks) else 1


if __name__ == "__main__":
    sys.exit(main())
