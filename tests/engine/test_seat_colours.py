from itertools import combinations

import pytest

from arena.engine.palette import NIGHT, SEATS
from tests.support.colours import DEUTERANOPIA, PROTANOPIA, difference


def test_sixteen_colours_differ_from_each_other_and_from_the_night():
    assert len(SEATS) == 16
    assert min(difference(*pair) for pair in combinations(SEATS, 2)) > 14
    assert min(difference(colour, NIGHT) for colour in SEATS) > 40


@pytest.mark.parametrize("sight", [DEUTERANOPIA, PROTANOPIA], ids=["deuteranopia", "protanopia"])
def test_the_first_six_differ_for_the_red_green_colour_blind_too(sight):
    assert min(difference(*pair, sight) for pair in combinations(SEATS[:6], 2)) > 7
