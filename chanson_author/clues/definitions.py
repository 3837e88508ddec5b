"""Dictionary senses made fit to be clues: cleaned, of the right part of speech, and ranked.

The source has no part of speech and no register labels, so both are read from each sense's wording.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.giveaway import giveaway_in
from chanson_author.clues.glosses import senses_of
from chanson_author.lexicon.french import french_lexicon
from chanson_author.lexicon.word import Word

_IDEAL_LENGTH, _MAX_LENGTH, _MIN_CUT = 90, 140, 30

_MARKUP = re.compile(r"[{}\[\]|<>=*_#→/\\]|http|''|&\w+;|\bthumb|\d+px")
_HOLE = re.compile(
    r"^[^A-ZÀ-ÖŒ]| [,.]|[,;:] ?[,;.]|  |[()]|« ?»|\b(?:au|du|le|et) siècles?\b|[a-zé][A-Z]"
    r"|(?:[,;:’']|\b(?:de|du|des|à|au|la|le|les|un|une|et|ou|en|par|pour|que|dans|comme))$"
)
_CROSS_REFERENCE = re.compile(
    r"^(?:Ce(?:t|tte|s)? (?!qu|dont)|Il |Elle |On |S[’']emploie"
    r"|Utilisé|Employé (?:pour|comme)|Terme|Mot )"
    r"|(?i:variante|synonyme|\bvoir aussi|^voir\b|\bcf\b|orthograph|\bgraphie|abréviation|apocope"
    r"|aphérèse|(?:pluriel|féminin|masculin|diminutif) d|participe (?:passé|présent)|ellipse"
    r"|personne du (?:singulier|pluriel)|autre nom|\bm[êe]mes?\b|ce derni|cette |\bcet |\bces "
    r"|ci-dess|\bsens\b|définition|susdit|\bverbe\b|pronominal)"
)
_OFFENSIVE = re.compile(
    r"(?i)sexu|\bsexe|pénis|vulve|vagin|\bverge\b|testicul|clitor|\banus\b|\banal|fellation|coït"
    r"|sodom|masturb|éjacul|orgasm|érecti|éroti|porno|prostitu|sperme|copul|lesbien|efféminé"
    r"|pédéras|faire l[’']amour|\bseins?\b|fesse|virginité|génita|débauch|mœurs|lubri|\bviol\b"
    r"|violer|proxén|maison (?:close|de passe)|\bamante?\b"
    r"|libertin|charnel|lasci|insult|injur|péjor"
    r"|racis|\brace (?:noire|blanche|jaune)|maghrébin|\bjui(?:f|ve)|\barabes?\b|nègre|\bnoire?s?$"
    r"|personne (?:noire|d[’']origine|de couleur)|tsigane|gitan"
    r"|\broms?\b|femme (?:facile|laide|de mauvaise)"
    r"|excrément|déféqu|\bdrogue|cocaïne|héroïne|cannabis|argot|vulgaire"
)
_PERSON = re.compile(r"(?:Personne|Homme|Femme|Fille|Garçon|Individu|Habitant|Jeune|Vie(?:ux|il))")
_MARGINAL = re.compile(
    r"(?i)autrefois|ancien|antiqu|\bromain|moyen.[âa]ge|féodal|hérald|armoiries|\bécu\b|jadis"
    r"|unité de mesure|mesure de|^genre d|nom (?:donné|vernaculaire|usuel)|cépage|commune d|naguère"
)
_ADJECTIVAL = re.compile(
    r"Qui |Relati[fv]|Se dit|Qualifie|Dont |Que |Qu[’']|Où "
    r"|Propre |Sans |De la |D[’']une? |Très |Peu "
)
_ADVERBIAL = re.compile(r"(?:De|D[’']une) (?:manière|façon)|Avec |En |Sans |À |Au |Par |Dans ")
_NOMINAL = re.compile(r"(?:Celui|Celle|Ceux|Ce qu|Ce dont|Une? |L[ea]s? |L[’']|Chacun|Tout)")
_BEFORE_VERB = re.compile(r"^(?:Ne pas |Ne plus |Ne |N[’']|Se |S[’']|En |Y )+")
_BEFORE_NOUN = re.compile(r"^(?:Petite?|Grande?|Gros(?:se)?|Long(?:ue)?|Jeune|Ancien(?:ne)?) ")
_OTHER_SPELLINGS = ("œ", "oe"), ("î", "i"), ("û", "u"), ("é", "è"), ("clef", "clé")


def definitions_of(word: Word) -> list[str]:
    """Definitions of the word's lemma that could serve as its clue, the best first."""
    return [text for _, text in sorted(_usable_senses(word))]


def has_definition(word: Word) -> bool:
    return any(_usable_senses(word))


def _usable_senses(word: Word) -> Iterator[tuple[float, str]]:
    alphabet = french_lexicon().alphabet
    senses = _senses_under_any_spelling(word.lemma or word.display.lower())
    names_a_person = any(_PERSON.match(s) or s.startswith("Cel") for s in senses[:1])
    rank = 0
    for position, sense in enumerate(senses):
        text = _trimmed(sense)
        if text is None or word.pos not in ("", "other", *_parts_of_speech(text)):
            continue
        rank += 1
        # A thing's name used of a person is nearly always an insult.
        is_nickname = position and not names_a_person and _PERSON.match(text) and rank > 1
        if is_nickname or _is_offensive(sense) or giveaway_in(text, word, alphabet):
            continue
        is_terse = " " not in text
        penalty = (
            3 * bool(_MARGINAL.search(sense)) + 1.5 * is_terse + (len(text) > _IDEAL_LENGTH) / 2
        )
        yield rank + penalty, text


def _senses_under_any_spelling(lemma: str) -> list[str]:
    if senses := senses_of(lemma):
        return senses
    respelled = (new.join(lemma.rsplit(old, 1)) for old, new in _OTHER_SPELLINGS if old in lemma)
    # `é` to `è` is for événement alone: elsewhere it makes another word.
    return next(filter(None, (senses_of(s) for s in respelled if not s.endswith("è"))), [])


def _trimmed(sense: str) -> str | None:
    """The sense's first sentence, short and without asides; None if it can't stand alone."""
    text = re.split(r"(?<!etc)\. | — |\.—|\.$", sense, maxsplit=1)[0]
    text = re.sub(r"^\([^()]+\) *| ?\([^()]+\)", "", text.replace("\xa0", " ")).strip()
    text = re.sub(r",? etc\b.*", "…", text)
    if len(text) > _IDEAL_LENGTH:
        cuts = re.finditer(
            r" ?[;:] |, (?=qui |dont |et qui |souvent|général|notam|surtout|en part)", text
        )
        text = text[: next((cut.start() for cut in cuts if cut.start() >= _MIN_CUT), len(text))]
    is_unfit = _MARKUP.search(text) or _HOLE.search(text) or _CROSS_REFERENCE.search(text)
    return None if is_unfit or not 4 <= len(text) <= _MAX_LENGTH else text.replace("'", "’")


def _is_offensive(sense: str) -> bool:
    levels = load_blocklist("fr").levels
    words = re.findall(r"\w+", sense.lower())
    return bool(_OFFENSIVE.search(sense)) or any(levels.get(w) == "blocked" for w in words)


def _parts_of_speech(text: str) -> set[str]:
    """What a word may be, if this defines it."""
    found = {
        pos
        for pos, opening in (("adj", _ADJECTIVAL), ("adv", _ADVERBIAL), ("noun", _NOMINAL))
        if opening.match(text)
    }
    if _BEFORE_NOUN.match(text):
        return {"noun"}
    first = re.split(r"[^\w-]", _BEFORE_VERB.sub("", text).lower(), maxsplit=1)[0]
    heads = _heads(first)
    return heads & {"verb"} or found if found or _BEFORE_VERB.match(text) else heads


@lru_cache(maxsize=20_000)
def _heads(first: str) -> frozenset[str]:
    """What a definition that opens with this word defines."""
    readings = [word for word in french_lexicon().readings(first) if word.display == first]
    if not readings:
        return frozenset(["verb" if first.endswith(("er", "ir")) else "noun"])
    usual = max(word.frequency for word in readings) / 4
    return frozenset(
        "adj" if word.pos == "verb" and word.is_inflected else word.pos
        for word in readings
        if word.frequency >= usual and (word.pos != "verb" or word.grammar[:3] in ("inf", "par"))
    )
