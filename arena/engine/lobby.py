"""The players who are gathering for a game's next match."""

from collections.abc import Callable

from arena.engine.errors import Refusal
from arena.engine.match import Player
from arena.engine.players import HouseBot, Person
from arena.engine.setup import Level


class Lobby:
    """A player keeps a seat's number until the match, as Bomber's `joined` promises. The rest queue."""

    def __init__(self, level_name: str, level: Level, changed: Callable[[], None]) -> None:
        self.level_name = level_name
        self.level = level
        self.seed = ""  # empty draws a fresh one for each match
        self.locked = False
        self.seats: dict[int, Player] = {}
        self.queue: list[Player] = []
        self._changed = changed

    def __contains__(self, player: Player) -> bool:
        return player in self.seats.values() or player in self.queue

    @property
    def capacity(self) -> int:
        return self.level.seats[-1]

    @property
    def seated(self) -> list[Player]:
        return [self.seats[seat] for seat in sorted(self.seats)]

    @property
    def everyone(self) -> list[Player]:
        return self.seated + self.queue

    @property
    def has_room(self) -> bool:
        return not self.locked and (len(self.seats) < self.capacity or self._stand_in_seat() is not None)

    def add(self, player: Player, *, chosen: bool = False) -> None:
        """Give it a stand-in's seat, or the lowest free one, or a place in the queue.

        The lock keeps out newcomers, unless the organiser has `chosen` them.
        """
        if self.locked and not (chosen or player.is_admitted):
            raise Refusal("the organiser has locked this lobby")
        player.is_admitted = True
        # A bot that comes by itself may have its rival right behind it. Anyone else would be left alone.
        needs_company = (chosen or isinstance(player, Person)) and all(map(is_stand_in, self.seated))
        joins_them = isinstance(player, HouseBot) or (needs_company and len(self.seats) < self.capacity)
        seat = None if joins_them else self._stand_in_seat()
        if seat is None:
            self.queue.append(player)
        else:
            self.seats[seat] = player
        self._settle()

    def take_back(self, players: list[Player]) -> None:
        """After their match. They go behind those who have waited, so that everyone gets a turn."""
        self.queue += players
        self._settle()

    def remove(self, player: Player) -> None:
        if player in self:
            self.seats = {seat: other for seat, other in self.seats.items() if other is not player}
            self.queue = [other for other in self.queue if other is not player]
            self._settle()

    def choose(self, level_name: str, level: Level) -> None:
        self.level_name, self.level = level_name, level
        self.queue[:0] = [self.seats.pop(seat) for seat in sorted(self.seats) if seat >= self.capacity]
        self._settle()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._changed()

    def take(self) -> list[Player]:
        """Empty the seats for a match, with house bots in the lowest free ones if the level needs more."""
        for seat in self._free_seats()[: max(0, self.level.seats[0] - len(self.seats))]:
            self.seats[seat] = stand_in()
        players, self.seats = self.seated, {}
        self._settle()
        return players

    def _stand_in_seat(self) -> int | None:
        return min((seat for seat, player in self.seats.items() if is_stand_in(player)), default=None)

    def _free_seats(self) -> list[int]:
        return [seat for seat in range(self.capacity) if seat not in self.seats]

    def _settle(self) -> None:
        for seat in self._free_seats()[: len(self.queue)]:
            self.seats[seat] = self.queue.pop(0)
        self.queue = [player for player in self.queue if not isinstance(player, HouseBot)]
        while self.queue and (taken := self._stand_in_seat()) is not None:
            self.seats[taken] = self.queue.pop(0)
        self._changed()


def stand_in() -> HouseBot:
    return HouseBot("medium", stand_in=True)


def is_stand_in(player: Player) -> bool:
    return isinstance(player, HouseBot) and player.stand_in
