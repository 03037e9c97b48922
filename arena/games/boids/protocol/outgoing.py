"""The request to a brain and the message to viewers."""

from collections.abc import Iterable, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from msgspec import Raw, Struct, json

from arena.games.boids.protocol.nicknames import nicknames
from arena.games.boids.protocol.view import View
from arena.games.boids.state import Flock

_written: WeakKeyDictionary[Flock, Raw] = WeakKeyDictionary()


class _Boid(Struct, gc=False):
    x: float
    y: float
    heading: float
    speed: float


def _boids(flock: Flock | None) -> Raw:
    """Writing these is most of a tick's cost, so it is done once for a flock's brain, rivals and viewers."""
    if flock is None:
        return Raw(b"{}")
    if (text := _written.get(flock)) is None:
        boids = map(_Boid, *flock.boids.T.tolist())
        text = Raw(json.encode(dict(zip(nicknames(flock.packed_numbers), boids, strict=True))))
        _written[flock] = text
    return text


def brain_request(view: View, names: Sequence[str]) -> bytes:
    """`names` are the players', by seat."""
    request: dict[str, Any] = {"boids": _boids(view.flock)}
    if view.ticks_left is None:
        return json.encode(request)
    field = view.field
    rivals = [
        {"name": names[seat], "score": flock.score, "boids": _boids(flock)}
        | ({"nest": field.nests[seat]} if field.nests else {})
        for seat, flock in view.rivals.items()
    ]
    request |= {
        "food": field.food,
        "rivals": rivals,
        "score": view.flock.score,
        "ticks_left": view.ticks_left,
    }
    party = {"rocks": field.rocks, "hawks": field.hawks, "ball": field.ball, "nest": view.nest}
    return json.encode(request | {key: thing for key, thing in party.items() if thing})


def teams_message(teams: Iterable[tuple[str, bool, Flock | None]]) -> bytes:
    """Given each team's name, whether it is connected, and its flock."""
    described = {
        name: {"name": name, "connected": connected, "flock": {"boids": _boids(flock)}}
        for name, connected, flock in teams
    }
    return json.encode({"teams": described})
