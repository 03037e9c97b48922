"""One match's pictures, made once for all who watch it."""

from collections import deque
from collections.abc import Iterable

from arena.engine.clock import Clock
from arena.engine.match import AnyMatch
from arena.engine.reception import Peer
from arena.engine.world import Event
from arena.host.feeds import Feed, new_feeds
from arena.link import Detail, Frame, Opening, showing

_FRAME_SECONDS = 1 / 60
# Well under a frame, so that a tick which follows a late one is still shown.
_MIN_GAP = 0.012
_MAX_EVENTS = 256
_RENAMING_SECONDS = 1.0  # an opening is large, and a name can change with every message


class Channel:
    def __init__(self, name: str, clock: Clock) -> None:
        self.name, self._now = name, clock.now
        self.warm_up = 0  # as in `Frame`
        self._feeds = new_feeds()
        self._match: AnyMatch | None = None
        self._events: deque[Event] = deque(maxlen=_MAX_EVENTS)
        self._countdown = 0
        self._shown_at = 0.0
        self._opening: Opening | None = None
        self._names: list[str] = []  # in the opening
        self._opened_at = 0.0

    @property
    def watchers(self) -> list[Peer]:
        return [watcher for feed in self._feeds.values() for watcher in feed.screens]

    def open(self, match: AnyMatch) -> None:
        """Begin to show a match, or show it afresh because its players have changed."""
        self._match, self._opening = match, None
        self._events.clear()
        for feed in self._feeds.values():
            if feed.screens:
                self._introduce(feed, list(feed.screens), match)

    def add(self, watcher: Peer, detail: Detail, screen: int) -> None:
        feed = self._feeds[detail]
        feed.screens[watcher] = screen
        if self._match:
            self._introduce(feed, [watcher], self._match)

    def remove(self, watcher: Peer) -> None:
        for feed in self._feeds.values():
            feed.screens.pop(watcher, None)

    def show_tick(self, match: AnyMatch, seconds: float, *, events: bool = True) -> None:
        was_counting, self._countdown = self._countdown > 0, 0
        if self.watchers:
            self._events += match.events if events else ()
            is_urgent = was_counting or match.paused or match.result is not None
            if is_urgent or self._now() - self._shown_at >= _MIN_GAP:
                self._broadcast(match, max(seconds, _FRAME_SECONDS), is_urgent=is_urgent)

    def show_countdown(self, match: AnyMatch, seconds_left: int) -> None:
        self._countdown = seconds_left
        if self.watchers:
            self._broadcast(match, _FRAME_SECONDS, is_urgent=True)

    def _introduce(self, feed: Feed, watchers: list[Peer], match: AnyMatch) -> None:
        if not self._opening:
            self._opening = showing.opening(self.name, match)
            self._names, self._opened_at = match.names, self._now()
        feed.introduce(watchers, self._opening, self._frame(match, (), _FRAME_SECONDS), match)

    def _frame(self, match: AnyMatch, events: Iterable[Event], seconds: float) -> Frame:
        bounds = self._opening.stage.bounds if self._opening else None
        return showing.frame(self.name, match, events, seconds, self._countdown, bounds, self.warm_up)

    def _broadcast(self, match: AnyMatch, seconds: float, *, is_urgent: bool) -> None:
        """A frame that `is_urgent` goes to all, even to those that have just had one."""
        now = self._shown_at = self._now()
        if match.names != self._names and now - self._opened_at > _RENAMING_SECONDS:
            self.open(match)
        watched = [feed for feed in self._feeds.values() if feed.screens]
        due = [feed for feed in watched if is_urgent or now >= feed.due_at]
        if due:
            frame = self._frame(match, self._events, seconds)
            self._events.clear()
            for feed in watched:
                feed.show(frame, match, now) if feed in due else feed.note(frame.cues)
