"""A French word's first score, from what Lexique knows of it. Clues refine it later."""

import math

_PART_OF_SPEECH = {"noun": 1.0, "adj": 0.93, "verb": 0.9, "adv": 0.55}
_FUNCTION_WORD = 0.3
VERB_FORMS = {
    "inf": 1.0,
    "par:pas": 0.85,
    "ind:pre": 0.78,
    "imp:pre": 0.72,
    "par:pre": 0.7,
    "ind:imp": 0.68,
    "ind:fut": 0.65,
    "cnd:pre": 0.55,
    "ind:pas": 0.45,
    "sub:pre": 0.45,
    "sub:imp": 0.25,
}
"""How natural each verb form feels as an answer."""


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))


def familiarity(lemma_frequency: float, known_by: float | None) -> float:
    """0 to 100, from uses per million words and the percentage of people who know the lemma.

    Frequency stops counting at 10 per million: past that, a word is duller, not better known.
    """
    common = _ramp(math.log10(lemma_frequency + 0.01), -1.5, 1.0)
    known = common if known_by is None else _ramp(known_by, 55, 97)
    return 100 * (0.55 * common + 0.45 * known)


def naturalness(pos: str, grammar: str, frequency: float, *, is_inflected: bool) -> float:
    """1 for a base form, less for an inflection, and least for one that nobody uses."""
    if not is_inflected:
        return 1.0
    tags = grammar.split()
    form = VERB_FORMS.get(tags[0][:7] if tags else "", 0.5) if pos == "verb" else 1.0
    agreement = (0.96 if "p" in tags else 1.0) * (0.96 if "f" in tags and pos != "noun" else 1.0)
    return form * agreement * (0.75 + 0.25 * _ramp(math.log10(frequency + 0.01), -1.5, 0.3))


def first_score(known: float, pos: str, natural: float) -> float:
    return known * _PART_OF_SPEECH.get(pos, _FUNCTION_WORD) * natural
