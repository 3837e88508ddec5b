"""The players' source text, for whoever embeds or serves it."""

from importlib.resources import files
from typing import Literal

Kind = Literal["telegrille", "boggle"]

_STEMS = {"telegrille": "player", "boggle": "boggle"}


def player_script(kind: Kind = "telegrille") -> str:
    """An ES module without imports, which exports `mountPlayer` (or `mountBoggle`)."""
    return _read(f"{_STEMS[kind]}.js")


def player_style(kind: Kind = "telegrille") -> str:
    """The style sheet of that module. It styles nothing outside the player."""
    return _read(f"{_STEMS[kind]}.css")


def _read(name: str) -> str:
    return files("chanson_author.player").joinpath(name).read_text(encoding="utf-8")
