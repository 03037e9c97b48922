"""All the launched bots, and keeping those in the lobbies running."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.engine.players import Player
from arena.engine.text import unused_name
from arena.host.launching.doors import Doors
from arena.host.launching.launch import Launch, launch_of
from arena.store.bots import BotFolder, last_saved, read_bot

if TYPE_CHECKING:
    from arena.host.host import Host
    from arena.host.venue import GameVenue

log = logging.getLogger(__name__)

MAX_RESIDENTS = 64
_CHECK_SECONDS = 0.25


class Launcher:
    def __init__(self, host: Host) -> None:
        self.residents: dict[asyncio.Task[None], Launch] = {}
        self.visitors: set[Launch] = set()  # launched for one game or pairing
        self._host = host
        self.doors = Doors(host)

    @property
    def is_strict(self) -> bool:
        """False while the deadline is lifted for a debugger."""
        return bool(self._host.pace.deadline)

    def unseated(self, venue: GameVenue) -> list[Launch]:
        return [each for each in self.residents.values() if each.venue is venue and each.state != "connected"]

    def is_launching(self, venue: GameVenue) -> bool:
        return any(not each.is_broken for each in self.unseated(venue))

    def runs_of(self, players: Iterable[Player]) -> list[Launch]:
        """Of those of the players that it keeps seated."""
        kept = {each.id for each in self.residents.values()}
        return [launch for launch in map(launch_of, players) if launch and launch.id in kept]

    async def relaunched(self, runs: list[Launch]) -> bool:
        """Wait for the runs that follow these, and say whether all of those joined."""
        ids = {run.id for run in runs}
        while True:
            latest = [each for each in self.residents.values() if each.id in ids]
            if all(each not in runs and (each.state == "connected" or each.is_broken) for each in latest):
                return not any(each.is_broken for each in latest)
            await asyncio.sleep(_CHECK_SECONDS)

    @asynccontextmanager
    async def visit(self, venue: GameVenue, folder: BotFolder, name: str) -> AsyncIterator[Launch]:
        launch = Launch(self, venue, folder, name)
        self.visitors.add(launch)
        try:
            yield launch
        finally:
            self.visitors.remove(launch)
            await launch.stop("its game is over")

    def seat(self, venue: GameVenue, folder: BotFolder) -> None:
        if len(self.residents) >= MAX_RESIDENTS:
            raise Refusal(f"At most {MAX_RESIDENTS} bots can be launched at once.")
        launch = Launch(self, venue, folder, unused_name(folder.name, self.residents.values()))
        task = self._host.spawn(self._keep_seated(launch))
        self.residents[task] = launch
        task.add_done_callback(self._forget)

    def drop(self, launch_id: int) -> None:
        for task, launch in self.residents.items():
            if launch.id == launch_id and not task.cancelling():
                task.cancel()

    def _forget(self, task: asyncio.Task[None]) -> None:
        del self.residents[task]
        self._host.changed()

    async def _keep_seated(self, launch: Launch) -> None:
        task = asyncio.current_task()
        assert task
        folder, built, writes_own_files = launch.folder.path, -1.0, False
        while True:
            saved = await asyncio.to_thread(last_saved, folder)
            try:
                launch.folder = read_bot(folder)
                if saved != built:
                    await launch.build()
                built = launch.saved = await asyncio.to_thread(last_saved, folder)
                await launch.start()
                saved = await asyncio.to_thread(last_saved, folder)
                # A change while it started is a save, unless the same happened last time.
                launch.saved = saved if writes_own_files else built
                await _until_spent(launch)
                writes_own_files = saved != built
            except Refusal as refusal:
                log.warning("%s", refusal)
                launch.fail(launch.why or str(refusal))
                saved = await asyncio.to_thread(last_saved, folder)
            finally:
                await launch.stop("it is starting afresh")
            while launch.is_broken and await asyncio.to_thread(last_saved, folder) == saved:
                await asyncio.sleep(_CHECK_SECONDS)
            launch = self.residents[task] = launch.again()


async def _until_spent(launch: Launch) -> None:
    """Until it has played its match, or has gone, or its source changes while it waits."""
    bot = launch.bot
    while bot and launch.state != "gone":
        await asyncio.sleep(_CHECK_SECONDS)
        if bot.match is None:
            changed = await launch.was_saved_since()
            if bot.match is None and (bot.has_sat or changed):
                return
