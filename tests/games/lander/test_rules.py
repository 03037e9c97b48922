"""The classic rules."""

import math
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from arena.games.lander.rules.fleet import BATCH_FROM
from arena.games.lander.rules.score import landing_score
from arena.games.lander.seeded import draws
from arena.games.lander.site import survey
from arena.games.lander.state import Command, Lander
from tests.games.lander.flights import moon, place, play
from tests.support.play import setup_for

CLASSIC = setup_for("lander").level


def test_hello1_gives_the_published_level():
    assert list(islice(draws("hello1"), 2)) == [0.41204988552017746, 0.4747622862455327]
    assert next(draws("1")) == next(draws("11")) != next(draws("12")) == next(draws("1212"))
    site = survey(CLASSIC, "hello1")
    assert (len(site.ground.points), len(site.background)) == (446, 131)
    assert site.flag == approx((4179.775280898877, 25.67618939220219))
    assert site.start.position == (7644.389915733377, 518.0994963520216)


@given(st.text(max_size=300), st.floats(-100, 10_100), st.floats(-10, 10))
def test_the_quick_height_test_never_hides_the_ground(seed, x, offset):
    ground = survey(CLASSIC, seed).ground
    assert not ground.is_below(x, ground.height(x + offset) - 1e-9)


@pytest.mark.parametrize("x", [-5000, -0.01, 10_000.01, 10_020, 20_000])
def test_the_ground_is_flat_beyond_both_ends(x):
    assert survey(CLASSIC, "1").ground.surface(x) == (0, 0)


@pytest.mark.parametrize(
    ("spin", "command", "expected"),
    [
        # (vy, spin, fuel)
        (0, Command(), (-0.01, 0, 1000)),
        (0, Command("full"), (0.025, 0, 999)),
        (0, Command("half"), (0.011, 0, 999.55)),
        (0, Command(None, "cw"), (-0.01, -0.0015, 999.85)),
        (0, Command(None, "ccw"), (-0.01, 0.0015, 999.85)),
        (0.01, Command(), (-0.01, 0.0099, 1000)),
        (-0.00005, Command(), (-0.01, 0, 1000)),
    ],
)
def test_one_tick_of_flight(spin, command, expected):
    world = moon()
    lander = place(world, up=200, spin=spin)
    play(world, 1, command)
    assert (lander.vy, lander.spin, lander.fuel) == approx(expected)
    assert (lander.y, lander.angle) == (world.site.flag[1] + 200, approx(lander.spin))


@pytest.mark.parametrize(
    ("state", "command", "velocity", "fate"),
    [
        ({"vy": -0.15}, Command(), (0, 0), "landed"),
        ({"vy": -0.15}, Command(None, "cw"), (0, 0), "neither"),
        ({"vy": -0.15, "angle": 0.8}, Command(), (0, 0), "neither"),
        ({"vy": -0.15, "angle": math.tau - 0.01}, Command(), (0, 0), "neither"),
        ({"vx": 0.3, "vy": -0.09}, Command(), (0.09, 0.07), "landed"),
        ({"vy": -0.99}, Command(), (0, 0.7), "neither"),
        ({"vy": -1.49}, Command(), (0, 1.05), "crashed"),
        ({"vx": 4, "vy": -0.09}, Command(), (1.2, 0.07), "crashed"),
    ],
)
def test_touching_level_ground(state, command, velocity, fate):
    world = moon()
    lander = place(world, up=8.05, **state)
    play(world, 1, command)
    assert lander.touchdown
    assert (lander.vx, lander.vy) == approx(velocity)
    assert (lander.landed, lander.crashed) == (fate == "landed", fate == "crashed")


def test_a_landed_lander_is_weightless_and_still_obeys():
    world = moon(seats=2)
    lander = place(world, up=8.05, vy=-0.1)
    play(world, 20)
    assert (lander.landed, lander.vy) == (True, 0)
    play(world, 10, Command("full"))
    assert lander.vy == approx(0.35, abs=0.01)


def test_a_wreck_obeys_nothing():
    world = moon(seats=2)
    lander = place(world, up=9, vy=-3)
    play(world)
    play(world, 5, Command("full", "cw"))
    assert (lander.crashed, lander.engine, lander.rotation, lander.fuel) == (True, "off", "off", 1000)


def test_the_match_ends_in_the_air_with_the_last_fuel():
    world = moon(fuel=2.5)
    assert play(world, 100, Command("full")) == ["empty"]
    assert (world.tick, world.crafts[0].lander.fuel) == (2, 0)
    assert world.result[0].reason.startswith("out of fuel")


def test_the_match_ends_after_tick_7200():
    world = moon("classic")
    place(world, up=1e6)
    play(world, 8000)
    assert (world.tick, world.result[0].score) == (7200, 0)


def test_a_leavers_controls_go_off():
    world = moon()
    play(world, 1, Command("full", "cw"))
    world.leave(0)
    play(world)
    assert world.crafts[0].lander.fuel == approx(998.85)


@pytest.mark.parametrize(
    ("flags", "away", "landed_at", "points"),
    [
        ({"landed": True}, 10, 2400, 8235),
        ({"landed": True}, 10, 6000, 5490),
        ({"landed": True}, 10.5, 0, 5490),
        ({}, 10, 0, 5490),
        ({"crashed": True}, 10, 0, 549),
        ({"crashed": True, "landed": True}, 10, 0, 549),
        ({"landed": True}, 6000, 0, 0),
    ],
)
def test_points(flags, away, landed_at, points):
    assert landing_score(Lander(0, 0, 0, 0, 0, fuel=500, down_at=landed_at, **flags), away, 10)[0] == points


def test_the_multiplier_goes_by_the_tick_of_ones_own_landing():
    world = moon(seats=2)
    place(world, up=8.05, vy=-0.1)
    play(world, 1000)
    assert world.tick > 100
    assert (world.result[0].rank, world.result[0].score) == (1, approx(2 * (6000 - 8.3), abs=2))


def test_the_stored_playthrough_is_unchanged():
    """After a deliberate change of rule, put the text that this builds into playthrough.txt."""
    orders = {
        0: Command("full", "ccw"),
        12: Command(None, "off"),
        60: Command("half", "cw"),
        80: Command("off", "off"),
    }
    world, lines = moon("classic", seats=2, seed="playthrough"), ["tick seat x y vx vy angle fuel events"]
    while world.result is None:
        world.events = []
        world.step([[orders.get(world.tick + 1, Command())], []])
        for seat, lander in enumerate(world.snapshot().landers):
            events = [event.kind for event in world.events if event.seat == seat]
            if events or world.tick % 40 == 0:
                numbers = (lander.x, lander.y, lander.vx, lander.vy, lander.angle, lander.fuel)
                lines.append(" ".join([str(world.tick), str(seat), *(f"{n:.4f}" for n in numbers), *events]))
    lines += [f"{outcome.score}: {outcome.reason}" for outcome in world.result]
    assert lines == Path(__file__).with_name("playthrough.txt").read_text(encoding="utf-8").splitlines()


def test_a_lander_flies_in_a_crowd_exactly_as_it_does_alone():
    alone, crowd = moon(), moon(seats=BATCH_FROM)
    for world in (alone, crowd):
        place(world, len(world.crafts) - 1, up=300, vx=1.0, angle=0.3, spin=0.1)
        play(world, 100, Command("half", "ccw"))
    assert alone.snapshot().landers[-1] == crowd.snapshot().landers[-1]
