"""One match, as its bots and onlookers hear of it."""

import math
from collections.abc import Iterable

from arena.engine.match import Match
from arena.engine.reception import Peer
from arena.engine.text import distinct_names
from arena.games.lander.level import Level, Settings
from arena.games.lander.protocol import outgoing
from arena.games.lander.protocol.schedule import Schedule
from arena.games.lander.protocol.view import view
from arena.games.lander.reception.bot import LanderBot
from arena.games.lander.site import Start, site_in, start_of
from arena.games.lander.state import Snapshot


class Broadcast:
    """Names are fixed for the match, and listed in the order that their connections came."""

    def __init__(self, match: Match[Level, Settings, Snapshot]) -> None:
        self._match = match
        self.claims = [each.claim if isinstance(each, LanderBot) else each.name for each in match.players]
        self._colours = [
            each.colour if isinstance(each, LanderBot) else outgoing.colour(each.name)
            for each in match.players
        ]
        arrivals = [player.arrival if isinstance(player, LanderBot) else math.inf for player in match.players]
        self._order = sorted(range(len(arrivals)), key=arrivals.__getitem__)
        # By seat. Others hear of a second player of one name by a stand-in, and only it by its own.
        names = distinct_names([self.claims[seat] for seat in self._order])
        self._names = dict(zip(self._order, names, strict=True))

    def send_level(self, onlookers: Iterable[Peer]) -> None:
        setup = self._match.setup
        site = site_in(setup)
        messages: dict[Start, bytes] = {site.start: outgoing.level(setup.seed, setup.level, site, site.start)}
        for bot in self._match.seated(LanderBot):
            bot.schedule, bot.has_commanded = Schedule(setup.level.last_tick), False
        for bot in self._listening():
            start = start_of(setup, bot.seat)
            if start not in messages:
                messages[start] = outgoing.level(setup.seed, setup.level, site, start)
            bot.peer.send(messages[start])
        for peer in onlookers:
            peer.send(messages[site.start])

    def send_start(self, onlookers: Iterable[Peer]) -> None:
        self._send(
            outgoing.start((self._names[seat], self._colours[seat]) for seat in self._order), onlookers
        )

    def send_tick(self, viewers: list[Peer]) -> None:
        setup, snapshot, colours = self._match.setup, self._match.snapshot, self._colours
        own = {}
        for bot in self._listening():
            seat = bot.seat
            own[seat] = outgoing.status(self.claims[seat], colours[seat], view(setup, snapshot, seat))
            bot.ask()
            self._send_state(bot.peer, own[seat])
        if viewers:
            everyone = outgoing.landers(
                own[seat]
                if seat in own and name == self.claims[seat]
                else outgoing.status(name, colours[seat], view(setup, snapshot, seat))
                for seat, name in self._names.items()
            )
            for peer in viewers:
                self._send_state(peer, everyone)

    def send_over(self, onlookers: Iterable[Peer]) -> None:
        """Nobody scores in a match that was stopped."""
        result = self._match.result
        points = ((self._names[seat], int(result[seat].score) if result else 0) for seat in self._order)
        self._send(outgoing.over(points), onlookers)
        for bot in self._match.seated(LanderBot):
            bot.schedule = None

    def _listening(self) -> list[LanderBot]:
        return [bot for bot in self._match.seated(LanderBot) if bot.present]

    def _send(self, message: bytes, onlookers: Iterable[Peer]) -> None:
        for peer in (*(bot.peer for bot in self._listening()), *onlookers):
            peer.send(message)

    def _send_state(self, peer: Peer, state: bytes) -> None:
        """Even a slow reader gets the last."""
        if self._match.result is None:
            peer.send_state(state)
        else:
            peer.send(state)
