"""Step 3: the clues, and the order of the entries."""

from chanson_author.authoring.clueing import clue_options
from chanson_author.authoring.reviewing import clue_findings
from chanson_author.bundle.telegrille import ClueSource
from chanson_author.puzzle.draft import Draft
from chanson_author.widgets.bench.jobs import Derived
from chanson_author.widgets.bench.panel import Step, View, command
from chanson_author.widgets.bench.session import Notice


class CluesStep(Step):
    name = "clues"

    def turn_sheet(self) -> None:
        self._opened: str | None = None
        self._options: Derived[list[View]] = Derived(self.jobs)

    def view(self) -> View:
        draft, word = self.session.draft, self._opened
        options = None
        if word is not None and word in draft.words:
            options = self._options.get(word, lambda: self._look_up(draft, word))
        return {
            "entries": [self._entry(draft, n) for n in range(1, len(draft.answers) + 1)],
            "initials": draft.rules.initials,
            "language": draft.alphabet.language,
            "opened": word,
            "options": options if self._options.is_fresh else None,
        }

    def _entry(self, draft: Draft, number: int) -> View:
        answer = draft.answer(number)
        findings = clue_findings(draft, number, answer.clue) if self.has_words else ()
        return {
            "word": answer.letters,
            "display": answer.word.display,
            "grammar": answer.word.grammar_label,
            "clue": answer.clue,
            "source": answer.clue_source,
            "is_read": answer.is_read,
            "problems": [
                {"level": found.level, "text": found.message.removeprefix(f"{number}. ")}
                for found in findings
            ],
        }

    def _look_up(self, draft: Draft, word: str) -> list[View]:
        options = clue_options(draft, word, memory=self.session.memory(draft))
        return [{"text": clue.text, "source": clue.source} for clue in options]

    @command
    def write(self, word: str, text: str, final: bool) -> None:
        draft = self.session.draft
        if word in draft.words:
            self.session.edit(draft.with_clue(word, text), field=f"clue {word}", final=final)
        elif text.strip():
            # A search replaced the word while its clue was being typed.
            self.session.workspace.remember_clue(word, text, language=draft.alphabet.language)
            self.session.notice = Notice(f"{word} left the list. Your clue is kept for its return.")

    @command
    def suggest(self, word: str | None) -> None:
        self._opened, self._options = word, Derived(self.jobs)

    @command
    def choose(self, word: str, text: str, source: ClueSource) -> None:
        self.session.edit(self.session.draft.with_clue(word, text, source=source))
        self._opened = None

    @command
    def tick(self, word: str, on: bool) -> None:
        self.session.edit(self.session.draft.mark_read(word, on))

    @command
    def move(self, word: str, number: int) -> None:
        self.session.edit(self.session.draft.move(word, number))
