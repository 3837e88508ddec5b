"""The Boggle bundle."""

from typing import Literal, Self

from pydantic import Field, model_validator

from chanson_author.bundle.envelope import Envelope, Part

ROUND_SECONDS = 180


class BoggleSolution(Part):
    words: tuple[str, ...] = Field(description="Every valid word, in grid spelling.")
    display: dict[str, str] = Field(
        default={}, description="How a word is written, unless that is its letters in lower case."
    )
    familiar: tuple[str, ...] = Field(default=(), description="The words that most people know.")
    unlisted: tuple[str, ...] = Field(
        default=(), description="Words that count if found, but are never shown as missed."
    )


class BoggleBundle(Envelope):
    """A Boggle board with all its words, so that a frontend needs no dictionary."""

    kind: Literal["boggle"] = "boggle"
    faces: tuple[tuple[str, ...], ...] = Field(
        min_length=3, max_length=5, description="Rows of faces; QU is one face."
    )
    seconds: int = Field(default=ROUND_SECONDS, ge=1, description="How long a round lasts.")
    solution: BoggleSolution | None = None

    @model_validator(mode="after")
    def _check_faces(self) -> Self:
        if any(len(row) != len(self.faces) for row in self.faces):
            raise ValueError("the board is not square")
        for face in (face for row in self.faces for face in row):
            if not face or not set(face) <= set(self.alphabet.letters):
                raise ValueError(f"face '{face}' is not in the bundle's alphabet")
        return self
