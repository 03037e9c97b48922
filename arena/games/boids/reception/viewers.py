"""The WebSocket clients: they are shown every team each tick, and may ask for more boids."""

from collections.abc import Mapping

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import Peer, Timer, Venue
from arena.engine.wire import Malformed
from arena.games.boids.level import TICK_SECONDS, Settings
from arena.games.boids.protocol.incoming import read_spawn
from arena.games.boids.protocol.outgoing import teams_message
from arena.games.boids.reception.team import Team


class Gallery:
    def __init__(self, venue: Venue[Settings], teams: Mapping[str, Team]) -> None:
        self.teams = teams
        self.peers: list[Peer] = []
        self._venue = venue
        self._timer: Timer | None = None

    def admit(self, peer: Peer) -> "Viewer":
        self.peers.append(peer)
        if self._timer is None:
            self._timer = self._venue.later(0, self._fill_silence)
        return Viewer(peer, self)

    def ticked(self, match: AnyMatch) -> None:
        if self.peers and match is self._pacemaker():
            self._show()

    def _pacemaker(self) -> AnyMatch | None:
        """However many matches run, viewers get one message a tick."""
        return next((match for match in self._venue.matches if match.ticks and not match.paused), None)

    def _fill_silence(self) -> None:
        self._timer = self._venue.later(TICK_SECONDS, self._fill_silence) if self.peers else None
        if self._pacemaker() is None:
            self._show()

    def _show(self) -> None:
        message = teams_message((name, team.connected, team.flock) for name, team in self.teams.items())
        for peer in tuple(self.peers):
            peer.send_state(message)


class Viewer:
    def __init__(self, peer: Peer, gallery: Gallery) -> None:
        self._peer, self._gallery = peer, gallery

    def received(self, data: bytes) -> None:
        try:
            name = read_spawn(data)
            if name not in self._gallery.teams:
                raise Refusal(f"no team is called {name[:40]!r}")
            self._gallery.teams[name].spawn()
        except Malformed as error:
            self._peer.note(f'message ignored: {error}; expected {{"Spawn": {{"team": NAME}}}}')
        except Refusal as refusal:
            self._peer.note(f"Spawn ignored: {refusal}")

    def closed(self) -> None:
        self._gallery.peers.remove(self._peer)
