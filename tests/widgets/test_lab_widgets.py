from chanson_author.widgets import LetterExplorer, SolverLab


def test_the_letters_follow_the_text_and_a_mistake_is_shown():
    explorer = LetterExplorer()
    before = explorer._image.value
    explorer._box.value = "Le dernier bac a quitté l’île, les mouettes rentrent au port"
    explorer._timer.join()
    assert explorer.table["count"].sum() == 48
    assert explorer._image.value != before
    explorer.text = "mes 20 ans <b>sont</b> partis avec le dernier bac"
    assert explorer.table is None
    assert "line 1" in explorer._verdict.value.lower()
    assert "<b>" not in explorer._verdict.value


def test_the_lab_runs_what_is_chosen():
    lab = SolverLab()
    lab._corpus.value, lab._count.value, lab._seconds.value = "easy", 2, 0.1
    lab._solvers["auto"].value = lab._solvers["cpsat"].value = False
    lab.run()
    assert list(lab.rows["solver"]) == ["backtrack"] * 4
    assert lab._bar.value == lab._bar.max == 4
    assert lab._results.titles[:2] == ("Summary", "Cactus")


def test_the_lab_explains_a_missing_corpus(tmp_path):
    lab = SolverLab()
    lab._corpus.value, lab._file.value = "file", str(tmp_path / "nowhere.csv")
    lab.run()
    assert "nowhere.csv" in lab._status.value
    assert not lab._start.disabled
