"""From a finished draft to its bundle, and back."""

import hashlib
from dataclasses import replace
from datetime import UTC, datetime

from pydantic import ValidationError

from chanson_author.bundle.envelope import BundleAlphabet, invalid_input
from chanson_author.bundle.telegrille import (
    BundleAnswer,
    BundleCell,
    Entry,
    Grid,
    Solution,
    TelegrilleBundle,
)
from chanson_author.clues.bank import BANK_CREDIT
from chanson_author.clues.glosses import GLOSSES_CREDIT
from chanson_author.errors import UnfinishedError
from chanson_author.lexicon.french import with_grammar
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.answer import Answer
from chanson_author.puzzle.draft import Draft, Publication, rack_text
from chanson_author.puzzle.rules import Rules
from chanson_author.text.alphabet import Alphabet, load_alphabet
from chanson_author.text.excerpt import Cell, Excerpt
from chanson_author.text.layout import Layout
from chanson_author.text.recipes import recipe_paths

CLUE_CREDITS = {"bank": BANK_CREDIT, "wiktionary": GLOSSES_CREDIT}


def shown_title(title: str, language: str) -> str:
    """The title, or a neutral one that gives nothing away."""
    return title.strip() or ("Télégrille" if language == "fr" else "Acrostic")


def spells_initials(draft: Draft) -> bool:
    wanted = draft.alphabet.letters_in(draft.rules.initials)
    return bool(wanted) and wanted == "".join(word[0] for word in draft.words)


def export_blockers(draft: Draft) -> list[str]:
    """What must be done before this draft can be a bundle."""
    if not draft.answers:
        return ["the draft has no answers yet"]
    blockers = []
    if not draft.is_covered:
        blockers.append(f"letters are left to place ({rack_text(draft.rack)})")
    elif draft.rules.initials and not spells_initials(draft):
        blockers.append(f"the answers' first letters do not spell '{draft.rules.initials}'")
    # An imported puzzle is kept as it is, even with a clue left empty.
    if unclued := [a.letters for a in draft.answers if not a.clue and a.clue_source != "imported"]:
        blockers.append(f"no clue for {', '.join(unclued)}")
    return blockers


def to_bundle(draft: Draft) -> TelegrilleBundle:
    """The draft's bundle. Its revision rises if it has changed since it was last exported."""
    if blockers := export_blockers(draft):
        raise UnfinishedError(f"Draft {draft.id} can't be exported: {'; '.join(blockers)}.")
    try:
        bundle = _first_revision(draft)
    except ValidationError as error:  # Its file was edited by hand.
        raise invalid_input(error, f"Draft {draft.id}") from error
    if last := draft.publication:
        revision = last.revision + (last.fingerprint != content_fingerprint(bundle))
        return bundle.model_copy(update={"revision": revision})
    return bundle


def content_fingerprint(bundle: TelegrilleBundle) -> str:
    content = bundle.model_dump_json(exclude={"revision"}, exclude_none=True)
    return hashlib.sha256(content.encode("utf-8")).hexdigest()[:16]


def publication_of(bundle: TelegrilleBundle, *, is_import: bool = False) -> Publication:
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return Publication(bundle.revision, content_fingerprint(bundle), now, is_import)


def _first_revision(draft: Draft) -> TelegrilleBundle:
    excerpt, alphabet, layout = draft.excerpt, draft.alphabet, draft.excerpt.layout
    sources = {answer.clue_source for answer in draft.answers}
    clue_credits = [credit for source, credit in CLUE_CREDITS.items() if source in sources]
    return TelegrilleBundle(
        id=draft.id,
        erratum=draft.erratum or None,
        language=alphabet.language,
        title=shown_title(draft.title, alphabet.language),
        author=draft.author,
        credits=tuple(dict.fromkeys([*draft.credits, *clue_credits])),
        alphabet=BundleAlphabet(letters=alphabet.letters, folds=dict(alphabet.folds)),
        options=draft.options,
        initials=spells_initials(draft),
        grid=Grid(rows=layout.rows, columns=layout.columns),
        cells=tuple(
            BundleCell(
                code=code,
                row=row,
                column=column,
                after=cell.after,
                prefix=cell.prefix or None,
                suffix=cell.suffix or None,
            )
            for cell, code, (row, column) in zip(
                excerpt.cells, layout.codes, layout.places, strict=True
            )
        ),
        entries=tuple(
            Entry(
                number=number,
                label=answer.label,
                clue=answer.clue,
                enumeration=answer.word_lengths(alphabet),
                cells=tuple(layout.codes[cell] for cell in answer.cells),
            )
            for number, answer in enumerate(draft.answers, start=1)
        ),
        solution=Solution(
            letters=excerpt.letters,
            text=excerpt.text,
            answers=tuple(
                BundleAnswer(letters=a.letters, display=a.word.display, clue_source=a.clue_source)
                for a in draft.answers
            ),
            song=draft.song,
            initials=draft.rules.initials if spells_initials(draft) else None,
            note=draft.note or None,
        ),
    )


def draft_from_bundle(bundle: TelegrilleBundle) -> Draft:
    """An editable draft of a finished puzzle, with its id, layout, links and clues."""
    solution = bundle.require_solution()
    index_of = {cell.code: index for index, cell in enumerate(bundle.cells)}
    first_letters = "".join(answer.letters[0] for answer in solution.answers)
    draft = Draft(
        id=bundle.id,
        title=bundle.title,
        author=bundle.author,
        song=solution.song,
        note=solution.note or "",
        erratum=bundle.erratum or "",
        options=bundle.options,
        credits=tuple(c for c in bundle.credits if c not in CLUE_CREDITS.values()),
        rules=Rules(initials=(solution.initials or first_letters) if bundle.initials else ""),
        answers=tuple(
            Answer(
                _word_of(answer, bundle.language),
                entry.clue,
                answer.clue_source if entry.clue else "imported",
                is_read=True,
                cells=tuple(index_of[code] for code in entry.cells),
                label=entry.label,
                enumeration=entry.enumeration,
            )
            for entry, answer in zip(bundle.entries, solution.answers, strict=True)
        ),
        excerpt=_excerpt_of(bundle, solution),
    )
    if bundle.initials and not spells_initials(draft):
        draft = draft.with_rules(initials=first_letters)
    # Where a draft can't say all that the bundle did, its export is a new revision.
    return replace(draft, publication=publication_of(bundle, is_import=True))


def _word_of(answer: BundleAnswer, language: str) -> Word:
    word = with_grammar(Word(answer.letters, answer.display), language)
    return replace(word, display=answer.display)


def _excerpt_of(bundle: TelegrilleBundle, solution: Solution) -> Excerpt:
    language, stored = bundle.language, bundle.alphabet
    known = load_alphabet(language) if language in recipe_paths() else Alphabet(language, "")
    cells = tuple(
        Cell(letter, cell.after, cell.prefix or "", cell.suffix or "")
        for letter, cell in zip(solution.letters, bundle.cells, strict=True)
    )
    places = tuple((cell.row, cell.column) for cell in bundle.cells)
    return Excerpt(
        source=solution.text,
        text=solution.text,
        cells=cells,
        alphabet=replace(known, letters=stored.letters, folds=stored.folds),
        fixed_layout=Layout(bundle.grid.rows, bundle.grid.columns, places),
    )
