"""From a spelling checker's forms to playable words, counting what each filter removes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping

from chanson_author.text.alphabet import APOSTROPHES, HYPHENS, Alphabet

MIN_LETTERS = 3
MAX_LETTERS = 16

_WRITTEN_FAULTS: dict[str, Callable[[str], object]] = {
    "with an apostrophe": re.compile(f"[{APOSTROPHES}]").search,
    "compounds": re.compile(f"[{re.escape(HYPHENS)}]").search,
    "proper nouns": lambda form: form != form.lower(),
}
_FOREIGN = "outside the alphabet"
_SHORT = f"under {MIN_LETTERS} letters"
_LONG = f"over {MAX_LETTERS} letters"
_TWINS = "same letters as another"


def playable_words(
    forms: Iterable[str], alphabet: Alphabet, frequencies: Mapping[str, float]
) -> tuple[dict[str, str], dict[str, int]]:
    """Each grid spelling's commonest written form, and how many forms each filter removed.

    A form counts once, for the first filter that stops it.
    """
    removed = dict.fromkeys([*_WRITTEN_FAULTS, _FOREIGN, _SHORT, _LONG, _TWINS], 0)
    kept: dict[str, str] = {}
    for form in (unicodedata.normalize("NFC", form) for form in forms):
        fault = next((name for name, test in _WRITTEN_FAULTS.items() if test(form)), None)
        if fault is None and (not form.isalpha() or alphabet.stranger_in(form)):
            fault = _FOREIGN
        if fault is not None:
            removed[fault] += 1
            continue
        letters = alphabet.fold(form)
        if len(letters) < MIN_LETTERS:
            removed[_SHORT] += 1
        elif len(letters) > MAX_LETTERS:
            removed[_LONG] += 1
        elif letters in kept:
            removed[_TWINS] += 1
            kept[letters] = max(kept[letters], form, key=lambda twin: frequencies.get(twin, 0))
        else:
            kept[letters] = form
    return kept, removed
