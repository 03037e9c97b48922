from random import Random

import pytest

from arena.lab.series_match import Finish, Report
from arena.lab.verdict import Tally, sign_test, wilson


def seed_won_by(tally, winner):
    for _ in range(2):
        tally.add(Report(None, [Finish(name, 1 if name == winner else 2, 0) for name in "ab"]))


def test_the_figures_are_the_textbooks():
    assert wilson(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0.0, 10) == pytest.approx((0.0, 0.2775), abs=1e-4)
    assert sign_test(9, 1) == pytest.approx(22 / 1024)
    assert sign_test(0, 0) == sign_test(3000, 3000) == 1


def test_both_games_of_a_seed_count_as_one_observation():
    tally = Tally(["a", "b"], watched=False)
    verdicts = []
    for _ in range(6):
        seed_won_by(tally, "b")
        verdicts.append(tally.is_significant)
    assert verdicts == [False] * 5 + [True]
    assert tally.verdict.startswith("b is better than a: ahead on 6 seeds and behind on 0")


def test_stopping_early_seldom_crowns_one_of_two_equals():
    dice = Random(1)

    def is_fooled():
        tally = Tally(["a", "b"], watched=True)
        for _ in range(200):
            seed_won_by(tally, dice.choice("ab"))
            if tally.is_significant:
                return True
        return False

    assert sum(is_fooled() for _ in range(200)) <= 10
