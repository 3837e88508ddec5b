"""Time and size of each export, beside the time to write the same bytes already rendered.

Run: python benchmarks/exports.py
"""

import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from chanson_author._files import write_atomic
from chanson_author.formats import FORMATS, export_bundle, read_puzzle

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from sample_bundles import CLUES, sample_bundle

RUNS = 3


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def main(scratch: Path) -> None:
    print("In ms. 'first' includes loading the writer; 'later' is the median of fresh puzzles.")
    print("answers letters format    first    later write only   import      kB")
    for answers in (25, 40, 250):
        # Each run has its own clues, so that it gains nothing from the one before.
        bundles = [
            sample_bundle(
                answers,
                id=f"p{answers}-{run}",
                clues=[f"{run}.{n} {CLUES[n % len(CLUES)]}" for n in range(answers)],
            )
            for run in range(RUNS + 1)
        ]
        for name in FORMATS:
            first, *later = (
                milliseconds(partial(export_bundle, b, name, scratch)) for b in bundles
            )
            path = scratch / f"{bundles[0].id}.{name}"
            content = path.read_bytes()
            plain = milliseconds(partial(write_atomic, scratch / "copy", content))
            is_read = name not in ("html", "pdf")
            reading = f"{milliseconds(partial(read_puzzle, path)):.1f}" if is_read else "-"
            print(
                f"{answers:7} {len(bundles[0].cells):7} {name:6} {first:8.1f} {median(later):8.1f} "
                f"{plain:10.1f} {reading:>8} {len(content) / 1000:7.1f}"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
