"""A registered team, and its two seats: one in the sandbox, and one for the lobby's matches."""

from collections.abc import Callable

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch
from arena.engine.reception import Venue
from arena.engine.text import printable
from arena.games.boids.level import Settings
from arena.games.boids.reception.brain import Brain
from arena.games.boids.reception.caller import Caller
from arena.games.boids.reception.schedule import Schedule, headcount
from arena.games.boids.state import Flock


class Team:
    def __init__(
        self,
        name: str,
        address: str,
        port: int,
        venue: Venue[Settings],
        schedule: Schedule,
        forget: Callable[[str], object],
    ) -> None:
        self.name, self.address = name, address
        self.silent = False  # its last heartbeat failed
        self._removed = False
        self._venue, self._schedule, self._forget = venue, schedule, forget
        self._caller = self._dial(port)
        self._label = printable(name) or "team"
        self._flier, self._contender = (
            Brain(self._label, self._caller.server, self.remove) for _ in range(2)
        )
        self._flier.present = self._contender.present = False

    @property
    def connected(self) -> bool:
        return self._caller.connected

    @property
    def flock(self) -> Flock | None:
        return brain.flock if (brain := self._in_play()) else None

    def restart(self, port: int) -> None:
        """A restarted brain takes over the old one's flocks."""
        if port == self._port and self.connected and self._caller.server.invited:
            return  # hanging up would count as a forfeit
        self._caller.hang_up("it registered again")
        self._caller = self._dial(port)
        self._caller.server.bot = self._contender
        self.silent = False
        for brain in (self._flier, self._contender):
            brain.contact = self._caller.server
            brain.answer()

    def remove(self, reason: str) -> None:
        if self._removed:
            return
        self._removed = True
        self._forget(self.name)
        self._caller.hang_up(reason)
        for brain in (self._contender, self._flier):
            match = brain.match
            self._venue.leave(brain)
            if match and match.setup.level.endless and not headcount(match):
                self._venue.stop(match)

    def lobby_changed(self) -> None:
        """A sandbox that the lobby started sends everyone back there, even those who joined it later."""
        self._venue.lobby.remove(self._flier)

    def ticked(self, match: AnyMatch) -> None:
        brain = self._in_play()
        if brain and brain.match is match and match.result is None:
            self._caller.ask(brain)

    def spawn(self) -> None:
        self._enter_sandbox()
        brain = self._in_play()
        if not (brain and brain.match and brain.match.setup.level.endless):
            raise Refusal(f"{self._label} is not flying in the sandbox, and Spawn works only there")
        brain.spawn()

    def _dial(self, port: int) -> Caller:
        self._port = port
        return Caller(self._venue.dial(self.address, port), self._venue.later, self._heard)

    def _heard(self) -> None:
        self.silent = not self.connected
        if self._contender.present != self.connected:
            self._flier.present = self._contender.present = self.connected
            self._venue.log(f"{self._label} {'is connected' if self.connected else 'has stopped answering'}")
            self._venue.renamed()
        if self.connected:
            self._enter_sandbox()
            self._enter_lobby()
        else:
            self._venue.lobby.remove(self._contender)

    def _enter_sandbox(self) -> None:
        if not (self._caller.server.invited or self._flier.match):
            try:
                self._schedule.admit_to_sandbox(self._flier)
            except Refusal as refusal:
                self._caller.server.note(str(refusal))

    def _enter_lobby(self) -> None:
        if not (self._contender.match or self._contender in self._venue.lobby.everyone):
            try:
                self._venue.lobby.add(self._contender)
            except Refusal as refusal:
                self._caller.server.note(str(refusal))

    def _in_play(self) -> Brain | None:
        """The seat that the brain is called for. A lobby's match comes before the sandbox."""
        return next((brain for brain in (self._contender, self._flier) if brain.match), None)
