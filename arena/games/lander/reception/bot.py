"""A bot with a name."""

from collections.abc import Sequence

from arena.engine.match import AnyMatch
from arena.engine.reception import Peer
from arena.engine.remote import Remote
from arena.games.lander.protocol.outgoing import colour
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.state import Command


class LanderBot(Remote[Command]):
    """It outlives its connection for as long as its lander flies."""

    def __init__(self, name: str, peer: Peer, arrival: int) -> None:
        super().__init__(name, peer)
        self.peer = peer
        self.arrival = arrival  # the number of its connection
        self.schedule: Schedule | None = None  # from the level message until the game is over
        self.has_commanded = False  # in its latest match

    @property
    def has_planned_ahead(self) -> bool:
        return self.schedule is not None and self.schedule.reaches_ahead

    def rename(self, claim: str) -> None:
        super().rename(claim)
        self.colour = colour(claim)  # now, since hundreds at once would hold up a tick

    def resume(self, peer: Peer, arrival: int) -> None:
        self.contact = self.peer = peer
        peer.bot, self.arrival = self, arrival

    def commands(self, match: AnyMatch) -> Sequence[Command]:
        return self.schedule.take() if self.schedule else ()
