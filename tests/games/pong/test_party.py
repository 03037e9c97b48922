import json
from math import hypot, isfinite, pi

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.engine.setup import Setup
from arena.games.pong.level import Level, Round, Settings, Spinner, Stack
from arena.games.pong.protocol import Narrator
from arena.games.pong.rules.world import PongWorld
from arena.games.pong.state import Launch
from arena.store.fields import read_fields
from tests.games.pong.support import hover, reasons, step, world_with
from tests.support.play import house_match


def miss(world):
    world.ball.place(2, 100)
    world.ball.send(-4, 0)
    step(world)


def test_after_a_point_the_loser_serves_a_ball_that_creeps_and_then_flies():
    world = world_with("arcade")
    miss(world)
    snapshot = world.snapshot()
    assert [side.points for side in snapshot.sides] == [0, 1]
    assert snapshot.serving and snapshot.ball[0] == 64 and 0 < snapshot.ball[2] < 0.5
    assert step(world, times=60) == ["serve"]
    assert hypot(*world.snapshot().ball[2:]) == pytest.approx(5.5)


def test_the_first_to_the_levels_points_wins():
    world = world_with("arcade")
    for _ in range(5):
        assert world.result is None
        miss(world)
    assert reasons(world) == [(2, "5 behind"), (1, "first to 5")]
    assert [outcome.score for outcome in world.result] == [0, 5]


def test_a_bumper_throws_the_ball_back_faster_and_lights_up():
    world = world_with("pinball", (270, 240, 5, 0))
    assert step(world, times=4) == ["bumper"]
    assert world.snapshot().ball[2:] == pytest.approx((-5.8, 0))
    assert world.snapshot().obstacles.lit == (True, *[False] * 6)


def test_a_spinners_motor_brings_it_back_to_speed_on_its_pivot():
    world = world_with("windmill")
    bar = next(shape.body for shape, it in world.obstacles.by_shape.items() if it.spin > 0)
    bar.angular_velocity, bar.velocity = 0, (5, 5)
    step(world, times=20)
    assert bar.angular_velocity == pytest.approx(0.03)
    assert tuple(bar.position) == pytest.approx((320, 120), abs=0.2)


def test_a_gold_brick_breaks_arms_the_sender_and_is_back_for_the_next_point():
    world = world_with("bricks", (290, 216, 5, 0))
    sender = world.snapshot().sender
    assert step(world, times=6) == ["brick", "armed"]
    snapshot = world.snapshot()
    assert snapshot.ball[2] == pytest.approx(-5)
    assert snapshot.obstacles.bricks.count(False) == 1
    assert snapshot.sides[sender].stock == 1
    miss(world)
    assert all(world.snapshot().obstacles.bricks)


def test_a_missile_is_spent_on_the_brick_that_it_breaks():
    world = world_with("bricks", paddles=[176, 176], stacks=(Stack(x=200, y=216, width=20),))
    world.paddles[0].stock = 1
    assert [kind for kind in hover(world, 30, [Launch()]) if kind != "wall"] == ["launch", "brick", "blast"]
    assert not world.snapshot().missiles


def test_the_ball_knocks_a_puck_away_which_stays_in_midfield():
    world = world_with("drift", (270, 240, 12, 0), pucks=(Round(x=320, y=240, radius=30),))
    assert step(world, times=3) == ["knock"]
    assert world.ball.vx < 0
    places = []
    for _ in range(400):
        hover(world, 1)
        places.append(world.snapshot().obstacles.pucks[0][0])
    assert max(places) == pytest.approx(640 * 0.85 - 30, abs=3)


@pytest.mark.parametrize(
    "obstacle",
    [
        {"stacks": (Stack(x=320, y=240, width=20, height=200),)},
        {"spinners": (Spinner(x=320, y=240, radius=100, thickness=20, spin=0),)},
        {"pucks": (Round(x=320, y=240, radius=13),)},
    ],
    ids=lambda obstacle: next(iter(obstacle)),
)
@given(start=st.floats(40, 58))
def test_a_ball_at_the_highest_speed_allowed_never_passes_through(obstacle, start):
    world = world_with("pinball", (320 - start, 240, 18, 0), bumpers=(), **obstacle)
    for shape in world.obstacles.by_shape:
        if shape.body is not world.space.static_body:
            shape.body.angle, shape.body.velocity = pi / 2, (0, 0)
    step(world, times=8)
    assert world.ball.vx < 0 and world.ball.x < 320


@pytest.mark.parametrize("level", ["pinball", "windmill", "bricks", "drift"])
def test_the_ball_stays_in_the_court_and_under_its_top_speed(level):
    match = house_match("pong", "hard", "hard", level=level)
    while match.ticks < 3000 and match.result is None:
        match.step()
        match.think()
        _, y, vx, vy = match.snapshot.ball
        assert 8 <= y <= 472 and hypot(vx, vy) <= match.setup.level.ball.top_speed * 1.01


PLACES = st.fixed_dictionaries(
    {"x": st.floats(200, 440), "y": st.floats(100, 380), "radius": st.floats(8, 100)}
)


@given(
    bumpers=st.lists(PLACES, max_size=3),
    spinners=st.lists(PLACES, max_size=3),
    pucks=st.lists(PLACES, max_size=3),
)
def test_obstacles_piled_on_each_other_leave_everything_finite(**piles):
    level = read_fields({"version": 1, "title": "Pile", "ball": {"top_speed": 8}, **piles}, Level)
    world = PongWorld(Setup(level, Settings(), "1", 2))
    step(world, times=300)
    snapshot = world.snapshot()
    assert isfinite(
        sum(snapshot.ball) + sum(snapshot.obstacles.spinners) + sum(map(sum, snapshot.obstacles.pucks))
    )
    assert 5 <= snapshot.ball[1] <= 475


def party_keys(world, seat):
    return json.loads(Narrator(world.level, seat, ("a", "b"), 0).state(world.snapshot()))["data"]


def test_extra_keys_are_mirrored_like_the_rest():
    world = world_with("windmill", spinners=(Spinner(x=200, y=120, radius=50, thickness=20),))
    miss(world)
    left, right = (party_keys(world, seat) for seat in range(2))
    assert (left["score"], right["score"]) == ([0, 1], [1, 0])
    [[*place, angle, spin]] = left["party"]["spinners"]
    assert (place, spin) == ([200, 120, 50, 20], 0.03)
    assert right["party"]["spinners"] == [pytest.approx([440, 120, 50, 20, pi - angle, -0.03], abs=0.002)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ball": {"gain": float("nan")}}, "ball.gain"),
        ({"paddles": {"speed": float("inf")}}, "paddles.speed"),
        ({"court": {"width": 0}}, "court.width"),
        ({"ball": {"serve_speed": 9, "top_speed": 5}}, "lower it"),
        ({"bumpers": [{"x": 50, "y": 240, "radius": 20}]}, "move the obstacle at x = 50, y = 240"),
        ({"stacks": [{"x": 320, "y": 240, "count": 30}]}, "move the obstacle"),
        ({"stacks": [{"x": 320, "y": 240, "count": 100}] * 2}, "may have 120"),
        ({"stacks": [{"x": 320, "y": 240}]}, "set ball.top_speed to 14 or less"),
    ],
)
def test_a_bad_level_is_refused_with_the_fix(keys, message):
    with pytest.raises(Refusal, match=message):
        read_fields({"version": 1, "title": "Bad", **keys}, Level)
