"""All the launched bots: those run for a match or pairing, and those kept running in a lobby."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from time import monotonic

from arena.engine.errors import Refusal
from arena.engine.setup import Settings
from arena.engine.text import unused_name
from arena.host.game_host import GameHost
from arena.host.launching.launch import Launch
from arena.host.matches import Matches
from arena.host.ports import Ports
from arena.host.waiting import Tasks
from arena.league.roster import Roster
from arena.store.bots import BotFolder, read_bot
from arena.store.sources import Sources

log = logging.getLogger(__name__)

MAX_LOBBY_BOTS = 64
_STARTING_SECONDS = 2  # after it has joined


@dataclass(eq=False)
class LobbyBot:
    """A folder that the organiser has seated. It is launched afresh for each match, and when it is saved."""

    id: int
    launch: Launch
    earlier: Launch | None = None  # the run that played its last match
    sources: Sources | None = None  # that `launch` runs, once it has joined or failed
    joined_at: float = 0.0
    early: set[str] = field(default_factory=set)  # the files that changed as `launch` started
    early_before: set[str] = field(default_factory=set)  # and as the one before it did
    is_outdated: bool = False
    task: asyncio.Task[None] | None = None

    @property
    def is_seated(self) -> bool:
        bot = self.launch.bot
        return bool(bot and (bot.match or bot in self.launch.host.lobby))

    async def check_saves(self, *, has_just_joined: bool = False) -> None:
        if (sources := self.sources) is None:
            return
        edits = await asyncio.to_thread(sources.edits, self.launch.folder)
        if self.sources is not sources:  # it has been launched again meanwhile
            return
        if not self.launch.is_broken:
            is_starting = monotonic() - self.joined_at < _STARTING_SECONDS
            early = {edit.name for edit in edits if has_just_joined or (is_starting and not edit.is_code)}
            self.early |= early
            # Once may be a save, but twice running is the bot itself.
            sources.own |= (early & self.early_before) | {
                edit.name for edit in edits if edit.looks_like_output
            }
        if any(edit.name not in sources.own for edit in edits):
            self.is_outdated = True
            self.launch.host.changes.notify()


class Launcher:
    def __init__(self, roster: Roster, ports: Ports, matches: Matches, tasks: Tasks) -> None:
        self.lobby_bots: dict[int, LobbyBot] = {}
        self.others: list[Launch] = []
        self._roster, self._ports, self._matches, self._tasks = roster, ports, matches, tasks

    def unseated(self, host: GameHost) -> list[LobbyBot]:
        return [each for each in self.lobby_bots.values() if each.launch.host is host and not each.is_seated]

    def is_launching(self, host: GameHost) -> bool:
        return any(not each.launch.is_broken for each in self.unseated(host))

    @asynccontextmanager
    async def running(
        self, host: GameHost, folder: BotFolder, label: str = "", settings: Settings | None = None
    ) -> AsyncIterator[Launch]:
        """For the caller to build and start. Its bot goes to no lobby, and waits for a request."""
        launch = self._launch(host, folder, settings or host.settings, self.others, label)
        self.others.append(launch)
        try:
            yield launch
        finally:
            self.others.remove(launch)
            await self._stop(launch, "its match is over")

    def seat(self, host: GameHost, folder: BotFolder) -> None:
        if len(self.lobby_bots) >= MAX_LOBBY_BOTS:
            raise Refusal(f"At most {MAX_LOBBY_BOTS} bots can be launched at once.")
        others = [each.launch for each in self.lobby_bots.values()]
        launch = self._launch(host, folder, host.settings, others)
        if launch.name in (names := {each.name for each in others}):
            launch.label = unused_name(launch.name, names)
        bot = self.lobby_bots[launch.id] = LobbyBot(launch.id, launch)
        host.lobby_level.launched_bots += 1
        host.lobby.settle()
        bot.task = self._tasks.spawn(self._keep_seated(bot))
        bot.task.add_done_callback(lambda _: self._forget(bot))

    def drop(self, bot_id: int) -> None:
        if (bot := self.lobby_bots.get(bot_id)) and bot.task and not bot.task.cancelling():
            bot.task.cancel()

    def _launch(
        self, host: GameHost, folder: BotFolder, settings: Settings, others: list[Launch], label: str = ""
    ) -> Launch:
        names = sorted(folder.names, key=lambda name: name not in (label, f"{label}/{host.game.name}"))
        launch = Launch(
            host, self._ports, folder, self._roster.folder(folder.path, folder.name, names), settings
        )
        launch.label = label
        launch.told_name = unused_name(host.game.wire_name(folder.name), {each.told_name for each in others})
        return launch

    async def _stop(self, launch: Launch, why: str) -> None:
        """To the end, even if called off meanwhile, so that its stop script runs and its processes go."""
        stopping = self._tasks.spawn(launch.stop(why), finish=True)
        try:
            await asyncio.shield(stopping)
        except asyncio.CancelledError:
            await asyncio.wait([stopping])
            raise

    def _forget(self, bot: LobbyBot) -> None:
        del self.lobby_bots[bot.id]
        bot.launch.host.lobby_level.launched_bots -= 1
        bot.launch.host.lobby.settle()

    async def _keep_seated(self, bot: LobbyBot) -> None:
        host, folder = bot.launch.host, bot.launch.folder.path
        built: Sources | None = None
        while True:
            launch = bot.launch
            try:
                launch.folder = again = read_bot(folder)
                launch.contestant = self._roster.folder(folder, again.name, again.names)
                edits = await asyncio.to_thread(built.edits, again) if built else []
                if built is None or not all(edit.looks_like_output for edit in edits):
                    built = None
                    await launch.build()
                built = await asyncio.to_thread(Sources.of, again)
                player = await launch.start(self._matches.pace.deadline)
                if host.is_ready(player):
                    host.lobby.add(player, chosen=True)
                bot.sources, bot.joined_at = built, monotonic()
                await bot.check_saves(has_just_joined=True)
                await host.changes.until(lambda: not bot.is_seated or (bot.is_outdated and not player.match))  # noqa: B023
                if launch.has_played:
                    await launch.let_exit()
            except Refusal as refusal:
                log.warning("%s", refusal, extra={"is_of_bot": True})
                bot.sources = await asyncio.to_thread(Sources.of, launch.folder)
                launch.fail(launch.why or str(refusal))
            finally:
                await self._stop(launch, "it is starting afresh")
            if launch.is_broken:
                if launch.bot:
                    bot.sources = await asyncio.to_thread(Sources.of, launch.folder)
                bot.is_outdated = False
                await host.changes.until(lambda: bot.is_outdated)
            bot.launch = self._launch(host, launch.folder, launch.settings, [], launch.label)
            bot.launch.id, bot.launch.told_name = bot.id, launch.told_name
            bot.earlier, bot.sources, bot.is_outdated = launch if launch.has_played else None, None, False
            bot.early, bot.early_before = set(), bot.early
