from math import atan, atan2, cos, degrees, hypot, radians, sin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.pad import Pad
from arena.games.pong.controls import controls
from arena.games.pong.state import Launch, Steer
from tests.games.pong.support import hover, reasons, step, world_with
from tests.support.play import setup_for


def polar(speed, angle):
    return speed * cos(angle), speed * sin(angle)


BALL_STEPS = {
    "flies straight": ((300, 200, 4, 1), (304, 201, 4, 1)),
    "a slow one is hurried": ((300, 200, -2, 1), (298, 201, -2.02, 1)),
    "at 3 it is not": ((300, 200, 3, 1), (303, 201, 3, 1)),
    "the top takes a step": ((300, 6, 4, -2), (300, 6, 4, 2)),
    "so does the bottom, and it is hurried": ((300, 474, 2, 2), (300, 474, 2.02, -2)),
    "touching a wall is no bounce": ((300, 7, 4, -2), (304, 5, 4, -2)),
    "a paddle's middle returns it level": ((19, 265, -4, 0), (19, 265, 4.3, 0)),
    "the right paddle too": ((621, 265, 4, 0), (621, 265, -4.3, 0)),
    "short of the face it flies on": ((19.5, 265, -4, 0), (15.5, 265, -4, 0)),
    "an edge turns it": ((18, 290, -4, 0), (18, 290, *polar(4.3, 2 * atan(25 / 200)))),
    "only the centre counts": ((18, 239.9, -4, 0), (14, 239.9, -4, 0)),
    "from behind the face": ((3, 239, -4, 3), (3, 239, *polar(5.3, atan2(3, 4) + 2 * atan(-26 / 200)))),
    "never when it is leaving": ((8, 265, 4, 0), (12, 265, 4, 0)),
    "at most 75 degrees": ((16, 270, -4, 19.6), (16, 270, *polar(hypot(4, 19.6) + 0.3, radians(75)))),
    "however fast it comes": ((150, 265, -190, 0), (150, 265, 190.3, 0)),
}


@pytest.mark.parametrize(("before", "after"), BALL_STEPS.values(), ids=BALL_STEPS)
def test_the_ball(before, after):
    world = world_with(ball=before)
    step(world)
    assert world.snapshot().ball == pytest.approx(after)
    assert (*world.ball.body.position, *world.ball.body.velocity) == world.snapshot().ball


def test_in_a_corner_the_paddle_comes_before_the_wall():
    assert step(world_with(ball=(17, 6, -4, -3), paddles=[0.5])) == ["return"]


def test_a_paddle_moves_before_the_ball_meets_it():
    assert step(world_with(ball=(17, 239, -4, 0)), [Steer(-1.0)]) == ["return"]


@pytest.mark.parametrize(
    ("start", "direction", "heights"),
    [
        (240, 1.0, [242, 244, 246, 248]),
        (240, -0.25, [239.5, 239, 238.5, 238]),
        (429, 1.0, [431, 429.9, 427.9, 425.9]),
        (2, -1.0, [0, 0.1, 2.1, 4.1]),
        (431, -1.0, [429.9, 431.9, 429.9, 427.9]),
        (240, float("nan"), [240] * 4),
    ],
)
def test_a_paddle_keeps_its_speed_and_reverses_at_the_walls(start, direction, heights):
    world = world_with(paddles=[start])
    for tick, height in enumerate(heights):
        step(world, [Steer(direction)] * (tick == 0))
        assert world.snapshot().sides[0].y == pytest.approx(height)


@given(st.text(max_size=8))
def test_a_serve_is_within_the_originals_ranges(seed):
    snapshot = world_with(seed=seed).snapshot()
    x, y, vx, vy = snapshot.ball
    assert (x, vx > 0) in ((64, True), (576, False))
    assert 136 <= y <= 293
    assert hypot(vx, vy) == pytest.approx(3)
    assert 30 <= degrees(atan2(abs(vy), abs(vx))) <= 45
    assert [side.y for side in snapshot.sides] == [240, 240]


@pytest.mark.parametrize(("ball", "winner"), [((4, 100, -4, 0), 1), ((636, 100, 4, 0), 0)])
def test_the_game_ends_once_the_centre_is_past_the_end(ball, winner):
    world = world_with(ball=ball)
    step(world)
    assert world.result is None
    step(world)
    assert reasons(world)[winner] == (1, "got the ball past")
    assert reasons(world)[1 - winner] == (2, "missed the ball")


@pytest.mark.parametrize(("level", "stocks"), [("classic", [0, 1, 2, 3, 3]), ("qualifier", [0] * 5)])
def test_a_missile_comes_every_ten_seconds_up_to_three(level, stocks):
    world = world_with(level)
    for steps, stock in zip([499, 1, 500, 500, 500], stocks, strict=True):
        hover(world, steps)
        assert [side.stock for side in world.snapshot().sides] == [stock, stock]


def armed(**state):
    world = world_with(**state)
    for paddle in world.paddles:
        paddle.stock = 1
    return world


def test_a_missile_leaves_the_paddles_middle_at_eight_pixels_a_step():
    world = armed(paddles=[100])
    assert hover(world, 1, [Launch(), Launch()]) == ["launch"]
    assert [(it.x, it.y) for it in world.snapshot().missiles] == [(10, 125)]
    hover(world, 5)
    assert [(it.x, it.y) for it in world.snapshot().missiles] == [(50, 125)]


@pytest.mark.parametrize(
    ("target", "is_hit"), [(240, True), (265, True), (215, True), (265.5, False), (214.5, False)]
)
def test_a_paddle_that_a_missile_hits_loses(target, is_hit):
    world = armed(paddles=[target, 240])
    hover(world, 78, right=[Launch()])
    assert world.result is None
    hover(world, 2)
    assert not world.snapshot().missiles
    assert (world.result and reasons(world)) == (
        [(2, "hit by a missile"), (1, "landed a missile")] if is_hit else None
    )


@pytest.mark.parametrize(("vx", "ranks"), [(4, [1, 2]), (-4, [2, 1])])
def test_when_both_are_hit_the_ball_points_at_the_loser(vx, ranks):
    world = armed(ball=(320, 30, vx, 0))
    hover(world, 80, [Launch()], [Launch()])
    assert [outcome.rank for outcome in world.result] == ranks


def test_whoever_leaves_loses():
    world = world_with()
    world.leave(0)
    step(world)
    assert reasons(world) == [(2, "left the game"), (1, "the opponent left")]


def test_a_rally_that_nobody_can_lose_ends_with_the_clock():
    world = world_with(ball=(320, 265, 4, 0), minutes=1)
    step(world, times=3001)
    assert world.tick == 3000
    assert sorted(reasons(world)) == [(1, "ahead when time ran out"), (2, "behind when time ran out")]


@pytest.mark.parametrize("level", ["classic", "arcade"])
@pytest.mark.parametrize("button", ["up", "down"])
def test_a_held_key_brings_the_paddle_to_rest_at_the_wall(level, button):
    world, heights = world_with(level), []
    for _ in range(140):
        hover(world, 1, controls(setup_for("pong", level), Pad(frozenset([button])), world.snapshot(), 0))
        heights.append(world.paddles[0].y)
    assert heights == sorted(heights, reverse=button == "up")
    assert heights[-1] == pytest.approx(0 if button == "up" else world.level.paddle_travel, abs=0.2)


def test_the_button_launches_once_for_each_press():
    snapshot, a = world_with().snapshot(), frozenset("a")
    assert controls(setup_for("pong"), Pad(a, a), snapshot, 0) == [Launch()]
    assert controls(setup_for("pong"), Pad(a), snapshot, 0) == []
