import pytest
from pypdf import PdfReader
from sample_bundles import sample_boggle, sample_bundle

from chanson_author.errors import ConflictError, InputError
from chanson_author.formats import export_bundle, write_booklet

LONG = "Se dit d’un très long bavardage que l’on tient le soir sur le quai d’une gare. " * 2


def texts(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def printed(bundle, folder, **options):
    return export_bundle(bundle, "pdf", folder, **options).paths[0]


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("Letter", (612, 792))])
def test_a_usual_puzzle_takes_one_page_and_its_solution_another(tmp_path, paper, size):
    bundle = sample_bundle(25)
    path = printed(bundle, tmp_path, paper=paper)
    puzzle, solution = texts(path)
    assert tuple(map(round, PdfReader(path).pages[0].mediabox[2:])) == size
    for secret in ("Le Premier Train", "J’ai laissé", bundle.solution.answers[0].letters):
        assert secret in solution and secret not in puzzle
    assert all(puzzle.split().count(cell.code) == 2 for cell in bundle.cells)


@pytest.mark.parametrize(
    ("count", "clue"),
    [(8, LONG), (40, LONG), (90, "Court"), (1, "x" * 300), (2, LONG * 60)],
    ids=range(5),
)
def test_every_clue_is_printed_whole_inside_the_margins(tmp_path, count, clue):
    path = printed(sample_bundle(count, clues=[f"Début {clue} fin."]), tmp_path)
    places = []
    text = "".join(
        page.extract_text(visitor_text=lambda t, _, m, *__: t.strip() and places.append(m[4:]))
        for page in PdfReader(path).pages
    )
    assert text.count("Début") == text.count("fin.") == count
    assert all(39 <= x <= 556 and 25 <= y <= 802 for x, y in places)


def test_the_wording_follows_the_language(tmp_path):
    assert "Trouvez les mots" in texts(printed(sample_bundle(), tmp_path / "fr"))[0]
    assert "Solve the clues" in texts(printed(sample_bundle(language="en"), tmp_path / "en"))[0]


def test_text_stays_text_and_missing_glyphs_are_said(tmp_path):
    clue = "</script> & (ő\\ű)\0<b>\n雨"
    exported = export_bundle(sample_bundle(clues=[clue], title=clue), "pdf", tmp_path)
    assert "</script> & (ő\\ű) <b> \ufffd" in texts(exported.paths[0])[0]
    assert "雨" in exported.notices[0]


@pytest.mark.parametrize("blank", ["", " ", "\n", "\u200b"])
def test_blank_titles_clues_and_labels(tmp_path, blank):
    entries = [e.model_copy(update={"label": blank}) for e in sample_bundle(clues=[blank]).entries]
    bundle = sample_bundle(title=blank, author=blank, entries=entries)
    assert len(texts(write_booklet([bundle], tmp_path / "a.pdf", title=blank).paths[0])) == 3


def test_a_booklet_has_contents_then_puzzles_then_solutions(tmp_path):
    bundles = [sample_bundle(40, title="Premier"), sample_bundle(8, title="Second")]
    path = tmp_path / "booklet.pdf"
    write_booklet(bundles[:1], path)
    write_booklet(bundles, path, title="Hiver")
    pages = texts(path)
    assert ["SOLUTION" in page for page in pages] == [False] * 4 + [True] * 2
    assert "Hiver" in pages[0] and "Second" in pages[3]
    reader = PdfReader(path)
    starts = {item.title: reader.get_destination_page_number(item) + 1 for item in reader.outline}
    assert starts == {"Premier": 2, "Second": 4, "Solutions": 5}
    assert "2 Second 4" in pages[0]


def test_a_booklet_refuses_what_it_cannot_do(tmp_path):
    path = printed(sample_bundle(), tmp_path)
    with pytest.raises(ConflictError, match="not a booklet"):
        write_booklet([sample_bundle()], path)
    with pytest.raises(InputError, match="Boggle"):
        write_booklet([sample_boggle()], tmp_path / "b.pdf")
    with pytest.raises(InputError, match="at least one"):
        write_booklet([], tmp_path / "b.pdf")
