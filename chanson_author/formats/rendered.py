"""What every writer returns."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Rendered:
    """A file's bytes, and what its format could not carry."""

    content: bytes
    notices: tuple[str, ...] = ()


def losses(name: str, lost: Mapping[str, object]) -> tuple[str, ...]:
    """One notice that lists the things whose value is true, or none."""
    things = [thing for thing, applies in lost.items() if applies]
    return (f"{name} can't carry {'; '.join(things)}.",) if things else ()


def one_line(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text)
