"""The control tower: who is connected under which name, and which match they hear of."""

from functools import lru_cache
from itertools import count

from msgspec.json import encode

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.players import Player
from arena.engine.reception import Peer, Reception, Request, Response, Venue
from arena.engine.setup import MAX_SEED_LENGTH
from arena.engine.wire import Malformed
from arena.games.lander.level import LEVEL_NOTICE_SECONDS, Level, Settings
from arena.games.lander.protocol import outgoing
from arena.games.lander.protocol.incoming import read_path
from arena.games.lander.reception.broadcast import Broadcast, wire_name
from arena.games.lander.reception.client import Client
from arena.games.lander.reception.pilot import Pilot
from arena.games.lander.reception.roll_call import RollCall
from arena.games.lander.site import survey

_LEVELS_KEPT = 32


class Tower(Reception):
    def __init__(self, venue: Venue[Settings]) -> None:
        self._venue = venue
        self._arrivals = count()
        self._clients: list[Client] = []
        self._roll = RollCall(self._clients, venue.later)
        self._broadcasts: dict[AnyMatch, Broadcast] = {}  # oldest first
        self._empty_game_runs = False

    def connected(self, peer: Peer) -> Client:
        self._clients.append(Client(self, peer, next(self._arrivals)))
        return self._clients[-1]

    def name(self, client: Client, name: str) -> None:
        """Join the lobby, change name or change it back, or resume a lander whose connection dropped."""
        holder = self._holder_of(name)
        if isinstance(holder, Pilot) and not holder.present and holder.peer.address == client.peer.address:
            self._release(client)
            holder.rename(name)
            holder.resume(client.peer, client.arrival)
            client.pilot = holder
        elif holder and (wire_name(holder) == name or holder is not client.pilot):
            raise Refusal(f"the name {name[:40]} is taken")
        elif client.pilot:
            client.pilot.rename(name)
        else:
            pilot = Pilot(name, client.peer, client.arrival)
            self._venue.lobby.add(pilot)
            client.pilot = pilot
        self._announce_names()

    def forget(self, client: Client) -> None:
        self._clients.remove(client)
        self._release(client)
        self._announce_names()

    def request(self, request: Request) -> Response:
        try:
            route = read_path(request.path) if request.method == "GET" else None
        except Malformed as error:
            return _refuse(400, str(error))
        match route:
            case "level", seed:
                return Response(200, self._level_message(seed))
            case "game", seed:
                return self._start(request, seed)
        return _refuse(404, "use GET /game/SEED or GET /level/SEED")

    def counting(self, match: AnyMatch, seconds_left: float) -> None:
        if seconds_left:
            self._broadcasts[match] = Broadcast(match)
            self._broadcasts[match].send_level(self._onlookers(match))
        else:
            self._broadcasts[match].send_start(self._onlookers(match))

    def ticked(self, match: AnyMatch) -> None:
        viewers = [client.peer for client in self._clients if client.viewing and self._follows(client, match)]
        self._broadcasts[match].send_tick(viewers)

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        if match in self._broadcasts:
            self._broadcasts[match].send_over(self._onlookers(match))
            del self._broadcasts[match]

    def _holder_of(self, name: str) -> Player | None:
        for match, broadcast in self._broadcasts.items():
            if name in broadcast.names and (player := match.players[broadcast.names.index(name)]).match:
                return player
        playing = [player for match in self._venue.matches for player in match.players if player.match]
        named = [client.pilot for client in self._clients if client.pilot]
        return next(
            (each for each in (*named, *self._venue.lobby.everyone, *playing) if wire_name(each) == name),
            None,
        )

    def _release(self, client: Client) -> None:
        pilot, client.pilot = client.pilot, None
        if pilot and pilot.match:
            pilot.present = False
            pilot.answer()
        elif pilot:
            self._venue.leave(pilot)

    def _announce_names(self) -> None:
        self._venue.renamed()
        self._roll.changed()

    def _follows(self, client: Client, match: AnyMatch) -> bool:
        """A connection follows the match that it plays in, or else the oldest."""
        return ((client.pilot and client.pilot.match) or next(iter(self._broadcasts))) is match

    def _onlookers(self, match: AnyMatch) -> list[Peer]:
        idle = (client for client in self._clients if not (client.pilot and client.pilot.match))
        return [client.peer for client in idle if self._follows(client, match)]

    def _level_message(self, seed: str) -> bytes:
        return _describe(self._venue.lobby.level, seed)

    def _start(self, request: Request, seed: str) -> Response:
        if request.cross_site:
            return _refuse(403, "another site's page may not start a game")
        if not (request.local or self._venue.settings.lan_start):
            return _refuse(403, "only the host's machine may start a game, unless lander.lan_start is set")
        if len(seed) > MAX_SEED_LENGTH:
            return _refuse(400, f"a seed may have at most {MAX_SEED_LENGTH} characters")
        if self._venue.matches or self._empty_game_runs:
            return _refuse(409, "a game is running")
        if self._venue.lobby.seated:
            self._venue.start(seed)
        else:
            self._begin_empty_game(seed)
        return Response(200)

    def _begin_empty_game(self, seed: str) -> None:
        self._empty_game_runs = True
        audience, message = self._clients.copy(), self._level_message(seed)
        for client in audience:
            client.peer.send(message)
        self._venue.later(LEVEL_NOTICE_SECONDS, lambda: self._end_empty_game(audience))

    def _end_empty_game(self, audience: list[Client]) -> None:
        self._empty_game_runs = False
        for client in audience:
            client.peer.send(outgoing.start([]))
            if client.viewing:
                client.peer.send(outgoing.landers([]))
            client.peer.send(outgoing.over([]))


@lru_cache(maxsize=_LEVELS_KEPT)
def _describe(level: Level, seed: str) -> bytes:
    """It takes over a millisecond of the host's time, and a whole room asks for the same seed."""
    site = survey(level, seed)
    return outgoing.level(seed, level, site, site.start)


def _refuse(status: int, reason: str) -> Response:
    return Response(status, encode({"error": reason}))
