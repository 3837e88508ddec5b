import pytest
from sample_drafts import TEXT, small_draft, word_list

import chanson_author as chanson
from chanson_author import InputError, Rules, Workspace, authoring
from chanson_author.workspace import Memory

VERSES = chanson.example_verses()


@pytest.fixture(scope="module")
def draft():
    return chanson.make_draft(VERSES[0].text, title=VERSES[0].title, song=VERSES[0].song)


def test_a_first_draft_is_whole_and_clued(draft):
    assert draft.is_linked and not draft.unclued
    assert list(draft.words) != sorted(draft.words)
    assert not [finding for finding in chanson.review(draft) if finding.level == "error"]
    assert any("Lexique" in credit for credit in chanson.to_bundle(draft).credits)


def test_a_ban_is_repaired_with_few_changes_that_spare_written_clues(draft):
    clued = draft.with_clue(2, "À moi")
    options = chanson.repairs(clued, ban=1, time_limit=20)
    assert len({frozenset(option.draft.words) for option in options}) == len(options) > 1
    best = options[0]
    assert draft.words[0] in best.removed and draft.words[0] in best.draft.rules.ban
    assert len(best.removed) < len(draft.words) / 2
    assert best.draft.answer(draft.words[1]).clue == "À moi"
    assert best.draft.is_linked and not best.draft.unclued
    stayed = [a for a in draft.answers if a.letters not in best.removed]
    assert sum(best.draft.answer(a.letters).cells == a.cells for a in stayed) > len(stayed) / 2


def test_a_name_or_a_correction_is_worked_in(draft):
    named = chanson.repairs(draft, add="Jules Verne", time_limit=20)[0].draft
    assert named.answer("JULESVERNE").word_lengths(named.alphabet) == (5, 5)
    assert (named.unclued, named.kept) == (("JULESVERNE",), {"JULESVERNE"})
    repair = chanson.repairs(draft, excerpt=VERSES[0].text.replace("aimée", "aimé"), time_limit=20)[
        0
    ]
    assert len(repair.draft.excerpt.cells) == len(draft.excerpt.cells) - 1
    assert repair.draft.is_linked and len(repair.removed) < len(draft.words) / 2


def test_an_impossible_repair_says_why(draft):
    with pytest.raises(chanson.NoCoverError, match="keeping KAYAK needs 2 K"):
        chanson.repairs(draft, add="kayak")


def test_own_words_then_complete():
    draft = authoring.add_word(chanson.new_draft(VERSES[0].text), "zèle")
    with pytest.raises(InputError, match="needs 1 Z: 0 left"):
        authoring.add_word(draft, "douze")
    found = authoring.fitting_words(draft, pattern="ch?*e", length="6-7", limit=10)
    assert len(found) == 10
    assert all(w.letters[:2] + w.letters[-1] == "CHE" and len(w.letters) in (6, 7) for w in found)
    fruit = authoring.fitting_words(draft, meaning="fruit", limit=200)
    assert {"CERISE", "POMME"} <= {word.letters for word in fruit}
    assert authoring.fitting_words(draft, meaning="oiseau de mer")[0].lemma == "mouette"
    partial = authoring.add_word(draft, "cerise").release("cerise")
    done = authoring.complete(partial, first_only=True)
    assert done.is_covered and done.words[:2] == ("ZELE", "CERISE") and done.kept == {"ZELE"}


def test_another_draft_shares_few_words_but_the_kept_ones(draft):
    other = authoring.another_draft(draft.keep(1))
    shared = set(other.words) & set(draft.words)
    assert draft.words[0] in shared and len(shared) <= 3


def test_a_word_whose_clue_names_another_answer_gives_way(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.remember_clue("cerise", "Fruit du jardin")
    for rival, chosen in (89.9, "ECRIES"), (50, "CERISE"):
        path = word_list(tmp_path, f"cerise;90 ecries;{rival} bateau;80 jardin;70 mouton;60")
        rules = Rules(dictionary=path, bare=True)
        made = chanson.make_draft(TEXT, rules, memory=workspace.memory(), time_limit=60)
        assert chosen in made.words
        assert (made.proof.bound, made.proof.status == "optimal") == (75, chosen == "CERISE")


def test_with_a_theme_an_answer_that_extends_another_gives_way(tmp_path):
    path = word_list(tmp_path, "sentiment;90 sentimental;90 latnemitnes;88")
    for theme, chosen in ("", "SENTIMENTAL"), ("ascenseur", "LATNEMITNES"):
        rules = Rules(dictionary=path, bare=True, theme=theme)
        made = chanson.make_draft("Sentiment sentimental", rules, time_limit=60)
        assert set(made.words) == {"SENTIMENT", chosen}


def test_the_curators_memory_wins(tmp_path, draft):
    workspace = Workspace(tmp_path)
    workspace.ban(draft.words[0])
    workspace.set_score("cerise", 3)
    workspace.remember_clue("cerise", "Ma définition")
    again = chanson.make_draft(VERSES[0].text, Rules(keep="cerise"), memory=workspace.memory())
    cherry = again.answer("cerise")
    assert draft.words[0] not in again.words
    assert (cherry.word.score, cherry.clue, cherry.clue_source) == (3, "Ma définition", "curator")


def test_scores_prefer_fair_fresh_words_of_the_chosen_vocabulary():
    from chanson_author.authoring.weighing import weigh

    def score(word, **options):
        return weigh(chanson.load_lexicon(), **options).look_up(word).score

    assert (
        score("cerise") > max(map(score, ["beaucoup", "maintenant", "ailleurs", "modifiais"])) + 30
    )
    assert score("salopé") == 0 < score("violons")
    assert score("cerise", vocabulary="easy") > score("anarchie", vocabulary="easy")
    assert score("cerise", vocabulary="hard") < score("anarchie", vocabulary="hard")
    assert score("voilier", theme="mer") > score("cerise", theme="mer")
    assert score("cerise", memory=Memory().after(["CERISE"])) < score("cerise") / 2


@pytest.mark.parametrize(
    ("edit", "kind", "level"),
    [
        (lambda d: d.with_clue(1, ""), "missing-clue", "error"),
        (lambda d: d.with_clue(1, "Une cerise"), "giveaway", "error"),
        (lambda d: d.with_clue(1, "Sur le cerisier"), "giveaway", "warning"),
        (lambda d: d.with_clue(1, "il flotte"), "repeated-clue", "warning"),
        (lambda d: d.with_clue(1, "Fruit du jardin"), "holds-answer", "warning"),
        (lambda d: d.with_details(title="Ô le bijou !"), "title-gives-song", "error"),
        (lambda d: d.with_details(title="Mouton noir"), "answer-in-title", "warning"),
        (lambda d: d.with_details(clip=""), "missing-clip", "note"),
        (lambda d: d.with_rules(initials="MJBC"), "initials", "error"),
        (lambda d: d.mark_read(2, False), "unread", "note"),
        (lambda d: d.drop(1), "letters-left", "error"),
    ],
)
def test_the_review_finds_each_fault(edit, kind, level):
    clean = small_draft(title="T", song="Le Bijou", clip="https://example.org")
    for word in clean.words:
        clean = clean.mark_read(word)
    assert chanson.review(clean) == []
    table = authoring.review_table(edit(clean))
    assert set(zip(table["kind"], table["level"], strict=True)) == {(kind, level)}


def test_the_playtest_fills_the_grid_and_sticks_without_clues(draft):
    played = chanson.playtest(draft)
    filled = [step.filled for step in played.rounds]
    assert filled == sorted(filled) and filled[0] < filled[-1] == 1
    assert "not checked against" in played.summary()
    for word in draft.words:
        draft = draft.with_clue(word, "")
    blind = chanson.playtest(draft)
    assert blind.sticking_points and blind.grade == "very hard" != played.grade
    assert "few-easy" in {finding.kind for finding in chanson.review(draft)}


def test_passages_avoid_the_title_and_the_refrain():
    refrain = "La lampe, la lampe,\nLa lampe, la lampe,\nLa lampe, la lampe."
    song = "\n\n".join(["[Refrain]", refrain, VERSES[0].text, refrain, VERSES[1].text, "En 1999"])
    passages = authoring.best_passages(song, song="La lampe")
    assert (passages[0].text, passages[0].notes) == (VERSES[1].text, ())
    assert song.split("\n")[passages[0].first_line - 1] == VERSES[1].text.split("\n")[0]


def test_advice_names_what_will_be_hard():
    advice = " ".join(
        authoring.excerpt_advice(chanson.parse_excerpt("Cinq coqs, pst ! zzzzzz brrr (bis)"))
    )
    assert all(part in advice for part in ("(bis)", "short", "2 Q for no U", "Few vowels", "6 Z"))
    assert authoring.excerpt_advice(chanson.parse_excerpt(VERSES[1].text)) == []


def test_revisions_rise_with_changes_and_never_fall(tmp_path):
    draft = small_draft()
    first = chanson.export(draft, "json,ipuz", tmp_path)
    assert chanson.export(first.draft, "json", tmp_path).bundle.revision == 1
    revisions = [
        chanson.export(draft.with_clue(1, c), "json", tmp_path).bundle.revision for c in "aab"
    ]
    assert revisions == [2, 2, 3]
    with pytest.raises(chanson.ConflictError):
        chanson.export(first.draft, "json", tmp_path)


def test_the_season_shows_states_and_repeats(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.save(small_draft(title="open").drop(1))
    done = chanson.export(small_draft(title="done"), "ipuz", tmp_path, workspace=workspace)
    season = authoring.season_table(workspace).set_index("title")
    assert season["state"].to_dict() == {"open": "needs words", "done": "exported"}
    assert season.loc["done", "repeated_answers"] == ["BATEAU", "JARDIN", "MOUTON"]
    other = Workspace(tmp_path / "other")
    imported = chanson.import_puzzle(done.paths[0], workspace=other)
    assert other.memory().recent == (imported.words,) == (done.draft.words,)
