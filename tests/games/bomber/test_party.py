from random import Random

import pytest

from arena.games.bomber.grid import SOLID, WALL, cell_at, symbol_at
from arena.games.bomber.level import layout_of
from arena.games.bomber.state import HEADINGS, Drop, Move
from tests.games.bomber.helpers import Play, level_of
from tests.support.play import setup_for

NO_POWER_UPS = {"chance": 1, "bomb": 0, "reach": 0, "kick": 0, "life": 0}
KICK_EAST = {0: "move E", 5: "drop, move W", 10: "move E", 13: "move W"}


@pytest.mark.parametrize(
    ("kind", "symbol", "power"),
    [("bomb", "b", "2 3 3 0"), ("reach", "r", "2 2 4 0"), ("kick", "k", "2 2 3 1"), ("life", "l", "3 2 3 0")],
)
def test_a_crate_leaves_a_power_up_for_whoever_walks_over_it(kind, symbol, power):
    play = Play(level_of("0.", power_ups=NO_POWER_UPS | {kind: 1})).run(150, {0: "drop", 130: "move E"})
    assert [line for _, line in play.told("power", "change")] == [
        "power 0 3 2 3 0",
        f"change 2/1 {symbol}",
        f"power 0 {power}",
        "change 2/1  ",
    ]


def test_a_kicked_bomb_slides_and_goes_off_where_it_stops():
    play = Play(level_of("0       ", start={"kick": True}, sliding={"glide": 1, "bounce": 0}))
    play.run(100, KICK_EAST)
    assert play.told("slide")[0][1].startswith("slide 0 2.8")
    assert play.told("boom") == [(94, "boom 8 1")]


def test_a_kicked_bomb_bounces_back_off_a_wall():
    play = Play(level_of("0       ", start={"kick": True}, sliding={"glide": 1, "bounce": 1}))
    assert play.run(40, KICK_EAST).now.bombs[0].drift[0] < -0.3


@pytest.mark.parametrize(("kick", "script"), [(False, KICK_EAST), (True, {0: "move E", 3: "drop"})])
def test_a_bomb_stays_put_without_boots_or_under_the_feet_that_dropped_it(kick, script):
    level = level_of("0       ", start={"kick": kick}, power_ups={"kick": 1})
    play = Play(level).run(100, script)
    assert (play.told("slide"), play.told("boom")[0][1]) == ([], "boom 2 1")


def test_a_player_rolls_a_barrel_harmlessly():
    play = Play(level_of("0 o       ")).run(25, {0: "move E"})
    assert play.now.barrels[0].x > play.place()[0] > 6
    assert not play.told("hurt")


def test_a_thrown_barrel_hurts_and_breaks_crates_beyond_the_fire():
    play = Play(level_of("0 o   1 .", " ########", sliding={"glide": 0.99})).run(150, {0: "drop"})
    assert [line for _, line in play.told("hurt", "change")] == ["hurt 0 2", "hurt 1 2", "change 9/1  "]
    assert {line[-1] for _, line in play.told("barrel")} == {"0", "1"}


@pytest.mark.parametrize("dialect", ["spec", "original"])
def test_nothing_tunnels_even_in_a_heap_without_friction(dialect):
    rows = "0o o#  ", "o o #  ", " o 1#  "
    level = level_of(*rows, start={"kick": True, "lives": 9, "bombs": 8}, sliding={"glide": 1, "bounce": 1})
    play, dice = Play(level, dialect=dialect), Random(1)
    while play.world.result is None and play.now.ticks < 400:
        play.step([[Move(dice.choice(list(HEADINGS))), *[Drop()] * dice.randrange(2)] for _ in range(2)])
        for thing in (*play.now.bombs, *play.now.barrels):
            assert thing.x < 5 and symbol_at(play.now.rows, *cell_at(thing.x, thing.y)) not in SOLID
    assert play.told("slide") and len(play.now.barrels) == 5


def test_a_falling_wall_buries_bombs_and_barrels():
    play = Play(level_of("o   0", "     ", "     ", walls_close_after=1, start={"kick": True}))
    play.run(120, {0: "drop, move SW", 8: "stop"})
    assert (play.now.barrels, play.now.bombs, play.told("boom")) == ([], [], [])


@pytest.mark.parametrize("seats", range(2, 9))
def test_a_random_map_follows_its_seed_and_is_fair(seats):
    first, again, other = (layout_of(setup_for("bomber", "scramble", seats, seed)) for seed in "aab")
    assert first == again != other
    assert first.rows == first.rows[::-1] == tuple(row[::-1] for row in first.rows)
    assert set(first.rows[0]) == {WALL}
    assert [first.rows[y][x] for x, y in set(first.spawns)] == [" "] * seats


def test_a_classic_level_has_no_party_lines():
    play = Play(setup_for("bomber").level).run(200, {0: "drop, move E", 10: "move W"})
    assert {line.split()[0] for _, line in play.lines} == {"drop", "boom", "fire", "change", "hurt"}
