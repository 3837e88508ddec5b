"""Step 2: the list of answers, and the rules for finding it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from chanson_author.authoring import filling
from chanson_author.authoring.finding import fitting_words
from chanson_author.authoring.rebasing import rebased, search_basis
from chanson_author.authoring.solving import relaxed_notice
from chanson_author.errors import InputError
from chanson_author.lexicon.loading import load_lexicon
from chanson_author.lexicon.word import Word
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.rules import Span
from chanson_author.solvers.registry import check_solver, solver_names
from chanson_author.solvers.running import check_budget
from chanson_author.widgets.bench.comparing import Comparison, outcome_view
from chanson_author.widgets.bench.jobs import Derived, Job, Jobs
from chanson_author.widgets.bench.offers import Offers, or_no_cover
from chanson_author.widgets.bench.panel import Step, View, command
from chanson_author.widgets.bench.session import Notice

_SEARCHES: dict[str, tuple[str, Callable[..., Draft]]] = {
    "fill": ("Filling the list", filling.fill),
    "complete": ("Completing the list", filling.complete),
    "another": ("Looking for another list", filling.another_draft),
}
_FOUND_SHOWN = 30


class WordsStep(Step):
    name = "words"

    def __init__(self, jobs: Jobs) -> None:
        self._settings: dict[str, Any] = {"solver": "auto", "time_limit": None, "seed": 0}
        self._lessons = 0
        """Rises when the curator's standing scores or bans change."""
        super().__init__(jobs)

    def turn_sheet(self) -> None:
        self._offers, self._comparison = Offers(self.jobs), Comparison(self.jobs)
        self._query = {"pattern": "", "length": "", "meaning": ""}
        self._found: Derived[View] = Derived(self.jobs)

    def view(self) -> View:
        draft, job, query = self.session.draft, self.jobs.current, dict(self._query)
        kept, rules = draft.kept, draft.rules
        key = search_basis(draft), query, self._lessons
        return {
            "answers": [
                {**_word(a.word), "clue": a.clue, "is_kept": a.letters in kept}
                for a in draft.answers
            ],
            "rack": sorted(draft.rack.items()),
            "quality": draft.quality,
            "proof": draft.proof and asdict(draft.proof),
            "relaxed": [relaxed_notice(name) for name in draft.relaxed],
            "rules": {
                "words": _span(rules.words),
                "length": _span(rules.length),
                "initials": rules.initials,
                "theme": rules.theme,
                "vocabulary": rules.vocabulary,
                "dictionary": rules.dictionary or "",
                "min_score": f"{rules.min_score:g}" if rules.min_score else "",
            },
            "banned": list(rules.ban),
            "kept_out": sorted(kept - set(draft.words)),
            "settings": dict(self._settings),
            "solvers": solver_names(),
            "query": query,
            "found": self._found.get(key, lambda: self._look_up(draft, query)),
            "is_busy": job is not None,
            "best": job and job.best and outcome_view(job.best),
            "offers": self._offers.view(),
            "comparison": self._comparison.view(),
        }

    def _look_up(self, draft: Draft, query: dict[str, str]) -> View:
        memory = self.session.memory(draft)
        view: View = {"words": [], "scores": dict(memory.scores), "bans": sorted(memory.bans)}
        if draft.is_covered and not any(query.values()):
            return view
        try:
            words = fitting_words(
                draft,
                pattern=query["pattern"],
                length=query["length"],
                meaning=query["meaning"],
                whole_excerpt=draft.is_covered,
                limit=_FOUND_SHOWN,
                memory=memory,
            )
        except InputError as error:
            return view | {"problem": str(error)}
        return view | {"words": [_word(word) for word in words]}

    @command
    def search(self, how: str) -> None:
        (label, find), start, settings = _SEARCHES[how], self.session.draft, dict(self._settings)
        self._offers.close()
        self._comparison.close()

        def work(job: Job) -> Draft | filling.NoCoverError:
            memory = self.session.memory(start)
            return or_no_cover(
                lambda: find(
                    start, memory=memory, cancel=job.cancel, progress=job.report, **settings
                )
            )

        def done(found: Draft | filling.NoCoverError) -> None:
            if isinstance(found, filling.NoCoverError):
                self._offers.show("No list", found)
                return
            self.session.edit(rebased(found, start=start, current=self.session.draft))
            if found.words == start.words:
                self.session.notice = Notice("The search came back to this same list.")

        self.jobs.start(label, work, done, basis=start)

    @command
    def keep(self, word: str, on: bool) -> None:
        draft = self.session.draft
        self.session.edit(draft.keep(word) if on else draft.release(word))

    @command
    def remove(self, word: str) -> None:
        self.session.edit(self.session.draft.drop(word))

    @command
    def clear(self) -> None:
        draft = self.session.draft
        self.session.edit(draft.with_answers(a for a in draft.answers if a.letters in draft.kept))

    @command
    def ban(self, word: str, for_good: bool = False) -> None:
        draft = self.session.draft
        if for_good:
            display = draft.answer(word).word.display
            self.session.workspace.ban(display, language=draft.alphabet.language)
            self._lessons += 1
        self.session.edit(draft.ban(word))
        if draft.is_covered:
            self._offers.seek(f"{word} is banned. Use its letters for", source=draft, ban=word)

    @command
    def unban(self, word: str, for_good: bool = False) -> None:
        draft = self.session.draft
        if for_good:
            self.session.workspace.unban(word, language=draft.alphabet.language)
            self._lessons += 1
        self.session.edit(draft.unban(word))

    @command
    def swap(self, word: str) -> None:
        self._offers.seek(f"Swap {word} for", drop=word)

    @command
    def take(self, index: int) -> None:
        self._offers.take(index)

    @command
    def close_offers(self) -> None:
        self._offers.close()

    @command
    def add(self, word: str) -> None:
        draft = self.session.draft
        letters = draft.alphabet.fold(word)
        needed = Counter(letters)
        if letters in draft.words or needed <= draft.rack or not needed <= draft.excerpt.rack:
            self._apply(
                f"Adding {letters}",
                lambda: filling.add_word(draft, word, memory=self.session.memory(draft)),
            )
        else:
            self._offers.seek(f"Make room for {letters}", add=word.strip())

    @command
    def score(self, word: str, text: str) -> None:
        draft = self.session.draft
        score = _number(text, "score")
        self.session.workspace.set_score(word, score, language=draft.alphabet.language)
        self._lessons += 1
        self._apply("Scoring", lambda: filling.rescored(draft, memory=self.session.memory(draft)))

    def _apply(self, label: str, change: Callable[[], Draft]) -> None:
        """An edit that needs the dictionary, which may still have to be read."""
        start = self.session.draft

        def done(changed: Draft) -> None:
            self.session.edit(rebased(changed, start=start, current=self.session.draft))

        self.jobs.start(label, lambda _: change(), done, basis=start, needs_solver=False)

    @command
    def rule(self, name: str, text: str, final: bool = True) -> None:
        draft, value = self.session.draft, text.strip()
        if name == "min_score":
            changed = draft.with_rules(min_score=_number(value, "lowest score") or 0)
        elif name == "dictionary":
            load_lexicon(value or None, language=draft.alphabet.language)
            changed = draft.with_rules(dictionary=value or None)
        else:
            draft.alphabet.fold(value if name == "initials" else "")
            changed = draft.with_rules(**{name: value})
        if changed.rules != draft.rules:
            self.session.edit(changed, field=name, final=final)
            if draft.answers:
                self.session.notice = Notice("The new rule takes effect at the next search.")

    @command
    def setting(self, name: str, text: str, final: bool = True) -> None:
        if name == "solver":
            check_solver(text)
            self._settings[name] = text
        elif name == "seed":
            self._settings[name] = _whole(text)
        else:
            seconds = _number(text, "time limit")
            check_budget(seconds, None, None)
            self._settings["time_limit"] = seconds

    @command
    def find(self, name: str, text: str, final: bool) -> None:
        self._query[name] = text.strip()

    @command
    def compare(self) -> None:
        self._offers.close()
        self._comparison.start(dict(self._settings))

    @command
    def adopt(self, solver: str) -> None:
        self._comparison.adopt(solver)

    @command
    def close_comparison(self) -> None:
        self._comparison.close()


def _word(word: Word) -> View:
    return {
        "word": word.letters,
        "display": word.display,
        "grammar": word.grammar_label,
        "score": word.score,
    }


def _span(span: Span | None) -> str:
    return "-".join(map(str, dict.fromkeys(span or ())))


def _number(text: str, name: str) -> float | None:
    try:
        return float(text.replace(",", ".")) if text.strip() else None
    except ValueError:
        raise InputError(f"The {name} must be a number, not '{text}'.") from None


def _whole(text: str) -> int:
    try:
        return int(text.strip() or 0)
    except ValueError:
        raise InputError(f"The seed must be a whole number, not '{text}'.") from None
