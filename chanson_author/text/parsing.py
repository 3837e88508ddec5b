"""The text rules: from what a curator typed to an excerpt's cells."""

import re
import unicodedata
from dataclasses import replace

from chanson_author.errors import InputError
from chanson_author.text.alphabet import APOSTROPHES, HYPHENS, Alphabet, load_alphabet
from chanson_author.text.cleaning import clean_lyrics
from chanson_author.text.excerpt import After, Cell, Excerpt

MIN_LETTERS, MAX_LETTERS = 20, 5000
MAX_CHARACTERS = 200_000

_SPELLED_OUT = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
_PLAIN_MARKS = str.maketrans(dict.fromkeys(APOSTROPHES, "'") | dict.fromkeys(HYPHENS, "-"))
_JOINING = re.compile(r"'+|'*-'*")
_LOOSE_ELISION = re.compile(r" ?'[ «“\"]*")
_FILE_NAME = re.compile(r"\S+\.(?:txt|lrc|csv|tsv|xlsx)")


def parse_excerpt(source: str, language: str | Alphabet = "fr") -> Excerpt:
    """The excerpt that `source` spells, or an `InputError` that says what to change."""
    alphabet = load_alphabet(language) if isinstance(language, str) else language
    _check_source(source)
    lyrics = clean_lyrics(source)
    cells = [
        cell for number, line in lyrics.lines for cell in cells_of_line(line, alphabet, number)
    ]
    _check_letter_count(len(cells), is_blank=not source.strip())
    sung = "\n".join(line for _, line in lyrics.lines).strip()
    notices = list(lyrics.notices)
    if "&" in _SPELLED_OUT.sub(r"\2", sung):
        notices.append(f"'&' is played as {alphabet.fold(alphabet.ampersand)}.")
    return Excerpt(source, _SPELLED_OUT.sub(r"\1", sung), tuple(cells), alphabet, tuple(notices))


def _check_source(source: object) -> None:
    if not isinstance(source, str):
        raise InputError(f"An excerpt is made from text, not from {type(source).__name__}.")
    if len(source) > MAX_CHARACTERS:
        raise InputError(
            f"The text is too long: {len(source):,} characters, "
            f"and an excerpt has at most {MAX_LETTERS:,} letters."
        )
    if _FILE_NAME.fullmatch(source):
        raise InputError(f"'{source}' is a file's name: give the lyrics themselves.")


def _check_letter_count(count: int, *, is_blank: bool) -> None:
    if is_blank:
        raise InputError("The excerpt is empty.")
    if not MIN_LETTERS <= count <= MAX_LETTERS:
        raise InputError(
            f"The excerpt has too {'few' if count < MIN_LETTERS else 'many'} letters: {count:,}. "
            f"It needs {MIN_LETTERS} to {MAX_LETTERS:,}; 150 to 200 is usual."
        )


def cells_of_line(line: str, alphabet: Alphabet, number: int) -> list[Cell]:
    """The cells of one cleaned line. `number` is for messages."""
    played = _SPELLED_OUT.sub(r"\2", line)
    if alphabet.ampersand:
        played = played.replace("&", f" {alphabet.ampersand} ")
    if stranger := "&" if "&" in played else alphabet.stranger_in(played):
        raise InputError(_refusal(stranger, played, alphabet, number))
    # Splitting on words gives gap, word, gap, ..., gap.
    pieces = re.split(r"((?:[^\W_]|[\u0300-\u036f])+)", played.translate(_PLAIN_MARKS))
    words, gaps = pieces[1::2], [re.sub(r"\s+", " ", gap) for gap in pieces[0::2]]
    cells: list[Cell] = []
    is_joined = False
    for index, word in enumerate(words):
        spelled = [Cell(letter) for letter in alphabet.fold(word)]
        if not spelled:
            continue
        has_prefix = gaps[index].endswith("'") and not is_joined
        if has_prefix:
            spelled[0] = replace(spelled[0], prefix="'")
        gap = gaps[index + 1]
        elides = word.lower() in alphabet.elisions and not has_prefix  # Not rock 'n' roll.
        is_joined = index + 1 < len(words) and _joins(gap, elides=elides)
        after: After = "bar" if is_joined else "space"
        suffix = "'" if gap.startswith("'") and not is_joined else ""
        spelled[-1] = replace(spelled[-1], after=after, suffix=suffix)
        cells += spelled
    if cells:
        cells[-1] = replace(cells[-1], after="space")
    return cells


def _joins(gap: str, *, elides: bool) -> bool:
    return bool(_JOINING.fullmatch(gap) or (elides and _LOOSE_ELISION.fullmatch(gap)))


def _refusal(character: str, line: str, alphabet: Alphabet, number: int) -> str:
    if character == "\ufffd":
        return f"Line {number} holds '\ufffd': a character was lost before it got here. Retype it."
    if character.isnumeric():
        digits = re.search(rf"{character}\d{{0,20}}", line)
        cause = f"'{digits[0] if digits else character}': digits can't be played"
    else:
        name = unicodedata.name(character, "unnamed").lower()
        cause = f"'{character}' ({name}), which is not in the '{alphabet.language}' alphabet"
    return (
        f"Line {number} holds {cause}. Spell it out as {{shown|played}}, for example {{20|vingt}}."
    )
