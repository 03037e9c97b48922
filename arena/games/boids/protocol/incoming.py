"""Registrations, brains' replies and viewers' requests. Each reader raises `Malformed` and nothing else."""

import re
from itertools import repeat
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Raw, Struct, field
from msgspec.json import Decoder

from arena.engine.sketch import MAX_SKETCH_BYTES
from arena.engine.wire import Malformed, read_json
from arena.games.boids.level import MAX_FLOCK
from arena.games.boids.protocol.nicknames import numbers_by_nickname
from arena.games.boids.state import Steer

MAX_TEAM_NAME_LENGTH = 100
REPLY_BYTES = 16 * 1024 + MAX_SKETCH_BYTES
REPLY_BYTES_A_BOID = 512

TeamName = Annotated[str, Meta(min_length=1, max_length=MAX_TEAM_NAME_LENGTH)]

_NO_SUCH_BOID = MAX_FLOCK
# Not JSON, but what Python writes for a float that is not finite.
_NOT_FINITE = re.compile(rb"([:,\[]) *(?:NaN|-?Infinity)")


class Registration(Struct):
    """Its `ip_address` is not read: a brain is called at the address that it registered from."""

    name: TeamName
    port: Annotated[int, Meta(ge=1, le=65535)]


class Reply(NamedTuple):
    steer: Steer
    problem: str = ""  # why any intent is left out
    drawing: bytes = b""


class _Unregistration(Struct):
    name: TeamName


class _Spawn(Struct):
    team: TeamName


class _ViewerMessage(Struct):
    spawn: _Spawn = field(name="Spawn")


class _Drawing(Struct):
    draw: Raw


class _Intent(Struct, gc=False):
    heading: float
    speed: float


_registration = Decoder(Registration)
_unregistration = Decoder(_Unregistration)
_viewer_message = Decoder(_ViewerMessage)
_drawing = Decoder(_Drawing)
_intent = Decoder(_Intent)
_intents = Decoder(dict[str, _Intent])
_unread_parts = Decoder(dict[str, Raw])


def read_registration(body: bytes) -> Registration:
    return read_json(_registration, body)


def read_unregistration(body: bytes) -> str:
    return read_json(_unregistration, body).name


def read_spawn(message: bytes) -> str:
    """The team's name."""
    return read_json(_viewer_message, message).spawn.team


def read_reply(body: bytes, flock_size: int) -> Reply:
    limit = REPLY_BYTES + REPLY_BYTES_A_BOID * flock_size
    if len(body) > limit:
        body, drawing = _without_drawing(body)
        if len(body) > limit:
            raise Malformed(f"it has {len(body)} bytes; a flock of {flock_size} may have {limit}")
        return read_reply(body, flock_size)._replace(drawing=drawing)
    try:
        intents = read_json(_intents, body)
    except Malformed:
        return _read_one_by_one(body)
    steer, known = _steer(intents), numbers_by_nickname()
    if _NO_SUCH_BOID in np.frombuffer(steer.packed_numbers, np.uint16):
        return Reply(steer, f"no boid is called {next(name for name in intents if name not in known)[:40]!r}")
    return Reply(steer)


def _without_drawing(body: bytes) -> tuple[bytes, bytes]:
    """However long that is, the intents beside it count."""
    if b'"draw"' not in body:
        return body, b""
    body = _NOT_FINITE.sub(rb"\1null", body)
    drawing = bytes(read_json(_drawing, body).draw)
    return body.replace(drawing, b"[]", 1), drawing


def _read_one_by_one(body: bytes) -> Reply:
    """For a reply with a drawing, or a bad intent, which costs only its own boid."""
    parts = read_json(_unread_parts, _NOT_FINITE.sub(rb"\1null", body))
    intents, problem, known = {}, "", numbers_by_nickname()
    for name, text in parts.items():
        if name in known:
            try:
                intents[name] = read_json(_intent, bytes(text))
            except Malformed:
                problem = problem or f"the intent for {name} needs a finite heading and speed"
    return Reply(_steer(intents), problem, bytes(parts.get("draw", b"")))


def _steer(intents: dict[str, _Intent]) -> Steer:
    count, known = len(intents), numbers_by_nickname()
    numbers = np.fromiter(map(known.get, intents, repeat(_NO_SUCH_BOID)), np.uint16, count)
    headings = np.fromiter([intent.heading for intent in intents.values()], np.float64, count)
    speeds = np.fromiter([intent.speed for intent in intents.values()], np.float64, count)
    return Steer.of(numbers, headings, speeds)
