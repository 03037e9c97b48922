from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games import find_game
from arena.games.lander.seeded import draws
from arena.lab.report import Finish, Report
from arena.lab.verdict import Tally, sign_test, wilson

SEEDS = count(1000)


def new_tally(game="pong", watched=False):
    return Tally(["a", "b"], find_game(game).plain_seed, watched=watched)


def seed_won_by(tally, winner, seed=None, hashes=None, forfeit=None):
    seed = str(seed or next(SEEDS))
    finishes = [Finish(n, 1 if n == winner else 2, 0, 1, "", None if n == winner else forfeit) for n in "ab"]
    for state_hash in hashes or (f"{seed} one way", f"{seed} the other"):
        tally.add(Report(SimpleNamespace(setup=SimpleNamespace(seed=seed)), finishes, 1, state_hash))


def test_the_figures_are_the_textbooks():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0.0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)
    assert sign_test(9, 1) == pytest.approx(22 / 1024)
    assert sign_test(0, 0) == sign_test(3000, 3000) == 1


def test_both_games_of_a_seed_count_as_one_observation():
    tally = new_tally()
    verdicts = []
    for _ in range(6):
        seed_won_by(tally, "b")
        verdicts.append(tally.is_significant)
    assert verdicts == [False] * 5 + [True]
    assert tally.verdict.startswith("b is better than a: ahead on 6 seeds and behind on 0")


def test_stopping_early_seldom_crowns_one_of_two_equals():
    dice = Random(1)

    def is_fooled():
        tally = new_tally(watched=True)
        for _ in range(200):
            seed_won_by(tally, dice.choice("ab"))
            if tally.is_significant:
                return True
        return False

    assert sum(is_fooled() for _ in range(200)) <= 10


def test_identical_games_are_one_observation():
    tally = new_tally()
    for _ in range(50):
        seed_won_by(tally, "a", hashes="xy")
    assert not tally.is_significant
    assert "ahead on 1 seed and behind on 0, not counting 49 that repeated" in tally.verdict
    assert "--level" in tally.verdict
    assert tally.shares[0].low == pytest.approx(wilson(1, 1)[0])


@given(st.text("12ab", min_size=1, max_size=4), st.integers(2, 4))
def test_a_lander_seed_that_repeats_another_is_the_same_site_and_the_same_observation(seed, times):
    plain = find_game("lander").plain_seed(seed * times)
    assert next(draws(plain)) == next(draws(seed)) == next(draws(seed * times))
    tally = new_tally("lander")
    seed_won_by(tally, "a", seed)
    seed_won_by(tally, "a", seed * times)
    assert "ahead on 1 seed " in tally.verdict


def test_forfeits_are_no_verdict_on_skill_and_games_that_all_forfeit_are_left_out():
    tally = new_tally()
    for winner in "aaaaaaaa-":
        seed_won_by(tally, winner, forfeit="it crashed")
    assert tally.games == 16
    assert tally.verdict.startswith("b forfeited every game")
    assert tally.remarks == [
        "b forfeited 16 of the games.",
        "Every bot forfeited 2 more, which the table leaves out.",
    ]
