import pytest

from arena.games.orbit.rules import OrbitWorld
from tests.support.play import setup_for


class Sky:
    """A world whose first round is under way, with its ships at rest in chosen places."""

    def __init__(self, *places, level="", **settings):
        self.setup = setup_for("orbit", level, len(places), **settings)
        self.world = OrbitWorld(self.setup)
        self.round = self.world.round
        self.round.tick = 1
        self.ships = self.round.ships
        self.events = []
        for ship, place in zip(self.ships, places, strict=True):
            ship.place, ship.velocity, ship.rotation = place, 0, 0

    def play(self, *moves, ticks=1):
        """A move for each of the first seats, on every tick."""
        for _ in range(ticks):
            self.world.events = []
            self.world.step([[move] for move in moves] + [[]] * (len(self.ships) - len(moves)))
            self.events += [(event.kind, event.seat, event.other) for event in self.world.events]
        return self.world.snapshot()


@pytest.fixture(scope="session")
def sky():
    return Sky
