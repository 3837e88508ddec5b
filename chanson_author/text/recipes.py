"""Language recipes: one small TOML file a language, shipped or the user's own."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from chanson_author._paths import shipped, user_data_dir
from chanson_author.errors import InputError
from chanson_author.text.decoding import check_version, read_text

RECIPE_VERSION = 1


def recipe_paths() -> dict[str, Path]:
    """Each known language's recipe, by code. The user's own win over the shipped ones."""
    folders = shipped("data", "dictionaries", "languages"), user_data_dir() / "languages"
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.toml"))}


def read_recipe(language: str) -> dict[str, Any]:
    """The recipe of the language with this code."""
    known = recipe_paths()
    path = known.get(language.lower())
    if path is None:
        raise InputError(
            f"Unknown language '{language}': choose from {', '.join(sorted(known))}, "
            f"or add a recipe to {user_data_dir() / 'languages'}."
        )
    return dict(_parsed(path, read_text(path)))


@lru_cache(maxsize=16)
def _parsed(path: Path, text: str) -> dict[str, Any]:
    try:
        recipe = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not a valid recipe: {error}.") from error
    check_version(recipe.get("version", 1), RECIPE_VERSION, str(path))
    if not isinstance(recipe.get("letters"), str) or not recipe["letters"]:
        raise InputError(f'{path} must give the alphabet, as in letters = "ABC…".')
    return {**recipe, "code": path.stem}
