import pytest

from chanson_author.clues import blocklist, shipped_lists
from chanson_author.clues.blocklist import load_blocklist
from chanson_author.clues.shipped_lists import list_rows
from chanson_author.errors import InputError
from chanson_author.lexicon import load_lexicon
from chanson_author.lexicon.word import Word
from chanson_author.text.alphabet import load_alphabet


def levels(form, pos=None):
    readings = [w for w in load_lexicon().readings(form) if w.display == form]
    return {load_blocklist("fr").level(w) for w in readings if pos in (None, w.pos)}


@pytest.mark.parametrize("form", ["pute", "connards", "emmerdait", "négresse", "nichons", "pédé"])
def test_every_form_and_reading_of_a_rude_word_is_blocked(form):
    assert levels(form) == {"blocked"}


@pytest.mark.parametrize("form", ["suicides", "torturait", "cancer", "crétine", "cocaïne"])
def test_grim_and_coarse_words_are_warned_of(form):
    assert levels(form) == {"warn"}


@pytest.mark.parametrize("form", ["manche", "sale", "pipe", "queue", "pédale", "chat", "godasses"])
def test_plain_words_stay_free(form):
    assert levels(form) == {None}


@pytest.mark.parametrize("form", ["baiser", "bande", "violons", "fous"])
def test_an_innocent_noun_is_free_though_a_rude_verb_has_its_letters(form):
    assert levels(form, "noun") == {None}
    assert levels(form, "verb") == {"blocked"}


def test_a_single_form_can_be_blocked():
    assert levels("chatte", "noun") == {"blocked"}
    assert levels("chats") == {None}


@pytest.mark.parametrize(
    ("language", "typed"), [("fr", "ENCULES"), ("en", "Bitches"), ("hu", "kurvák")]
)
def test_words_from_a_plain_list_are_found(language, typed):
    word = Word(load_alphabet(language).fold(typed), typed)
    assert load_blocklist(language).level(word) == "blocked"


def test_a_language_with_no_list_blocks_nothing():
    assert load_blocklist("xx").level(Word("PUTE", "pute")) is None


@pytest.mark.parametrize("language", ["fr", "en", "hu"])
def test_lists_are_sorted_by_letters_with_no_repeat(language):
    entries = [row[0] for row in list_rows("blocklist", language, least=2, most=3)]
    fold = load_alphabet("fr").fold
    assert entries == sorted(set(entries), key=lambda entry: (fold(entry), entry))
    assert len(entries) > 100


@pytest.mark.parametrize("line", ["zut\tbanned", "zut\twarn\tnom"])
def test_a_mistyped_line_is_named(line, tmp_path, monkeypatch):
    path = tmp_path / "blocklist.tsv"
    path.write_text(line, encoding="utf-8")
    for module in (shipped_lists, blocklist):
        monkeypatch.setattr(module, "list_path", lambda *_: path)
    with pytest.raises(InputError, match="'zut' needs the level"):
        load_blocklist("yy")
