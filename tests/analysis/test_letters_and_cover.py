import numpy as np
import pytest
from brute_force import all_covers

from chanson_author import Rules, analysis
from chanson_author.analysis.drawing import png_of
from chanson_author.solvers import solve_problem

WORDS = {"MODE": 95, "METRO": 85, "TRAME": 80, "LARD": 70, "LORD": 50}


def test_a_letter_table_adds_up():
    table = analysis.letter_table("Zoé, venez chez nous, vous verrez la mer et les grands bateaux")
    by_letter = table.set_index("letter")
    assert by_letter.loc["Z", ["count", "scrabble"]].tolist() == [4, 10]
    assert table[["excerpt", "lexicon", "running"]].sum().tolist() == pytest.approx([1, 1, 1])
    assert table["surplus"].sum() == pytest.approx(0, abs=1e-9)
    assert by_letter.loc["K", "words"] == 0 < by_letter.loc["Z", "words"]
    assert analysis.vowel_shares(table)["excerpt"] == pytest.approx(20 / 49)


def test_the_letter_that_forces_a_poor_word_is_the_cheapest(tmp_path):
    path = tmp_path / "words.txt"
    good = ["ma", "la", "mal", "lama", "mala", "malm", "lall", "amma", "alma", "lam", "ala", "mama"]
    path.write_text("\n".join([*(f"{w};90" for w in good), "za;10", "zam;10", "zal;10"]), "utf-8")
    table = analysis.letter_table("lama lama lama mal ma la z", Rules(dictionary=path, bare=True))
    assert table.set_index("letter")["price"].idxmin() == "Z"
    assert table.attrs["bound"] == pytest.approx((18 * 90 + 2 * 10) / 20, abs=0.01)


def test_an_impossible_excerpt_has_no_prices():
    table = analysis.letter_table("z" * 30)
    assert table.attrs["bound"] is None
    assert "no cover" in analysis.plot_prices(table).texts[0].get_text()


def test_a_corpus_is_described_and_drawn_without_its_bad_rows():
    cases = [*analysis.load_cases()[:4], analysis.Case("bad", "123")]
    features, letters = analysis.excerpt_features(cases), analysis.corpus_letters(cases)
    assert (len(features), len(letters)) == (4, 4 * 26)
    assert analysis.hardness_predictors(features)["nodes"].abs().max() <= 1 + 1e-9
    for ax in analysis.plot_hardness(features), analysis.plot_corpus_frequencies(letters):
        assert png_of(ax.figure).startswith(b"\x89PNG")


def test_no_cover_exceeds_the_ceiling_of_its_words():
    problem = analysis.small_problem("LAMERDORT", WORDS)
    ceilings = analysis.reduced_cost_table(problem).set_index("column")["ceiling"]
    covers = all_covers(problem)
    assert len(covers) == 2
    assert all(np.all(ceilings[list(c)] >= problem.quality(c) - 1e-9) for c in covers)


def test_the_tree_and_the_proof_are_drawn():
    problem = analysis.small_problem("LAMERDORT", WORDS)
    ax = analysis.plot_search_tree(problem, list(WORDS), "ADELMORT")
    assert any("METRO" in text.get_text() for text in ax.texts)
    assert "closes" in analysis.plot_proof(solve_problem(problem, "backtrack")).get_title("left")
