"""What the host keeps about any client or bot, however it is reached."""

import logging

from arena.engine.players import printable
from arena.host.clock import Allowance

log = logging.getLogger(__name__)

_MAX_NOTE_LENGTH = 300


class KnownContact:
    def __init__(self, service: str, address: str = "", port: int = 0) -> None:
        self.service = service
        self.address = address
        self.port = port
        self.invited = False
        self._notes = Allowance(rate=0.5, burst=8)

    def note(self, problem: str) -> None:
        if self._notes.take():
            self._warn(problem)

    def _warn(self, problem: str) -> None:
        log.warning(
            "%s %s:%d: %s", self.service, self.address, self.port, printable(problem, _MAX_NOTE_LENGTH)
        )
