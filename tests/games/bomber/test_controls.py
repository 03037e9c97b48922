import pytest

from arena.engine.pad import Pad
from arena.games.bomber.controls import controls
from tests.games.bomber.helpers import Play, level_of

MAZE = level_of("0      ", " # # # ", "       ", " # # # ", "       ")


def hold(play, buttons, ticks):
    for _ in range(ticks):
        play.step([controls(play.setup, Pad(frozenset(buttons.split())), play.now, 0)])


def starting_at(x, y):
    play = Play(MAZE)
    play.world.walkers[0].place(x, y)
    return play.run(1)


@pytest.mark.parametrize("x", [2.62, 2.9, 3.05, 3.3, 3.5, 3.7, 3.95, 4.38])
def test_a_turn_is_taken_from_anywhere_that_overlaps_the_opening(x):
    play = starting_at(x, 1.5)
    hold(play, "down", 14)
    assert play.place()[0] == pytest.approx(3.5, abs=0.11)
    assert play.place()[1] > 3


def test_pushing_squarely_at_a_pillar_goes_nowhere():
    play = starting_at(2.5, 1.5)
    hold(play, "down", 10)
    assert play.place() == pytest.approx((2.5, 1.6), abs=0.02)


@pytest.mark.parametrize("x", [1.5, 1.57, 2.0, 2.41])
def test_holding_two_directions_threads_the_maze_to_the_far_corner(x):
    play = starting_at(x, 1.5)
    hold(play, "down right", 65)
    assert play.place() == pytest.approx((7.6, 5.6), abs=0.02)


@pytest.mark.parametrize(("x", "cell"), [(2.05, 2), (2.35, 2), (2.7, 2), (2.95, 2), (3.1, 3)])
def test_letting_go_tucks_the_player_into_one_cell(x, cell):
    play = starting_at(x, 1.5)
    hold(play, "", 3)
    rest = play.place()
    hold(play, "", 1)
    assert play.place() == rest == pytest.approx((cell + 0.5, 1.5), abs=0.102)


def test_a_press_drops_one_bomb_however_long_it_is_held():
    play = Play(MAZE)
    play.step([controls(play.setup, Pad(frozenset({"a"}), frozenset({"a"})), play.now, 0)])
    hold(play, "a right", 20)
    assert play.told("drop") == [(0, "drop 1 1 0")]
