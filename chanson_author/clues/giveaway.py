"""Whether a clue shows its answer, or the answer's family."""

from os.path import commonprefix

from chanson_author.lexicon.families import stems
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import Alphabet

# Grammar words: COMME in a clue says nothing about COMMERCE.
FUNCTION_WORDS = frozenset(
    """AINSI ALORS APRES ASSEZ AUSSI AUTRE AUTRES AVANT AVEC AVOIR BIEN CELLE CELLES CELUI CETTE
    CEUX CHAQUE CHEZ CHOSE COMME CONTRE DANS DEPUIS DEUX DONT ELLE ELLES ENCORE ENTRE ETRE FAIRE
    FAIT FONT LEUR LEURS LORS MAIS MEME MOINS NOTRE NOUS PARFOIS PENDANT PEUT PLUS POUR QUAND
    QUELQU QUELQUE QUELQUES QUOI SANS SELON SONT SOUS SOUVENT TOUS TOUT TOUTE TOUTES TRES TROP
    VERS VOTRE VOUS ABOUT FROM HAVE INTO SOME THAT THEIR THERE THEY THIS WHAT WHEN WHICH WITH
    """.split()  # noqa: SIM905
)
_SHORTEST_ROOT = 4
_LONG_ROOT = 5


def spelled_in(clue_words: list[str]) -> set[str]:
    """All that one, two or three words in a row spell."""
    return {
        "".join(clue_words[start : start + size])
        for start in range(len(clue_words))
        for size in (1, 2, 3)
    }


def giveaway_in(clue: str, word: Word, alphabet: Alphabet) -> str | None:
    """The word of the clue, in grid spelling, that gives this answer away."""
    clue_words = alphabet.words(clue)
    if word.letters in spelled_in(clue_words):
        return word.letters
    forms = {word.letters, *alphabet.words(word.lemma), *alphabet.words(word.display)}
    own = [form for form in forms if len(form) >= 3 and form not in FUNCTION_WORDS]
    own_stems = set(stems(own, alphabet))
    telling = [w for w in clue_words if len(w) >= 3 and w not in FUNCTION_WORDS]
    for candidate, stem in zip(telling, stems(telling, alphabet), strict=True):
        if len(candidate) < _SHORTEST_ROOT and candidate not in own:
            continue
        if stem in own_stems or any(_share_root(candidate, stem.upper(), form) for form in own):
            return candidate
    return None


def _share_root(candidate: str, stem: str, form: str) -> bool:
    short, long = sorted((candidate, form), key=len)
    if len(short) >= _LONG_ROOT and short in long:  # PLUIE, PARAPLUIE
        return True
    if len(short) == _SHORTEST_ROOT and long.startswith(short):  # DENT, DENTISTE
        return True
    if len(stem) > _LONG_ROOT and stem in form:  # COURAGEUX, ENCOURAGER
        return True
    shared = len(commonprefix([candidate, form]))  # noqa: RUF071
    return shared >= _LONG_ROOT and shared >= 0.7 * len(short)  # CERISE, CERISIER
