"""Language recipes: one small TOML file a language, shipped or the user's own."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any

from chanson_author._paths import shipped, user_data_dir
from chanson_author.errors import InputError
from chanson_author.text.decoding import check_version, read_text

RECIPE_VERSION = 1

_KEYS = {
    "name": (str, '"German"'),
    "folds": (dict, '{"Ä" = "AE"}'),
    "drop_accents": (bool, "true"),
    "ampersand": (str, '"und"'),
    "elisions": (list, '["l", "qu"]'),
    "stemmer": (str, '"german"'),
}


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
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not a valid recipe: {error}.") from error
    check_version(recipe.get("version", 1), RECIPE_VERSION, str(path))
    if not isinstance(recipe.get("letters"), str) or not recipe["letters"]:
        raise InputError(f'{path} must give the alphabet, as in letters = "ABC…".')
    for key, (kind, example) in _KEYS.items():
        if key in recipe and not _is_text_in(kind, recipe[key]):
            raise InputError(f"{path}: write '{key}' as in {key} = {example}.")
    letters = recipe["letters"]
    if not letters.isalpha() or len(letters.upper()) != len(letters):
        raise InputError(f"{path}: 'letters' must hold capitals alone, with nothing between them.")
    for written, played in recipe.get("folds", {}).items():
        if len(written) != 1 or not set(played) <= set(letters.upper()):
            raise InputError(
                f'{path}: the fold "{written}" = "{played}" must turn one capital '
                "into letters of the alphabet."
            )
    return {**recipe, "code": path.stem}


def _is_text_in(kind: type, value: object) -> bool:
    """Whether `value` is of this kind, and holds only text if it holds anything."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, kind) and all(isinstance(item, str) for item in items)
