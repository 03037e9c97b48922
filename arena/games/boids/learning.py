"""Boids for a learning policy, which leads the two halves of its flock as a person leads it with a lure."""

from cmath import rect
from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from arena.engine.crowd import Floats
from arena.engine.learning import Codec, Learning, lead, numbered, slots
from arena.games.boids.flocking import Manner, fly_to
from arena.games.boids.protocol.view import View
from arena.games.boids.state import MAX_SPEED, Command, Flock, Snapshot, Spot
from arena.games.boids.torus import MIDDLE, centre, shortest

SpotT = TypeVar("SpotT", bound=Spot)

FOOD_A_REWARD = 100  # a goal is worth 1
FARTHEST = 0.5  # on each axis, in a world that wraps

PLACE = {"x": FARTHEST, "y": FARTHEST}
MOTION = {**PLACE, "vx": MAX_SPEED, "vy": MAX_SPEED}
HALF = {**MOTION, "size": 100.0}
RIVAL = {**MOTION, "size": 200.0, "lead": 20.0}
PATCH = {**PLACE, "radius": 0.1, "amount": 60.0, "mouths": 100.0}
ROCK = {**PLACE, "radius": 0.1}
HAWK = {**MOTION, "hunting": 1.0}
HALVES = 2
RIVALS_SEEN = 3
PATCHES_SEEN = 6
ROCKS_SEEN = 4
HAWKS_SEEN = 2


class BoidsCodec(Codec[View, Command]):
    """Places, in actions too, are measured from the middle of the first half, by the shortest way."""

    scales = {
        **PLACE,  # of the middle of the world
        "ticks_left": 2000,
        **numbered("half", HALVES, HALF),
        **numbered("rival", RIVALS_SEEN, RIVAL),
        **numbered("patch", PATCHES_SEEN, PATCH),
        **numbered("rock", ROCKS_SEEN, ROCK),
        **numbered("hawk", HAWKS_SEEN, HAWK),
        **numbered("ball", 1, MOTION),
        **numbered("nest", 1, PLACE),
    }

    def read(self, view: View) -> Sequence[float]:
        own, field, ball, here = view.flock, view.field, view.field.ball, _origin(view.flock)

        def seen(place: complex) -> tuple[float, float]:
            offset = shortest(place - here)
            return offset.real, offset.imag

        def group(boids: Floats) -> tuple[float, ...]:
            drift = complex((boids[:, 3] * np.exp(1j * boids[:, 2])).mean())
            return *seen(centre(boids[:, 0] + 1j * boids[:, 1])), drift.real, drift.imag, len(boids)

        def nearest(spots: Sequence[SpotT]) -> list[SpotT]:
            return sorted(spots, key=lambda spot: abs(shortest(spot.place - here)))

        halves = [own.boids[own.numbers % HALVES == half] for half in range(HALVES)]
        best = sorted((flock for flock in view.rivals.values() if flock.size), key=lambda flock: -flock.score)
        rivals = [(*group(flock.boids), flock.score - own.score) for flock in best[:RIVALS_SEEN]]
        patches = [(*seen(it.place), it.radius, it.amount, it.mouths) for it in nearest(field.food)]
        flights = [(hawk, rect(hawk.speed, hawk.heading)) for hawk in nearest(field.hawks)]
        hawks = [(*seen(hawk.place), way.real, way.imag, hawk.hunting) for hawk, way in flights]
        return (
            *seen(MIDDLE),
            view.ticks_left or 0,
            *(each for half in halves for each in slots([group(half)] if len(half) else [], 1, HALF)),
            *slots(rivals, RIVALS_SEEN, RIVAL),
            *slots(patches, PATCHES_SEEN, PATCH),
            *slots([(*seen(rock.place), rock.radius) for rock in nearest(field.rocks)], ROCKS_SEEN, ROCK),
            *slots(hawks, HAWKS_SEEN, HAWK),
            *slots([(*seen(ball.place), ball.vx, ball.vy)] if ball else [], 1, MOTION),
            *slots([seen(view.nest.place)] if view.nest else [], 1, PLACE),
        )

    def commands(self, view: View, action: Floats) -> Sequence[Command]:
        flock = view.flock
        if not flock.size:
            return ()
        goals = _origin(flock) + FARTHEST * np.asarray(action, np.float64).clip(-1, 1).view(np.complex128)
        tick = -(view.ticks_left or 0)
        return (fly_to(flock, goals[flock.numbers % HALVES], tick, Manner(), view.field.rocks),)


def _origin(flock: Flock) -> complex:
    first_half = flock.places[flock.numbers % HALVES == 0]
    return centre(first_half if len(first_half) else flock.places)


def merit(world: object, snapshot: Snapshot, seat: int) -> float:
    scores = [flock.score if flock else 0.0 for flock in snapshot.flocks]
    return lead(scores, seat) / (1 if snapshot.field.ball else FOOD_A_REWARD)


LEARNING = Learning(
    codec=BoidsCodec,
    actions=tuple(f"half{half}.{axis}" for half in range(HALVES) for axis in PLACE),
    continuous=True,
    merit=merit,
)
