"""Who is connected under which name, and which match they hear of."""

from functools import lru_cache
from itertools import count

from msgspec.json import encode

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import GameHost, Peer, Reception, Request, Response
from arena.engine.setup import MAX_SEED_LENGTH
from arena.engine.wire import Malformed
from arena.games.lander.level import LEVEL_NOTICE_SECONDS, Level, Settings
from arena.games.lander.protocol import outgoing
from arena.games.lander.protocol.incoming import read_path
from arena.games.lander.reception.bot import LanderBot
from arena.games.lander.reception.broadcast import Broadcast
from arena.games.lander.reception.name_list import NameList
from arena.games.lander.reception.session import LanderSession
from arena.games.lander.site import survey

_LEVELS_KEPT = 32


class LanderReception(Reception[Settings]):
    def __init__(self, host: GameHost[Settings]) -> None:
        super().__init__(host)
        self._arrivals = count()
        self._sessions: list[LanderSession] = []
        self._name_list = NameList(self._sessions, host.later)
        self._broadcasts: dict[AnyMatch, Broadcast] = {}  # oldest first
        self._empty_game_runs = False

    def connected(self, peer: Peer) -> LanderSession:
        self._sessions.append(LanderSession(peer, next(self._arrivals), self._name, self._forget))
        return self._sessions[-1]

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
        viewers = [
            session.peer for session in self._sessions if session.viewing and self._follows(session, match)
        ]
        self._broadcasts[match].send_tick(viewers)

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        if match in self._broadcasts:
            self._broadcasts[match].send_over(self._onlookers(match))
            del self._broadcasts[match]

    def _name(self, session: LanderSession, name: str) -> None:
        """Join, change name or change it back, or resume a lander whose connection dropped."""
        holder = self._holder_of(name, session.peer.namespace)
        if holder and not holder.present and holder.peer.address == session.peer.address:
            self._release(session)
            holder.resume(session.peer, session.arrival)
            session.bot = holder
        elif holder and (holder.claim == name or holder is not session.bot):
            raise Refusal(f"the name {name[:40]} is taken")
        session.bot = session.bot or LanderBot(name, session.peer, session.arrival)
        if session.bot.claim != name:
            session.bot.rename(name)
        self.host.joined(session.bot)
        self._name_list.changed()

    def _forget(self, session: LanderSession) -> None:
        self._sessions.remove(session)
        self._release(session)
        self._name_list.changed()

    def _holder_of(self, name: str, namespace: int) -> LanderBot | None:
        """A lander keeps its name for the whole match, even if its bot takes another."""
        holders = [
            bot
            for match in self.host.matches
            for bot in match.seated(LanderBot)
            if name in (bot.claim, match in self._broadcasts and self._broadcasts[match].claims[bot.seat])
        ]
        holders += [each.bot for each in self._sessions if each.bot and each.bot.claim == name]
        return next((bot for bot in holders if bot.contact.namespace == namespace), None)

    def _release(self, session: LanderSession) -> None:
        bot, session.bot = session.bot, None
        if bot:
            match = bot.match
            self.host.dropped(bot)
            if match and bot.schedule and bot.has_commanded:
                match.gone_at.pop(bot.seat, None)  # a whole flight can be sent in advance

    def _follows(self, session: LanderSession, match: AnyMatch) -> bool:
        """A connection follows the match that it plays in, or else the oldest."""
        return ((session.bot and session.bot.match) or next(iter(self._broadcasts))) is match

    def _onlookers(self, match: AnyMatch) -> list[Peer]:
        idle = (session for session in self._sessions if not (session.bot and session.bot.match))
        return [session.peer for session in idle if self._follows(session, match)]

    def _level_message(self, seed: str) -> bytes:
        return _describe(self.host.lobby.level, seed)

    def _start(self, request: Request, seed: str) -> Response:
        if request.cross_site:
            return _refuse(403, "another site's page may not start a game")
        if not (request.local or self.host.settings.lan_start):
            return _refuse(403, "only the host's machine may start a game, unless lander.lan_start is set")
        if len(seed) > MAX_SEED_LENGTH:
            return _refuse(400, f"a seed may have at most {MAX_SEED_LENGTH} characters")
        if self.host.matches or self._empty_game_runs:
            return _refuse(409, "a game is running")
        if self.host.lobby.seated:
            self.host.start(seed)
        else:
            self._begin_empty_game(seed)
        return Response(200)

    def _begin_empty_game(self, seed: str) -> None:
        self._empty_game_runs = True
        audience, message = self._sessions.copy(), self._level_message(seed)
        for session in audience:
            session.peer.send(message)
        self.host.later(LEVEL_NOTICE_SECONDS, lambda: self._end_empty_game(audience))

    def _end_empty_game(self, audience: list[LanderSession]) -> None:
        self._empty_game_runs = False
        for session in audience:
            session.peer.send(outgoing.start([]))
            if session.viewing:
                session.peer.send(outgoing.landers([]))
            session.peer.send(outgoing.over([]))


@lru_cache(maxsize=_LEVELS_KEPT)
def _describe(level: Level, seed: str) -> bytes:
    """It takes over a millisecond of the host's time, and a whole room asks for the same seed."""
    site = survey(level, seed)
    return outgoing.level(seed, level, site, site.start)


def _refuse(status: int, reason: str) -> Response:
    return Response(status, encode({"error": reason}))
