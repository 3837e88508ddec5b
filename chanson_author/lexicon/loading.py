"""Finding a lexicon by name or by path."""

from functools import lru_cache
from pathlib import Path

from chanson_author.errors import InputError
from chanson_author.lexicon.french import FRENCH_NAME, french_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.lexicon.word_list import read_word_list
from chanson_author.text.alphabet import load_alphabet


def load_lexicon(dictionary: str | Path | None = None, *, language: str = "fr") -> Lexicon:
    """The lexicon with this name or in this file; by default, the language's own."""
    language = load_alphabet(language).language
    if dictionary == FRENCH_NAME or (dictionary is None and language == "fr"):
        if language != "fr":
            raise InputError(f"The dictionary '{FRENCH_NAME}' is French, not '{language}'.")
        return french_lexicon()
    if dictionary is None:
        raise InputError(
            f"There is no dictionary for '{language}' yet. Run: chanson dictionary build {language}"
        )
    path = Path(dictionary)
    if not path.exists():
        raise InputError(
            f"No dictionary file or name '{dictionary}'. To see the names: chanson dictionary list"
        )
    status = path.stat()
    return _word_list(path.absolute(), language, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=4)
def _word_list(path: Path, language: str, _stamp: tuple[int, int]) -> Lexicon:
    return read_word_list(path, load_alphabet(language))
