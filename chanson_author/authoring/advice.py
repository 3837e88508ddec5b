"""What a curator should know about an excerpt before solving it."""

from collections import Counter
from functools import lru_cache

from chanson_author.errors import InputError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.table import Lexicon
from chanson_author.text.alphabet import is_vowel
from chanson_author.text.excerpt import Excerpt

_USUAL_LETTERS = 120, 260
_VOWEL_MARGIN = 0.07
_SURPLUS_RATIO, _SURPLUS_LETTERS = 2.5, 4


@lru_cache(maxsize=4)
def letter_shares(lexicon: Lexicon) -> dict[str, float]:
    """Each letter's share of running text, or of the word list if it has no frequencies."""
    weights = lexicon.frequencies if lexicon.frequencies.any() else lexicon.frequencies + 1
    totals = weights @ lexicon.counts
    return dict(zip(lexicon.alphabet.letters, (totals / totals.sum()).tolist(), strict=True))


def excerpt_advice(excerpt: Excerpt) -> list[str]:
    """What needs attention: the parser's notices, the length, and letters that will be hard."""
    rack, size = excerpt.rack, len(excerpt.cells)
    advice = list(excerpt.notices)
    if not _USUAL_LETTERS[0] <= size <= _USUAL_LETTERS[1]:
        advice.append(
            f"{size:,} letters is {'short' if size < 200 else 'long'}: 150 to 200 is usual."
        )
    if rack["Q"] > rack["U"]:
        advice.append(f"{rack['Q']} Q for {rack['U'] or 'no'} U: few words have a Q without its U.")
    try:
        usual = letter_shares(load_lexicon(language=excerpt.alphabet.language))
    except InputError:
        return advice
    return advice + _imbalances(rack, size, usual)


def _imbalances(rack: Counter[str], size: int, usual: dict[str, float]) -> list[str]:
    advice = []
    vowels = sum(count for letter, count in rack.items() if is_vowel(letter)) / size
    expected = sum(share for letter, share in usual.items() if is_vowel(letter))
    if abs(vowels - expected) > _VOWEL_MARGIN:
        amount = "Few" if vowels < expected else "Many"
        advice.append(
            f"{amount} vowels: {vowels:.0%} of the letters, against {expected:.0%} usually."
        )
    for letter, count in sorted(rack.items()):
        normal = usual.get(letter, 0) * size
        if count >= _SURPLUS_LETTERS and count > _SURPLUS_RATIO * normal + 1:
            advice.append(f"{count} {letter} to place, where about {normal:.0f} is usual.")
    return advice
