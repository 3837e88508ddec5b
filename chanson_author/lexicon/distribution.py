"""How often each letter occurs: what a Boggle board is drawn from."""

import numpy as np

from chanson_author.errors import InputError
from chanson_author.lexicon.table import Lexicon

NEARLY_ALWAYS = 0.9
"""The share of Qs followed by U from which the face is QU."""


def letter_distribution(lexicon: Lexicon, *, running_text: bool = False) -> dict[str, float]:
    """Each letter's share of the dictionary, with QU for Q if the language writes it so.

    A spelling counts once; with `running_text`, as often as it is used.
    """
    is_first = np.diff(lexicon.spellings, prepend=-1) > 0
    weights = lexicon.frequencies if running_text else is_first
    totals = np.array([column @ weights.astype(float) for column in lexicon.counts.T])
    if not totals.any():
        missing = "word frequencies" if running_text else "words"
        raise InputError(f"The dictionary '{lexicon.name}' has no {missing}.")
    text = " ".join(dict.fromkeys(word for word in lexicon.letters if "Q" in word))
    q_face = "QU" if text and text.count("QU") >= NEARLY_ALWAYS * text.count("Q") else "Q"
    faces = (q_face if letter == "Q" else letter for letter in lexicon.alphabet.letters)
    return dict(zip(faces, (totals / totals.sum()).tolist(), strict=True))
