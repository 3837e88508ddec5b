"""APZ: the quote as one line, then the answers, their links and their clues, a line each."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from chanson_author.bundle.telegrille import Song, TelegrilleBundle
from chanson_author.errors import InputError
from chanson_author.formats.acrostic import (
    SONG_SEPARATOR,
    PlacedAnswer,
    closing_message,
    rule_losses,
    shared_losses,
    song_line,
    usual_label,
    words_of,
)
from chanson_author.formats.foreign import Fault, Foreign, bare, one_letter
from chanson_author.formats.jpz import add_metadata
from chanson_author.formats.jpz_reading import read_metadata
from chanson_author.formats.markup import LANGUAGE, add, render_xml, text_of
from chanson_author.formats.rendered import Rendered
from chanson_author.formats.squares import BLOCK, Square
from chanson_author.text.alphabet import HYPHENS

# Readers drop blank lines, so an empty clue would shift all the later ones.
NO_CLUE = "[no clue]"

_PLAYABLE = re.compile("[A-Za-z0-9]")
_LINE_ENDS = re.compile("[\n\r\x85\u2028\u2029]+")
_LEAST_WIDTH = 27


def to_apz(bundle: TelegrilleBundle) -> Rendered:
    solution, words = bundle.require_solution(), words_of(bundle)
    if strangers := sorted(set(_PLAYABLE.sub("", solution.letters))):
        raise InputError(
            f"APZ plays only A to Z and digits, and this puzzle has {', '.join(strangers)}. "
            "Export it as JPZ or ipuz."
        )
    line = _quote_line(bundle)
    width = max(_LEAST_WIDTH, bundle.grid.columns)
    root = Element("puzzle", {LANGUAGE: bundle.language})
    metadata = add_metadata(root, bundle)
    # kotwords reads the first size and `quote`; Crossword Nexus the others and `completion`.
    sizes = {"suggestedwidth": width, "width": width, "height": -(-len(line) // width)}
    for tag, value in (sizes | {"apzversion": "1.0"}).items():
        add(metadata, tag, str(value))
    add(root, "solution", line)
    add(root, "source", song_line(solution.song))
    add(root, "quote", solution.text)
    add(root, "completion", closing_message(bundle))
    lists = {
        "gridkey": [" ".join(map(str, word.numbers)) for word in words],
        "answers": [answer.letters for answer in solution.answers],
        "clues": [_clue_line(word.clue) for word in words],
    }
    for tag, lines in lists.items():
        add(root, tag, "\n".join(["", *lines, ""]))
    lost = {
        "the breaks in answers of several words": any(len(w.enumeration) > 1 for w in words),
        "line ends in clues, which become spaces": any(_LINE_ENDS.search(w.clue) for w in words),
        f"empty clues, which become {NO_CLUE}": NO_CLUE in lists["clues"],
        "the answers' own labels": any(w.label != usual_label(i) for i, w in enumerate(words)),
        "letters given in advance": any(
            _PLAYABLE.search(f"{cell.prefix or ''}{cell.suffix or ''}") for cell in bundle.cells
        ),
    }
    return render_xml(root, "APZ", shared_losses(bundle) | rule_losses(bundle) | lost)


def _clue_line(clue: str) -> str:
    return _LINE_ENDS.sub(" ", clue).strip() if re.search(r"[^\s\0-\x1f]", clue) else NO_CLUE


def _quote_line(bundle: TelegrilleBundle) -> str:
    """A bar is a hyphen where the excerpt as written has one, else an apostrophe."""
    solution = bundle.require_solution()
    follows = {"letter": "", "bar": "\n", "space": " "}
    line = "".join(
        _marks(cell.prefix) + letter + _marks(cell.suffix) + follows[cell.after]
        for cell, letter in zip(bundle.cells, solution.letters, strict=True)
    )
    pairs = re.findall(rf"\b(\w+)[{HYPHENS}–](?=(\w+))", solution.text)
    hyphenated = {(bare(left), bare(right)) for left, right in pairs}
    line = re.sub(
        r"\b(\w+)\n(?=(\w+))", lambda m: m[1] + ("-" if m.groups() in hyphenated else "'"), line
    )
    return line.replace("\n", "'").strip()


def _marks(marks: str | None) -> str:
    return re.sub(r"[A-Za-z0-9\s]", "", marks or "")


def from_apz(root: Element) -> Foreign:
    foreign = read_metadata(root)
    answers = [re.findall(r"[^\W_]+", line) for line in _lines(root, "answers") if line]
    spelled = ["".join(parts) for parts in answers]
    foreign.run = _run(root, sum(map(len, spelled)))
    letters = [square.text for square in foreign.run if square.kind == "letter"]
    if not letters:
        raise Fault("its <solution> is missing or empty")
    links = _given_links(root, letters, spelled) or _made_links(letters, spelled, foreign)
    clues = _clues(root, len(links))
    foreign.words = [
        PlacedAnswer(usual_label(i), clue, numbers, tuple(map(len, answers[i])) if answers else ())
        for i, (clue, numbers) in enumerate(zip(clues, links, strict=True))
    ]
    source = text_of(root.find("source"))
    title, _, artist = source.partition(SONG_SEPARATOR)
    foreign.song = Song(title=title, artist=artist)
    foreign.text = text_of(root.find("quote"))
    closing = text_of(next(root.iter("completion"), None))
    foreign.closing = re.sub(rf"(?m)^{re.escape(source)}$\n?", "", closing) if source else closing
    if bare(source) == bare("".join(letters[numbers[0] - 1] for numbers in links if numbers)):
        foreign.initials = source
    return foreign


def _lines(root: Element, tag: str) -> list[str]:
    return [line.strip() for line in text_of(root.find(tag)).split("\n")]


def _run(root: Element, letter_count: int) -> list[Square]:
    """Accented letters are given in advance, unless the answers need them to add up."""
    element = root.find("solution")
    lines = ("" if element is None else "".join(element.itertext())).strip("\n").split("\n")
    # Lines as wide as the grid are its rows, and words run on from one to the next.
    width = text_of(root.find("metadata/width")) or text_of(root.find("metadata/suggestedwidth"))
    line = ("" if {str(len(row)) for row in lines[:-1]} == {width} else " ").join(lines)
    plays_accents = sum(map(str.isalnum, line)) == letter_count
    return [
        Square("letter", one_letter(character, "<solution>"))
        if _PLAYABLE.match(character) or (plays_accents and character.isalnum())
        else (BLOCK if character.isspace() else Square("mark", character))
        for character in line
    ]


def _given_links(root: Element, letters: list[str], spelled: list[str]) -> list[tuple[int, ...]]:
    lines = [line.replace(",", " ").split() for line in _lines(root, "gridkey") if line]
    if lines and spelled and len(lines) != len(spelled):
        raise Fault(f"<gridkey> has {len(lines)} lines for {len(spelled)} answers")
    links = []
    for index, line in enumerate(lines):
        place = f"line {index + 1} of <gridkey>"
        for item in line:
            if not re.fullmatch("[0-9]{1,6}", item) or not 1 <= int(item) <= len(letters):
                raise Fault(f"{place} has '{item[:20]}', not a number from 1 to {len(letters)}")
        links.append(tuple(map(int, line)))
        found = "".join(letters[number - 1] for number in links[-1])
        if spelled and (len(found), bare(found)) != (len(spelled[index]), bare(spelled[index])):
            raise Fault(f"{place} spells {found}, but its answer is {spelled[index]}")
    return links


def _made_links(letters: list[str], spelled: list[str], foreign: Foreign) -> list[tuple[int, ...]]:
    """Links for a file that gives none, scattered over the quote and the same every time."""
    golden = 0.6180339887  # Its multiples, modulo 1, put neighbours far apart.
    free = defaultdict(list)
    for number in sorted(range(1, len(letters) + 1), key=lambda n: n * golden % 1):
        free[bare(letters[number - 1])].append(number)
    links = []
    for index, answer in enumerate(spelled):
        try:
            links.append(tuple(free[bare(letter)].pop() for letter in answer))
        except IndexError:
            place = f"line {index + 1} of <answers> ({answer})"
            raise Fault(f"{place} needs a letter that the quote has run out of") from None
    foreign.notices.append("The file has no <gridkey>: letters were linked to cells afresh.")
    return links


def _clues(root: Element, count: int) -> list[str]:
    """A blank line is an empty clue only if there are too few clues without it."""
    element = root.find("clues")
    lines = _lines(root, "clues")
    filled = [line for line in lines if line]
    if len(filled) > count:
        raise Fault(f"<clues> has {len(filled)} lines for {count} answers")
    raw = "" if element is None else element.text or ""
    leading = max(raw[: len(raw) - len(raw.lstrip())].count("\n") - 1, 0)
    spaced = [""] * leading + lines
    kept = spaced if len(spaced) <= count else filled
    return ["" if clue == NO_CLUE else clue for clue in kept] + [""] * (count - len(kept))
