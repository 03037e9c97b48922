"""Patches of food that run out and appear elsewhere."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from math import ceil, sqrt
from random import Random

import numpy as np
import pymunk
from msgspec.structs import replace

from arena.engine.crowd import Floats
from arena.engine.world import Event
from arena.games.boids.level import Food
from arena.games.boids.rules.bodies import Contacts, add_sensor, resize_sensor
from arena.games.boids.rules.boids import Boids
from arena.games.boids.state import Circle, Patch

SIZES = (0.4, 1.6)  # as a share of the level's average patch
EDGE_MARGIN = 0.02  # so that no patch has to wrap
CLEARANCE = 0.03  # from rocks and other patches
PLACES_TRIED = 24


class Pasture:
    def __init__(
        self, space: pymunk.Space, food: Food, seats: int, rocks: Sequence[Circle], random: Random
    ) -> None:
        self.patches: list[Patch] = []
        self._food, self._rocks, self._random = food, rocks, random
        self._ids = count()
        total = food.patches + food.patches_per_extra_flock * max(0, seats - 2)
        self._bodies = [add_sensor(space, food.radius) for _ in range(total)]
        for body in self._bodies:
            self.patches.append(self._grow(body))

    def feed(self, boids: Boids, contacts: Contacts, scores: Floats) -> Iterator[Event]:
        for index, (patch, body) in enumerate(zip(self.patches, self._bodies, strict=True)):
            diners = boids.rows_with(contacts.touching(body))
            if not len(diners):
                continue
            by_seat = np.bincount(boids.seats[diners], minlength=len(scores))
            eaten = min(patch.amount, patch.bite * min(len(diners), patch.mouths))
            scores += by_seat * (eaten / len(diners))
            if eaten < patch.amount:
                self.patches[index] = replace(patch, amount=patch.amount - eaten)
            else:
                self.patches[index] = fresh = self._grow(body)
                yield Event("eaten", patch.x, patch.y, int(by_seat.argmax()))
                yield Event("grown", fresh.x, fresh.y)

    def _grow(self, body: pymunk.Body) -> Patch:
        """A patch's area, food and mouths all follow its size."""
        food, size = self._food, self._random.uniform(*SIZES)
        radius = food.radius * sqrt(size)
        place = self._open_place(radius)
        resize_sensor(body, radius)
        body.position = place.real, place.imag
        amount, mouths = float(ceil(food.amount * size)), ceil(food.mouths * size)
        return Patch(place.real, place.imag, radius, next(self._ids), amount, amount, food.bite, mouths)

    def _open_place(self, radius: float) -> complex:
        """The first random place that is clear, or on a crowded level the clearest of those tried."""

        def room(place: complex) -> float:
            gaps = (abs(place - other.place) - other.radius for other in (*self._rocks, *self.patches))
            return min([radius + CLEARANCE, *gaps])

        draw = partial(self._random.uniform, radius + EDGE_MARGIN, 1 - radius - EDGE_MARGIN)
        return max((complex(draw(), draw()) for _ in range(PLACES_TRIED)), key=room)
