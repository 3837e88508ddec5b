import random
import unicodedata

import pytest

from chanson_author import InputError, parse_excerpt
from chanson_author.text.layout import cell_code, lay_out

PADDING = "abcdefghijklmnopqrst"


def grid(text, language="fr"):
    return str(parse_excerpt(f"{text}\n{PADDING}", language)).removesuffix(PADDING.upper()).strip()


@pytest.mark.parametrize(
    ("written", "played"),
    [
        ("Cœur d’été", "COEUR D|ETE"),
        (unicodedata.normalize("NFD", "Ça, c'est Noël"), "CA C|EST NOEL"),
        ("dis-tu p'tit aujourd'hui", "DIS|TU P|TIT AUJOURD|HUI"),
        ("dis‑tu lʼeau l´air l`or l‘an", "DIS|TU L|EAU L|AIR L|OR L|AN"),
        ("qu' il j' t'aime l 'eau", "QU|IL J|T|AIME L|EAU"),
        ("un' fill' 'cause", "UN' FILL' 'CAUSE"),
        ("amour–toujours toi - moi oui,non a--b", "AMOUR TOUJOURS TOI MOI OUI NON A B"),
        ("toi❤️moi\r\nnous\u202f!", "TOI MOI NOUS"),
        ("\ufeffa\u00admo\u200bur", "AMOUR"),
        ("[Refrain]\nla (bis) mer (x2)\n[00:12.50]<00:13.10>bleue x2", "LA MER BLEUE"),
        ("Couplet 2 :\nle refrain du pont (tu vois)", "LE REFRAIN DU PONT TU VOIS"),
        ("toi & moi, toi &amp; l&#39;eau", "TOI ET MOI TOI ET L|EAU"),
        ("mes {20|vingt} ans", "MES VINGT ANS"),
        ("ﬁn de l’Ã©tÃ©", "FIN DE L|ETE"),
    ],
)
def test_text_rules(written, played):
    assert grid(written) == played


def test_hungarian_keeps_its_own_letters():
    assert grid("Őszi tűz & víz", "hu") == "ŐSZI TŰZ ÉS VÍZ"


def test_the_final_text_loses_labels_and_keeps_what_is_shown():
    excerpt = parse_excerpt("[Refrain]\nMes {20|vingt} ans (bis)\n\n\ntoi & moi pour toujours")
    assert excerpt.text == "Mes 20 ans\n\ntoi & moi pour toujours"
    assert "[Refrain]" in excerpt.notices[0]
    assert "ET" in excerpt.notices[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  \n", "empty"),
        ("trop court", "too few letters: 9"),
        ("a" * 5001, "too many letters: 5,001"),
        ("a " * 200_000, "too long"),
        (f"{PADDING}\n[Refrain]\nmes 20 ans", r"Line 3 holds '20'.*\{20\|vingt\}"),
        (f"{PADDING} любовь", "Line 1 holds 'л'"),
        (f"{PADDING} \ufffdt\ufffd", "was lost"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_excerpt(text)


def test_cell_codes():
    assert [cell_code(*at) for at in [(1, 15), (25, 0), (26, 0), (27, 9)]] == [
        "B16",
        "Z1",
        "AA1",
        "AB10",
    ]


def test_rows_keep_words_whole_unless_wider_than_the_grid():
    chance = random.Random(0)
    for _ in range(100):
        sizes = [chance.choice([1, 3, 8, 14, 45]) for _ in range(chance.randint(1, 60))]
        layout = lay_out([after for n in sizes for after in ["letter"] * (n - 1) + ["space"]])
        assert list(layout.places) == sorted(set(layout.places))
        assert max(column for _, column in layout.places) < layout.columns
        places = iter(layout.places)
        for size in sizes:
            rows = {next(places)[0] for _ in range(size)}
            assert len(rows) == 1 or size > layout.columns


def test_any_text_parses_or_is_refused_clearly():
    chance = random.Random(1)
    pieces = [*"aé'’- \n&{}|[]()\u0301ßŉİ_ʼÃ©Â\x81œ😀", "qu", "bis", "&#0;", "<br>", "{1|un}"]
    parsed = 0
    for _ in range(1500):
        text = PADDING + "".join(chance.choices(pieces, k=12))
        try:
            excerpt = parse_excerpt(text)
        except InputError:
            continue
        parsed += 1
        assert set(excerpt.letters) <= set(excerpt.alphabet.letters)
        assert excerpt.cells[-1].after == "space"
    assert parsed > 500
