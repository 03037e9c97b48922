"""How many games of a series this PC can play at once, with none of them the worse for it."""

from typing import NamedTuple

MAX_GAMES = 61
FLAT_OUT_CORES = 0.66  # for a game of light bots, which waits now and then to see whether they say more


class Load(NamedTuple):
    """What one game needs: most of a core or more flat out, and in real time mostly far less."""

    cores: float
    is_strained: bool = False  # its ticks are late, or memory is short


class Room:
    def __init__(self, cores: int, most: int, first_guess: float) -> None:
        self._cores, self._most = cores, most
        self._expected, self._expected_from = first_guess, -1  # as the newest game to be measured
        self._loads: dict[int, Load | None] = {}  # by game
        self._starting: set[int] = set()

    @property
    def has_room(self) -> bool:
        if not self._loads:
            return True
        measured = [load for load in self._loads.values() if load]
        needed = sum(load.cores for load in measured) + self._expected * (
            len(self._loads) - len(measured) + 1
        )
        is_crowded = len(self._loads) >= self._cores and any(load.is_strained for load in measured)
        is_full = len(self._loads) >= self._most or len(self._starting) >= self._cores
        return needed <= self._cores and not (is_crowded or is_full)

    def add(self, game: int, *, launches: bool) -> None:
        """Starting a program takes a core, however little it needs afterwards."""
        self._loads[game] = None
        if launches:
            self._starting.add(game)

    def measure(self, game: int, load: Load | None) -> None:
        self._starting.discard(game)
        self._loads[game] = load
        if load and game >= self._expected_from:
            self._expected, self._expected_from = load.cores, game

    def remove(self, game: int, *, was_flat_out: bool) -> None:
        if was_flat_out and self._loads[game] is None:  # it was over before it could be measured
            self.measure(game, Load(FLAT_OUT_CORES))
        self._starting.discard(game)
        del self._loads[game]
