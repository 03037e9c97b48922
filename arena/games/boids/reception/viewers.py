"""The WebSocket clients: they are shown every team each tick, and may ask for more boids."""

from collections.abc import Collection

from arena.engine.clock import Timer
from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import GameHost, Peer
from arena.engine.text import distinct_names
from arena.engine.wire import Malformed
from arena.games.boids.level import TICK_SECONDS, Settings
from arena.games.boids.protocol.incoming import read_spawn
from arena.games.boids.protocol.outgoing import teams_message
from arena.games.boids.reception.team import Team


class Viewers:
    def __init__(self, host: GameHost[Settings], teams: Collection[Team]) -> None:
        self._teams = teams
        self.peers: list[Peer] = []
        self._host = host
        self._timer: Timer | None = None

    @property
    def teams(self) -> dict[str, Team]:
        """By their names on the wire, where a second launched bot of one name has a stand-in."""
        return dict(zip(distinct_names([team.name for team in self._teams]), self._teams, strict=True))

    def admit(self, peer: Peer) -> "Viewer":
        self.peers.append(peer)
        if self._timer is None:
            self._timer = self._host.later(0, self._fill_silence)
        return Viewer(peer, self)

    def ticked(self, match: AnyMatch) -> None:
        if self.peers and match is self._pacemaker():
            self._show()

    def _pacemaker(self) -> AnyMatch | None:
        """However many matches run, viewers get one message a tick."""
        return next((match for match in self._host.matches if match.ticks and not match.paused), None)

    def _fill_silence(self) -> None:
        self._timer = self._host.later(TICK_SECONDS, self._fill_silence) if self.peers else None
        if self._pacemaker() is None:
            self._show()

    def _show(self) -> None:
        message = teams_message((name, team.connected, team.flock) for name, team in self.teams.items())
        for peer in tuple(self.peers):
            peer.send_state(message)


class Viewer:
    def __init__(self, peer: Peer, viewers: Viewers) -> None:
        self._peer, self._viewers = peer, viewers

    def received(self, data: bytes) -> None:
        try:
            name = read_spawn(data)
            if name not in self._viewers.teams:
                raise Refusal(f"no team is called {name[:40]!r}")
            self._viewers.teams[name].spawn()
        except Malformed as error:
            self._peer.note(f'message ignored: {error}; expected {{"Spawn": {{"team": NAME}}}}')
        except Refusal as refusal:
            self._peer.note(f"Spawn ignored: {refusal}")

    def closed(self) -> None:
        self._viewers.peers.remove(self._peer)
