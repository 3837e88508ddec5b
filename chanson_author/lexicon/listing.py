"""The dictionaries that can be used, and those that could be built."""

from dataclasses import dataclass

from chanson_author.errors import InputError
from chanson_author.lexicon.built import BuildReport, built_names, read_report
from chanson_author.lexicon.french import FRENCH_NAME, french_lexicon
from chanson_author.text.recipes import recipe_paths


@dataclass(frozen=True)
class DictionaryInfo:
    name: str
    language: str
    words: int | None
    """Distinct spellings; None if the dictionary can't be used."""
    note: str
    """Where the words come from, or what to do to get them."""
    report: BuildReport | None = None


def list_dictionaries() -> list[DictionaryInfo]:
    """The shipped dictionary, then one for each language that has a recipe."""
    french = french_lexicon()
    shipped = DictionaryInfo(FRENCH_NAME, "fr", len(set(french.letters)), french.credit)
    return [shipped, *map(_describe, sorted(recipe_paths()))]


def _describe(code: str) -> DictionaryInfo:
    if code not in built_names():
        return DictionaryInfo(code, code, None, f"Not built. Run: chanson dictionary build {code}")
    try:
        report = read_report(code)
    except InputError as error:
        return DictionaryInfo(code, code, None, str(error))
    return DictionaryInfo(code, code, report.words, f"Built from {report.source}", report)
