"""Where teams register and unregister."""

from functools import partial
from http import HTTPStatus

from msgspec import json

from arena.engine.match import AnyMatch
from arena.engine.reception import GameHost, Peer, Reception, Request, Response, Session
from arena.engine.wire import Malformed
from arena.games.boids.level import MAX_TEAMS, Settings
from arena.games.boids.protocol.incoming import read_registration, read_unregistration
from arena.games.boids.reception.bot import BoidsBot
from arena.games.boids.reception.sandbox import Sandbox
from arena.games.boids.reception.team import Team
from arena.games.boids.reception.viewers import Viewers

DONE = Response(HTTPStatus.NO_CONTENT)


def _refuse(status: HTTPStatus, reason: str) -> Response:
    return Response(status, json.encode({"reason": reason}))


def _from_host(request: Request) -> bool:
    """A loopback alias such as 127.0.0.2 is another address here, as it is for a taken name."""
    return request.local and (request.address == "127.0.0.1" or not request.address.startswith("127."))


class BoidsReception(Reception[Settings]):
    def __init__(self, host: GameHost[Settings]) -> None:
        super().__init__(host)
        self._teams: dict[tuple[int, str], Team] = {}  # by namespace and name
        self._sandbox = Sandbox(host)
        self._viewers = Viewers(host, self._teams.values())

    def connected(self, peer: Peer) -> Session:
        return self._viewers.admit(peer)

    def request(self, request: Request) -> Response:
        if request.path != "/register":
            return _refuse(HTTPStatus.NOT_FOUND, "there is no such path; teams register at /register")
        handle = {"POST": self._register, "DELETE": self._unregister}.get(request.method)
        if handle is None:
            return _refuse(HTTPStatus.METHOD_NOT_ALLOWED, "use POST to register, or DELETE to unregister")
        if request.cross_site:
            return _refuse(HTTPStatus.FORBIDDEN, "another site's page may not register or unregister a team")
        try:
            return handle(request)
        except Malformed as error:
            return _refuse(HTTPStatus.BAD_REQUEST, str(error))

    def place(self, bot: BoidsBot) -> None:
        self._teams[bot.contact.namespace, bot.claim].place()

    def ticked(self, match: AnyMatch) -> None:
        for team in self._teams.values():
            team.ticked(match)
        self._viewers.ticked(match)

    def _register(self, request: Request) -> Response:
        wanted = read_registration(request.body)
        key = request.namespace, wanted.name
        if team := self._teams.get(key):
            if team.address != request.address:
                return _refuse(HTTPStatus.CONFLICT, "that name is taken by a team at another address")
            team.restart(wanted.port)
        elif self._make_room():
            forget = partial(self._teams.pop, key)
            self._teams[key] = Team(
                wanted.name, request.address, wanted.port, self.host, self._sandbox, forget
            )
        else:
            return _refuse(HTTPStatus.SERVICE_UNAVAILABLE, f"there are already {MAX_TEAMS} teams")
        return DONE

    def _unregister(self, request: Request) -> Response:
        team = self._teams.get((request.namespace, read_unregistration(request.body)))
        if team is None:
            return _refuse(HTTPStatus.NOT_FOUND, "no team has that name")
        if team.address != request.address and not _from_host(request):
            return _refuse(HTTPStatus.FORBIDDEN, "only the team's own address or the host may unregister it")
        team.remove("it was unregistered")
        return DONE

    def _make_room(self) -> bool:
        silent = (team for team in self._teams.values() if team.silent)
        if len(self._teams) == MAX_TEAMS and (oldest := next(silent, None)):
            oldest.remove("it had stopped answering, and a new team needed its place")
        return len(self._teams) < MAX_TEAMS
