"""The players who are gathering for a game's next match."""

from collections.abc import Callable

from arena.engine.errors import Refusal
from arena.engine.players import HouseBot, Person, Player, Remote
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

    def add(self, player: Player) -> None:
        """Give a newcomer a stand-in's seat, or the lowest free one, or a place in the queue."""
        invited = isinstance(player, Remote) and player.contact.invited
        if self.locked and not invited:
            raise Refusal("the organiser has locked this lobby")
        # A bot that comes by itself may have its rival right behind it. Anyone else would be left alone.
        needs_company = (invited or isinstance(player, Person)) and all(map(_is_stand_in, self.seated))
        joins_them = isinstance(player, HouseBot) or (needs_company and len(self.seats) < self.capacity)
        seat = None if joins_them else self._stand_in_seat()
        if seat is None:
            self.queue.append(player)
        else:
            self.seats[seat] = player
        self._settle()

    def admit(self, players: list[Player]) -> None:
        """Let players in past the lock, and ahead of the queue."""
        self.queue[:0] = players
        self._settle()

    def remove(self, player: Player) -> None:
        if player in self.everyone:
            self.seats = {seat: other for seat, other in self.seats.items() if other is not player}
            self.queue = [other for other in self.queue if other is not player]
            self._settle()

    def choose(self, level_name: str, level: Level) -> None:
        self.level_name, self.level = level_name, level
        self.queue[:0] = [self.seats.pop(seat) for seat in sorted(self.seats) if seat >= self.capacity]
        self._settle()

    def put_first(self, players: list[Player]) -> None:
        """Give these the first seats, in this order."""
        self.queue = players + [other for other in self.everyone if other not in players]
        self.seats = {}
        self._settle()

    def take(self, only: list[Player] | None = None) -> list[Player]:
        """Empty the seats for a match, with house bots in the lowest free ones if the level needs more."""
        if only is not None:
            self.queue = [other for other in self.everyone if other not in only]
            self.seats = dict(enumerate(only))
        for seat in self._free_seats()[: max(0, self.level.seats[0] - len(self.seats))]:
            self.seats[seat] = HouseBot("medium", self.everyone, stand_in=True)
        players, self.seats = self.seated, {}
        self._settle()
        return players

    def _stand_in_seat(self) -> int | None:
        return min((seat for seat, player in self.seats.items() if _is_stand_in(player)), default=None)

    def _free_seats(self) -> list[int]:
        return [seat for seat in range(self.capacity) if seat not in self.seats]

    def _settle(self) -> None:
        for seat in self._free_seats()[: len(self.queue)]:
            self.seats[seat] = self.queue.pop(0)
        self.queue = [player for player in self.queue if not isinstance(player, HouseBot)]
        self._changed()


def _is_stand_in(player: Player) -> bool:
    return isinstance(player, HouseBot) and player.stand_in
