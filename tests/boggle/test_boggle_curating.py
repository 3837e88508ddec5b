from collections import Counter

import pytest

from chanson_author.boggle import (
    NoBoardError,
    curate_board,
    draw_board,
    draw_distribution,
    fresh_bundle,
    optimise_board,
)
from chanson_author.errors import InputError
from chanson_author.text.recipes import read_recipe

DICE = read_recipe("fr")["dice"]
PATIENT = {"seed": 1, "time_limit": 120}


def can_be_thrown(faces, dice):
    """Whether each face can come from a die of its own."""
    if not faces:
        return True
    face, *rest = sorted(faces, key=lambda face: sum(face[0] in die for die in dice))
    return any(
        can_be_thrown(rest, dice[:at] + dice[at + 1 :])
        for at, die in enumerate(dice)
        if face[0] in die
    )


@pytest.mark.parametrize("draw", ["dictionary", "text", "dice", "uniform"])
@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_seed_repeats_a_draw(draw, size):
    first, again, other = (draw_board(size=size, draw=draw, seed=seed).board for seed in (1, 1, 2))
    assert first == again != other
    assert first.size == size


def test_boards_follow_the_distribution():
    faces = Counter(f for seed in range(200) for f in draw_board(size=5, seed=seed).board.faces)
    for face, share in draw_distribution().items():
        assert faces[face] / faces.total() == pytest.approx(share, abs=0.015)
    assert faces["QU"] and not faces["Q"]


def test_dice_are_used_once_each_even_after_annealing():
    boards = [
        draw_board(draw="dice", seed=1),
        curate_board(draw="dice", words=(350, None), hidden=["musique"], **PATIENT),
    ]
    assert all(can_be_thrown(solved.board.faces, DICE) for solved in boards)
    assert not can_be_thrown(["Z", "Z"], DICE)


def test_a_request_is_met_in_full():
    request = {"words": "120-140", "score": (250, 300), "familiar": 0.75}
    solved = curate_board(hidden=["chanson", "Été"], **request, **PATIENT)
    assert 120 <= len(solved.words) <= 140
    assert 250 <= solved.score <= 300
    assert solved.familiar_share >= 0.75
    assert {"CHANSON", "ETE"} <= {word.letters for word in solved.words}
    assert solved == curate_board(hidden="chanson, été", **request, **PATIENT)


def test_hidden_words_share_faces_when_they_must():
    hidden = {"GUITARE", "PIANO", "VIOLON"}
    assert hidden <= {word.letters for word in curate_board(hidden=hidden, **PATIENT).words}


def test_a_blocked_word_inside_a_hidden_one_is_let_through_but_unlisted():
    solution = curate_board(hidden=["dispute"], **PATIENT).to_bundle().solution
    assert solution.unlisted == ("PUTE",)


def test_curated_boards_hold_no_blocked_word():
    def has_blocked(solved):
        return any(word.blocked for word in solved.words)

    assert any(has_blocked(draw_board(size=5, seed=seed)) for seed in range(30))
    assert not any(has_blocked(curate_board(size=5, words="300-", seed=s)) for s in range(30))


def test_a_fresh_bundle_is_lively():
    solution = fresh_bundle(seed=1).solution
    assert len(solution.familiar) >= 80
    assert not solution.unlisted


def test_an_impossible_request_names_the_nearest_board():
    with pytest.raises(NoBoardError, match=r"The nearest was \w{9}"):
        curate_board(size=3, words=5000, time_limit=0.5)


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"size": 6}, "3, 4 or 5"),
        ({"draw": "tarot"}, "Unknown draw"),
        ({"words": (9, 3)}, "from 9 to 3 words"),
        ({"score": "lots"}, "MIN-MAX"),
        ({"familiar": 80}, "0 to 1"),
        ({"time_limit": float("nan")}, "time limit"),
        ({"hidden": ["xyzzy"]}, "not in the dictionary"),
        ({"hidden": ["la"]}, "too short"),
        ({"hidden": ["salope"]}, "blocked"),
        ({"hidden": ["coq"]}, "lacks the faces"),
        ({"hidden": ["jazz"], "draw": "dice"}, "lacks the faces"),
        ({"hidden": ["chansonnette"], "size": 3}, "at least 12 faces"),
    ],
)
def test_a_bad_request_names_its_fault(request_, cause):
    with pytest.raises(InputError, match=cause):
        curate_board(**request_)


def test_familiarity_needs_scores(tmp_path):
    (tmp_path / "words.txt").write_text("mer\nami\n", encoding="utf-8")
    with pytest.raises(InputError, match="marks no word as familiar"):
        curate_board(familiar=0.5, dictionary=tmp_path / "words.txt")


def test_annealing_beats_many_draws_and_repeats():
    best = optimise_board(size=3, runs=2, **PATIENT)
    assert best.score > max(draw_board(size=3, seed=seed).score for seed in range(300))
    assert not any(word.blocked for word in best.words)
    assert best == optimise_board(size=3, runs=2, **PATIENT)


def test_an_interrupt_keeps_the_best_board():
    seen = []

    def interrupt(best):
        seen.append(best)
        raise KeyboardInterrupt

    assert [optimise_board(size=3, on_better=interrupt, **PATIENT)] == seen
