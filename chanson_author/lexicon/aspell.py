"""Reading a language's words from the `aspell` program, as its recipe says."""

import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from chanson_author.errors import ChansonError, InputError
from chanson_author.text.recipes import read_recipe, recipe_paths

MAX_FORMS = 1_500_000
"""More forms than this would not build within a gigabyte."""

_CHUNK_CHARACTERS = 2**16


@dataclass(frozen=True)
class AspellSource:
    """The `[aspell]` table of a recipe. Every key has a default that follows the language."""

    language: str
    dictionary: str
    package: str
    inflections: str
    """`all` expands every stem; `attested` adds to the stems only the forms seen in use."""

    @classmethod
    def of(cls, language: str) -> "AspellSource":
        recipe = read_recipe(language)
        code, table = recipe["code"], recipe.get("aspell", {})
        path = recipe_paths()[code]
        if not isinstance(table, dict) or not all(isinstance(v, str) for v in table.values()):
            raise InputError(f'{path}: [aspell] must hold text values, as in dictionary = "de".')
        settings = {"dictionary": code, "package": f"aspell-{code}", "inflections": "all"}
        if unknown := sorted(table.keys() - settings.keys()):
            raise InputError(
                f"{path}: [aspell] has no key '{unknown[0]}': choose from {', '.join(settings)}."
            )
        source = cls(code, **(settings | table))
        if source.inflections not in ("all", "attested"):
            raise InputError(f'{path}: inflections must be "all" or "attested".')
        return source

    def forms(self, seen_in_use: Iterable[str]) -> list[str]:
        """The distinct written forms, sorted."""
        entries = list(self._output("dump", "master"))
        if self.inflections == "all":
            forms = {entry for entry in entries if "/" not in entry}
            forms |= self._expanded([entry for entry in entries if "/" in entry])
        else:
            forms = {entry.partition("/")[0] for entry in entries}
            # Aspell parts a word at a letter that it doesn't know, and would judge the pieces.
            known = {letter for letter in set("".join(forms)) if letter.isalpha()}
            candidates = {word for word in seen_in_use if known.issuperset(word)} - forms
            forms |= candidates - set(self._output("--mode=none", "list", given=candidates))
        return sorted(forms)

    def _expanded(self, stems: list[str]) -> set[str]:
        forms: set[str] = set()
        affixes = f"--lang={self.dictionary.partition('-')[0]}"
        for form in self._output(affixes, "expand", given=stems) if stems else ():
            forms.add(form)
            if len(forms) > MAX_FORMS:
                raise InputError(
                    f"Aspell's '{self.dictionary}' has over {MAX_FORMS:,} forms. Under [aspell] "
                    f'in {recipe_paths()[self.language]}, set inflections = "attested".'
                )
        return forms

    def _output(self, *arguments: str, given: Iterable[str] = ()) -> Iterator[str]:
        """What Aspell prints, word by word: one line of `expand` can be gigabytes long."""
        program = shutil.which("aspell")
        if program is None:
            raise ChansonError(f"The program 'aspell' is not installed. {self._install_hint}")
        # The user's own word list and settings must not leak into the dictionary.
        with (
            tempfile.TemporaryDirectory() as home,
            tempfile.TemporaryFile() as source,
            tempfile.TemporaryFile() as complaints,
        ):
            source.write("".join(f"{word}\n" for word in given).encode("utf-8"))
            source.seek(0)
            options = ["--encoding=utf-8", f"--master={self.dictionary}", f"--home-dir={home}"]
            try:
                process = subprocess.Popen(
                    [program, *options, *arguments],
                    stdin=source,
                    stdout=subprocess.PIPE,
                    stderr=complaints,
                    encoding="utf-8",
                    errors="replace",
                )
            except OSError as error:
                raise ChansonError(f"Cannot run {program}: {error.strerror}.") from error
            with process:
                try:
                    yield from _words_from(process)
                except BaseException:
                    process.kill()
                    raise
            if process.returncode:
                complaints.seek(0)
                said = " ".join(complaints.read(400).decode("utf-8", "replace").split())
                cause = said.removeprefix("Error: ") or f"exit status {process.returncode}"
                raise ChansonError(
                    f"Aspell could not read its '{self.dictionary}' dictionary "
                    f"({cause.rstrip('.')}). {self._install_hint}"
                )

    @property
    def _install_hint(self) -> str:
        return (
            f"On Debian or Ubuntu, run: sudo apt install aspell {self.package} "
            "(on macOS: brew install aspell)"
        )


def _words_from(process: "subprocess.Popen[str]") -> Iterator[str]:
    assert process.stdout is not None
    rest = ""
    while chunk := process.stdout.read(_CHUNK_CHARACTERS):
        words = (rest + chunk).split()
        rest = "" if chunk[-1].isspace() else words.pop()
        yield from words
    if rest:
        yield rest
