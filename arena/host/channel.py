"""One match's pictures, encoded once for all who watch it."""

from collections import deque
from collections.abc import Iterable

import msgspec

from arena.engine.clock import Clock
from arena.engine.match import AnyMatch
from arena.engine.reception import Peer
from arena.engine.world import Event
from arena.link import showing

_FRAME_SECONDS = 1 / 60
# Well under a frame, so that a tick which follows a late one is still shown.
_MIN_GAP = 0.012
_MAX_EVENTS = 256
_RENAMING_SECONDS = 1.0  # an opening is large, and a name can change with every message


class Channel:
    def __init__(self, name: str, clock: Clock) -> None:
        self.name, self._now = name, clock.now
        self.watchers: set[Peer] = set()
        self._match: AnyMatch | None = None
        self._events: deque[Event] = deque(maxlen=_MAX_EVENTS)
        self._countdown = 0
        self._shown_at = 0.0
        self._opening = b""
        self._names: list[str] = []  # in the opening
        self._opened_at = 0.0

    def open(self, match: AnyMatch) -> None:
        """Begin to show a match, or show it afresh because its players have changed."""
        self._match, self._opening = match, b""
        self._events.clear()
        for watcher in self.watchers:
            self._introduce(watcher, match)

    def add(self, watcher: Peer) -> None:
        self.watchers.add(watcher)
        if self._match:
            self._introduce(watcher, self._match)

    def show_tick(self, match: AnyMatch, seconds: float, *, events: bool = True) -> None:
        self._countdown = 0
        if self.watchers:
            self._events += match.events if events else ()
            if self._now() - self._shown_at >= _MIN_GAP or match.paused or match.result is not None:
                self._broadcast(match, max(seconds, _FRAME_SECONDS))

    def show_countdown(self, match: AnyMatch, seconds_left: int) -> None:
        self._countdown = seconds_left
        if self.watchers:
            self._broadcast(match, _FRAME_SECONDS)

    def _introduce(self, watcher: Peer, match: AnyMatch) -> None:
        if not self._opening:
            opening = showing.opening(self.name, match)
            self._names, self._opened_at = match.names, self._now()
            self._opening, self._bounds = msgspec.json.encode(opening), opening.stage.bounds
        watcher.send(self._opening)
        watcher.send(self._frame(match, (), _FRAME_SECONDS))

    def _frame(self, match: AnyMatch, events: Iterable[Event], seconds: float) -> bytes:
        return msgspec.json.encode(
            showing.frame(self.name, match, events, seconds, self._countdown, self._bounds)
        )

    def _broadcast(self, match: AnyMatch, seconds: float) -> None:
        self._shown_at = self._now()
        if match.names != self._names and self._shown_at - self._opened_at > _RENAMING_SECONDS:
            self.open(match)
        data = self._frame(match, self._events, seconds)
        self._events.clear()
        for watcher in self.watchers:
            watcher.send_state(data)
