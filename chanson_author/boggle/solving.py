"""A board with all its words: what every way of making one gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape

import numpy as np

from chanson_author._cache import fingerprint
from chanson_author.boggle.board import Board, parse_board
from chanson_author.boggle.finder import Codes, Dictionary, Finder, finder_for
from chanson_author.bundle.boggle import ROUND_SECONDS, BoggleBundle, BoggleSolution
from chanson_author.bundle.envelope import BundleAlphabet
from chanson_author.bundle.rounds import Tally, score_round, word_points
from chanson_author.errors import InputError
from chanson_author.lexicon.table import Lexicon

_NO_VOWELS = str.maketrans("ae", "gh")


@dataclass(frozen=True)
class FoundWord:
    letters: str
    display: str
    path: tuple[int, ...]
    """The cells of one way to trace it, numbered from 0 row by row."""
    familiar: bool
    blocked: bool

    @property
    def points(self) -> int:
        return word_points(self.letters)


@dataclass(frozen=True, repr=False)
class SolvedBoard:
    """A board and its words, the longest first."""

    board: Board
    words: tuple[FoundWord, ...]
    lexicon: Lexicon = field(compare=False)

    @property
    def score(self) -> int:
        return sum(word.points for word in self.words)

    @property
    def familiar_share(self) -> float:
        return sum(word.familiar for word in self.words) / max(len(self.words), 1)

    @property
    def summary(self) -> str:
        familiar = f", {self.familiar_share:.0%} familiar" if self.familiar_share else ""
        return f"{_count(len(self.words), 'word')}, {_count(self.score, 'point')}{familiar}"

    def play_round(self, entered: Mapping[str, Iterable[str]]) -> dict[str, Tally]:
        """Each player's tally, the best first. Words that two or more found are struck."""
        return score_round(self.to_bundle(), entered)

    def to_bundle(
        self, *, title: str | None = None, author: str = "", seconds: int = ROUND_SECONDS
    ) -> BoggleBundle:
        """The board to publish. Its id follows its content, so the same board keeps its id."""
        if seconds < 1:
            raise InputError(f"A round lasts at least 1 second, not {seconds}.")
        words = sorted(self.words, key=lambda word: word.letters)
        solution = BoggleSolution(
            words=tuple(word.letters for word in words),
            display={w.letters: w.display for w in words if w.display != w.letters.lower()},
            familiar=tuple(word.letters for word in words if word.familiar),
            unlisted=tuple(word.letters for word in words if word.blocked),
        )
        alphabet = self.lexicon.alphabet
        bundle = BoggleBundle(
            id="boggle",
            language=alphabet.language,
            title=title or "Boggle",
            author=author,
            credits=(self.lexicon.credit,) if self.lexicon.credit else (),
            alphabet=BundleAlphabet(letters=alphabet.letters, folds=dict(alphabet.folds)),
            faces=self.board.rows,
            seconds=seconds,
            solution=solution,
        )
        digest = fingerprint(bundle.to_json())[:8].translate(_NO_VOWELS)
        return bundle.model_copy(update={"id": f"boggle-{digest}"})

    def __repr__(self) -> str:
        return f"<SolvedBoard '{self.board.text}': {self.summary}>"

    def _repr_html_(self) -> str:
        face_style = (
            "display:grid;place-items:center;width:2em;height:2em;border-radius:.3em;"
            "background:#8882;border:1px solid #8885"
        )
        faces = (f'<b style="{face_style}">{escape(f.title())}</b>' for f in self.board.faces)
        listed = [word for word in self.words if not word.blocked]
        longest = [word.display for word in listed if word.familiar or not self.familiar_share]
        return (
            '<div style="display:flex;flex-wrap:wrap;gap:1.5em;align-items:center">'
            '<div style="display:grid;gap:.2em;font-size:1.25em;'
            f'grid-template-columns:repeat({self.board.size},auto)">{"".join(faces)}</div>'
            f'<div style="max-width:26em"><b>{self.summary}</b><br>'
            f"{escape(', '.join(longest[:12]))}{'…' if len(listed) > 12 else ''}</div></div>"
        )


def solve_board(
    board: Board | str, *, dictionary: Dictionary = None, language: str | None = None
) -> SolvedBoard:
    """Every word of the dictionary that the board holds. In text, `q` is the QU face."""
    finder = finder_for(dictionary, language)
    if isinstance(board, str):
        board = parse_board(board, finder.lexicon.alphabet)
    return solved(finder, finder.encode(board.faces))


def solved(finder: Finder, codes: Codes) -> SolvedBoard:
    paths = finder.paths(codes)
    blocked = finder.blocked(np.array(list(paths), np.int32)).tolist()
    words = [
        FoundWord(
            letters=finder.words[number],
            display=_written(finder, finder.words[number]),
            path=path,
            familiar=bool(finder.familiar[number]),
            blocked=is_blocked,
        )
        for (number, path), is_blocked in zip(paths.items(), blocked, strict=True)
    ]
    words.sort(key=lambda word: (-len(word.letters), word.letters))
    return SolvedBoard(finder.decode(codes), tuple(words), finder.lexicon)


def _written(finder: Finder, letters: str) -> str:
    return max(finder.lexicon.readings(letters), key=lambda word: word.frequency).display.lower()


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
