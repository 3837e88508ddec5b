import base64
import json
import threading
from dataclasses import replace

import pytest
from sample_drafts import TEXT, small_draft
from workbench_driver import Driver, until

from chanson_author import (
    ConflictError,
    InputError,
    Workbench,
    Workspace,
    example_verses,
    make_draft,
    to_bundle,
)
from chanson_author.authoring import fill
from chanson_author.widgets.bench import clues, words

VERSE = example_verses()[0].text


@pytest.fixture(scope="module")
def filled():
    return make_draft(VERSE, first_only=True)


@pytest.fixture
def small(tmp_path):
    return Driver(tmp_path, small_draft())


@pytest.fixture
def full(tmp_path, filled):
    driver = Driver(tmp_path, filled)
    driver.go("words")
    return driver


@pytest.fixture
def held_fill(monkeypatch):
    """A fill that has its result, and waits for the test's leave to hand it over."""
    found, leave = threading.Event(), threading.Event()

    def slow(draft, **search):
        result = fill(draft.ban(1), first_only=True)
        found.set()
        leave.wait()
        return replace(result, rules=draft.rules)

    monkeypatch.setitem(words._SEARCHES, "fill", ("Filling", slow))
    yield found, leave
    leave.set()


def on_disk(driver):
    return Workspace(driver.bench.workspace.folder).open(driver.draft.id)


def test_the_draft_is_plain_python_and_needs_no_widget(tmp_path):
    bench = Workbench(workspace=tmp_path)
    assert bench.draft is None and not list(tmp_path.iterdir())
    bench.draft = small_draft(title="Un")
    assert "widget" not in vars(bench)
    assert Workbench(workspace=tmp_path).draft == bench.draft
    assert Workbench(bench.draft.id, workspace=tmp_path).draft.title == "Un"
    with pytest.raises(InputError, match="takes a Draft"):
        bench.draft = "some lyrics"


def test_the_widget_follows_python_and_can_undo_it(small):
    small.bench.draft = small.draft.with_clue(1, "Sur le gâteau")
    assert small.state["entries"][0]["clue"] == "Sur le gâteau"
    small.send("header", "undo")
    assert small.draft.answer(1).clue == on_disk(small).answer(1).clue == "Fruit rouge"


def test_what_is_typed_before_the_excerpt_is_playable_is_kept(tmp_path):
    driver = Driver(tmp_path)
    driver.send("excerpt", "detail", name="title", text="Tôt", final=True)
    driver.send("excerpt", "write", text=f"{TEXT} 20", final=True)
    assert driver.draft is None
    assert driver.state["text"] == f"{TEXT} 20" and "digits" in driver.state["problem"]
    driver.send("excerpt", "write", text=f"{TEXT} Iraq qat qi qwerty qin qing", final=True)
    assert on_disk(driver).title == "Tôt"
    assert any("Q for" in advice for advice in driver.state["advice"])


def test_unplayable_lyrics_survive_a_restart_until_they_make_a_draft(small, tmp_path):
    small.send("header", "new")
    small.send("excerpt", "detail", name="title", text="Tôt", final=False)
    small.send("excerpt", "write", text=f"{TEXT} 20", final=False)
    again = Driver(tmp_path)
    assert (again.state["text"], again.state["details"]) == (f"{TEXT} 20", {"title": "Tôt"})
    again.send("excerpt", "write", text=f"{TEXT} vingt", final=True)
    assert Driver(tmp_path).draft.title == "Tôt"
    assert not list((tmp_path / "drafts" / "unapplied").iterdir())


def test_a_correction_survives_a_restart_until_it_is_discarded(small, tmp_path):
    small.send("excerpt", "write", text=TEXT[1:], final=False)
    again = Driver(tmp_path)
    assert again.header["has_waiting_text"] and again.go("excerpt")["text"] == TEXT[1:]
    again.send("excerpt", "discard")
    assert Driver(tmp_path).go("excerpt")["text"] == TEXT


def test_undo_brings_back_a_discarded_correction_before_anything_else(small):
    small.send("clues", "write", word="CERISE", text="Sur le gâteau", final=True)
    small.send("excerpt", "write", text=TEXT[1:], final=True)
    assert small.go("season")["unapplied"] == [small.draft.id]
    small.send("excerpt", "discard")
    small.send("header", "undo")
    assert small.go("excerpt")["text"] == TEXT[1:]
    assert small.draft.answer(1).clue == "Sur le gâteau"


def test_a_form_that_was_begun_can_be_cleared_and_brought_back(tmp_path):
    driver = Driver(tmp_path)
    driver.send("excerpt", "detail", name="title", text="Ballons", final=True)
    driver.send("header", "new")
    assert "Clear the form" in driver.notice and driver.state["can_clear"]
    driver.send("excerpt", "discard")
    assert driver.state["details"] == {} and driver.header["can_undo"]
    driver.send("header", "undo")
    assert driver.state["details"] == {"title": "Ballons"}


def test_two_kernels_do_not_overwrite_each_others_unapplied_text(tmp_path):
    first, second = Driver(tmp_path), Driver(tmp_path)
    first.send("excerpt", "write", text="Un", final=True)
    second.send("excerpt", "write", text="Deux", final=True)
    assert "this page only" in second.notice and second.state["text"] == "Deux"
    second.send("excerpt", "write", text=TEXT, final=True)
    second.send("header", "new")
    assert '"Un"' in (tmp_path / "drafts/unapplied/_new.json").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"format": "chanson-unapplied", "version": 9}', "version 9"),
        ('{"format": "chanson-unapplied", "version": 1, "text": 3}', "text"),
    ],
)
def test_damaged_unapplied_text_is_reported_and_left_alone(tmp_path, content, cause):
    path = tmp_path / "drafts/unapplied/_new.json"
    path.parent.mkdir(parents=True)
    path.write_text(content, encoding="utf-8")
    driver = Driver(tmp_path)
    assert cause in driver.notice
    for text in "Un", TEXT:
        driver.send("excerpt", "write", text=text, final=True)
    assert driver.draft and path.read_text(encoding="utf-8") == content


def test_a_run_of_typing_is_saved_as_it_goes_and_undone_as_one(small):
    small.send("clues", "tick", word="BATEAU", on=True)
    for text in ("Fruit", "Fruit rouge", "Sur le"):
        small.send("clues", "write", word="CERISE", text=text, final=False)
    assert on_disk(small).answer(1).clue == "Sur le"
    small.send("clues", "write", word="CERISE", text="Sur le gâteau", final=True)
    remembered = small.bench.workspace.memory().clues["CERISE"]
    assert [clue.text for clue in remembered] == ["Sur le gâteau"]
    small.send("header", "undo")
    assert small.draft.answer(1).clue == "Fruit rouge" and small.draft.answer(2).is_read


@pytest.mark.parametrize(
    ("panel", "command", "name", "text", "cause"),
    [
        ("excerpt", "detail", "clip", "javascript:go()", "http"),
        ("excerpt", "detail", "year", "hier", "four digits"),
        ("words", "rule", "length", "9-5", "MIN-MAX"),
        ("words", "rule", "initials", "U2", "2"),
        ("words", "rule", "dictionary", "nowhere.txt", "nowhere.txt"),
        ("words", "setting", "time_limit", "0", "above zero"),
        ("words", "setting", "seed", "x", "whole number"),
    ],
)
def test_a_field_is_told_why_it_was_refused(small, panel, command, name, text, cause):
    before = small.draft
    assert cause in small.send(panel, command, name=name, text=text, final=True)
    assert small.draft == before


def test_errors_in_commands_and_views_show_in_the_page(small, monkeypatch):
    small.send("clues", "move", word="CERISE", number=9)
    assert "no answer 9" in small.notice
    monkeypatch.setattr(type(small.draft), "move", lambda *_: 1 / 0)
    small.send("clues", "move", word="CERISE", number=2)
    assert "ZeroDivisionError" in small.notice and "Traceback" in small.header["notice"]["details"]
    monkeypatch.setattr(clues, "clue_findings", lambda *_: 1 / 0)
    small.send("header", "dismiss")
    assert "ZeroDivisionError" in small.panels["clues"].state["fault"]["text"]


def test_a_command_for_the_last_draft_never_lands_on_the_next(small):
    late = {"do": "detail", "args": {"name": "title", "text": "Tard", "final": True}}
    late["sheet"] = small.header["sheet"]
    small.bench.draft = small_draft(title="Autre")
    small.panels["excerpt"].receive(late, [])
    assert small.draft.title == "Autre" and "another draft" in small.notice


def test_edits_made_during_a_search_survive_its_result(full, held_fill):
    found, leave = held_fill
    first = full.draft.words[0]
    full.send("words", "search", how="fill")
    found.wait()
    full.send("excerpt", "detail", name="title", text="Pendant", final=True)
    full.send("clues", "write", word=first, text="Écrite pendant", final=True)
    leave.set()
    full.wait()
    assert first not in full.draft.words and full.draft.is_covered
    assert on_disk(full).title == "Pendant"
    full.do("words", "add", word=first)
    full.send("words", "take", index=0)
    assert full.draft.answer(first).clue == "Écrite pendant"


def test_a_result_for_a_list_that_has_changed_is_dropped(full, held_fill):
    found, leave = held_fill
    others = set(threading.enumerate())
    full.send("words", "search", how="fill")
    found.wait()
    full.bench.draft = newer = full.draft.drop(2)
    assert full.header["job"] is None and "draft changed" in full.notice
    leave.set()
    until(lambda: set(threading.enumerate()) <= others)
    assert full.draft == on_disk(full) == newer


def test_stop_does_not_wait_for_a_search_that_has_nothing(full, held_fill):
    before = full.draft
    full.send("words", "search", how="fill")
    full.send("header", "stop")
    assert full.header["job"] is None and full.draft == before


def test_stop_keeps_the_best_so_far(full):
    full.send("words", "clear")
    full.send("words", "rule", name="theme", text="mer")  # No perfect list ends the search early.
    full.send("words", "setting", name="solver", text="backtrack")
    full.send("words", "setting", name="time_limit", text="3600")
    full.send("words", "search", how="fill")
    best = until(lambda: full.state["best"])
    full.do("header", "stop")
    assert full.draft.is_covered and full.draft.quality >= best["quality"] - 1e-6


def test_a_clue_typed_for_a_word_that_just_left_is_remembered(small):
    small.send("words", "remove", word="CERISE")
    small.send("clues", "write", word="CERISE", text="Sur le gâteau", final=True)
    small.do("words", "add", word="cerise")
    assert small.draft.answer("cerise").clue == "Sur le gâteau"


def test_a_swap_changes_what_it_said_it_would(full):
    before = full.draft
    full.do("words", "swap", word=before.words[0])
    assert full.draft == before
    choice = full.state["offers"]["choices"][0]
    full.send("words", "take", index=0)
    gone = {before.words[0], *(word["word"] for word in choice["removed"])}
    assert set(before.words) - set(full.draft.words) == gone
    assert set(full.draft.words) - set(before.words) == {word["word"] for word in choice["added"]}
    assert full.state["offers"] is None


def test_own_scores_and_bans_for_good_reach_the_memory_and_can_be_forgotten(full):
    scored, banned = full.draft.words[:2]
    full.do("words", "score", word=scored, text="12")
    full.do("words", "ban", word=banned, for_good=True)
    assert full.draft.answer(scored).word.score == 12 and banned not in full.draft.words
    until(lambda: (full.state["found"] or {}).get("bans") == [banned])
    assert full.state["found"]["scores"] == {scored: 12}
    full.do("words", "unban", word=banned, for_good=True)
    full.do("words", "score", word=scored, text="")
    memory = full.bench.workspace.memory()
    assert not memory.bans and not memory.scores and not full.draft.rules.ban


def test_the_words_that_fit_follow_the_rack_and_the_query(small):
    small.go("words")
    small.send("words", "remove", word="CERISE")
    small.send("words", "find", name="pattern", text="c?ri*", final=True)
    assert dict(small.state["rack"]) == {"C": 1, "E": 2, "I": 1, "R": 1, "S": 1}
    until(lambda: [w["word"] for w in (small.state["found"] or {}).get("words", [])] == ["CERISE"])


def test_another_list_keeps_only_the_kept(full):
    before = full.draft.words
    full.send("words", "keep", word=before[0], on=True)
    full.do("words", "search", how="another")
    assert before[0] in full.draft.words and len(set(before) & set(full.draft.words)) < 8


def test_no_cover_shows_its_reason_until_the_rule_changes(full):
    full.send("words", "rule", name="initials", text="kw")
    full.do("words", "search", how="fill")
    assert "initials need" in full.state["offers"]["no_cover"]["reasons"][0]
    full.send("header", "undo")
    assert full.state["offers"] is None


def test_compare_lets_either_list_be_adopted(small):
    small.go("words")
    small.send("words", "setting", name="time_limit", text="60")
    small.bench.draft = small.draft.keep(1).keep(2).keep(3).drop(4)
    small.do("words", "compare")
    for index, solver in enumerate(["backtrack", "cpsat"]):
        small.send("words", "adopt", solver=solver)
        assert small.state["comparison"][index]["is_current"]
        assert small.draft.is_covered and small.draft.proof.solver == solver


def test_a_correction_waits_unless_the_letters_are_the_same(full):
    before = full.draft
    full.go("excerpt")
    full.send("excerpt", "write", text=VERSE.replace(",", " !"), final=True)
    assert full.draft.words == before.words and "!" in on_disk(full).excerpt.text
    full.send("excerpt", "write", text=VERSE.replace("chat", "chien"), final=True)
    assert full.state["is_correction"] and "chat" in full.draft.excerpt.text
    full.do("excerpt", "preview")
    full.send("excerpt", "take", index=0)
    assert "chien" in on_disk(full).excerpt.text and full.draft.is_covered
    assert not full.header["has_waiting_text"]


@pytest.fixture
def in_conflict(small, tmp_path):
    other = Workbench(workspace=tmp_path)
    other.draft = other.draft.with_details(title="La leur")
    small.send("excerpt", "detail", name="title", text="La mienne", final=True)
    assert small.header["unsaved"]["is_conflict"] and on_disk(small).title == "La leur"
    return small


def test_a_conflict_holds_until_it_is_settled(in_conflict):
    in_conflict.send("header", "new")
    in_conflict.send("season", "open", draft_id=in_conflict.draft.id)
    with pytest.raises(ConflictError):
        in_conflict.bench.draft = in_conflict.draft.with_details(author="Moi")
    assert (in_conflict.draft.title, on_disk(in_conflict).title) == ("La mienne", "La leur")


def test_a_conflict_is_settled_by_a_copy(in_conflict, tmp_path):
    in_conflict.send("header", "save_copy")
    assert {draft.title for draft in Workspace(tmp_path).drafts()} == {"La mienne", "La leur"}
    assert in_conflict.header["unsaved"] is None


def test_taking_the_other_version_can_be_undone(in_conflict):
    in_conflict.send("header", "take_theirs")
    assert in_conflict.draft.title == "La leur"
    in_conflict.send("header", "undo")
    assert on_disk(in_conflict).title == "La mienne"


def test_a_damaged_draft_is_reported_and_left_alone(small, tmp_path):
    path = small.bench.workspace.path_of(small.draft.id)
    path.write_text('{"format": "chanson-dr', encoding="utf-8")
    again = Driver(tmp_path)
    assert again.draft is None and path.name in again.notice
    assert path.read_text(encoding="utf-8") == '{"format": "chanson-dr'


def test_the_season_shows_repeats_and_imports(small):
    small.go("season")
    content = to_bundle(small_draft(title="Venue d’ailleurs")).to_json().encode("utf-8")
    small.send("season", "upload", b"PK", name="torn.jpz")
    assert small.notice.startswith("torn.jpz")
    small.send("season", "upload", content, name="other.json")
    assert small.draft.title == "Venue d’ailleurs"
    small.go("season")
    newest, _ = until(lambda: small.state["table"])["rows"]
    assert newest["state"] == "imported" and "CERISE" in newest["repeated_answers"]


def test_an_unclued_draft_can_be_played_but_not_exported(small):
    small.send("clues", "write", word="MOUTON", text="", final=True)
    assert small.go("playtest")["bundle"]
    assert small.go("export")["blockers"] == ["no clue for MOUTON"]


def test_links_hold_the_export_and_go_once_it_is_out_of_date(small):
    small.go("export")
    for revision in (1, 2):
        small.do("export", "export", formats=["json"], paper="A4")
        bundle = json.loads(base64.b64decode(small.state["files"][0]["content"]))
        assert bundle["revision"] == on_disk(small).publication.revision == revision
        small.send("export", "allow", name="reveal", on=revision == 2)
        assert "files" not in small.state
