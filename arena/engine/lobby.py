"""The players who are gathering for a game's next match."""

from collections.abc import Callable, Sequence

from arena.engine.errors import Refusal
from arena.engine.guide import Skill
from arena.engine.match import Player
from arena.engine.players import HouseBot, Person
from arena.engine.setup import Level

# Which level, by name, suits these players.
LevelRule = Callable[[Sequence[Player]], tuple[str, Level]]


class Lobby:
    """A player keeps a seat's number until the match, as Bomber's `joined` promises. The rest queue."""

    def __init__(self, level_rule: LevelRule, changed: Callable[[], None]) -> None:
        self.level_rule = level_rule
        self.level_name, self.level = level_rule(())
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
        self.settle()

    def take_back(self, players: list[Player], winner: Player | None = None) -> None:
        """After their match. They go behind those who have waited, but a person who won stays on."""
        waiting = self.everyone
        if isinstance(winner, Person) and winner in players and waiting and self.capacity > 1:
            self.seats = {seat: player for seat, player in self.seats.items() if player.kind == "bot"}
            self.queue = [winner, *(player for player in waiting if player not in self.seats.values())]
            players = [player for player in players if player is not winner]
        self.queue += players
        self.settle()

    def remove(self, player: Player) -> None:
        if player in self:
            self._remove({player})

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._changed()

    def take(self, players: Sequence[Player]) -> tuple[Level, list[Player]]:
        """A match's level and seats, for as many of them as fit, with house bots if the level needs more."""
        level, wanted = self.level_rule(players)[1], set(players)
        numbers = range(level.seats[-1])
        seats = {seat: each for seat, each in self.seats.items() if each in wanted and seat in numbers}
        free, unseated = (seat for seat in numbers if seat not in seats), wanted - {*seats.values()}
        others = [player for player in players if player in unseated]
        others += [stand_in(skill_for(players)) for _ in range(level.seats[0] - len(players))]
        seats |= dict(zip(free, others, strict=False))
        self._remove({*seats.values()})
        return level, [seats[seat] for seat in sorted(seats)]

    def settle(self) -> None:
        """Suit the level and the stand-ins to who is here, and fill the seats from the queue."""
        everyone = self.everyone
        self.level_name, self.level = self.level_rule(everyone)
        capacity = self.capacity
        self.queue[:0] = [self.seats.pop(seat) for seat in sorted(self.seats) if seat >= capacity]
        for seat in [seat for seat in range(capacity) if seat not in self.seats][: len(self.queue)]:
            self.seats[seat] = self.queue.pop(0)
        self.queue = [player for player in self.queue if player.kind != "house"]
        while self.queue and (taken := self._stand_in_seat()) is not None:
            self.seats[taken] = self.queue.pop(0)
        for player in everyone:
            if type(player) is HouseBot and player.suits_rivals:
                player.set_skill(skill_for(everyone))
        self._changed()

    def _remove(self, players: set[Player]) -> None:
        self.seats = {seat: other for seat, other in self.seats.items() if other not in players}
        self.queue = [other for other in self.queue if other not in players]
        self.settle()

    def _stand_in_seat(self) -> int | None:
        return min((seat for seat, player in self.seats.items() if is_stand_in(player)), default=None)


def is_for_people(players: Sequence[Player]) -> bool:
    """Whether there are people among them, and no external bot."""
    return {player.kind for player in players} - {"house"} == {"person"}


def skill_for(rivals: Sequence[Player]) -> Skill:
    return "easy" if is_for_people(rivals) else "medium"


def stand_in(skill: Skill = "medium") -> HouseBot:
    return HouseBot(skill, stand_in=True)


def is_stand_in(player: Player) -> bool:
    return type(player) is HouseBot and player.stand_in
