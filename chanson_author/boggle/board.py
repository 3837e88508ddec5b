"""A board: its faces, and how people write them."""

import math
import re
import unicodedata
from dataclasses import dataclass

from chanson_author.errors import InputError
from chanson_author.text.alphabet import Alphabet

SIZES = (3, 4, 5)
QU = "QU"

_LONE_Q = "[q]"
_SEPARATORS = r"\s,;/|-"


@dataclass(frozen=True)
class Board:
    """Faces read row by row. Each is one letter, or QU."""

    faces: tuple[str, ...]

    def __post_init__(self) -> None:
        if len(self.faces) not in (size * size for size in SIZES):
            hint = " Write q alone for the QU face." if QU in "".join(self.faces) else ""
            raise InputError(
                f"A board has 9, 16 or 25 faces (3×3, 4×4 or 5×5), not {len(self.faces)}.{hint}"
            )

    @property
    def size(self) -> int:
        return math.isqrt(len(self.faces))

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        return tuple(self.faces[at : at + self.size] for at in range(0, len(self.faces), self.size))

    @property
    def text(self) -> str:
        """The board on one line, as `solve_board` and the command line read it."""
        return "".join({QU: "q", "Q": _LONE_Q}.get(face, face.lower()) for face in self.faces)

    def __str__(self) -> str:
        return "\n".join(" ".join(f"{f.title():2}" for f in row).rstrip() for row in self.rows)


def parse_board(text: str, alphabet: Alphabet) -> Board:
    """The board that `text` spells row by row: `q` is the QU face, and `[q]` a Q on its own."""
    composed = unicodedata.normalize("NFC", text)
    faces = re.findall(f"[^{_SEPARATORS}]+", composed)
    if len(faces) <= max(SIZES) or any(len(f) > 1 and f.upper() != QU for f in faces):
        faces = re.findall(rf"\[[qQ]\]|[^{_SEPARATORS}]", composed)
    return Board(tuple(parse_face(face, alphabet) for face in faces))


def parse_face(written: str, alphabet: Alphabet) -> str:
    plain = "q" if written.lower() == _LONE_Q else written
    if alphabet.stranger_in(plain) or not (face := alphabet.fold(plain)):
        raise InputError(f"'{written}' is not a letter of the '{alphabet.language}' alphabet.")
    if len(face) > 1 and face != QU:
        raise InputError(f"'{written}' is {len(face)} letters, {face}: a face holds one, or QU.")
    return QU if plain == written and face == "Q" and "U" in alphabet.letters else face


def check_size(size: int) -> None:
    if size not in SIZES:
        raise InputError(f"A board's size is 3, 4 or 5, not {size}.")


def neighbours(size: int) -> list[list[int]]:
    """For each cell, the cells that touch it, diagonals too."""
    places = [divmod(cell, size) for cell in range(size * size)]
    return [
        [cell for cell, (r, c) in enumerate(places) if max(abs(r - row), abs(c - column)) == 1]
        for row, column in places
    ]
