"""News from the host, on its way from the link's thread to the window's."""

import threading
from dataclasses import dataclass

from msgspec.structs import replace

from arena import link

MAX_CUES = 64


@dataclass(frozen=True)
class Dropped:
    """The link is down. It is tried again until it is closed."""

    reason: str


News = link.ToScreen | Dropped


class Inbox:
    """Keeps only the newest of each kind of state, and of each channel's frames: a slow window never lags."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[object, News] = {}

    def put(self, news: News) -> None:
        key = news.channel if isinstance(news, link.Frame) else object()
        if isinstance(news, link.Overview | link.league.Tournament | link.workshop.Inspection):
            key = type(news)
        with self._lock:
            skipped = self._waiting.pop(key, None)
            if isinstance(news, link.Frame) and isinstance(skipped, link.Frame):
                news = replace(news, cues=(skipped.cues + news.cues)[-MAX_CUES:])
            self._waiting[key] = news

    def take(self) -> list[News]:
        with self._lock:
            waiting, self._waiting = self._waiting, {}
        return list(waiting.values())
