import random
import threading
from collections import Counter
from itertools import combinations

import pytest
from sample_drafts import TEXT, word_list

import chanson_author as chanson
from chanson_author import InputError, Rules
from chanson_author.authoring import why_not
from chanson_author.lexicon import Lexicon, Word
from chanson_author.text import load_alphabet

VERSE = chanson.example_verses()[0]
FOUR = "cerise;90 bateau;80 jardin;70 mouton;60"


def letters_of(outcome):
    return [word.letters for word in outcome.words]


def test_default_rules_on_the_real_lexicon():
    seen = []
    outcome = chanson.solve(VERSE.text, song=VERSE.song, first_only=True, progress=seen.append)
    french, words = chanson.load_lexicon(), letters_of(outcome)
    assert Counter("".join(words)) == Counter(outcome.letters)
    assert 7 <= len(outcome.letters) / len(words) <= 9
    assert all(5 <= len(word) <= 12 for word in words)
    families = french.families_of(" ".join(words))
    assert len(families) == len(words)
    assert not families & french.families_of(f"{VERSE.text} {VERSE.song}")
    assert outcome.quality == pytest.approx(
        sum(w.score * len(w.letters) for w in outcome.words) / len(outcome.letters)
    )
    assert outcome.quality <= outcome.bound
    assert (outcome.relaxed, seen[-1].words) == ((), outcome.words)


def test_the_curators_rules_all_hold_together():
    rules = Rules(
        keep=["Jules Verne"],
        ban=["allumette"],
        initials="Je chante pour la lune amie",
        length="4-13",
        min_score=30,
    )
    words = chanson.solve(VERSE.text, rules, first_only=True).words
    assert "".join(word.letters[0] for word in words) == "JECHANTEPOURLALUNEAMIE"
    assert words[0].display == "Jules Verne"
    assert all(
        4 <= len(w.letters) <= 13 and w.score >= 30 and w.letters != "ALLUMETTE" for w in words
    )


@pytest.mark.parametrize("solver", ["auto", "backtrack", "cpsat"])
def test_only_the_default_in_the_way_is_relaxed(tmp_path, solver):
    outcome = chanson.solve(TEXT, Rules(dictionary=word_list(tmp_path, FOUR)), solver=solver)
    assert (outcome.status, outcome.quality, outcome.relaxed) == ("optimal", 75, ("words",))


def test_what_the_curator_asked_for_is_never_relaxed(tmp_path):
    outcome = chanson.solve(TEXT, Rules(dictionary=word_list(tmp_path, FOUR), words=3))
    assert (outcome.status, outcome.relaxed, outcome.words) == ("infeasible", (), ())


def test_a_blocked_word_needs_bare_or_keeping(tmp_path):
    text, path = "ad cornn " + TEXT, word_list(tmp_path, FOUR + " connard")
    assert why_not(text, Rules(dictionary=path)).rules == ("blocklist",)
    assert chanson.solve(text, Rules(dictionary=path, bare=True)).has_cover
    assert chanson.solve(text, Rules(dictionary=path, keep="connard")).has_cover


def test_words_against_brute_force_under_random_rules():
    alphabet, verdicts = load_alphabet(), Counter()
    for seed in range(120):
        chance = random.Random(seed)
        spellings = {"".join(chance.choices("ABC", k=chance.randint(4, 7))) for _ in range(11)}
        words = [Word(w, w, score=chance.randint(0, 100)) for w in sorted(spellings)]
        planted = [word.letters for word in chance.sample(words, 5)]
        choices = {
            "keep": [chance.choice(words).letters],
            "ban": [words[0].letters],
            "words": (4, chance.randint(4, 5)),
            "length": (4, 6),
            "min_score": 15,
            "initials": "".join(word[0] for word in planted),
        }
        rules = Rules(bare=True, **{k: v for k, v in choices.items() if chance.random() < 0.3})
        if set(rules.keep) & set(rules.ban):
            continue
        text = "".join(planted)
        qualities = [
            sum(w.score * len(w.letters) for w in cover) / len(text)
            for size in range(3, 9)
            for cover in combinations(words, size)
            if sorted("".join(w.letters for w in cover)) == sorted(text) and obeys(cover, rules)
        ]
        outcome = chanson.solve(
            text, rules, lexicon=Lexicon.from_words(words, alphabet), time_limit=60
        )
        verdicts[outcome.status] += 1
        assert outcome.status == ("optimal" if qualities else "infeasible"), seed
        assert outcome.quality == pytest.approx(max(qualities, default=None)), seed
    assert min(verdicts["optimal"], verdicts["infeasible"]) > 20


def obeys(cover, rules):
    spellings = [word.letters for word in cover]
    free = [word for word in cover if word.letters not in rules.keep]
    shortest, longest = rules.length or (1, 99)
    fewest, most = rules.words or (1, 99)
    return (
        set(rules.keep) <= set(spellings)
        and not set(rules.ban) & set(spellings)
        and fewest <= len(cover) <= most
        and all(shortest <= len(w.letters) <= longest and w.score >= rules.min_score for w in free)
        and (not rules.initials or sorted(rules.initials) == sorted(w[0] for w in spellings))
    )


@pytest.mark.parametrize(
    ("extra", "rules", "reason", "at_fault"),
    [
        (" zzzzz", {}, "5 Z to place, and the words that fit can take 3", ()),
        (
            " kay",
            {"keep": ["kayak", "cerise"]},
            "keeping KAYAK needs 2 K, the excerpt has 1",
            ("keep KAYAK",),
        ),
        ("", {"initials": "CBJW"}, "the initials need a W", ("initials CBJW",)),
        ("", {"ban": ["jardin", "zut"], "words": 4}, "1 J to place", ("ban JARDIN",)),
        (
            "",
            {"words": 9, "min_score": 5},
            "9 words of 6 letters can't make the 24 letters",
            ("9 words",),
        ),
    ],
)
def test_why_not_names_the_cause_and_the_fewest_rules(tmp_path, extra, rules, reason, at_fault):
    path = word_list(tmp_path, FOUR + " zzz")
    diagnosis = why_not(TEXT + extra, Rules(dictionary=path, **rules))
    assert reason in str(diagnosis)
    assert diagnosis.rules == at_fault
    placed = "".join(diagnosis.nearest) + diagnosis.leftover
    assert sorted(placed) == sorted(chanson.parse_excerpt(TEXT + extra).letters)
    assert len(diagnosis.nearest) >= 3


def test_why_not_names_letters_that_are_at_fault_only_together(tmp_path):
    path = word_list(tmp_path, FOUR + " ky wy")
    (reason,) = why_not(TEXT + " kwy", Rules(dictionary=path)).reasons
    assert reason == "the words that fit can't take all of 1 K, 1 W with only 1 Y"


def test_why_not_has_nothing_to_say_of_a_solvable_excerpt(tmp_path):
    assert why_not(TEXT, Rules(dictionary=word_list(tmp_path, FOUR))) is None


def test_being_stopped_is_not_being_impossible():
    from chanson_author.solvers import register_solver

    register_solver("idle", lambda problem, run: [*iter(run.should_stop, True)])
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(chanson.NoCoverError, match="Stopped") as raised:
        chanson.make_draft(VERSE.text, solver="idle", cancel=cancel)
    assert (raised.value.outcome.status, raised.value.diagnosis) == ("unknown", None)
    with pytest.raises(chanson.NoCoverError, match="may still exist"):
        chanson.make_draft(VERSE.text, solver="idle", time_limit=0.01)


def test_contradictory_or_unknown_settings():
    with pytest.raises(InputError, match="both kept and banned"):
        chanson.solve(VERSE.text, Rules(keep="été", ban="ETE"))
    with pytest.raises(InputError, match="Unknown solver"):
        chanson.solve(VERSE.text, solver="magic")
    with pytest.raises(TypeError, match="time_limt"):
        chanson.solve(VERSE.text, time_limt=1)
