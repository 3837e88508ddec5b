"""Dictionary senses made fit to be clues: cleaned, of the right part of speech, and ranked.

The source has no part of speech and no register labels, so both are read from each sense's wording.
A word's first sense is nearly always the one that people know. Later ones are often slang or
jargon, so a word whose main sense can't be used gets no definition, rather than an unfair one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from os.path import commonprefix

from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.giveaway import FUNCTION_WORDS, giveaway_in
from chanson_author.clues.glosses import senses_of
from chanson_author.clues.wording import IDEAL_LENGTH, wording
from chanson_author.lexicon.french import french_lexicon
from chanson_author.lexicon.word import Word

_MAIN_SENSES = 3
_SLANG_WORDS = 3
_OPENING = 30
_WORD = re.compile(r"[^\W\d_]+")

# Matched at the start of each word of a sense.
_OFFENSIVE_WORD = re.compile(
    r"\w*sexu|pénis|génita|érecti|éroti|porno|prostitu|lesbien|efféminé|virginité|débauch|lubri[cq]"
    r"|libertin|charnel|lasci|concubin|entremett|obsc[eéè]n|péjor|racis|maghrébin|tsigane|gitan"
    r"|déféqu|excrément|cocaïne|cannabis|haschi|laideron|épicanth|coït|fécal|châtr"
    r"|(?:seins|fesses?|amante?s?|roms?|drogues?|argot|gays?)$"
)
_OFFENSIVE_PHRASE = re.compile(
    r"faire l[’']amour|maison (?:close|de passe)|race (?:noire|blanche|jaune)|peau noire"
    r"|personne (?:noire|d[’']origine|de couleur)|(?:femme|fille) (?:facile|laide|légère|de mauv)"
    r"|mœurs (?:lég|diss|fac)|mauvaises mœurs|(?:terme|nom|surnom) (?:d[’']injure|injurieux|insult)"
    r"|^(?:insulte|injure) (?:[àe]|pour|raci|sexi)|^(?:arabe|juif|juive|noire?|asiatique)\b[.,]"
)
_PERSON = re.compile(
    r"(?:(?:jeune|vieux|vieil|vieille|petite?) )?"
    r"(?:personne|homme|femme|fille|garçon|individu|habitant|celui|celle|membre|partisan)\b"
)
_OF_A_PERSON = re.compile(r"\b(?:personne|femme|fille|homme|individu)\b")
_MARGINAL = re.compile(
    r"autrefois|anciennement|ancien régime|antiquité|\bromaine?s?\b|moyen.[âa]ge|féodal|hérald"
    r"|armoiries|\bécu\b|jadis|ancienne (?:unité|mesure)|cépage|commune (?:d|franç)|naguère"
    r"|chez les anciens|^(?:qualifiait|désignait|se disait)"
    r"|^(?:\w+ ){1,6}(?:qui|que l’on|qu’on) \w+ai(?:en)?t\b(?<!fait)"
)
_ABSTRACT = re.compile(r"(?:Action|Fait|Qualité|Caractère|État|Celui|Celle|Personne)\b")
_ADJECTIVAL = re.compile(
    r"qui |relati[fv]|se dit|qualifie|dont |que |qu’|où |propre |sans |de la |très |peu "
    r"|d’une? (?!manière|façon)|(?:à|en|de|sur|par) (?:qui|quoi) |non |trop "
)
_ADVERBIAL = re.compile(r"(?:de|d’une) (?:manière|façon)|avec |en (?!parlant)|sans |à |au |par ")
_NOMINAL = re.compile(r"(?:celui|celle|ceux|ce qu|ce dont|une? |l[ea]s? |l’|chacun|tout|fait )")
_BEFORE_VERB = re.compile(r"^(?:ne pas |ne plus |ne |n’|se |s’|en |y )+")
_BEFORE_NOUN = re.compile(r"(?:petite?|grande?|gros(?:se)?|long(?:ue)?|jeune|ancien(?:ne)?) \w{3}")
_PREFIX = re.compile(r"A(?=([B-Z])\1).|RA|RE|DES|DE|EN|EM|IN|IM|SUR|SOUS|A|E")
_OTHER_SPELLINGS = ("œ", "oe"), ("î", "i"), ("û", "u"), ("clef", "clé"), ("évé", "évè")


def definitions_of(word: Word) -> list[str]:
    """Definitions of the word's lemma that could serve as its clue, the best first."""
    senses = list(_senses_for(word))
    main = next(_main_definitions(word, senses[:_MAIN_SENSES]), None)
    if main is None:
        return []
    first, ranked = min(senses[:_MAIN_SENSES], key=_is_marginal), []
    for rank, sense in enumerate(senses):
        if _is_nickname(sense, first, word) or not (text := _as_clue(sense, word)):
            continue
        is_near = sense == first or _echoes(sense, first, word)
        # A bare synonym far from a noun's main sense is slang: CITRON, `Tête, cerveau`.
        if is_near or word.pos != "noun" or text.count(" ") >= _SLANG_WORDS:
            penalty = 4 * _is_marginal(sense) + (not is_near) + (len(text) > IDEAL_LENGTH) / 2
            ranked.append((rank + penalty, text))
    return list(dict.fromkeys([main, *(text for _, text in sorted(ranked))]))


def has_definition(word: Word) -> bool:
    return any(_main_definitions(word, list(islice(_senses_for(word), _MAIN_SENSES))))


def _main_definitions(word: Word, leading: list[str]) -> Iterator[str]:
    """The first sense in use, then those close behind it that are likely to be well known."""
    current = [sense for sense in leading if not _is_marginal(sense)] or leading[:1]
    if word.pos == "noun" and len(current) > 1 and _is_bare_relative(current[0], word):
        del current[0]
    for rank, sense in enumerate(current):
        # A thing's second sense is another thing; a verb's or a quality's is a shade of the first.
        is_shade = rank == 1 and (word.pos != "noun" or _ABSTRACT.match(current[0]))
        is_main = rank == 0 or is_shade or _echoes(sense, current[0], word)
        if (
            is_main
            and not _is_nickname(sense, current[0], word)
            and (text := _as_clue(sense, word))
        ):
            yield text


def _is_bare_relative(sense: str, word: Word) -> bool:
    """PIPE, `Pipeau.`: a word's origin, listed before its meaning."""
    return " " not in sense and word.lemma in sense.lower() and _gives_away(sense, word)


def _senses_for(word: Word) -> Iterator[str]:
    """The senses that seem to have the word's part of speech."""
    lemma = word.lemma or word.display.lower()
    respelled = (lemma.replace(old, new) for old, new in _OTHER_SPELLINGS if old in lemma)
    senses = senses_of(lemma) or next(filter(None, map(senses_of, respelled)), [])
    shares = _shares(lemma)
    if word.pos == "noun" and "adj" in shares and senses and not _fits(senses[0], word):
        # An adjective's noun is a person (*un gourmand*), before it is a shoot on a tree.
        senses.sort(key=lambda sense: not _PERSON.match(sense.lower()))
    # With no rival reading, the first sense is this word's, and must not lose its place.
    is_alone = shares.keys() == {word.pos}
    return (s for rank, s in enumerate(senses) if (is_alone and not rank) or _fits(s, word))


def _as_clue(sense: str, word: Word) -> str | None:
    if _is_offensive(sense):
        return None
    return wording(
        sense, gives_away=partial(_gives_away, word=word), fits=partial(_fits, word=word)
    )


def _is_marginal(sense: str) -> bool:
    return bool(_MARGINAL.search(sense[:IDEAL_LENGTH].partition(". ")[0].lower()))


def _is_offensive(sense: str) -> bool:
    text = sense.partition(". ")[0].lower()
    return any(map(_is_offensive_word, _WORD.findall(text))) or bool(_OFFENSIVE_PHRASE.search(text))


@lru_cache(maxsize=50_000)
def _is_offensive_word(token: str) -> bool:
    blocklist = load_blocklist("fr")
    is_listed = blocklist.always_blocks(token) or blocklist.always_blocks(token.removesuffix("s"))
    return is_listed or bool(_OFFENSIVE_WORD.match(token))


def _is_nickname(sense: str, first: str, word: Word) -> bool:
    """A thing's or an animal's name, used of a person, is nearly always an insult."""
    if sense == first or word.pos != "noun" or _PERSON.match(first.lower()):
        return False
    return bool(_OF_A_PERSON.search(sense.lower()) or _PERSON.match(sense.lower()))


def _echoes(sense: str, first: str, word: Word) -> bool:
    """Whether a later sense shares words with the first, or names a word defined by ours."""
    tokens = _telling_words(sense)
    if len(set(tokens).intersection(_telling_words(first))) >= 2:
        return True
    return any(
        word.lemma in _words_defining(token) and not _gives_away(token, word)
        for token in tokens[:4]
    )


@lru_cache(maxsize=20_000)
def _words_defining(token: str) -> frozenset[str]:
    return frozenset(_WORD.findall(" ".join(senses_of(token)[:2]).lower()))


def _telling_words(sense: str) -> list[str]:
    tokens = _WORD.findall(sense.partition(". ")[0].lower())
    return [t for t in tokens if len(t) > 3 and _spelling(t)[0] not in FUNCTION_WORDS]


def _gives_away(text: str, word: Word) -> bool:
    """Stricter than a review is, since a dictionary explains a word by its root."""
    lemma, family = _spelling(word.lemma or word.display.lower())
    prefix = _PREFIX.match(lemma)
    roots = {lemma, lemma[prefix.end() :] if prefix else lemma}
    spelled = [_spelling(token) for token in _WORD.findall(text.lower())]
    forms = f"{lemma} {word.letters}"
    is_suspect = word.letters in "".join(letters for letters, _ in spelled)
    for letters, its_family in spelled:
        if len(letters) < 3 or letters in FUNCTION_WORDS:
            continue
        # Lexique's families reach far (*pied*, *pédale*): only those that show count.
        if letters[:3] in forms and (
            its_family == family != -1 or any(_share_opening(letters, root) for root in roots)
        ):
            return True
        is_suspect |= letters[:3] in forms or lemma[:3] in letters or word.letters[:3] in letters
    # The full check is slow, and finds nothing where no three letters are shared.
    return is_suspect and giveaway_in(text, word, french_lexicon().alphabet) is not None


def _share_opening(one: str, other: str) -> bool:
    """SOUPLE and SOUPLIR, MUR and MURETTE, PROVOQUE and PROVOCANT."""
    if one[:3] != other[:3]:
        return False
    shared, shorter = len(commonprefix([one, other])), min(len(one), len(other))  # noqa: RUF071
    return shared == shorter or (shared >= 4 and shared >= 0.55 * shorter)


@lru_cache(maxsize=100_000)
def _spelling(token: str) -> tuple[str, int]:
    """A word's letters, and its family's number or -1."""
    lexicon = french_lexicon()
    letters = lexicon.alphabet.letters_in(token)
    rows = lexicon.rows_of(letters)
    return letters, int(lexicon.families[rows[0]]) if rows else -1


def _fits(text: str, word: Word) -> bool:
    """Whether this could define a word of that part of speech."""
    opening = text[:_OPENING].lower().replace("'", "’")
    return word.pos in ("", "other") or word.pos in _parts_of_speech(opening)


def _parts_of_speech(opening: str) -> set[str]:
    """What a word may be, if its definition opens so."""
    if _BEFORE_NOUN.match(opening):
        return {"noun"}
    found = {
        pos
        for pos, pattern in (("adj", _ADJECTIVAL), ("adv", _ADVERBIAL), ("noun", _NOMINAL))
        if pattern.match(opening)
    }
    rest = _BEFORE_VERB.sub("", opening)
    heads = _heads(rest.partition(" ")[0].partition("’")[0].rstrip(",.…"))
    if rest.startswith(("être ", "avoir ")) and not re.match(r"être (?:humain|viv|surnat)", rest):
        return {"verb"}
    return heads & {"verb"} or found if found or rest != opening else heads


@lru_cache(maxsize=20_000)
def _heads(first: str) -> set[str]:
    """What a definition that opens with this word defines."""
    shares = _shares(first)
    if not shares:
        guess = "verb" if first.endswith(("er", "ir")) else "adj" if first[-1:] == "é" else "noun"
        return {guess}
    return {pos for pos, share in shares.items() if share >= (0.1 if pos == "noun" else 0.4)}


@lru_cache(maxsize=60_000)
def _shares(form: str) -> dict[str, float]:
    """This form's parts of speech, each with its use beside the commonest's."""
    lexicon, uses = french_lexicon(), dict[str, float]()
    for word in map(lexicon.__getitem__, lexicon.rows_of(_spelling(form)[0])):
        is_participle = word.pos == "verb" and word.grammar.startswith(("par:pre", "par:pas m"))
        if word.display == form and (word.pos != "verb" or is_participle or not word.is_inflected):
            pos = "adj" if is_participle else word.pos
            uses[pos] = uses.get(pos, 0.01) + word.frequency
    return {pos: use / max(uses.values()) for pos, use in uses.items()}
