import os
import sys
from math import inf, nan, pi, tau
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.games.boids.state import Spawn
from tests.games.boids.worlds import intents, play, sandbox_with, world_of

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def row(boid):
    return boid["x"], boid["y"], boid["heading"], boid["speed"]


def test_the_originals_recordings_replay(reference):
    for start, *ticks in reference("boids/*.jsonl.gz").values():
        names = list(start["boids"])
        world = sandbox_with(*map(row, start["boids"].values()))
        for tick in ticks:
            given_intents = {names.index(n): (i["heading"], i["speed"]) for n, i in tick["intents"].items()}
            boids = play(world, 1, [intents(given_intents)]).flocks[0].boids
            assert boids == pytest.approx(np.array([row(tick["boids"][name]) for name in names]), abs=1e-9)


def test_the_stored_playthrough_is_unchanged():
    """After a deliberate change of the rules, run with ARENA_RECORD=1 and read the diff."""
    script = {
        1: [Spawn()],
        3: [intents({0: (3, 0.01), 1: (-3, 0), 4: (7, 1)})],
        40: [intents({1: (1, 0.01)})],
    }
    world, lines = world_of(), ["tick boid x y heading speed"]
    for tick in range(1, 121):
        boids = play(world, 1, script.get(tick, [])).flocks[0].boids
        if tick in (1, 3, 4, 40, 120):
            lines += (f"{tick} {n} " + " ".join(f"{v:.6f}" for v in boid) for n, boid in enumerate(boids))
    if os.environ.get("ARENA_RECORD"):
        PLAYTHROUGH.write_text("\n".join(lines) + "\n", encoding="utf-8")
    assert lines == PLAYTHROUGH.read_text(encoding="utf-8").splitlines()


ONE_TICK = {
    "coasts": ((0.5, 0.5, 0, 0.004), None, (0.504, 0.5, 0, 0.004)),
    "y grows down": ((0.5, 0.5, pi / 2, 0.01), None, (0.5, 0.51, pi / 2, 0.01)),
    "wraps right": ((0.995, 0.5, 0, 0.01), None, (0.005, 0.5, 0, 0.01)),
    "wraps up": ((0.5, 0.002, -pi / 2, 0.01), None, (0.5, 0.992, -pi / 2, 0.01)),
    "turns a tenth": ((0.5, 0.5, 0, 0), (1, 0), (0.5, 0.5, 0.1, 0)),
    "turns the short way": ((0.5, 0.5, 3.13, 0), (-3, 0), (0.5, 0.5, 3.13 + (tau - 6.13) / 10 - tau, 0)),
    "reverses clockwise": ((0.5, 0.5, 0, 0), (pi, 0), (0.5, 0.5, pi / 10, 0)),
    "reverses anticlockwise": ((0.5, 0.5, 0, 0), (-pi, 0), (0.5, 0.5, -pi / 10, 0)),
    "wraps a large intent": ((0.5, 0.5, 0, 0), (1 + 1000 * tau, 0), (0.5, 0.5, 0.1, 0)),
    "gains nine tenths": ((0.5, 0.5, 0, 0), (0, 0.01), (0.509, 0.5, 0, 0.009)),
    "never jumps": ((0.5, 0.5, 0, 0), (0, 1), (0.51, 0.5, 0, 0.01)),
    "never flies backwards": ((0.5, 0.5, 0, 0.01), (0, -1), (0.5, 0.5, 0, 0)),
    "ignores a NaN heading": ((0.5, 0.5, 0, 0.004), (nan, 0), (0.504, 0.5, 0, 0.004)),
    "ignores an infinite speed": ((0.5, 0.5, 0, 0.004), (1, inf), (0.504, 0.5, 0, 0.004)),
}


@pytest.mark.parametrize(("before", "intent", "after"), ONE_TICK.values(), ids=ONE_TICK)
def test_one_tick(before, intent, after):
    snapshot = play(sandbox_with(before), 1, [intents({0: intent})] if intent else [])
    assert snapshot.flocks[0].boids[0] == pytest.approx(after)


def test_an_intent_is_dropped_within_a_hundredth_unless_it_is_a_whole_turn_away():
    world = sandbox_with((0.5, 0.5, 0, 0), (0.5, 0.5, 0, 0))
    headings = play(world, 200, [intents({0: (1, 0), 1: (1 + tau, 0)})]).flocks[0].boids[:, 2]
    assert headings == pytest.approx([1 - 0.9**44, 1])


def test_an_intent_reaches_only_its_own_flocks_boid():
    world = world_of(seats=2)
    for seat in (1, 0):
        world.boids.add(seat, [(0.5, 0.5, 0, 0)])
    flocks = play(world, 1, [intents({1: (1, 0), 9999: (1, 0)})], [intents({0: (-1, 0)})]).flocks
    assert [flock.boids[0, 2] for flock in flocks] == [0, -0.1]


@pytest.mark.filterwarnings("error")
@given(st.floats() | st.just(sys.float_info.max), st.floats())
def test_any_intent_leaves_a_boid_in_range(heading, speed):
    x, y, *motion = (
        play(sandbox_with((0.5, 0.5, 1, 0.01)), 3, [intents({0: (heading, speed)})]).flocks[0].boids[0]
    )
    assert abs(complex(x - 0.5, y - 0.5)) < 0.0301
    assert -pi <= motion[0] <= pi
    assert 0 <= motion[1] <= 0.01


def test_new_boids_are_uniform():
    boids = play(world_of(), 1, [Spawn()] * 200).flocks[0].boids
    for column, span in zip(boids.T, [(0, 1), (0, 1), (-pi, pi), (0, 0.01)], strict=True):
        quarters, _ = np.histogram(column, 4, span)
        assert quarters.sum() == 1000
        assert quarters.min() > 200


def test_spawning_stops_at_the_caps_but_a_newcomer_still_gets_five():
    world = world_of(seats=3, max_flock=12, max_boids=20)
    assert [flock.size for flock in play(world, 1, *[[Spawn()] * 9] * 3).flocks] == [12, 8, 5]


def test_a_seat_that_is_left_and_taken_again_starts_empty_and_disturbs_nobody():
    disturbed, quiet = world_of(seats=2), world_of(seats=2)
    for world in (disturbed, quiet):
        play(world, 1, [Spawn()], [Spawn()])
    disturbed.leave(0)
    assert play(disturbed).flocks[0] is None
    disturbed.join(0)
    flocks = play(disturbed).flocks
    assert flocks[0].size == 0
    assert flocks[1] == play(quiet, 2).flocks[1]
    assert len(disturbed.space.bodies) == 5
