"""Step 1: the lyrics, and the puzzle's details."""

from dataclasses import asdict
from typing import Any

from chanson_author.authoring.advice import excerpt_advice, letter_shares
from chanson_author.authoring.inputs import example_verses
from chanson_author.authoring.passages import Passage, best_passages
from chanson_author.bundle.telegrille import checked_clip
from chanson_author.errors import InputError
from chanson_author.lexicon.built import built_names
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.puzzle.draft import Draft, new_draft
from chanson_author.text.decoding import decode
from chanson_author.text.excerpt import Excerpt
from chanson_author.text.parsing import parse_excerpt
from chanson_author.text.recipes import read_recipe
from chanson_author.widgets.bench.jobs import Job, Jobs
from chanson_author.widgets.bench.offers import Offers
from chanson_author.widgets.bench.panel import Step, View, command
from chanson_author.widgets.bench.session import Notice
from chanson_author.widgets.bench.unapplied import Unapplied


class ExcerptStep(Step):
    name = "excerpt"

    def __init__(self, jobs: Jobs) -> None:
        codes = dict.fromkeys(["fr", *built_names()])
        self._languages = {code: read_recipe(code).get("name", code) for code in codes}
        super().__init__(jobs)

    def turn_sheet(self) -> None:
        self._offers = Offers(self.jobs)
        self._passages: list[Passage] = []

    @property
    def _held(self) -> Unapplied:
        return self.session.unapplied.value

    def _hold(self, **changes: Any) -> None:
        self.session.unapplied.keep(self._held.model_copy(update=changes))

    @property
    def typed(self) -> str | None:
        """Text that is not in the draft yet: it can't be played, or it would change answers."""
        draft = self.session.draft_or_none
        text = self._held.text
        return None if text == (draft.excerpt.source if draft else "") else text

    @property
    def _text(self) -> str:
        draft = self.session.draft_or_none
        return self.typed if self.typed is not None else draft.excerpt.source if draft else ""

    @property
    def _language(self) -> str:
        draft = self.session.draft_or_none
        return draft.alphabet.language if draft else self._held.language

    def _excerpt(self) -> Excerpt:
        draft = self.session.draft_or_none
        if draft and self.typed is None:
            return draft.excerpt
        return parse_excerpt(self._text, draft.alphabet if draft else self._language)

    def view(self) -> View:
        draft = self.session.draft_or_none
        view: View = {
            "text": self._text,
            "details": _details(draft) if draft else dict(self._held.details),
            "has_draft": draft is not None,
            "can_clear": draft is None and not self.session.unapplied.is_empty,
            "language": self._language,
            "languages": self._languages,
            "is_correction": self.typed is not None and bool(draft and draft.answers),
            "offers": self._offers.view(),
            "passages": [asdict(passage) for passage in self._passages],
        }
        try:
            excerpt = self._excerpt()
        except InputError as error:
            return view | {"problem": str(error) if self._text.strip() else ""}
        view["grid"] = _grid(excerpt)
        if self.has_words:
            view |= {"advice": excerpt_advice(excerpt), "letters": _letters(excerpt)}
        return view

    @command
    def write(self, text: str, final: bool) -> None:
        draft = self.session.draft_or_none
        if text != self._text:
            self._offers = Offers(self.jobs)
            if draft and self.jobs.current and self.typed is not None:
                self.jobs.drop()
        unapplied, edited = self.session.unapplied, None
        try:
            edited = self._with_text(text)
        finally:
            if edited is None:
                self._hold(text=text if text or draft else None)
        if edited:
            self.session.edit(edited, field="text", final=final)
            unapplied.keep(Unapplied())

    def _with_text(self, text: str) -> Draft | None:
        """The draft with these lyrics, unless they can't be played or would change its answers."""
        draft = self.session.draft_or_none
        if draft and text == draft.excerpt.source:
            return draft
        try:
            excerpt = parse_excerpt(text, draft.alphabet if draft else self._language)
        except InputError:
            return None
        if draft is None:
            details: dict[str, Any] = self._held.details
            return new_draft(excerpt, **details)
        edited = draft.with_excerpt(excerpt)
        is_same_list = (edited.words, edited.is_covered) == (draft.words, draft.is_covered)
        return edited if is_same_list else None

    @command
    def upload(self, content: bytes, name: str) -> None:
        self.write(decode(content, name).replace("\r\n", "\n"), final=True)

    @command
    def example(self) -> None:
        verse = example_verses()[0]
        given = {"title": verse.title, "song": verse.song, "artist": verse.artist}
        self._hold(details=given | self._held.details, language="fr")
        self.write(verse.text, final=True)

    @command
    def detail(self, name: str, text: str, final: bool) -> None:
        value = text.strip()
        if name == "year" and value and not (value.isdecimal() and len(value) == 4):
            raise InputError("Give the year in four digits.")
        if draft := self.session.draft_or_none:
            self.session.edit(draft.with_details(**{name: value}), field=name, final=final)
        else:
            details = self._held.details | {name: checked_clip(value) if name == "clip" else value}
            self._hold(details={name: value for name, value in details.items() if value})

    @command
    def language(self, code: str) -> None:
        if draft := self.session.draft_or_none:
            excerpt = parse_excerpt(self._text, code)
            self._replace(draft.with_rules(dictionary=None), excerpt)
        else:
            self._hold(language=code)
            self.write(self._text, final=True)

    @command
    def find_passages(self) -> None:
        draft, text, language = self.session.draft_or_none, self._text, self._language
        song = draft.song.title if draft else self._held.details.get("song", "")
        rules = draft.rules.replace(keep=()) if draft else None

        def work(job: Job) -> list[Passage]:
            return best_passages(text, song=song, language=language, rules=rules, cancel=job.cancel)

        def done(passages: list[Passage]) -> None:
            self._passages = passages
            if not passages:
                text = "No passage of whole lines could be played. Cut one out by hand."
                self.session.notice = Notice(text, "warning")

        self.jobs.start("Trying the song's passages", work, done)

    @command
    def use_passage(self, index: int) -> None:
        self.write(self._passages[index].text, final=True)

    @command
    def close_passages(self) -> None:
        self._passages = []

    @command
    def preview(self) -> None:
        self._offers.seek("Pick a way to mend the list", excerpt=self._excerpt())

    @command
    def take(self, index: int) -> None:
        self._offers.take(index)
        self._applied()

    @command
    def close_offers(self) -> None:
        self._offers.close()

    @command
    def start_afresh(self) -> None:
        self._replace(self.session.draft, self._excerpt())

    @command
    def discard(self) -> None:
        self.session.discard_unapplied()
        self._offers.close()

    def _applied(self) -> None:
        self._hold(text=None)
        self._offers.close()

    def _replace(self, draft: Draft, excerpt: Excerpt) -> None:
        self.session.edit(draft.with_answers([]).with_rules(keep=()).with_excerpt(excerpt))
        self._applied()


def _details(draft: Draft) -> View:
    song = draft.song
    return {
        "title": draft.title,
        "author": draft.author,
        "song": song.title,
        "artist": song.artist,
        "writers": song.writers or "",
        "year": str(song.year or ""),
        "clip": song.clip_url or "",
        "note": draft.note,
    }


def _grid(excerpt: Excerpt) -> View:
    layout = excerpt.layout
    cells = [
        [row, column, cell.prefix + cell.letter + cell.suffix, cell.after == "bar"]
        for cell, (row, column) in zip(excerpt.cells, layout.places, strict=True)
    ]
    return {"columns": layout.columns, "cells": cells, "words": len(excerpt.words)}


def _letters(excerpt: Excerpt) -> list[View]:
    """Each letter's count, beside what is usual in a text this long."""
    try:
        shares = letter_shares(load_lexicon(language=excerpt.alphabet.language))
    except InputError:
        return []
    rack, size = excerpt.rack, len(excerpt.cells)
    return [{"letter": x, "count": rack[x], "usual": share * size} for x, share in shares.items()]
