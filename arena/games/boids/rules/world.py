"""One tick of Boids, stage by stage."""

from cmath import phase, rect
from collections.abc import Sequence
from math import pi, sqrt, tau

import numpy as np

from arena.engine.world import Event, Outcome, World, ranks
from arena.games.boids.level import Setup
from arena.games.boids.rules.ball import Pitch
from arena.games.boids.rules.bodies import Contacts, add_rock
from arena.games.boids.rules.boids import Boid, Boids
from arena.games.boids.rules.food import Pasture
from arena.games.boids.rules.hawks import Hunter
from arena.games.boids.state import (
    BOIDS_A_SPAWN,
    MAX_SPEED,
    Circle,
    Command,
    Field,
    Lure,
    Snapshot,
    Spawn,
    Steer,
)
from arena.games.boids.torus import MIDDLE, on_ring, wrap

COLLISION_SLOP = 0.0002  # Chipmunk's own is a tenth of this world
HASH_CELL = 0.02  # a grid finds contacts in a dense flock three times as fast as the default tree
ROOST_RING = 0.36
ROOST_RADIUS_A_BOID = 0.007  # times the square root of their number
WARNING_TICKS = 303  # ten seconds


class BoidsWorld(World[Snapshot, Command]):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.space.collision_slop = COLLISION_SLOP
        self.space.use_spatial_hash(HASH_CELL, round(HASH_CELL**-2))
        self._level = level = setup.level
        self._random = setup.random("boids")
        self._tick = 0
        self._playing = [False] * level.teams
        self._lures: list[Lure | None] = []
        self._scores = np.zeros(level.teams)
        self._contacts = Contacts(self.space)
        self.boids = Boids(self.space, tangible=not level.endless)

        self._rocks = [Circle(rock.x, rock.y, rock.radius) for rock in level.rocks]
        for rock in self._rocks:
            add_rock(self.space, rock)
        self._pasture = level.food and Pasture(
            self.space, level.food, setup.seats, self._rocks, setup.random("food")
        )
        self._pitch = level.ball and Pitch(self.space, level.ball, setup.seats)
        self._hawks = self._release_hawks(setup.random("hawks").uniform(0, tau))
        self._starters = setup.seats
        for seat in range(setup.seats):
            self.join(seat)

    def step(self, commands: Sequence[Sequence[Command]]) -> None:
        self._tick += 1
        self._take_commands(commands)
        self.boids.follow_intents()
        self._move()
        if not self._level.endless:
            self._contacts.read()
            self._feed()
            self._lose_stragglers()
            self._score_goals()
            self._call_time()

    def join(self, seat: int) -> None:
        self._playing[seat] = True
        self._lures[seat : seat + 1] = [None]
        hatch = self._anywhere if self._level.endless else lambda: self._at_roost(seat)
        self.boids.add(seat, [hatch() for _ in range(self._level.flock)])

    def leave(self, seat: int) -> None:
        self._playing[seat] = False
        self._lures[seat] = None
        self.boids.remove(self.boids.seats == seat)

    def is_out(self, seat: int) -> bool:
        return not self._level.endless and not len(self.boids.rows_of(seat))

    def snapshot(self) -> Snapshot:
        flocks = [
            self.boids.flock(seat, float(self._scores[seat])) if self._playing[seat] else None
            for seat in range(len(self._lures))
        ]
        field = Field(
            food=list(self._pasture.patches) if self._pasture else [],
            rocks=self._rocks,
            hawks=[hawk.snapshot() for hawk in self._hawks],
            ball=self._pitch.snapshot() if self._pitch else None,
            nests=self._pitch.nests if self._pitch else [],
        )
        ticks_left = None if self._level.endless else self._level.ticks - self._tick
        return Snapshot(self._tick, ticks_left, flocks, list(self._lures), field)

    def _take_commands(self, commands: Sequence[Sequence[Command]]) -> None:
        for seat, orders in enumerate(commands):
            for order in orders:
                if isinstance(order, Steer):
                    self.boids.take_intents(seat, order)
                elif isinstance(order, Lure):
                    self._lures[seat] = order
            if self._level.endless and Spawn() in orders:
                self._spawn(seat, BOIDS_A_SPAWN * orders.count(Spawn()))

    def _spawn(self, seat: int, wanted: int) -> None:
        size = len(self.boids.rows_of(seat))
        # However full the sky, a newcomer gets its first few.
        room_in_sky = max(self._level.max_boids - len(self.boids), BOIDS_A_SPAWN - size)
        count = min(wanted, self._level.max_flock - size, room_in_sky)
        self.boids.add(seat, [self._anywhere() for _ in range(count)])

    def _move(self) -> None:
        for hawk in self._hawks:
            hawk.chase(self.boids)
        self.boids.launch()
        self.space.step(1)
        self.boids.land(may_bounce=bool(self._rocks or self._pitch))

    def _feed(self) -> None:
        if self._pasture:
            self.events += self._pasture.feed(self.boids, self._contacts, self._scores)

    def _lose_stragglers(self) -> None:
        for hawk in self._hawks:
            self.events += hawk.strike(self.boids, self._contacts)

    def _score_goals(self) -> None:
        if self._pitch:
            self._pitch.slow_ball()
            self.events += self._pitch.score(self._scores)

    def _call_time(self) -> None:
        ticks_left, ball = self._level.ticks - self._tick, self._level.ball
        if ticks_left == WARNING_TICKS:
            self.events.append(Event("hurry"))
        won = ball is not None and self._scores.max() >= ball.goals_to_win
        if won or ticks_left <= 0 or sum(self._playing) < min(2, self._starters):
            seats = range(self._starters)
            places = ranks([(self._playing[seat], int(self._scores[seat])) for seat in seats])
            self.result = [Outcome(places[s], int(self._scores[s]), self._reason(s)) for s in seats]

    def _reason(self, seat: int) -> str:
        score, lost = int(self._scores[seat]), self._level.flock - len(self.boids.rows_of(seat))
        if not self._playing[seat]:
            return "left the match"
        feat = f"scored {score} goal{'s' * (score != 1)}" if self._pitch else f"ate {score} food"
        return f"{feat}, lost {lost} to hawks" if lost else feat

    def _release_hawks(self, heading: float) -> list[Hunter]:
        kind = self._level.hawks
        if kind is None:
            return []
        return [Hunter(self.space, kind, heading + tau * n / kind.count) for n in range(kind.count)]

    def _anywhere(self) -> Boid:
        draw = self._random
        return draw.random(), draw.random(), draw.uniform(-pi, pi), MAX_SPEED * draw.random()

    def _at_roost(self, seat: int) -> Boid:
        """Together on a ring, facing the middle."""
        draw, roost = self._random, on_ring(seat, self._starters, ROOST_RING)
        distance = ROOST_RADIUS_A_BOID * sqrt(self._level.flock * draw.random())
        place = wrap(roost + rect(distance, draw.uniform(-pi, pi)))
        return place.real, place.imag, phase(MIDDLE - roost), MAX_SPEED * draw.random()
