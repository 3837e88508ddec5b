"""Time and memory at the usual size (the baseline) and at ten times that. Takes a few minutes."""

import random
import tempfile
from pathlib import Path

from first_drafts import CHANSON, measured

import chanson_author as chanson
from chanson_author._files import csv_bytes

LINES = [line for verse in chanson.example_verses() for line in verse.text.splitlines()]


def invented_words(count: int) -> str:
    """A scored list of French-looking words: the start of one word with the end of another."""
    chance, spellings = random.Random(0), chanson.load_lexicon().letters
    words: set[str] = set()
    while len(words) < count:
        words.add(chance.choice(spellings)[: chance.randint(3, 6)] + chance.choice(spellings)[-4:])
    return "".join(f"{word};{chance.randint(0, 100)}\n" for word in sorted(words))


def song_table(count: int) -> bytes:
    chance = random.Random(0)
    return csv_bytes([["text"], *(["\n".join(chance.sample(LINES, 6))] for _ in range(count))])


def main() -> None:
    for scale in 1, 10:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "one.csv").write_bytes(song_table(1))
            Path(folder, "songs.csv").write_bytes(song_table(20 * scale))
            Path(folder, "words.txt").write_text(invented_words(100_000 * scale), encoding="utf-8")
            commands = {
                f"solve with {100_000 * scale:,} words": "solve one.csv --dictionary words.txt",
                f"make from a table of {20 * scale} songs": "make songs.csv",
            }
            for name, arguments in commands.items():
                seconds, megabytes = measured([*CHANSON, *arguments.split()], folder)
                print(f"{name}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
