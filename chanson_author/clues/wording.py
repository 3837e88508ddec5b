"""One raw dictionary sense, cut down to a short text that can stand alone as a clue."""

import re
from collections.abc import Callable, Iterator

IDEAL_LENGTH, _MAX_LENGTH, _MIN_CUT = 95, 140, 24

_MARKUP = re.compile(r"[{}\[\]|<>=*_#→/\\×()]|http|’’|&\w+;|thumb|\dpx|[a-zé][A-Z]")
# The source lost its templates, and with them some words.
_HOLE = re.compile(r" [,.]|[,;:] ?[,;.]|  |« ?»|^Petit d[e’] ?\w+,| (?:au|du|le|et) siècles?\b")
_LOOSE_ENDS = frozenset(
    """à au aux avec celle celui ceux comme d dans de des dont du en est et l la le les ou par pour
    qu que qui sa se ses son sont sur surtout un une""".split()  # noqa: SIM905
)
_CROSS_REFERENCE = re.compile(
    r"^(?:ces? (?!qu|dont)|ils? |elles? |on |s’emploie|utilisé|employé (?:pour|comme|en)|terme|mot "
    r"|voir aussi|voyez|c’est|un des noms|mêmes? |en parlant d[^,]*$|par (?:ext|anal|oppos))"
    r"|variante|synonyme|orthograph| graphie|abréviation|apocope|aphérèse|ellipse d|autre nom"
    r"|(?:pluriel|féminin|masculin|diminutif) d|participe p|personne du [sp]|pronominal"
    r"|(?:de|du|des|à|dans) (?:ce (?!qu|dont)|ces )|cette |\bcet |ce derni|ci-dess|susdit| cf\b"
    r"|même (?:sens|nom|chose)|(?:au|ce) sens|définition"
    r"|^(?:expression de surprise|désigne|évoque|signifie|exprime l|nom qui)"
    r"|(?:où|lequel|laquelle|dont) (?:elles|ils) |en les faisant|dit aussi|^adjectif|^marque l"
)
_SENTENCE_END = re.compile(r"(?<!etc)(?<! [A-Z])\.(?: |$|—)|(?<=etc\.) (?=[A-Z])| — ")
_ASIDE = re.compile(r"^\([^()]+\) *| ?\([^()]+\)")
_CLAUSE_BREAK = re.compile(r" ?[;:] ")
# What follows these adds detail: the sense holds without it.
_DETAIL = re.compile(
    r"(?:,|(?<=…)) (?=qui |qu’|que |dont |où |et |mais |souvent|le plus souvent|général|notam"
    r"|surtout|parfois|en part|particul|spécial|princip|ordinair|c’est-à|par ex|comme "
    r"|tel(?:le)?s? |soit |pour |afin |lorsqu|quand |avec |sans |aux? |à "
    r"|de (?:forme|couleur|la famille)"
    r"|en parlant|\w+(?:ant|ée?s?) )| (?=et (?:qui|que|dont|où) |et qu’|de la famille d|du genre )"
)
_MEANS = re.compile(r" (?:avec (?:une?|l[ae]) |(?:au moyen|à l’aide) d)[\w’ ]{3,22}$")
_LINKED = re.compile(r"(?:mais|que|qu’|et qu)")
_FRUIT_OF = re.compile(r"^(Fruit(?: \w+)?) (?:du |de l’)\w+ier\b")
_SYNONYM_WORDS = 3


def wording(
    sense: str, *, gives_away: Callable[[str], bool], fits: Callable[[str], bool]
) -> str | None:
    """As much of the sense as is sound, `fits` the part of speech and gives nothing away."""
    kept: list[str] = []
    clauses = _CLAUSE_BREAK.split(_first_sentence(sense))
    # After a colon come examples.
    for clause in clauses[:1] if " : " in sense[: len(clauses[0]) + 3] else clauses[:3]:
        if kept and len(" ; ".join([*kept, clause])) > IDEAL_LENGTH * 0.7:
            break
        sound = (text for text in _shortenings(clause, gives_away) if _is_sound(text))
        if text := next((text for text in sound if fits(text) and not gives_away(text)), None):
            kept.append(text)
    text = " ; ".join(kept)
    return text[0].upper() + text[1:] if text else None


def _first_sentence(sense: str) -> str:
    text = _SENTENCE_END.split(sense.replace("\xa0", " ").replace("'", "’"), maxsplit=1)[0]
    text = re.sub(r",? etc\b\.*,?|\.\.\.", "…", _ASIDE.sub("", text)).strip().removesuffix(".")
    # A lower-case opening has lost its first words.
    return text if text[:1].isupper() else ""


def _shortenings(clause: str, gives_away: Callable[[str], bool]) -> Iterator[str]:
    """Versions of a clause, the most wanted first."""
    if len(clause) <= IDEAL_LENGTH:
        yield clause
    parts = [part.strip() for part in clause.split(",")]
    if len(parts) > 1 and _are_synonyms(parts):
        yield ", ".join(part for part in parts if part and not gives_away(part))
        return
    if _FRUIT_OF.match(clause):
        clause = _FRUIT_OF.sub(r"\1", clause)
        yield from [clause] * (_MIN_CUT <= len(clause) <= IDEAL_LENGTH)
    cuts = [cut.start() for cut in _DETAIL.finditer(clause) if _is_clean_cut(clause, cut)]
    yield from (clause[:cut] for cut in reversed(cuts) if 2 * _MIN_CUT <= cut <= IDEAL_LENGTH)
    yield from (clause[:cut] for cut in [*cuts, len(clause)] if IDEAL_LENGTH < cut <= _MAX_LENGTH)
    yield from (clause[:cut] for cut in reversed(cuts) if _MIN_CUT <= cut < 2 * _MIN_CUT)
    # `Séparer les éléments d’un mélange à l’aide d’un tamis`; `Faire perdre le nord, désorienter`.
    if (means := _MEANS.search(clause, _MIN_CUT)) and means.start() <= IDEAL_LENGTH:
        yield clause[: means.start()]
    if len(parts) == 2 and " " not in parts[1] and parts[1].endswith(("er", "ir", "ment")):
        yield parts[1]


def _are_synonyms(parts: list[str]) -> bool:
    """`Lettre, courrier, missive`, as against one phrase with commas in it."""
    are_words = all(" " not in part for part in parts[1:])
    return are_words and parts[0].count(" ") < (_SYNONYM_WORDS if parts[-1] == "" else 1)


def _is_clean_cut(clause: str, cut: re.Match[str]) -> bool:
    """A cut must not fall within an aside: `Coup que l’on donne lorsque, après avoir plié…`."""
    head = clause[: cut.start()]
    if re.search(r"\b(?:qui|que|dont|où|lorsque|quand|et|si), ", head):
        return False
    return not (_LINKED.match(clause, cut.end()) and re.search(r"\b(?:plus|moins|si|tel) ", head))


def _is_sound(text: str) -> bool:
    if len(text) < 4 or text[-1] in ",;’ " or text.rpartition(" ")[2] in _LOOSE_ENDS:
        return False
    is_damaged = _MARKUP.search(text) or _HOLE.search(text) or text.count("«") != text.count("»")
    return not is_damaged and not _CROSS_REFERENCE.search(text.lower())
