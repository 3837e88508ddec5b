"""Built dictionaries on disk: gzipped text, a JSON header and then a word a line."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from pydantic import BaseModel, ConfigDict

from chanson_author._cache import Arrays, pack_strings
from chanson_author._files import write_atomic
from chanson_author._paths import user_data_dir
from chanson_author.errors import InputError
from chanson_author.lexicon.table import Lexicon
from chanson_author.text.alphabet import load_alphabet
from chanson_author.text.decoding import check_version, parse_json

DICTIONARY_VERSION = 1

_SUFFIX = ".tsv.gz"
_NUMBERS = "score", "familiarity", "frequency"
_WIDTH = 2 + len(_NUMBERS)


class BuildReport(BaseModel):
    """Where a built dictionary came from, and what each filter removed, in order."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    format: str = "chanson-dictionary"
    version: int = DICTIONARY_VERSION
    language: str
    letters: str
    source: str
    forms: int
    removed: dict[str, int]

    @property
    def words(self) -> int:
        return self.forms - sum(self.removed.values())

    def __str__(self) -> str:
        return "\n".join(
            [
                f"{self.forms:>10,}  forms from {self.source}",
                *(f"{-count:>10,}  {name}" for name, count in self.removed.items()),
                f"{self.words:>10,}  words in the dictionary '{self.language}'",
            ]
        )


def built_path(name: str) -> Path:
    return user_data_dir() / "dictionaries" / f"{name}{_SUFFIX}"


def built_names() -> list[str]:
    """The built dictionaries. Each is named by its language's code."""
    paths = built_path("any").parent.glob(f"*{_SUFFIX}")
    return sorted(path.name.removesuffix(_SUFFIX) for path in paths)


def write_built(report: BuildReport, rows: Iterable[tuple[str, str, float, float, float]]) -> None:
    """Store rows of letters, display, score, familiarity and frequency, sorted by letters."""
    lines = (
        f"{a}\t{b}\t{score:.1f}\t{known:.1f}\t{uses:.4g}\n" for a, b, score, known, uses in rows
    )
    text = f"{report.model_dump_json()}\n{''.join(lines)}"
    write_atomic(built_path(report.language), gzip.compress(text.encode("utf-8"), 4, mtime=0))


@contextmanager
def _opened(name: str) -> Iterator[tuple[BuildReport, IO[str]]]:
    path = built_path(name)
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            try:
                header = parse_json(file.readline(), str(path))
            except InputError as error:
                raise ValueError(error) from error
            check_version(dict(header).get("version"), DICTIONARY_VERSION, str(path))
            yield BuildReport.model_validate(header), file
    except InputError:
        raise
    except (OSError, EOFError, TypeError, ValueError, zlib.error) as error:
        raise InputError(
            f"The dictionary {path} is damaged or unreadable. Run: chanson dictionary build {name}"
        ) from error


def read_report(name: str) -> BuildReport:
    with _opened(name) as (report, _):
        return report


def read_built(name: str) -> Lexicon:
    alphabet = load_alphabet(name)
    with _opened(name) as (report, file):
        if not set(report.letters) <= set(alphabet.letters):
            raise InputError(
                f"The letters in the '{name}' recipe have changed since its dictionary was built. "
                f"Run: chanson dictionary build {name}"
            )
        fields = file.read().split()
        if len(fields) != report.words * _WIDTH:
            raise ValueError("the rows don't match the header")
        columns: Arrays = {
            "letters": pack_strings(fields[0::_WIDTH]),
            "display": pack_strings(fields[1::_WIDTH]),
            **dict.fromkeys(("lemma", "pos", "grammar"), pack_strings([""] * report.words)),
            **{c: np.array(fields[i::_WIDTH], float) for i, c in enumerate(_NUMBERS, start=2)},
        }
    return Lexicon(name, alphabet, columns, credit=f"Words from {report.source}")
