import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.bomber.grid import SOLID, cells_of
from arena.games.bomber.level import read_bmap
from arena.games.bomber.state import HEADINGS, Drop, Move
from tests.games.bomber.helpers import Play, level_of
from tests.support.play import setup_for

ROOM = level_of("     ", "     ", "  0  ", "     ", "     ")
HALL = level_of("0          ", " ##########", "          1")
DIAGONAL = 0.2 * 0.5**0.5


@pytest.mark.parametrize(
    ("script", "ticks", "place", "facing"),
    [
        ({}, 3, (3.5, 3.5), "S"),
        ({0: "move E"}, 3, (4.1, 3.5), "E"),
        ({0: "move N", 2: "stop"}, 5, (3.5, 3.1), "N"),
        ({0: "move N, move W"}, 1, (3.3, 3.5), "W"),
        ({0: "move W, stop"}, 1, (3.5, 3.5), "W"),
        ({0: "move SW"}, 2, (3.5 - 2 * DIAGONAL, 3.5 + 2 * DIAGONAL), "SW"),
        ({0: "move W"}, 11, (1.3 + 0.1 * 1.05, 3.5), "W"),
    ],
)
def test_walking(script, ticks, place, facing):
    play = Play(ROOM).run(ticks, script)
    assert play.place() == pytest.approx(place)
    assert play.now.bombers[0].facing == facing


def test_reset_walk_on_tick_makes_a_move_one_stride():
    assert Play(ROOM, reset_walk_on_tick=True).run(5, {0: "move E"}).place() == (3.7, 3.5)


@pytest.mark.parametrize(("ticks_per_sec", "boom"), [(30, 99), (10, 39)])
def test_a_fuse_lasts_three_seconds_and_fire_thirty_ticks(ticks_per_sec, boom):
    play = Play(ROOM, ticks_per_sec=ticks_per_sec).run(200, {10: "drop"})
    assert play.told("drop", "boom") == [(10, "drop 3 3 0"), (boom, "boom 3 3")]
    burning = range(boom, boom + 30)
    assert play.told("fire") == [(t, line) for t in burning for line in ("fire 1 3 5 1", "fire 3 1 1 5")]


def test_an_arm_stops_before_a_wall_on_a_crate_or_after_three_cells():
    play = Play(level_of("## ######", "..0      ", "##.######")).run(90, {0: "drop"})
    assert [line for _, line in play.told("fire", "change")] == [
        "fire 2 2 5 1",
        "fire 3 1 1 3",
        "change 2/2  ",
        "change 3/3  ",
    ]


@pytest.mark.parametrize(("dialect", "drops"), [("spec", [1, 2]), ("original", [1, 1, 2, 3])])
def test_only_the_spec_dialect_limits_bombs_to_two_and_one_a_cell(dialect, drops):
    play = Play(HALL, dialect=dialect).run(20, {0: "drop, drop, move E", 5: "drop", 10: "drop"})
    assert [line for _, line in play.told("drop")] == [f"drop {x} 1 0" for x in drops]


def test_a_bomb_returns_to_hand_when_it_goes_off():
    play = Play(HALL).run(95, {0: "drop, move E", 25: "drop", 89: "drop", 90: "drop"})
    assert [tick for tick, _ in play.told("drop")] == [0, 25, 90]


def test_the_original_dialect_stacks_up_to_64():
    assert len(Play(HALL, dialect="original").run(1, {0: ", ".join(["drop"] * 70)}).told("drop")) == 64


def test_drops_go_by_arrival_and_then_by_seat():
    for commands, seats in [([[Drop()], [Drop()]], "01"), ([[Drop(2)], [Drop(1)]], "10")]:
        play = Play(HALL)
        play.step(commands)
        assert "".join(line[-1] for _, line in play.told("drop")) == seats


def test_a_chained_bomb_goes_off_at_once_and_burns_afresh_when_its_own_fuse_ends():
    play = Play(HALL).run(200, {0: "drop, move E", 10: "drop"})
    assert play.told("boom") == [(89, "boom 1 1"), (89, "boom 3 1")]
    assert [tick for tick, line in play.told("fire") if line == "fire 1 1 6 1"] == list(range(89, 129))


def test_a_player_is_safe_for_forty_ticks_after_a_hit_and_then_dies_for_good():
    script = {0: "drop", 130: "drop", 300: "drop"}
    play = Play(level_of("0#1#2")).run(500, script | {400: "drop, move E"}, {}, {})
    assert play.told("hurt", "died") == [
        (89, "hurt 0 2"),
        (219, "hurt 0 1"),
        (389, "hurt 0 0"),
        (389, "died 0"),
    ]
    assert len(play.told("drop")) == 3
    assert play.now.bombers[0].facing == "S"
    stacked = Play(level_of("0"), dialect="original").run(200, {0: "drop", 25: "drop"})
    assert [tick for tick, _ in stacked.told("hurt")] == [89, 130]


def test_the_last_one_standing_wins_and_the_rest_place_by_how_long_they_lasted():
    play = Play(level_of("0#1#2#3", start={"lives": 1})).run(5, {0: "drop"}, {3: "drop"})
    play.world.leave(2)
    play.run(200)
    assert [(each.rank, each.score) for each in play.world.result] == [(3, 0), (2, 0), (4, 0), (1, 1)]
    assert [line for _, line in play.told("died")] == ["died 0", "died 1"]


def test_walls_close_in_after_three_minutes_and_favour_no_corner():
    play = Play(setup_for("bomber", "quad").level).run(10_000)
    assert play.told("change")[0] == (5400, "change 1/1 #")
    assert [(each.rank, each.reason) for each in play.world.result] == [
        (1, "crushed by the walls at 3:00")
    ] * 4


def test_under_the_walls_whoever_has_more_lives_lasts_longer():
    play = Play(level_of("0###1", walls_close_after=5)).run(1000, {0: "drop"})
    assert [each.rank for each in play.world.result] == [2, 1]


def test_a_falling_wall_shoves_aside_a_player_whom_it_grazes():
    level = level_of("0    ", "     ", "     ", walls_close_after=1)
    play = Play(level).run(31, {0: "move E", 3: "stop"})
    assert (play.place(), play.told("hurt")) == ((2.5, 1.5), [])


def test_the_edge_of_a_map_without_a_border_is_a_wall():
    play = Play(read_bmap("open", "0 \n  ")).run(30, {0: "move NW"})
    assert play.place() == pytest.approx((0.41, 0.41), abs=0.01)


def test_a_wall_that_is_only_grazed_does_not_throw_the_player():
    play = Play(level_of("0    ", "#####"))
    play.world.walkers[0].place(1.5, 1.6005)
    assert play.run(5, {0: "move E"}).place() == pytest.approx((2.5, 1.6005))


@given(st.lists(st.tuples(st.sampled_from(list(HEADINGS)), st.integers(1, 9)), min_size=10, max_size=40))
def test_no_walk_ends_inside_a_wall_or_jumps(legs):
    play = Play(level_of("0    ", " # . ", "     ", " # # ", "     "))
    solids = [(x, y) for x, y in cells_of((0, 0, 7, 7)) if play.now.rows[y][x] in SOLID]
    for direction, ticks in legs:
        for _ in range(ticks):
            before = play.place()
            play.step([[Move(direction)]])
            x, y = play.place()
            assert play.place() == pytest.approx(before, abs=0.2001)
            assert all(max(abs(x - left - 0.5), abs(y - top - 0.5)) > 0.8989 for left, top in solids)
