"""Small drafts and word lists for tests, made without a solver."""

from chanson_author.lexicon import Word
from chanson_author.puzzle import new_draft

# The letters of CERISE, BATEAU, JARDIN and MOUTON.
TEXT = "Ce bijou d’astre mérita un an, o"
WORDS = {
    "cerise": "Fruit rouge",
    "bateau": "Il flotte",
    "jardin": "On y bêche",
    "mouton": "Il bêle",
}


def small_draft(**details):
    draft = new_draft(TEXT, **details)
    draft = draft.with_answers(Word(word.upper(), word, word, "noun") for word in WORDS)
    for word, clue in WORDS.items():
        draft = draft.with_clue(word, clue, source="bank").mark_read(word, False)
    return draft


def word_list(folder, lines):
    path = folder / "words.txt"
    path.write_text("\n".join(lines.split()), encoding="utf-8")
    return path
