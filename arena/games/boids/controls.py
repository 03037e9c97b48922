"""A person steers a lure, and the flock follows it."""

import numpy as np

from arena.engine.pad import Pad
from arena.engine.setup import Setup
from arena.games.boids.flocking import SANDBOX_FLOCK, STEER_EVERY, Manner, flee, fly_to
from arena.games.boids.level import Level, Settings
from arena.games.boids.state import Command, Flock, Lure, Snapshot, Spawn, Spot, Steer
from arena.games.boids.torus import MIDDLE, centre, unit, wrap

LURE_SPEED = 0.013  # a little faster than a boid
FOLLOWING = Manner(agility=2)
BOLTING = Manner(agility=3)


def controls(setup: Setup[Level, Settings], pad: Pad, snapshot: Snapshot, seat: int) -> list[Command]:
    flock = snapshot.flocks[seat]
    if flock is None:
        return []
    before = snapshot.lures[seat]
    lure = _move(before or _first_lure(flock), pad)
    commands: list[Command] = [] if lure == before else [lure]
    if snapshot.ticks_left is None and flock.size < SANDBOX_FLOCK:
        commands.append(Spawn())
    if flock.size and (pad.pressed or snapshot.tick % STEER_EVERY == 0):
        commands.append(_follow(lure, flock, snapshot))
    return commands


def _first_lure(flock: Flock) -> Lure:
    place = centre(flock.places) if flock.size else MIDDLE
    return Lure(place.real, place.imag)


def _move(lure: Lure, pad: Pad) -> Lure:
    place = wrap(lure.place + LURE_SPEED * unit(complex(pad.x, pad.y)))
    post = lure.post
    if "b" in pad.pressed:
        post = None if post else Spot(lure.x, lure.y)
    return Lure(place.real, place.imag, "a" in pad.held, post)


def _follow(lure: Lure, flock: Flock, snapshot: Snapshot) -> Steer:
    if lure.scattering:
        return flee(flock, lure.place, BOLTING)
    goals = np.where(flock.numbers % 2, (lure.post or lure).place, lure.place)
    return fly_to(flock, goals, snapshot.tick, FOLLOWING, snapshot.field.rocks)
