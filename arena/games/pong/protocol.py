"""Pong's wire format: a JSON object a line, in which every client sees itself on the left."""

from collections import deque
from math import isfinite, pi
from typing import Any

import msgspec
from msgspec import Struct

from arena.engine.errors import Refusal
from arena.engine.text import printable
from arena.engine.wire import Malformed, read_json
from arena.games.pong.level import STEP_MS, STEPS_A_SECOND, Level, Setup
from arena.games.pong.state import Launch, Missile, Snapshot, Steer

STEPS_A_STATE = 3
FIRST_STATE = 2  # the step after which the original sent its first
MESSAGE_LIMIT = 20
LIMIT_SECONDS = 2
LIMIT_STEPS = LIMIT_SECONDS * STEPS_A_SECOND
MAX_NAME_LENGTH = 100
QUOTE_LENGTH = 40
TINY = 1e-5  # a smaller number would be written without a decimal point

_NO_BRACES = str.maketrans("{}", "()")


class Join(Struct, frozen=True):
    name: str
    partner: str | None = None  # in a duel


class _Message(Struct, rename="camel", gc=False):
    msg_type: str
    data: Any = None


_decoder = msgspec.json.Decoder(_Message)
_encode = msgspec.json.Encoder().encode


def read(line: bytes) -> Join | Steer | Launch:
    """Raises `Malformed` for a line to ignore, and `Refusal` for a name that cannot play."""
    message = read_json(_decoder, line)
    match message.msg_type, message.data:
        case "changeDir", int() | float() as speed if _is_number(speed):
            return Steer(float(max(-1, min(1, speed))))
        case "launchMissile", _:
            return Launch()
        case "join", str(name):
            return Join(_checked(name))
        case "requestDuel", [str(name), str(partner)]:
            return Join(_checked(name), _checked(partner))
        case "changeDir", _:
            raise Malformed("changeDir's data must be a number from -1 to 1")
        case "join", _:
            raise Refusal("join's data must be the bot's name, as a string")
        case "requestDuel", _:
            raise Refusal("requestDuel's data must be two strings: the bot's name and its partner's")
    raise Malformed(
        f"unknown msgType {printable(message.msg_type, QUOTE_LENGTH)}; "
        "expected join, requestDuel, changeDir or launchMissile"
    )


def is_pass(line: bytes) -> bool:
    """Whether it only answers a state. With that, one bot can suit both lockstep and the message limit."""
    try:
        return b'"pass"' in line and read_json(_decoder, line).msg_type == "pass"
    except Malformed:
        return False


def _is_number(value: float) -> bool:
    return type(value) is int or (type(value) is float and isfinite(value))


def _checked(name: str) -> str:
    if not printable(name) or len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"a name must have from 1 to {MAX_NAME_LENGTH} characters that show")
    if "{" in name or "}" in name:
        raise Refusal("a name may not contain { or }, because some bots count braces to find a message's end")
    return name


def opponent_name(name: str, own: str) -> str:
    """As a client is told it: harmless on the wire, and never its own, so that it can tell who won."""
    name = printable(name, MAX_NAME_LENGTH).translate(_NO_BRACES)
    return f"{name}-2" if name == own else name


class Allowance:
    """The messages of the last two seconds, both of game time and of the clock."""

    def __init__(self) -> None:
        self._messages: deque[tuple[int, float]] = deque()

    def used(self, tick: int, now: float = 0.0) -> int:
        messages = self._messages
        while messages and (messages[0][0] <= tick - LIMIT_STEPS or messages[0][1] <= now - LIMIT_SECONDS):
            messages.popleft()
        return len(messages)

    def spend(self, tick: int, sent_after: float = 0.0) -> None:
        self._messages.append((tick, sent_after))


class View(Struct, frozen=True, gc=False):
    """What a seat knows on getting a state. It is on the left."""

    level: Level  # `conf`, and a party level's extra keys
    tick: int
    y: float
    opponent_y: float
    ball_x: float
    ball_y: float
    stock: int  # by counting `missileReady`
    incoming: tuple[tuple[float, float], ...]  # where missiles are, by following `missileLaunched`
    lead: int  # in points, from `score` or by counting them


def has_state(tick: int) -> bool:
    return tick % STEPS_A_STATE == FIRST_STATE


def view(setup: Setup, snapshot: Snapshot, seat: int) -> View | None:
    if not has_state(snapshot.tick):
        return None
    level, own, ball = setup.level, snapshot.sides[seat], snapshot.ball
    incoming = [(_seen(level, seat, it.x), it.y) for it in snapshot.missiles if it.seat != seat]
    opponent_y, x = snapshot.sides[1 - seat].y, _seen(level, seat, ball[0])
    lead = own.points - snapshot.sides[1 - seat].points
    return View(level, snapshot.tick, own.y, opponent_y, x, ball[1], own.stock, tuple(incoming), lead)


def _seen(level: Level, seat: int, x: float) -> float:
    return level.court.width - x if seat else x


def message(kind: str, data: object) -> bytes:
    return _encode(_Message(kind, data)) + b"\n"


class Narrator:
    """Writes one game's messages for one seat."""

    def __init__(self, level: Level, seat: int, names: tuple[str, str], epoch_ms: int) -> None:
        """`names` has the seat's own first."""
        self.names = names
        self._level = level
        self._seat = seat
        self._epoch_ms = epoch_ms
        self._conf = msgspec.Raw(_encode(_conf(level)))
        self._is_party = level.is_party
        self._bricks = level.bricks()

    def time(self, tick: int) -> int:
        return self._epoch_ms + tick * STEP_MS

    def started(self) -> bytes:
        return message("gameStarted", self.names)

    def over(self, winner: int | None) -> bytes:
        return message("gameIsOver", "" if winner is None else self.names[winner != self._seat])

    def missile_ready(self, tick: int) -> bytes:
        return message("missileReady", str(self.time(tick)))

    def missile_launched(self, missile: Missile, tick: int) -> bytes:
        code = f"{self.names[missile.seat != self._seat]}_{missile.number}"
        position = {"x": self._x(missile.x), "y": missile.y}
        speed = {"x": self._missile_speed(missile), "y": 0.0}
        return message(
            "missileLaunched", {"code": code, "pos": position, "speed": speed, "launchTime": self.time(tick)}
        )

    def state(self, snapshot: Snapshot) -> bytes:
        own, other = snapshot.sides[self._seat], snapshot.sides[1 - self._seat]
        data = {
            "time": self.time(snapshot.tick),
            "left": {"y": _decimal(own.y), "playerName": self.names[0]},
            "right": {"y": _decimal(other.y), "playerName": self.names[1]},
            "ball": {"pos": {"x": _decimal(self._x(snapshot.ball[0])), "y": snapshot.ball[1]}},
            "conf": self._conf,
        }
        if self._is_party:
            data["score"] = own.points, other.points
            data["party"] = self._party(snapshot)
        return message("gameIsOn", data)

    def _party(self, snapshot: Snapshot) -> dict[str, object]:
        level, now, turn = self._level, snapshot.obstacles, -1 if self._seat else 1
        spinners = zip(level.spinners, now.spinners, strict=True)
        pucks = zip(level.pucks, now.pucks, strict=True)
        bricks = (brick for brick, stands in zip(self._bricks, now.bricks, strict=True) if stands)
        return {
            "points": level.points,
            "paddleSpeed": level.paddles.speed,
            "paddleCurve": level.paddles.curve,
            "ballGain": level.ball.gain,
            "ballTopSpeed": level.ball.top_speed,
            "missiles": [self._row(it.x, it.y, self._missile_speed(it)) for it in snapshot.missiles],
            "bumpers": [self._row(it.x, it.y, it.radius, it.kick) for it in level.bumpers],
            "spinners": [
                self._row(it.x, it.y, it.radius, it.thickness, turn * angle % pi, turn * it.spin)
                for it, angle in spinners
            ],
            "pucks": [self._row(x, y, it.radius) for it, (x, y) in pucks],
            "bricks": [self._row(it.x, it.y, it.width, it.height, it.prize) for it in bricks],
        }

    def _row(self, x: float, *rest: float) -> list[float]:
        return [round(float(value), 3) for value in (self._x(x), *rest)]

    def _x(self, x: float) -> float:
        return _seen(self._level, self._seat, x)

    def _missile_speed(self, missile: Missile) -> float:
        return self._level.missiles.speed * (1 if missile.seat == self._seat else -1)


def _conf(level: Level) -> dict[str, int]:
    return {
        "maxWidth": level.court.width,
        "maxHeight": level.court.height,
        "paddleHeight": level.paddles.height,
        "paddleWidth": level.paddles.width,
        "ballRadius": level.ball.radius,
        "tickInterval": level.court.tick_interval,
    }


def _decimal(value: float) -> float:
    return 0.0 if -TINY < value < TINY else value
