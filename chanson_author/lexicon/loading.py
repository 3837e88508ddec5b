"""Finding a lexicon by name or by path."""

from functools import lru_cache
from pathlib import Path

from chanson_author.errors import InputError
from chanson_author.lexicon.built import built_names, built_path, read_built
from chanson_author.lexicon.french import FRENCH_NAME, french_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.lexicon.word_list import read_word_list
from chanson_author.text.alphabet import load_alphabet
from chanson_author.text.recipes import recipe_paths


def load_lexicon(dictionary: str | Path | None = None, *, language: str | None = None) -> Lexicon:
    """The lexicon with this name or in this file; by default, the language's own.

    The language is French unless said, or unless the name is that of a built dictionary.
    """
    code = load_alphabet(language or "fr").language
    if dictionary is None:
        dictionary = FRENCH_NAME if code == "fr" else code
        if dictionary not in (FRENCH_NAME, *built_names()):
            raise _not_built(code)
    if dictionary == FRENCH_NAME:
        if code != "fr":
            raise InputError(f"The dictionary '{FRENCH_NAME}' is French, not '{code}'.")
        return french_lexicon()
    if isinstance(dictionary, str) and dictionary in built_names():
        if language and code != dictionary:
            raise InputError(
                f"The dictionary '{dictionary}' is not for the language '{code}': "
                f"set the language to '{dictionary}' too."
            )
        path = built_path(dictionary)
        return _built(path, dictionary, _stamp(path))
    path = Path(dictionary)
    if dictionary in recipe_paths() and not path.is_file():
        raise _not_built(str(dictionary))
    if not path.exists():
        raise InputError(
            f"No dictionary file or name '{dictionary}'. To see the names: chanson dictionary list"
        )
    return _word_list(path.absolute(), code, _stamp(path))


def is_word_list(lexicon: Lexicon) -> bool:
    """Whether these are a user's own words, to be taken as given."""
    return not lexicon.credit


def _not_built(language: str) -> InputError:
    shipped = f"The shipped one is named '{FRENCH_NAME}'. " if language == "fr" else ""
    return InputError(
        f"There is no built dictionary for '{language}' yet. {shipped}"
        f"Run: chanson dictionary build {language}"
    )


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


@lru_cache(maxsize=4)
def _built(_path: Path, name: str, _stamp: tuple[int, int]) -> Lexicon:
    return read_built(name)


@lru_cache(maxsize=4)
def _word_list(path: Path, language: str, _stamp: tuple[int, int]) -> Lexicon:
    return read_word_list(path, load_alphabet(language))
