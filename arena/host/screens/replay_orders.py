"""The organiser's orders about replays."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.host.matches import Matches
from arena.host.screens.playback import Playback, tell_why_not
from arena.host.screens.screen import Handlers, Screen
from arena.league.replay import Replay
from arena.link import league
from arena.store.replays import delete_replay, list_replays


@dataclass
class ReplayOrders:
    folder: Path
    matches: Matches
    clock: Clock

    def handlers(self) -> Handlers:
        return {
            league.AskReplays: self._ask,
            league.DeleteReplay: lambda _, order: delete_replay(self.folder, Path(order.path)),
            league.OpenReplay: self._open,
            league.Seek: self._seek,
            league.CloseReplay: self._close,
        }

    async def _ask(self, screen: Screen, order: league.AskReplays) -> None:
        screen.tell(await asyncio.to_thread(list_replays, self.folder, order))

    async def _open(self, screen: Screen, order: league.OpenReplay) -> None:
        screen.wanted_replay, connection = order, screen.connection
        try:
            replay = await asyncio.to_thread(Replay, self._path(order))
            if screen.wanted_replay is order and connection:
                screen.play_back(Playback(connection, self.clock, replay, order.last_seconds))
        except Refusal as refusal:
            if screen.wanted_replay is order and connection:
                tell_why_not(connection, refusal)

    def _seek(self, screen: Screen, order: league.Seek) -> None:
        if screen.playback:
            screen.playback.seek(order.tick, order.speed)

    async def _close(self, screen: Screen, _: league.CloseReplay) -> None:
        """A coroutine, so that it keeps its turn after an `OpenReplay`."""
        screen.play_back(None)

    def _path(self, order: league.OpenReplay) -> Path:
        if order.match is None:
            return self.folder / order.path
        if (result := self.matches.find(order.match).result) and result.replay:
            return result.replay
        raise Refusal("That match has no replay.")
