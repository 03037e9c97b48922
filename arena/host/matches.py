"""Every match on the host, from its request until it leaves the list."""

import logging
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from arena.engine.clock import Alarm, Clock, Timer
from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch, Player
from arena.engine.purpose import DEMONSTRATION
from arena.engine.reception import Reception
from arena.engine.remote import Remote
from arena.engine.request import MatchRequest, Pace
from arena.engine.text import printable
from arena.host.answers import timing
from arena.host.channel import Channel
from arena.host.live_match import LiveMatch, Result
from arena.host.memory import release_memory
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks

log = logging.getLogger(__name__)

MAX_NEWS_LENGTH = 400
_LISTED_AFTER_END_SECONDS = 60
_MAX_ENDED = 12
_LULL_SECONDS = 1
_MAX_BOTS_LOGGED = 10


class Matches:
    def __init__(self, pace: Pace, clock: Clock, storage: Storage, tasks: Tasks, changes: Changes) -> None:
        self.pace = pace  # the host's own, for whoever has no reason to ask for another
        self.listed: dict[int, LiveMatch] = {}  # oldest first, without demonstrations
        self.featured: int | None = None
        self.is_closed = False
        # By game: its protocol, and what to call once a match's players are free again.
        self.games: dict[str, tuple[Reception[Any], Callable[[LiveMatch, list[Player]], None]]] = {}
        self._clock, self._storage, self._tasks, self._changes = clock, storage, tasks, changes
        self._running: dict[AnyMatch, LiveMatch] = {}
        self._ended: dict[int, Timer] = {}  # until each leaves the list
        self._lull = Alarm(clock)
        # An id is a match's number plus this, so that an old address never shows a later host's match.
        self.first_id = int(time.time() * 1000)
        self._ids = count(self.first_id + 1)

    def play(self, request: MatchRequest, channel: Channel | None = None) -> LiveMatch:
        """Every match starts here. Its players are seated when this returns."""
        live = self._seat(request, channel)
        recorder = self._storage.record(live)

        async def conclude() -> Result:
            await live.ended.wait()
            live.result = await self._storage.store(live, recorder)
            self._announce(live)
            return live.result

        live.concluding = self._tasks.spawn(conclude(), finish=True)
        return live

    def running(self, game: str = "") -> list[LiveMatch]:
        """Oldest first, without demonstrations."""
        return [live for live in self._running.values() if live.id and game in ("", live.match.game.name)]

    def of(self, match: AnyMatch) -> LiveMatch:
        return self._running[match]

    def find(self, match_id: int) -> LiveMatch:
        if match_id not in self.listed:
            raise Refusal("That match is over.")
        return self.listed[match_id]

    def feature(self, live: LiveMatch, *, only_if_free: bool = False) -> None:
        showing = self.listed.get(self.featured or 0)
        if not only_if_free or showing is None or showing.over:
            self.featured = live.id
            self._changes.notify()

    def close(self) -> None:
        """Stop them all, and any that is requested from now on."""
        self.is_closed = True
        for live in self._running.values():
            live.stop()
        # The event loop may go on, as in a series.
        for timer in (self._lull, *self._ended.values()):
            timer.cancel()

    def _seat(self, request: MatchRequest, channel: Channel | None) -> LiveMatch:
        match_id = 0 if request.purpose is DEMONSTRATION else next(self._ids)
        reception = self.games[request.game.name][0] if match_id and self.games else None
        channel = channel or Channel(f"match:{match_id}", self._clock)
        live = LiveMatch(match_id, request, self._clock, reception, channel, self._changed)
        self._running[live.match] = live
        if self.is_closed:
            live.stop()
        if match_id:
            self.listed[match_id] = live
            self._log(live, f"begins on {request.level.title}, seed {request.seed}", live.match.names)
            self._changes.notify()
        return live

    def _changed(self, live: LiveMatch) -> None:
        if live.over:
            del self._running[live.match]
            stayed = [player for player in live.match.players if player.match is live.match]
            for player in stayed:
                player.match = None
            if live.id and self.games:
                self.games[live.match.game.name][1](live, stayed)
        if live.id:
            self._changes.notify()

    def _announce(self, live: LiveMatch) -> None:
        if not live.id:
            return
        match = live.match
        first = [name for name, each in zip(match.names, match.result or [], strict=False) if each.rank == 1]
        self._log(live, f"is over after {match.ticks} ticks; first" if first else "is stopped", first)
        for name, bot in zip(match.names[:_MAX_BOTS_LOGGED], match.players, strict=False):
            if isinstance(bot, Remote) and bot.match is None and bot.asked:
                log.info("%s: %s %s", match.game.name, name, timing(bot))
        if self.is_closed:
            self._changes.notify()
            return
        self._ended[live.id] = self._clock.later(_LISTED_AFTER_END_SECONDS, self._forget, live.id)
        unwatched = [each for each in self._ended if not self.listed[each].channel.watchers]
        for oldest in unwatched[:-_MAX_ENDED]:
            self._forget(oldest)
        self._lull.set(self._clock.now() + _LULL_SECONDS, self._tidy)
        self._changes.notify()

    def _forget(self, match_id: int) -> None:
        if self.listed[match_id].channel.watchers:
            self._ended[match_id] = self._clock.later(_LISTED_AFTER_END_SECONDS, self._forget, match_id)
        else:
            del self.listed[match_id]
            self._ended.pop(match_id).cancel()
            self.featured = None if self.featured == match_id else self.featured
            self._changes.notify()

    def _tidy(self) -> None:
        if not self.running():
            release_memory()

    def _log(self, live: LiveMatch, news: str, names: list[str]) -> None:
        news = printable(f"{news}: {', '.join(names)}" if names else news, MAX_NEWS_LENGTH)
        log.info("%s: match %d %s", live.match.game.name, live.id - self.first_id, news)
