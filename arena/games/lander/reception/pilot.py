"""A bot with a name."""

from collections.abc import Sequence

from arena.engine.match import AnyMatch
from arena.engine.players import Remote
from arena.engine.reception import Peer
from arena.engine.text import printable
from arena.games.lander.protocol.outgoing import colour
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.state import Command


class Pilot(Remote[Command]):
    """It outlives its connection for as long as its lander flies."""

    def __init__(self, callsign: str, peer: Peer, arrival: int) -> None:
        super().__init__(printable(callsign), peer)
        self.rename(callsign)
        self.peer = peer
        self.arrival = arrival  # the number of its connection
        self.schedule: Schedule | None = None  # from the level message until the game is over

    def rename(self, callsign: str) -> None:
        self.name = printable(callsign)
        self.callsign = callsign  # in full, where screens cut the name short
        self.colour = colour(callsign)  # now, since hundreds at once would hold up a tick

    def resume(self, peer: Peer, arrival: int) -> None:
        self.contact = self.peer = peer
        peer.bot = self
        self.arrival, self.present = arrival, True

    def commands(self, match: AnyMatch) -> Sequence[Command]:
        return self.schedule.take() if self.schedule else ()
