"""The curator's folder: their drafts, and their memory."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path

from chanson_author._files import write_atomic
from chanson_author._locking import folder_lock
from chanson_author.bundle.envelope import ID_PATTERN
from chanson_author.errors import ConflictError, InputError
from chanson_author.lexicon.word_list import parse_score
from chanson_author.puzzle.draft import Draft
from chanson_author.puzzle.storage import draft_json, parse_draft
from chanson_author.text.alphabet import Alphabet, load_alphabet
from chanson_author.text.decoding import MAX_JSON_BYTES, decode, parse_json, read_bytes
from chanson_author.text.tables import Row
from chanson_author.workspace.lists import WordList, language_of
from chanson_author.workspace.memory import RECENT_PUZZLES, Memory, OwnClue

_LOCK_SECONDS = 10
_PARTS_OF_SPEECH = {"no": "noun", "ve": "verb", "adj": "adj", "adv": "adv", "other": "other"}
"""By how they begin, in English or French."""


class Workspace:
    """A folder with `drafts/<id>.json`, and `clues.csv`, `scores.csv` and `bans.csv` in `memory/`.

    It remembers the bytes of each draft that it opened or saved, and refuses to overwrite others.
    """

    def __init__(self, folder: str | Path = ".") -> None:
        self.folder = Path(folder).absolute()
        if self.folder.is_file():
            raise InputError(f"The workspace {folder} is a file, not a folder.")
        memory = self.folder / "memory"
        self._clues = WordList(
            memory / "clues.csv", ("word", "clue", "pos", "language"), ("word", "clue")
        )
        self._scores = WordList(
            memory / "scores.csv", ("word", "score", "language"), ("word", "score")
        )
        self._bans = WordList(memory / "bans.csv", ("word", "language"), ("word",))
        self._seen: dict[str, bytes] = {}
        self._known_clues: dict[str, set[OwnClue]] = {}
        self._parsed: dict[Path, tuple[bytes, Draft]] = {}

    def __repr__(self) -> str:
        return f"Workspace({str(self.folder)!r})"

    def path_of(self, draft_id: str) -> Path:
        if not re.fullmatch(ID_PATTERN, draft_id):
            raise InputError(f"'{draft_id}' is not a draft's id.")
        return self.folder / "drafts" / f"{draft_id}.json"

    def open(self, draft_id: str) -> Draft:
        """The draft as it is on disk now."""
        self._seen[draft_id], draft = self._read(self.path_of(draft_id))
        self._known_clues[draft_id] = _own_clues(draft)
        return draft

    def save(self, draft: Draft, *, remember: bool = True) -> Path:
        """Write the draft, and with `remember`, add its newly written clues to the memory."""
        path, content = self.path_of(draft.id), draft_json(draft).encode("utf-8")
        with self._locked():
            if path.exists() and read_bytes(path) not in (self._seen.get(draft.id), content):
                raise ConflictError(
                    f"{path} was changed elsewhere, so it was not overwritten. "
                    "Open it again, or save this work as a copy."
                )
            write_atomic(path, content)
            self._seen[draft.id] = content
        if remember:
            clues = _own_clues(draft)
            if written := clues - self._known_clues.get(draft.id, set()):
                self._remember(sorted(written, key=str), draft.alphabet)
            self._known_clues[draft.id] = clues
        return path

    def drafts(self) -> list[Draft]:
        """Every draft that can be read, the last changed first."""
        return [draft for _, draft in self._scan() if isinstance(draft, Draft)]

    def damaged(self) -> dict[Path, str]:
        """The files among the drafts that can't be read, and why. They are never touched."""
        return {path: str(found) for path, found in self._scan() if isinstance(found, InputError)}

    def memory(self, language: str = "fr", *, other_than: str | None = None) -> Memory:
        """The curator's lists, and the answers of their latest puzzles but the one with this id."""
        alphabet = load_alphabet(language)
        clues: dict[str, tuple[OwnClue, ...]] = defaultdict(tuple)
        for letters, row in _folded(self._clues, alphabet):
            try:
                pos = _part_of_speech(row["pos"], alphabet)
            except InputError as error:
                self._clues.report(row, error)
                continue
            clues[letters] = (OwnClue(row["word"], pos, row["clue"]), *clues[letters])
        scores = {}
        for letters, row in _folded(self._scores, alphabet):
            try:
                scores[letters] = parse_score(row["score"])
            except InputError as error:
                self._scores.report(row, error)
        return Memory(
            clues=dict(clues),
            scores=scores,
            bans=frozenset(letters for letters, _ in _folded(self._bans, alphabet)),
            recent=self._recent_answers(alphabet.language, other_than),
        )

    def _recent_answers(self, language: str, other_than: str | None) -> tuple[tuple[str, ...], ...]:
        latest: list[tuple[str, tuple[str, ...]]] = []
        for path, draft in self._scan():
            changed = datetime.fromtimestamp(path.lstat().st_mtime, UTC).isoformat()
            # A file is saved after its export, so older files can hold no later one.
            if len(latest) == RECENT_PUZZLES and changed < latest[-1][0]:
                break
            if not isinstance(draft, Draft) or draft.id == other_than:
                continue
            if draft.publication and draft.alphabet.language == language:
                latest.append((draft.publication.time, draft.words))
                latest = sorted(latest, reverse=True)[:RECENT_PUZZLES]
        return tuple(words for _, words in latest)

    def remember_clue(self, word: str, clue: str, *, pos: str = "", language: str = "fr") -> None:
        """Use this clue from now on. Earlier ones stay in the list, as suggestions."""
        alphabet = load_alphabet(language)
        _letters_of(word, alphabet)
        if not clue.strip():
            raise InputError(f"The clue for '{word}' is empty.")
        self._remember([OwnClue(word, _part_of_speech(pos, alphabet), clue.strip())], alphabet)

    def set_score(self, word: str, score: float | None, *, language: str = "fr") -> None:
        """Give a word the curator's own score; None gives it back ours."""
        cells = None if score is None else {"score": f"{parse_score(str(score)):g}"}
        self._set(self._scores, word, language, cells)

    def ban(self, word: str, *, language: str = "fr") -> None:
        """Never use this word in any puzzle."""
        self._set(self._bans, word, language, {})

    def unban(self, word: str, *, language: str = "fr") -> None:
        self._set(self._bans, word, language, None)

    def _set(
        self, target: WordList, word: str, language: str, cells: dict[str, str] | None
    ) -> None:
        alphabet = load_alphabet(language)
        added = [] if cells is None else [{"word": word, "language": alphabet.language, **cells}]
        is_same_word = _matcher(word, alphabet)
        with self._locked():
            target.rewrite(is_same_word, [*added])

    def _remember(self, clues: list[OwnClue], alphabet: Alphabet) -> None:
        known = {(clue.display, clue.text) for clue in clues}
        with self._locked():
            self._clues.rewrite(
                lambda row: (row["word"], row["clue"]) in known,
                [
                    {"word": c.display, "clue": c.text, "pos": c.pos, "language": alphabet.language}
                    for c in clues
                ],
            )

    def _read(self, path: Path) -> tuple[bytes, Draft]:
        content = read_bytes(path, limit=MAX_JSON_BYTES)
        if path not in self._parsed or self._parsed[path][0] != content:
            data = parse_json(decode(content, str(path)), str(path))
            draft = parse_draft(data, str(path))
            if path.stem != draft.id:
                raise InputError(
                    f"{path} holds draft {draft.id}: it must be named {draft.id}.json."
                )
            self._parsed[path] = content, draft
        return self._parsed[path]

    def _scan(self) -> Iterator[tuple[Path, Draft | InputError]]:
        paths = (self.folder / "drafts").glob("*.json")
        for path in sorted(paths, key=lambda path: path.lstat().st_mtime_ns, reverse=True):
            try:
                yield path, self._read(path)[1]
            except InputError as error:
                yield path, error

    def _locked(self) -> AbstractContextManager[None]:
        return folder_lock(self.folder / "drafts", patience=_LOCK_SECONDS)


def _own_clues(draft: Draft) -> set[OwnClue]:
    return {
        OwnClue(answer.word.display, answer.word.pos, answer.clue)
        for answer in draft.answers
        if answer.clue and answer.clue_source == "curator" and answer.is_read
    }


def _part_of_speech(text: str, alphabet: Alphabet) -> str:
    typed = alphabet.letters_in(text).lower()
    pos = next((p for start, p in _PARTS_OF_SPEECH.items() if typed.startswith(start)), "")
    if typed and not pos:
        raise InputError(f"'{text}' is not noun, adj, verb or adv.")
    return pos


def _letters_of(word: str, alphabet: Alphabet) -> str:
    letters = alphabet.fold(word)
    if not letters or re.search(r"[<>;\t\n]", word):
        raise InputError(f"{word!r} is not a word or a phrase.")
    return letters


def _matcher(word: str, alphabet: Alphabet) -> Callable[[Row], bool]:
    letters = _letters_of(word, alphabet)
    return lambda row: (
        alphabet.letters_in(row["word"]) == letters and language_of(row) in ("", alphabet.language)
    )


def _folded(words: WordList, alphabet: Alphabet) -> Iterator[tuple[str, Row]]:
    for row in words.rows(alphabet.language):
        try:
            yield _letters_of(row["word"], alphabet), row
        except InputError as error:
            words.report(row, error)
