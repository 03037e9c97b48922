"""Ships, and where they start."""

from cmath import phase, rect
from dataclasses import dataclass
from math import pi, tau
from random import Random

from arena.games.orbit.laws import HULL_RADIUS, TURN_DEGREES, degrees, radians
from arena.games.orbit.level import CLASSIC_SHIPS, OrbitLevel, Ships
from arena.games.orbit.rules.flyer import Flyer
from arena.games.orbit.state import ShipState

RING_GAP = 0.2


@dataclass
class Record:
    """What a seat keeps from round to round."""

    wins: int = 0
    hits: int = 0
    left: bool = False


class Ship(Flyer):
    def __init__(self, seat: int, record: Record, rules: Ships, place: complex, heading: float) -> None:
        super().__init__(seat, HULL_RADIUS, place, rect(rules.speed, heading), mass=float(rules.solid))
        self.record = record
        self.alive = not record.left
        self.energy = rules.energy if self.alive else 0
        self.rotation = degrees(heading) % 360
        self.thrust_at: int | None = None
        self.fired_at: int | None = None
        self.round_hits = 0

    @property
    def heading(self) -> float:
        return radians(self.rotation)

    def turn(self, way: int) -> None:
        """Both 0 and 360 occur, as bots expect."""
        self.rotation += way * TURN_DEGREES
        if not 0 <= self.rotation <= 360:
            self.rotation %= 360

    def state(self) -> ShipState:
        return ShipState(self.energy, self.id, self.rotation, *self.body.velocity, *self.body.position)


def line_up(records: list[Record], level: OrbitLevel, random: Random) -> list[Ship]:
    """Ships by seat, shuffled onto evenly spaced points. More than ten take two rings in turn."""
    rules = level.ships
    points = random.sample(range(len(records)), len(records))
    offset = random.random() * pi / 2
    ships = []
    for seat, point in enumerate(points):
        ring, turn = (point % 2, point // 2) if len(points) > CLASSIC_SHIPS else (0, point)
        scale = 1 + ring * min(RING_GAP, 1 - rules.orbit) / rules.orbit
        place = rect(scale * rules.orbit, offset + tau * point / len(points))
        way = -1 if rules.contraflow and turn % 2 else 1
        heading = phase(place) + way * pi / 2
        ship = Ship(seat, records[seat], rules, place, heading)
        # Gravity is like a spring's pull, so a stretched orbit is an orbit too.
        ship.place, ship.velocity = (_stretched(it, level.width) for it in (place, scale * ship.velocity))
        ships.append(ship)
    return ships


def _stretched(vector: complex, width: float) -> complex:
    return complex(vector.real * width, vector.imag)
