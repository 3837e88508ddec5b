"""What players read in print and in a collection: French for a French puzzle, else English."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Wording:
    telegrille: str
    by: str
    rules: str
    initials_hint: str
    erratum: str
    continued: str
    solution: str
    solutions: str
    initials: str
    collection: str
    answers: str
    letters: str
    latest: str
    earlier: str
    play: str
    print: str
    nothing_yet: str
    months: tuple[str, ...]

    def day(self, day: date) -> str:
        return f"{day.day} {self.months[day.month - 1]} {day.year}"


_FRENCH = Wording(
    telegrille="Télégrille",
    by="par",
    rules=(
        "Trouvez les mots, puis reportez chaque lettre dans la case de la grille qui porte le même "
        "code : un extrait de chanson apparaît. Dans la grille, le repère du bas renvoie à la "
        "définition, et un trait épais marque une apostrophe ou un trait d’union."
    ),
    initials_hint="Les initiales des mots cachent un message.",
    erratum="Erratum :",
    continued="suite",
    solution="Solution",
    solutions="Solutions",
    initials="Les initiales :",
    collection="Chansons croisées",
    answers="mots",
    letters="lettres",
    latest="Dernière grille",
    earlier="Grilles précédentes",
    play="Jouer",
    print="Imprimer",
    nothing_yet="Aucune grille pour le moment. Revenez bientôt.",
    months=(
        "janvier", "février", "mars", "avril", "mai", "juin",
        "juillet", "août", "septembre", "octobre", "novembre", "décembre",
    ),
)  # fmt: skip

_ENGLISH = Wording(
    telegrille="Acrostic",
    by="by",
    rules=(
        "Solve the clues, then copy each letter to the grid cell with the same code: lines from a "
        "song appear. In the grid, the lower mark points back to the clue, and a thick "
        "bar stands for an apostrophe or a hyphen."
    ),
    initials_hint="The answers’ first letters spell something.",
    erratum="Erratum:",
    continued="continued",
    solution="Solution",
    solutions="Solutions",
    initials="First letters:",
    collection="Song acrostics",
    answers="answers",
    letters="letters",
    latest="Latest puzzle",
    earlier="Earlier puzzles",
    play="Play",
    print="Print",
    nothing_yet="No puzzle yet. Come back soon.",
    months=(
        "January", "February", "March", "April", "May", "June",
        "July", "August", "September", "October", "November", "December",
    ),
)  # fmt: skip


def wording(language: str) -> Wording:
    return _FRENCH if language == "fr" else _ENGLISH
