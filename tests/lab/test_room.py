"""How many games of a series run at once."""

import pytest

from arena.lab.room import Load, Room


def fill(room, load, first=0):
    """How many games start, if each is measured before the next."""
    number = first
    while room.has_room:
        room.add(number, launches=True)
        room.measure(number, load)
        number += 1
    return number - first


@pytest.mark.parametrize(
    ("load", "games"),
    [(Load(1), 4), (Load(2), 2), (Load(9), 1), (Load(0.25), 16), (Load(0), 61), (Load(0, True), 4)],
    ids=["flat out", "two heavy bots", "too heavy", "real time", "idle", "late ticks"],
)
def test_as_many_run_as_the_cores_have_time_for(load, games):
    assert fill(Room(4, 61, first_guess=2), load) == games


def test_until_a_game_is_measured_each_bot_is_taken_to_need_a_core():
    assert fill(Room(4, 61, first_guess=2), None) == 2


def test_no_more_bots_start_at_once_than_there_are_cores():
    room = Room(2, 61, first_guess=1)
    room.add(0, launches=True)
    room.measure(0, Load(0.01))
    for number in (1, 2):
        assert room.has_room
        room.add(number, launches=True)
    assert not room.has_room


def test_one_slow_game_does_not_let_flat_out_ones_crowd_in():
    room = Room(2, 61, first_guess=1)
    for number in (0, 1):
        room.add(number, launches=True)
    room.remove(1, was_flat_out=True)
    room.measure(0, Load(0.01))
    assert fill(room, None, first=2) == 3
