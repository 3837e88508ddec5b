"""The French tag that fits a base form's clue to an inflected answer."""

from chanson_author.lexicon.word import Word

_TENSES = {
    "ind:pre": "au présent",
    "ind:imp": "à l’imparfait",
    "ind:fut": "au futur",
    "ind:pas": "au passé simple",
    "cnd:pre": "au conditionnel",
    "imp:pre": "à l’impératif",
    "sub:pre": "au subjonctif",
    "sub:imp": "à l’imparfait du subjonctif",
    "par:pre": "au participe présent",
    "par:pas": "au participe passé",
}
_PRONOUNS = {"1s": "je", "2s": "tu", "3s": "il", "1p": "nous", "2p": "vous", "3p": "ils"}


def grammar_tag(word: Word) -> str:
    """`au pluriel`, `au futur, avec « nous »`...; empty for a base form."""
    if not word.is_inflected:
        return ""
    tags = word.grammar.split()
    # *mis* and *assis* are marked with no number, and are read as singular.
    is_plural = "p" in tags or (word.pos != "verb" and word.display[-1] in "sx" and "s" not in tags)
    singular = word.display[:-1] if is_plural else word.display
    is_feminine = "m" not in tags and singular != word.lemma and singular.endswith(("e", "ë"))
    agreement = " ".join(["féminin"] * is_feminine + ["pluriel"] * is_plural)
    if word.pos != "verb":
        return f"au {agreement}" if agreement else "autre forme"
    form = tags[0] if tags else ""
    if form == "par:pas":
        return f"{_TENSES[form]} {agreement}".strip()
    pronoun = _PRONOUNS.get(form[8:])
    if pronoun == "je" and word.letters[0] in "AEIOU":
        pronoun = "j’"
    return _TENSES.get(form[:7], "conjugué") + (f", avec « {pronoun} »" if pronoun else "")
