"""Messages to bots and viewers, spelt as JavaScript spells them."""

from collections.abc import Iterable
from colorsys import hls_to_rgb
from decimal import Decimal
from typing import Any

from msgspec import Raw, Struct, to_builtins
from msgspec.json import encode

from arena.games.lander.level import LABELS, SPIN_UP, Level
from arena.games.lander.protocol.view import View
from arena.games.lander.seeded import draws, round_half_up
from arena.games.lander.site import Site, Start
from arena.games.lander.state import Lander, Thing

Number = int | float | Raw

_LIGHTNESS = 0.7
_NOT_RULES = ("version", *LABELS, "spread", "classic_messages", "aids")
_UNSAID = (("thrusters", SPIN_UP), ("stars", None))  # so that older levels keep their messages


class Vector(Struct, gc=False):
    x: Number
    y: Number


class Motion(Struct, gc=False):
    position: Vector
    velocity: Vector


class Status(Struct, rename="camel", omit_defaults=True, gc=False):
    player: str
    color: str
    position: Vector
    velocity: Vector
    angle: Number
    tick: int
    rotation: str
    rotation_speed: Number
    engine: str
    fuel: Number
    crashed: bool
    landed: bool
    touchdown: bool
    # Party levels only
    wind: Number | None = None
    pad: Motion | None = None
    cargo: Motion | None = None
    others: list[Motion] | None = None
    stars: list[Vector] | None = None
    lead: int | None = None


def number(value: float) -> Number:
    """JavaScript writes no ".0", and keeps to plain decimals for one more power of ten than msgspec."""
    if value.is_integer():
        return int(value)
    return Raw(f"{Decimal(repr(value)):f}") if 1e-6 <= abs(value) < 1e-5 else value


def colour(name: str) -> str:
    red, green, blue = (round_half_up(255 * part) for part in hls_to_rgb(next(draws(name)), _LIGHTNESS, 1))
    return f"rgb({red},{green},{blue})"


def level(seed: str, rules: Level, site: Site, start: Start) -> bytes:
    message: dict[str, Any] = {
        "seed": seed,
        "terrain": [_vector(*point) for point in site.ground.points],
        "background": [_vector(*point) for point in site.background],
        "flagPosition": _vector(*site.flag),
        "startPosition": _vector(*start.position),
        "startVelocity": _vector(*start.velocity),
        "startAngle": number(start.angle),
    }
    if not (rules.classic or rules.classic_messages):
        message["party"] = {
            key: value
            for key, value in to_builtins(rules).items()
            if key not in _NOT_RULES and (key, value) not in _UNSAID
        }
    return encode(message)


def start(players: Iterable[tuple[str, str]]) -> bytes:
    return encode({"game": "start", "players": [{"player": name, "color": rgb} for name, rgb in players]})


def status(name: str, rgb: str, view: View) -> bytes:
    lander = view.lander
    return encode(
        Status(
            name,
            rgb,
            Vector(number(lander.x), number(lander.y)),
            Vector(number(lander.vx), number(lander.vy)),
            number(lander.angle),
            view.tick,
            lander.rotation,
            number(lander.spin),
            lander.engine,
            number(lander.fuel),
            lander.crashed,
            lander.landed,
            lander.touchdown,
            None if view.wind is None else number(view.wind),
            None if view.pad is None else _motion(view.pad),
            None if view.cargo is None else _motion(view.cargo),
            None if view.others is None else [_motion(other) for other in view.others],
            None if view.stars is None else [_vector(star.x, star.y) for star in view.stars],
            view.lead,
        )
    )


def landers(statuses: Iterable[bytes]) -> bytes:
    return b'{"landers":[%b]}' % b",".join(statuses)


def players(names: list[str]) -> bytes:
    return encode({"players": names})


def over(scores: Iterable[tuple[str, int]]) -> bytes:
    return encode({"game": "over", "points": [{"name": name, "points": points} for name, points in scores]})


def _vector(x: float, y: float) -> Vector:
    return Vector(number(x), number(y))


def _motion(body: Thing | Lander) -> Motion:
    return Motion(_vector(body.x, body.y), _vector(body.vx, body.vy))
