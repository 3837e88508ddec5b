"""Catching, at the door, the arguments that are easily mistaken for one another."""


def check_kind(name: str, value: object, kind: type, example: str) -> None:
    """Refuse an optional argument of another type, before it fails far from the call."""
    if value is not None and not isinstance(value, kind):
        raise TypeError(f"{name} must be like {example}, not {type(value).__name__}")
