"""One match, as its pilots and onlookers hear of it."""

import math
from collections.abc import Iterable

from arena.engine.match import Match
from arena.engine.players import Player
from arena.engine.reception import Peer
from arena.games.lander.level import Level, Settings
from arena.games.lander.protocol import outgoing
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.protocol.view import view
from arena.games.lander.reception.pilot import Pilot
from arena.games.lander.site import Start, site_in, start_of
from arena.games.lander.state import Snapshot


class Broadcast:
    """Names are fixed for the match, and listed in the order that their connections came."""

    def __init__(self, match: Match[Level, Settings, Snapshot]) -> None:
        self._match = match
        self.names = [wire_name(player) for player in match.players]  # by seat
        self._colours = [
            each.colour if isinstance(each, Pilot) else outgoing.colour(each.name) for each in match.players
        ]
        arrivals = [player.arrival if isinstance(player, Pilot) else math.inf for player in match.players]
        self._order = sorted(range(len(arrivals)), key=arrivals.__getitem__)

    def send_level(self, onlookers: Iterable[Peer]) -> None:
        setup = self._match.setup
        site = site_in(setup)
        messages: dict[Start, bytes] = {site.start: outgoing.level(setup.seed, setup.level, site, site.start)}
        for pilot in self._match.seated(Pilot):
            pilot.schedule = Schedule(setup.level.last_tick)
        for pilot in self._listening():
            start = start_of(setup, pilot.seat)
            if start not in messages:
                messages[start] = outgoing.level(setup.seed, setup.level, site, start)
            pilot.peer.send(messages[start])
        for peer in onlookers:
            peer.send(messages[site.start])

    def send_start(self, onlookers: Iterable[Peer]) -> None:
        self._send(outgoing.start((self.names[seat], self._colours[seat]) for seat in self._order), onlookers)

    def send_tick(self, viewers: list[Peer]) -> None:
        pilots = self._listening()
        seats = self._order if viewers else [pilot.seat for pilot in pilots]
        setup, snapshot, names, colours = self._match.setup, self._match.snapshot, self.names, self._colours
        statuses = {
            seat: outgoing.status(names[seat], colours[seat], view(setup, snapshot, seat)) for seat in seats
        }
        for pilot in pilots:
            pilot.ask()
            self._send_state(pilot.peer, statuses[pilot.seat])
        if viewers:
            everyone = outgoing.landers(statuses.values())
            for peer in viewers:
                self._send_state(peer, everyone)

    def send_over(self, onlookers: Iterable[Peer]) -> None:
        """Nobody scores in a match that was stopped."""
        result = self._match.result
        points = ((self.names[seat], int(result[seat].score) if result else 0) for seat in self._order)
        self._send(outgoing.over(points), onlookers)
        for pilot in self._match.seated(Pilot):
            pilot.schedule = None

    def _listening(self) -> list[Pilot]:
        return [pilot for pilot in self._match.seated(Pilot) if pilot.present]

    def _send(self, message: bytes, onlookers: Iterable[Peer]) -> None:
        for peer in (*(pilot.peer for pilot in self._listening()), *onlookers):
            peer.send(message)

    def _send_state(self, peer: Peer, state: bytes) -> None:
        """Even a slow reader gets the last."""
        if self._match.result is None:
            peer.send_state(state)
        else:
            peer.send(state)


def wire_name(player: Player) -> str:
    return player.callsign if isinstance(player, Pilot) else player.name
