"""A brain's seat in one match."""

from collections.abc import Callable, Sequence

from arena.engine.match import AnyMatch
from arena.engine.remote import Contact, Remote
from arena.games.boids.level import MAX_FLOCK
from arena.games.boids.state import BOIDS_A_SPAWN, Command, Flock, Spawn

SPAWNS_A_TICK = 4  # making bodies is slow, so a burst of Spawns is worked off a slice at a time
MAX_WAITING_SPAWNS = MAX_FLOCK // BOIDS_A_SPAWN


class BoidsBot(Remote[Command]):
    def __init__(self, name: str, contact: Contact, dismissed: Callable[[str], None]) -> None:
        super().__init__(name, contact)
        self.always_answers = True
        self._dismissed = dismissed
        self._spawns = 0
        self._hatched = False

    @property
    def flock(self) -> Flock | None:
        return self.match.snapshot.flocks[self.seat] if self.match else None

    def sit(self, match: AnyMatch, seat: int) -> None:
        super().sit(match, seat)
        self._spawns = 0
        self._hatched = not match.setup.level.endless

    def spawn(self) -> None:
        self._spawns = min(self._spawns + 1, MAX_WAITING_SPAWNS)

    def commands(self, match: AnyMatch) -> Sequence[Command]:
        if self.present and not self._hatched:
            self._hatched = True
            self.spawn()
        spawns = min(self._spawns, SPAWNS_A_TICK)
        self._spawns -= spawns
        return (*super().commands(match), *[Spawn()] * spawns)

    def dismiss(self, reason: str) -> None:
        self._dismissed(reason)
