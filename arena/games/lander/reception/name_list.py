"""The list of names that viewers get on each naming or disconnection."""

from collections.abc import Callable

from arena.engine.text import distinct_names
from arena.games.lander.protocol import outgoing
from arena.games.lander.reception.session import LanderSession

_HEAVY_BYTES = 64 << 10  # to all viewers together
_BYTES_A_SECOND = 1 << 20


class NameList:
    """After a heavy announcement it rests, and the changes made meanwhile are told as one."""

    def __init__(
        self, sessions: list[LanderSession], later: Callable[[float, Callable[[], None]], object]
    ) -> None:
        self._sessions, self._later = sessions, later
        self._resting = self._has_news = False

    def changed(self) -> None:
        self._has_news = self._resting
        if self._resting or not (viewers := [session.peer for session in self._sessions if session.viewing]):
            return
        names = outgoing.players(distinct_names([each.bot.claim for each in self._sessions if each.bot]))
        for peer in viewers:
            peer.send(names)
        if (sent := len(names) * len(viewers)) > _HEAVY_BYTES:
            self._resting = True
            self._later(sent / _BYTES_A_SECOND, self._wake)

    def _wake(self) -> None:
        self._resting = False
        if self._has_news:
            self.changed()
