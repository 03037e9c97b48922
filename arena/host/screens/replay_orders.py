"""The organiser's orders about replays."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.text import printable
from arena.host.clock import Clock
from arena.host.matches import Matches
from arena.host.screens.playback import Playback, tell_why_not
from arena.host.screens.screen import Handlers, Screen
from arena.league.replay import Replay, read_header
from arena.league.replay_file import SUFFIX
from arena.link import league


@dataclass
class ReplayOrders:
    folder: Path
    matches: Matches
    clock: Clock

    def handlers(self) -> Handlers:
        return {
            league.AskReplays: self._ask,
            league.DeleteReplay: self._delete,
            league.OpenReplay: self._open,
            league.Seek: self._seek,
            league.CloseReplay: self._close,
        }

    async def _ask(self, screen: Screen, order: league.AskReplays) -> None:
        screen.tell(await asyncio.to_thread(_list_replays, self.folder, order))

    def _delete(self, _: Screen, order: league.DeleteReplay) -> None:
        path = Path(order.path)
        if path.parent != self.folder or path.suffix != SUFFIX:
            raise Refusal("Only a replay in the replays folder can be deleted from here.")
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise Refusal(f"{path} cannot be deleted: {error.strerror}") from None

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


def _list_replays(folder: Path, order: league.AskReplays) -> league.Replays:
    sizes = {}
    for path in folder.glob(f"*{SUFFIX}"):
        with suppress(OSError):
            sizes[path] = path.stat().st_size
    listed = sorted((path for path in sizes if order.game in path.name), reverse=True)
    page = []
    for path in listed[order.skip : order.skip + league.REPLAYS_A_PAGE]:
        try:
            header = read_header(path)
            names = list(map(printable, header.players))
            page.append(
                league.ReplayInfo(str(path), header.game, header.title, names, header.began, sizes[path])
            )
        except Refusal as refusal:
            page.append(league.ReplayInfo(str(path), "", str(refusal), [], 0, sizes[path]))
    return league.Replays(order.game, page, order.skip, len(listed), sum(sizes.values()), str(folder))
