"""Where the shipped data, the caches and the user's built dictionaries live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
_APP = "chanson-author"


def shipped(*parts: str) -> Path:
    """A path under `data` or `notebooks`: inside the wheel if installed, else in the checkout."""
    bundled = _PACKAGE / "_bundled"
    return (bundled if bundled.is_dir() else _PACKAGE.parent).joinpath(*parts)


def cache_dir() -> Path:
    """The folder for what can be rebuilt."""
    return Path(os.environ.get("CHANSON_CACHE") or platformdirs.user_cache_path(_APP))


def user_data_dir() -> Path:
    """The folder for the dictionaries that the user builds, and their language recipes."""
    return Path(os.environ.get("CHANSON_DATA") or platformdirs.user_data_path(_APP))
