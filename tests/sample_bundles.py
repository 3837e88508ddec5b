"""Valid bundles for tests, made without a solver: the answers are shuffled letters, not words."""

import random
from dataclasses import asdict
from itertools import cycle, islice

from chanson_author.bundle import BoggleBundle, TelegrilleBundle
from chanson_author.text import load_alphabet, parse_excerpt

VERSE = """\
J’ai laissé mon cœur d’été
Sur le quai, près d’un’ lanterne ;
Le vent, dis-tu, l’a emporté
Vers les toits où la nuit hiverne.
Si tu le croises un matin
Entre la mer et les collines,
Rends-le-moi par le premier train."""

CLUES = (
    "Elle couronne le gâteau",
    "On la perd en dormant, on la retrouve au café",
    "Voisin du cœur",
    "Il fait le tour de l’île sans jamais se mouiller les pieds",
    "« Où ça ? »",
)


def text_for(answers):
    """As much of the verse, repeated, as gives about six letters an answer."""
    words = islice(cycle(VERSE.replace("\n", "\n ").split(" ")), max(7, round(answers * 1.5)))
    return " ".join(words).replace("\n ", "\n").strip()


def sample_bundle(answers=8, *, text=None, clues=CLUES, language="fr", solution=(), **fields):
    """A télégrille. `fields` replace the bundle's own, and `solution` those of its solution.

    The clues are repeated as needed. The second answer has two words.
    """
    excerpt = parse_excerpt(text or text_for(answers), language)
    layout, letters = excerpt.layout, excerpt.letters
    order = random.Random(answers).sample(range(len(letters)), len(letters))
    hands = [order[start::answers] for start in range(answers)]
    cells = [
        {key: value for key, value in asdict(cell).items() if value}
        | {"code": code, "row": row, "column": column}
        for cell, code, (row, column) in zip(
            excerpt.cells, layout.codes, layout.places, strict=True
        )
    ]
    entries, spelled = [], []
    for number, (hand, clue) in enumerate(zip(hands, cycle(clues)), start=1):
        word = "".join(letters[index] for index in hand)
        words = [word[:2], word[2:]] if number == 2 and len(word) > 2 else [word]
        entries.append(
            {
                "number": number,
                "clue": clue,
                "enumeration": [len(part) for part in words],
                "cells": [layout.codes[index] for index in hand],
            }
        )
        display = " ".join(words).lower()
        spelled.append({"letters": word, "display": display, "clue_source": "curator"})
    song = {"title": "Le Premier Train", "artist": "Les Exemples", "clip_url": None}
    return TelegrilleBundle.model_validate(
        _envelope("sample", language)
        | {
            "grid": {"rows": layout.rows, "columns": layout.columns},
            "cells": cells,
            "entries": entries,
            "solution": {"letters": letters, "text": excerpt.text, "answers": spelled, "song": song}
            | dict(solution),
        }
        | fields
    )


def sample_boggle(**fields):
    """A 3×3 Boggle board with a few of its words."""
    return BoggleBundle.model_validate(
        _envelope("sample-boggle", "fr")
        | {
            "faces": [["M", "E", "R"], ["A", "I", "S"], ["QU", "T", "O"]],
            "solution": {"words": ["AMI", "MAIS", "MER", "QUAI", "SOIR", "TOI"]},
        }
        | fields
    )


def _envelope(puzzle_id, language):
    alphabet = load_alphabet(language)
    return {
        "id": puzzle_id,
        "language": language,
        "title": "Objet trouvé",
        "alphabet": {"letters": alphabet.letters, "folds": dict(alphabet.folds)},
    }
