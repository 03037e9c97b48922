"""Whole games: the original server's, and one of our own."""

from math import dist
from pathlib import Path

from arena.games.pong.protocol import Narrator, has_state
from arena.games.pong.state import Launch, Steer
from tests.games.pong.support import step, world_with

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def ball_of(frame):
    return frame["ball"]["pos"]["x"], frame["ball"]["pos"]["y"]


def served_as(first, second):
    """A world at the serve that leads to these frames, after steps 2 and 5."""
    (x, y), (next_x, next_y) = ball_of(first), ball_of(second)
    vx, vy = (next_x - x) / sum(1.01**n for n in (2, 3, 4)), (next_y - y) / 3
    serve = x - vx * 2.01, y - 2 * vy, vx, vy
    assert min(abs(serve[0] - 64), abs(serve[0] - 576)) < 1e-6
    return world_with("qualifier", serve)


def glide(world, frame, steps):
    """Step to a frame. The logs have no commands, so paddles go evenly to where it shows them."""
    for remaining in range(steps, 0, -1):
        for paddle, side in zip(world.paddles, ("left", "right"), strict=True):
            paddle.place(paddle.y + (frame[side]["y"] - paddle.y) / remaining)
        step(world)


def steps_to(world, frame):
    """Bring the world to a frame. Its time is that of sending, and so does not tell the number of steps."""
    start = world.snapshot()
    for steps in (3, 2, 4, 1, 0, 5, 6):
        glide(world, frame, steps)
        if dist(world.snapshot().ball[:2], ball_of(frame)) < 1e-6:
            return steps
        world.result = None
        world.ball.place(*start.ball[:2])
        world.ball.send(*start.ball[2:])
        for paddle, side in zip(world.paddles, start.sides, strict=True):
            paddle.place(side.y)
    raise AssertionError(f"no number of steps leads from {start} to {frame}")


def test_the_original_servers_games_replay_within_a_millionth_of_a_pixel(reference):
    for messages in reference("pong/*.jsonl.gz").values():
        frames = [message["data"] for message in messages if message["msgType"] == "gameIsOn"]
        world = served_as(*frames[:2])
        steps = [steps_to(world, frame) for frame in frames]
        assert steps.count(3) > 0.9 * len(steps)
        step(world, times=4)
        winner = "left" if world.result[0].rank == 1 else "right"
        assert frames[0][winner]["playerName"] == messages[-1]["data"]


def chase(snapshot, seat):
    x, y, vx, vy = snapshot.ball
    landing = abs((y - 5 + vy * ((625 if vx > 0 else 15) - x) / vx + 470) % 940 - 470) + 5
    gap = (max(30, min(450, landing)) if (vx > 0) == seat else 200 + 80 * seat) - snapshot.sides[seat].y - 25
    return [Steer(max(-1, min(1, gap / 6))), Launch()]


def playthrough():
    """What happens when each paddle goes to meet the ball and fires at once, and how it ends on the wire."""
    world, lines = world_with(seed="3"), []
    narrator = Narrator(world.level, 1, ("right", "left"), 0)
    while world.result is None:
        snapshot = world.snapshot()
        step(world, *(chase(snapshot, seat) if has_state(world.tick) else () for seat in range(2)))
        now = world.snapshot()
        numbers = " ".join(f"{value:9.4f}" for value in (*now.ball, *(side.y for side in now.sides)))
        lines += [f"{world.tick:5} {event.kind:7} {numbers}" for event in world.events]
    header = f"{'step':>5} {'event':7} " + " ".join(
        f"{name:>9}" for name in ("x", "y", "vx", "vy", "left", "right")
    )
    return "\n".join([header, *lines, narrator.over(int(world.result[1].rank == 1)).decode()])


def test_a_classic_game_goes_as_stored():
    assert playthrough() == PLAYTHROUGH.read_text(encoding="utf-8")
