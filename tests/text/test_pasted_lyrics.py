import pytest

from chanson_author.errors import InputError
from chanson_author.text import load_alphabet, parse_excerpt
from chanson_author.text.decoding import decode

LINE = "La lune veille au fond du bois"


@pytest.mark.parametrize(
    "pasted",
    [
        f"Refrain (x2)\n{LINE}",
        f"Premier couplet\n{LINE}\nCouplet II",
        f'<p class="verse"><i>{LINE}</i></p>',
        f"Paroles de la chanson Berceuse par Personne\n{LINE}\nwww.example.org",
        f"{LINE}\nSee Personne LiveGet tickets as low as $45You might also like",
    ],
)
def test_site_debris_is_dropped_with_a_notice(pasted):
    excerpt = parse_excerpt(pasted)
    assert excerpt.text == LINE
    assert excerpt.notices


def test_a_break_tag_at_the_end_of_a_line_makes_no_stanza():
    assert parse_excerpt(f"{LINE}<br />\n{LINE}<BR>").text == f"{LINE}\n{LINE}"


@pytest.mark.parametrize(
    ("written", "grid"), [("l’« amour »", "L|AMOUR"), ("rock 'n' roll", "ROCK 'N' ROLL")]
)
def test_apostrophes_beside_quotes(written, grid):
    assert str(parse_excerpt(f"{written} {LINE}")).startswith(f"{grid} ")


def test_a_long_run_of_digits_gets_a_short_refusal():
    with pytest.raises(InputError, match="digits") as refusal:
        parse_excerpt("1" * 50_000)
    assert len(str(refusal.value)) < 200


def test_a_pile_of_accents_is_refused():
    pile = "a" + "\u0301\u0316" * 50_000
    with pytest.raises(InputError, match="accents"):
        parse_excerpt(pile)
    with pytest.raises(InputError, match="accents"):
        decode(pile.encode())


@pytest.mark.parametrize("source", [None, float("nan"), b"la lune", "lyrics/la-lune-au-bois.txt"])
def test_what_is_not_lyrics_is_refused(source):
    with pytest.raises(InputError, match=r"not from|file's name"):
        parse_excerpt(source)


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ('letters = "A, B, C"', "capitals alone"),
        ('letters = "ABß"', "capitals alone"),
        ('letters = "AB"\nfolds = ["Ä"]', "'folds'"),
        ('letters = "AB"\nelisions = "qu"', "'elisions'"),
        ('letters = "AB"\ndrop_accents = "false"', "'drop_accents'"),
        ('letters = "AB"\nfolds = {"Ä" = "ae"}', "the fold"),
    ],
)
def test_a_mistaken_recipe_is_named(tmp_path, monkeypatch, recipe, cause):
    monkeypatch.setenv("CHANSON_DATA", str(tmp_path))
    (tmp_path / "languages").mkdir()
    (tmp_path / "languages" / "de.toml").write_text(recipe, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        load_alphabet("de")
