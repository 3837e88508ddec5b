import json
import random
from dataclasses import replace

import pytest
from sample_bundles import sample_bundle
from sample_drafts import TEXT, small_draft

import chanson_author as chanson
from chanson_author import InputError, Rules, UnfinishedError
from chanson_author.lexicon import Word
from chanson_author.puzzle import History, draft_from_bundle
from chanson_author.puzzle.conversion import publication_of
from chanson_author.puzzle.linking import crowded_letters, link_cells
from chanson_author.puzzle.storage import draft_json, parse_draft


def test_an_edit_gives_a_new_draft_with_the_same_id():
    draft = small_draft()
    edited = draft.with_clue("cerise", " Sur le gâteau ").with_details(title="T", year="1999")
    assert (edited.id, edited.answer(1).clue, edited.song.year) == (draft.id, "Sur le gâteau", 1999)
    assert draft.answer(1).clue == "Fruit rouge"


def test_a_written_clue_comes_back_with_its_word():
    draft = small_draft().with_clue("cerise", "À moi").drop("cerise")
    assert sorted(draft.rack.elements()) == sorted("CERISE")
    back = draft.with_answers([*draft.answers, Word("CERISE", "cerise")])
    assert (back.answer("cerise").clue, back.is_linked) == ("À moi", True)


def test_keep_and_ban_exclude_each_other():
    draft = small_draft().keep("cerise")
    assert draft.kept == {"CERISE"}
    banned = draft.ban("Cerise")
    assert (banned.rules.keep, banned.rules.ban, len(banned.answers)) == ((), ("CERISE",), 3)
    assert banned.unban("cerise").rules.ban == ()


def test_moving_keeps_links_and_is_refused_under_initials():
    draft = small_draft()
    assert draft.move("mouton", 1).answers == (draft.answers[3], *draft.answers[:3])
    with pytest.raises(InputError, match="initials"):
        draft.with_rules(initials="CBJM").move(4, 1)


def test_a_corrected_excerpt_spares_written_clues_and_keeps_links():
    draft = small_draft().with_clue("mouton", "À moi")
    shorter = draft.with_excerpt(TEXT.replace("un", "n"))
    assert set(draft.words) - set(shorter.words) == {"BATEAU"}
    assert draft.with_excerpt(TEXT + " !").answers == draft.answers


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda d: d.with_details(clip="javascript:alert(1)"), "http or https"),
        (lambda d: d.with_details(colour="red"), "Unknown detail 'colour'"),
        (lambda d: d.with_clue("kayak", "x"), "not an answer"),
        (lambda d: d.answer(5), "no answer 5"),
        (lambda d: d.with_answers([Word("KAYAK", "kayak")]), "lacks 2 K"),
        (lambda d: d.with_rules(words="9-3"), "word count"),
        (lambda d: d.with_rules(vocabulary="epic"), "easy, standard or hard"),
    ],
)
def test_bad_edits(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit(small_draft())


def test_rules_take_spans_in_any_form():
    assert Rules(words=24, length="5-9", keep="mer") == Rules(
        words=(24, 24), length=(5, 9), keep=["mer"]
    )


def test_an_unfinished_draft_has_no_bundle():
    with pytest.raises(UnfinishedError, match="no clue for CERISE"):
        chanson.to_bundle(small_draft().with_clue(1, ""))
    with pytest.raises(UnfinishedError, match="left to place"):
        chanson.to_bundle(small_draft().drop(1))


def test_nothing_outside_the_solution_spoils():
    bundle = chanson.to_bundle(
        small_draft(song="Le Bijou", artist="Personne").with_rules(initials="c.b.j.m")
    )
    public = json.dumps(bundle.to_dict(solution=False)).upper()
    assert (bundle.title, bundle.initials, bundle.solution.initials) == (
        "Télégrille",
        True,
        "c.b.j.m",
    )
    assert not any(secret in public for secret in ("CERISE", "BIJOU", "PERSONNE"))


def test_a_bundle_becomes_a_draft_and_the_same_bundle_again():
    for bundle in chanson.to_bundle(small_draft(title="T", note="N")), sample_bundle(30):
        assert chanson.to_bundle(draft_from_bundle(bundle)) == bundle


def test_undo_and_redo_never_forget_an_export():
    first = small_draft()
    history = History(first)
    second = history.push(first.with_clue(1, "Deux"))
    history.push(replace(second, publication=publication_of(chanson.to_bundle(second))))
    assert history.undo().answers == first.answers
    assert not history.can_undo
    assert chanson.to_bundle(history.current).revision == 2
    assert chanson.to_bundle(history.redo()).revision == 1
    history.undo()
    history.push(history.current.with_clue(1, "Trois"))
    assert not history.can_redo


def test_a_draft_file_holds_everything():
    draft = small_draft(title='<b>"é"\n', clip="https://example.org/c", check=False)
    draft = draft.with_clue(2, "À moi").keep(1).ban(2).with_rules(words=4, theme="mer")
    assert parse_draft(json.loads(draft_json(draft)), "x") == draft


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.update(version=2), "version 2"),
        (lambda data: data.update(id="../x"), "its id"),
        (lambda data: data.pop("excerpt"), "excerpt"),
        (lambda data: data["answers"][0]["cells"].reverse(), "do not match"),
        (lambda data: data["answers"][0]["word"].update(letters="ZZZ"), "lacks"),
        (lambda data: data["rules"].update(words=[9, 3]), "word count"),
    ],
)
def test_a_damaged_draft_is_refused_by_name(damage, cause):
    data = json.loads(draft_json(small_draft()))
    damage(data)
    with pytest.raises(InputError, match=cause):
        parse_draft(data, "x.json")


def test_links_scatter_each_answer():
    crowded = letters = 0
    for seed, verse in enumerate(chanson.example_verses()[:8]):
        excerpt = chanson.parse_excerpt(verse.text)
        shuffled = "".join(random.Random(seed).sample(excerpt.letters, len(excerpt.letters)))
        answers = [shuffled[start : start + 8] for start in range(0, len(shuffled), 8)]
        links = link_cells(excerpt, answers, {})
        assert sorted(cell for cells in links for cell in cells) == list(range(len(shuffled)))
        assert ["".join(excerpt.letters[cell] for cell in cells) for cells in links] == answers
        assert not any(list(cells) == sorted(cells) for cells in links if len(cells) > 4)
        crowded, letters = crowded + crowded_letters(excerpt, links), letters + len(shuffled)
    assert crowded / letters < 0.005


def test_markup_stays_text_in_the_display():
    shown = small_draft(title="<img>").with_clue(1, "<script>")._repr_html_()
    assert "<img>" not in shown and "&lt;script&gt;" in shown
