"""What party levels add, and the level file."""

import math

import pytest
from pytest import approx

from arena.engine.errors import Refusal
from arena.games.lander import GAME
from arena.games.lander.rules.solid import TOP_SPEED
from arena.games.lander.state import Command
from arena.store.levels import read_level
from tests.games.lander.flights import moon, place, play


def test_wind_pushes_a_flying_lander_both_ways_within_its_strength():
    world = moon("gale")
    lander, winds = place(world, up=1e5), []
    for _ in range(900):
        play(world)
        winds.append(world.snapshot().wind)
    assert lander.vx == approx(sum(winds))
    assert -0.0055 <= min(winds) < -0.002 < 0.002 < max(winds) <= 0.0055


def test_wind_leaves_a_landed_lander_alone():
    world = moon("gale", seats=2)
    lander = place(world, up=8.05, vy=-0.1)
    play(world, 100)
    assert (lander.landed, lander.x) == (True, world.site.flag[0])


def test_landers_that_collide_start_apart_and_equally_on_both_sides():
    world = moon("derby", seats=12)
    offsets = sorted(craft.lander.x - world.site.flag[0] for craft in world.crafts)
    assert offsets == approx([-offset for offset in reversed(offsets)])
    assert len({round(offset) for offset in offsets}) == 12


def collide(speed, gap=30, level="derby"):
    world = moon(level, seats=2)
    left, right = (
        place(world, 0, across=-gap, up=300, vx=speed),
        place(world, 1, across=gap, up=300, vx=-speed),
    )
    return left, right, play(world, 50)


def test_a_nudge_pushes_and_harms_nobody():
    left, right, events = collide(0.8)
    assert "bump" in events
    assert left.vx < 0 < right.vx
    assert not left.crashed


@pytest.mark.parametrize("gap", range(30, 35))
def test_a_ram_at_top_speed_wrecks_both_and_neither_passes_through(gap):
    left, right, events = collide(TOP_SPEED, gap)
    assert events.count("ram") == 2
    assert left.crashed and right.crashed and left.x < right.x


def test_without_bumping_landers_pass_each_other():
    left, right, events = collide(2, level="ferry")
    assert left.x > right.x and not events


@pytest.mark.parametrize("level", ["derby", "ferry"])
@pytest.mark.parametrize("up", range(60, 65))
def test_nothing_falls_through_the_ground_or_the_pad(level, up):
    world = moon(level, seats=2)
    lander = place(world, up=up, vy=-TOP_SPEED)
    assert "crash" in play(world, 20)
    assert lander.y > world.site.flag[1]
    assert len(world.snapshot().solids.shards) == 4


def test_speed_is_limited_on_a_solid_level():
    world = moon("derby")
    lander = place(world, up=300)
    play(world, 400, Command("full"))
    assert math.hypot(lander.vx, lander.vy) == approx(TOP_SPEED)


def test_a_lander_that_comes_to_rest_upright_has_landed_until_it_takes_off():
    world = moon("derby", seats=2)
    lander = place(world, up=9)
    assert "land" in play(world, 100)
    assert lander.landed
    play(world, 1, Command("full"))
    assert not lander.landed


def test_a_lander_that_lies_on_its_side_is_wrecked():
    world = moon("derby", seats=2)
    lander = place(world, up=7, angle=math.pi / 2)
    assert "topple" in play(world, 180)
    assert lander.crashed


def test_the_pad_carries_the_flag_and_whoever_lands_on_it():
    world = moon("ferry", seats=2)
    play(world)
    lander = place(world, up=9, vx=world.snapshot().solids.pad.vx)
    place(world, 1, up=2000)
    play(world, 1000)
    pad = world.snapshot().solids.pad
    assert abs(pad.x - world.site.flag[0]) > 50
    assert lander.landed and lander.x == approx(pad.x, abs=3)
    assert world.result[0].reason.startswith("bullseye")


def test_a_crate_hangs_on_its_rope_and_weighs_the_lander_down():
    world = moon("nitro")
    play(world, 100, Command("full"))
    snapshot = world.snapshot()
    assert snapshot.landers[0].y - snapshot.solids.crates[0].y == approx(46, abs=0.5)
    assert snapshot.landers[0].vy == approx(100 * (0.035 / 1.3 - 0.01), abs=0.02)


def test_a_dropped_crate_blows_up_and_its_distance_counts():
    world = moon("nitro")
    assert "blast" in play(world, 1000)
    crate = world.snapshot().solids.crates[0]
    assert world.result[0].score == round((6000 - math.dist((crate.x, crate.y), world.site.flag)) / 10)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("fuel = nan", "fuel"),
        ("max_players = 501", "max_players"),
        ("solid = true", "set max_players to 16"),
        ("[cargo]", "add solid = true"),
        ("solid = true\nmax_players = 4\nbumping = true", r"add a \[course\]"),
        ("solid = true\nmax_players = 4\n[cargo]\nmass = 0", "cargo.mass"),
        ("[aids]", r"add a \[course\]"),
        ("[course]\n[stars]", "set max_players to 24"),
        ("max_players = 4\nlast_tick = 100\n[course]\n[stars]", "time to land"),
        ("classic_messages = true\n[wind]", "remove classic_messages"),
        ("[wind]\nstrength = inf", "wind.strength"),
    ],
)
def test_a_bad_level_is_refused_with_its_key(tmp_path, keys, complaint):
    path = tmp_path / "bad.toml"
    path.write_text(f'version = 1\ntitle = "Bad"\n{keys}', encoding="utf-8")
    with pytest.raises(Refusal, match=complaint):
        read_level(GAME, path)
