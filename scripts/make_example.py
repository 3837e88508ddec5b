"""Make the worked example from the first of the example verses: make_example.py FOLDER"""

import sys
from dataclasses import replace
from pathlib import Path

import chanson_author as chanson
from chanson_author.formats import FORMATS

WORK = 5000


def main(folder: Path) -> None:
    verse = chanson.example_verses()[0]
    details = {"title": verse.title, "song": verse.song, "artist": verse.artist}
    # A work limit, unlike a time limit, gives the same words on every run.
    draft = chanson.make_draft(verse.text, author="Chanson Author", work_limit=WORK, **details)
    for name in FORMATS:
        (folder / f"example.{name}").unlink(missing_ok=True)
    for number, answer in enumerate(draft.answers, start=1):
        print(f"{number:2}. {answer.letters:13} {answer.clue}")
    print(chanson.export(replace(draft, id="example"), FORMATS, folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
