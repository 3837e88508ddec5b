"""From a spelling checker's forms to playable words, counting what each filter removes."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping

from chanson_author.text.alphabet import APOSTROPHES, HYPHENS, Alphabet

MIN_LETTERS = 3
MAX_LETTERS = 16


def playable_words(
    forms: Iterable[str], alphabet: Alphabet, frequencies: Mapping[str, float]
) -> tuple[dict[str, str], dict[str, int]]:
    """Each grid spelling's commonest written form, and how many forms each filter removed.

    A form counts once, for the first filter that stops it.
    """
    left = [unicodedata.normalize("NFC", form) for form in forms]
    playable = {c for c in set("".join(left)) if c.isalpha() and not alphabet.stranger_in(c)}
    folds = {ord(character): alphabet.fold(character) for character in playable}
    filters: dict[str, Callable[[str], bool]] = {
        "with an apostrophe": set(APOSTROPHES).isdisjoint,
        "compounds": set(HYPHENS).isdisjoint,
        "proper nouns": lambda form: form == form.lower(),
        "outside the alphabet": playable.issuperset,
        f"under {MIN_LETTERS} letters": lambda form: len(form.translate(folds)) >= MIN_LETTERS,
        f"over {MAX_LETTERS} letters": lambda form: len(form.translate(folds)) <= MAX_LETTERS,
    }
    removed = {}
    for name, passes in filters.items():
        passed = list(filter(passes, left))
        removed[name], left = len(left) - len(passed), passed
    kept: dict[str, str] = {}
    for form in sorted(left, key=lambda form: -frequencies.get(form, 0)):
        kept.setdefault(form.translate(folds), form)
    return kept, removed | {"same letters as another": len(left) - len(kept)}
