"""Food, rocks, hawks, the ball, and how a match ends."""

from itertools import combinations
from math import pi

import numpy as np
import pytest

from arena.engine.errors import Refusal
from arena.games.boids.rules.ball import PITCH_RADIUS
from arena.games.boids.state import Spawn, Steer
from arena.games.boids.torus import MIDDLE, shortest
from tests.games.boids.worlds import park, play, world_of

CORNER = 0j  # no patch reaches it


def charge(world, seat, goal):
    flock = world.snapshot().flocks[seat]
    return [Steer.of(flock.numbers, np.angle(shortest(goal - flock.places)), np.full(flock.size, 0.01))]


def kinds(world):
    return [event.kind for event in world.events]


def test_flocks_start_equal_and_spawn_does_nothing():
    assert [flock.size for flock in play(world_of("forage", 3), 1, [Spawn()]).flocks] == [150] * 3


def test_each_extra_flock_brings_a_patch():
    assert [len(world_of("forage", seats).snapshot().field.food) for seats in (2, 5)] == [3, 6]


@pytest.mark.parametrize(("distance", "score"), [(0.003, 0.1), (0.005, 0)])
def test_a_boid_eats_while_it_touches_a_patch(distance, score):
    world = world_of("forage", 2, flock=2)
    patch = world.snapshot().field.food[0]
    park(world, 0, patch.place + patch.radius + distance)
    park(world, 1, CORNER)
    play(world, 10)
    park(world, 0, CORNER)
    after = play(world, 10)
    assert [flock.score for flock in after.flocks] == pytest.approx([score, 0])
    assert after.field.food[0].amount == pytest.approx(patch.amount - score)


def test_a_crowded_patch_is_shared_by_headcount():
    world = world_of("forage", 2)
    patch = world.snapshot().field.food[0]
    park(world, 0, patch.place)
    park(world, 1, [patch.place] * 50 + [CORNER] * 100)
    eaten = patch.bite * patch.mouths
    assert [flock.score for flock in play(world).flocks] == pytest.approx([eaten * 0.75, eaten * 0.25])


def test_a_patch_gives_no_more_than_it_has_and_then_appears_elsewhere():
    world = world_of("forage", 2, food={"bite": 10})
    for _ in range(50):
        before = world.snapshot()
        patch = before.field.food[0]
        park(world, 0, patch.place)
        park(world, 1, CORNER)
        after = play(world)
        assert after.flocks[0].score - before.flocks[0].score == pytest.approx(patch.amount)
        for a, b in combinations([patch, *after.field.food], 2):
            assert abs(a.place - b.place) > a.radius + b.radius
    assert kinds(world) == ["eaten", "grown"] * 50


def test_the_most_food_wins_after_ninety_seconds():
    world = world_of("forage", 3, flock=1)
    park(world, 0, CORNER)
    park(world, 1, world.snapshot().field.food[0].place)
    park(world, 2, CORNER)
    assert play(world, 2726).ticks_left == 1
    assert world.result is None
    play(world)
    assert [(o.rank, o.reason) for o in world.result] == [
        (2, "ate 0 food"),
        (1, "ate 13 food"),
        (2, "ate 0 food"),
    ]


@pytest.mark.parametrize(("leavers", "ranks"), [([0], [2, 1]), ([0, 1], [1, 1])])
def test_a_match_ends_when_fewer_than_two_remain(leavers, ranks):
    world = world_of("hawks", 2)
    for seat in leavers:
        world.leave(seat)
    play(world)
    assert [outcome.rank for outcome in world.result] == ranks
    assert world.is_out(0)
    assert world.is_out(1) == (1 in leavers)
    assert world.result[0].reason == "left the match"


def test_a_boid_bounces_off_a_rock():
    world = world_of("crags", 2, flock=1)
    world.boids.state[0] = 0.38, 0.5, 0, 0.01
    x, _, heading, speed = play(world, 8).flocks[0].boids[0]
    assert x < 0.415
    assert (abs(heading), speed) == pytest.approx((pi, 0.005))


def test_no_boid_tunnels_into_the_smallest_rock():
    world = world_of("crags", 2, flock=40, rocks=[{"x": 0.5, "y": 0.5, "radius": 0.02}])
    nearest = 1
    for _ in range(300):
        play(world, 1, charge(world, 0, MIDDLE), charge(world, 1, MIDDLE))
        nearest = min(nearest, abs(world.boids.places - MIDDLE).min())
    assert 0.012 < nearest < 0.024


def test_food_never_grows_in_a_rock():
    for seed in range(40):
        field = world_of("crags", 2, str(seed), flock=1).snapshot().field
        assert all(abs(rock.place - field.food[0].place) > rock.radius + 0.03 for rock in field.rocks)


def test_hawks_take_stragglers_and_spare_a_close_flock():
    world = world_of("hawks", 2, flock=30, hawks={"count": 3, "company": 20, "rest_ticks": 1})
    park(world, 0, 0.2 + 0.2j)
    park(world, 1, [0.7 + 0.7j] * 15 + [0.6 + 0.4j] * 15)
    flocks = play(world, 600).flocks
    taken = [event.seat for event in world.events if event.kind == "taken"]
    assert set(taken) == {1}
    assert [flock.size for flock in flocks] == [30, 30 - len(taken)]


def test_a_boid_keeps_its_number_when_others_are_taken():
    world = world_of("hawks", 2, flock=30, hawks={"count": 3})
    places = 0.5 + 1j * np.arange(30) / 30
    park(world, 0, places)
    flock = play(world, 400).flocks[0]
    assert 0 < flock.size < 30
    assert flock.places == pytest.approx(places[flock.numbers])


def test_pushing_the_ball_into_your_nest_scores_and_can_end_the_match():
    world = world_of("nestball", 2, ball={"goals_to_win": 1})
    park(world, 0, 0.4 + 0.5j)
    park(world, 1, CORNER)
    for _ in range(200):
        play(world, 1, charge(world, 0, 0.85 + 0.5j))
        if world.result:
            break
    assert [(o.rank, o.reason) for o in world.result] == [(1, "scored 1 goal"), (2, "scored 0 goals")]
    assert world.snapshot().field.ball.place == MIDDLE


def test_the_lightest_ball_never_gets_through_the_fence():
    world = world_of("nestball", 2, flock=200, ball={"mass": 1, "radius": 0.03, "nest_radius": 0.04})
    park(world, 0, 0.5 + 0.6j)
    park(world, 1, 0.5 + 0.62j)
    world.boids.state[:, 2] = -pi / 2
    farthest = 0
    for _ in range(300):
        ball = world.snapshot().field.ball.place
        farthest = max(farthest, abs(ball - MIDDLE))
        play(world, 1, charge(world, 0, ball), charge(world, 1, ball))
    assert PITCH_RADIUS - 0.04 < farthest < PITCH_RADIUS


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"seconds": float("nan")}, "seconds"),
        ({"seconds": 0}, "an endless level has no food"),
        ({"food": None}, r"either \[food\] or \[ball\]"),
        ({"ball": {}}, r"either \[food\] or \[ball\]"),
        ({"flock": 0}, "change flock"),
        ({"flock": 900}, "change flock"),
        ({"max_flock": 10}, "lower flock"),
        ({"teams": 17}, "lower teams"),
        ({"food": {"radius": float("inf")}}, "food.radius"),
        ({"rocks": [{"x": 0.01, "y": 0.5, "radius": 0.05}]}, "crosses the edge"),
        ({"rocks": [{"x": 0.5, "y": 0.5, "radius": 0.05}] * 33}, "32"),
        ({"hawks": {"speed": 1}}, "hawks.speed"),
    ],
)
def test_a_bad_level_is_refused_with_the_fix(changes, complaint):
    with pytest.raises(Refusal, match=complaint):
        world_of("forage", 2, **changes)
