"""What a search found, and what it proved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from chanson_author.solvers.problem import Cover

Status = Literal["optimal", "feasible", "infeasible", "unknown"]


@dataclass(frozen=True)
class Improvement:
    """A cover better than all before it, and the bound known at that moment."""

    seconds: float
    cover: Cover
    quality: float
    bound: float | None


@dataclass(frozen=True)
class Result:
    """`optimal`, `infeasible` and `bound` are proofs over all the problem's columns."""

    solver: str
    status: Status
    cover: Cover | None
    quality: float | None
    bound: float | None
    seconds: float
    stats: Mapping[str, float] = field(default_factory=dict)
    history: tuple[Improvement, ...] = field(default=(), repr=False)
    cancelled: bool = False
    interrupted: bool = False
    """Ctrl-C ended the search; a caller with more to do should stop too."""

    @property
    def gap(self) -> float | None:
        return None if self.bound is None or self.quality is None else self.bound - self.quality

    @property
    def seconds_to_first(self) -> float | None:
        return self.history[0].seconds if self.history else None
