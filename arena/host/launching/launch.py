"""One run of a bot's folder, from its build to its end."""

from __future__ import annotations

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, cast

from arena.engine.errors import Refusal
from arena.engine.players import Player, Remote
from arena.engine.text import printable
from arena.host.launching.tree import ProcessTree, python_command
from arena.host.net.addresses import LOOPBACK
from arena.host.net.connection import Connection
from arena.host.net.contact import KnownContact, bot_ids
from arena.host.net.listeners import Door
from arena.link.workshop import BotState
from arena.store.bots import BotFolder, Words, last_saved

if TYPE_CHECKING:
    from arena.host.launching.launcher import Launcher
    from arena.host.venue import GameVenue

log = logging.getLogger(__name__)

JOIN_SECONDS = 20
BUILD_SECONDS = 600
_STOP_SECONDS = 3
_EXIT_SECONDS = 0.3
_POLL_SECONDS = 0.003
_OUTPUT_KEPT = 16 << 10
_MAX_LINE_LENGTH = 300
_TAB_SIZE = 4
_LAST_WORDS = 8
_NAMING_SECONDS = 0.1
_ERROR_LINE = re.compile(rb"^(?! ).*(?:error|exception|panic)\b.*", re.IGNORECASE | re.MULTILINE)
_ERROR_WITHIN = 2 << 10  # of the output's end


class Launch:
    def __init__(
        self, launcher: Launcher, venue: GameVenue, folder: BotFolder, name: str, number: int = 0
    ) -> None:
        self.id = number or next(bot_ids)
        self.venue = venue
        self.folder = folder
        self.name = name
        self.state: BotState = "launched"
        self.why = ""
        self.is_broken = False  # it failed before a match, and as it is would only fail again
        self.is_overdue = False  # it ran, and did not join in time
        self.saved = 0.0  # when the source that it runs was
        self.contact: KnownContact | None = None
        self.bot: Remote[Any] | None = None
        self.tree: ProcessTree | None = None
        self.echo: Callable[[bytes], object] = lambda _: None
        self.earlier: Launch | None = None  # the run that played its last match
        self._launcher = launcher
        self._door: Door | None = None
        self._port = 0
        self._output = b""
        self._has_forfeited = False
        self._has_crashed = False

    @property
    def has_played(self) -> bool:
        return bool(self.bot and self.bot.has_sat)

    @property
    def fault(self) -> str:
        """Why it left its match, unless it simply had no more to do."""
        return self.why if self._has_forfeited or self._has_crashed else ""

    @property
    def error(self) -> str:
        """Once it has failed, the line that most likely says why. Node's last is only its version."""
        found = _ERROR_LINE.findall(self._output[-_ERROR_WITHIN:]) if self.is_broken or self.fault else []
        return printable(found[-1].decode(errors="replace"), _MAX_LINE_LENGTH) if found else ""

    def again(self) -> Launch:
        """The next run of the same bot."""
        launch = Launch(self._launcher, self.venue, self.folder, self.name, self.id)
        launch.earlier, self.earlier = self if self.has_played else None, None
        return launch

    @property
    def output(self) -> list[str]:
        return [
            printable(line.expandtabs(_TAB_SIZE), _MAX_LINE_LENGTH, strip=False)
            for line in self._output.decode(errors="replace").splitlines()
        ]

    async def was_saved_since(self) -> bool:
        return await asyncio.to_thread(last_saved, self.folder.path) != self.saved

    async def build(self) -> None:
        if self.folder.build:
            self._set_state("building")
            try:
                if code := await self._run(self.folder.build, BUILD_SECONDS):
                    raise Refusal(f"its build failed with exit code {code}")
            except Refusal as refusal:
                raise self.fail(str(refusal)) from None

    async def start(self) -> Remote[Any]:
        """The bot, once it is in the lobby. If this raises, `stop` is still needed."""
        self._set_state("launched")
        try:
            self._door = self._launcher.doors.open_own(self)
            self._port = self._door.port
            async with self._launcher.doors.expecting(self):
                tree = ProcessTree(self._hear, daemons=True)
                await tree.start(self._fill(self.folder.command), self.folder.path)
                self.tree = tree
                tree.ended.add_done_callback(self._ended)
                self.bot = await self._wait_for_join(tree)
        except Refusal as refusal:
            raise self.fail(str(refusal)) from None
        self.bot.label, self.contact = self.name, cast(KnownContact, self.bot.contact)
        self._set_state("connected")
        await self._let_it_speak()
        if self.is_broken:
            raise Refusal(f"{self.name}: {self.why}")
        return self.bot

    def claim(self, connection: Connection) -> Connection:
        connection.launch = self
        if self.bot is None:
            self.contact = connection
        return connection

    async def has(self, connection: Connection) -> bool:
        if self.tree is None:
            return False
        return await asyncio.to_thread(self.tree.has_socket, connection.port, connection.own_port)

    def lose(self, why: str) -> None:
        """It can play no more. If it was still in a game, it forfeits."""
        if self.bot is None or self.state == "gone":
            return
        match, self.is_broken = self.bot.match, not self.bot.has_sat
        if match and match.result is None and not match.world.is_out(self.bot.seat):
            match.forfeits[self.bot.seat] = f"Forfeit: {why}"
            self._has_forfeited = True
        self.why = why
        self._set_state("gone")
        self.venue.leave(self.bot)

    def fail(self, why: str) -> Refusal:
        self.why, self.is_broken = why, True
        self._set_state("gone")
        return Refusal(self._report())

    async def stop(self, why: str) -> None:
        tree = self.tree
        try:
            if tree and self.bot and (self.is_broken or self._has_forfeited):
                # Its last words, and its exit code, say more than a closed socket does.
                await asyncio.wait([tree.ended], timeout=_EXIT_SECONDS)
                log.warning("%s", self._report())
            self.why, self.tree = self.why or why, None
            self._set_state("gone")
            if self.bot:
                self.bot.dismiss("")
                self.venue.leave(self.bot)
            if tree and self.folder.stop:
                with suppress(Refusal):
                    await self._run(self.folder.stop, _STOP_SECONDS)
        finally:
            await asyncio.gather(
                *([tree.stop()] if tree else []), *([self._door.close()] if self._door else [])
            )

    async def _wait_for_join(self, tree: ProcessTree) -> Remote[Any]:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + JOIN_SECONDS
        while not tree.ended.done():
            for player in self.venue.lobby.everyone:
                if isinstance(player, Remote) and launch_of(player) is self:
                    return player
            if loop.time() > deadline and self._launcher.is_strict:
                self.is_overdue = True
                raise Refusal(f"{self._progress()} within {JOIN_SECONDS} s")
            await asyncio.sleep(_POLL_SECONDS)
        raise Refusal(f"{_exit(tree.ended.result())}, and {self._progress()}")

    async def _let_it_speak(self) -> None:
        """Where connecting is joining, its first words must not be taken for an answer to the first tick."""
        for _ in range(round(_NAMING_SECONDS / _POLL_SECONDS)):
            if isinstance(self.contact, Connection) and not self.contact.heard_at:
                await asyncio.sleep(_POLL_SECONDS)

    def _progress(self) -> str:
        if self.contact is None:
            return f"it did not connect{self._launcher.doors.hint(self)}"
        problems = "".join(f" ({problem})" for problem in list(self.contact.problems)[-1:])
        return f"it connected but did not join{problems}"

    async def _run(self, command: Words, seconds: float) -> int:
        tree = ProcessTree(self._hear, daemons=False)
        await tree.start(self._fill(command), self.folder.path)
        try:
            return await asyncio.wait_for(asyncio.shield(tree.ended), seconds)
        except TimeoutError:
            raise Refusal(f"{command[-1]} took more than {seconds} s") from None
        finally:
            await tree.stop()

    def _fill(self, command: Words) -> list[str]:
        values = {"{name}": self.name, "{host}": LOOPBACK, "{port}": str(self._port)}
        words: list[str] = []
        for word in command:
            for key, value in values.items():
                word = word.replace(key, value)
            words += python_command() if word == "{python}" else [word]
        return words

    def _ended(self, ended: asyncio.Task[int]) -> None:
        if self.tree and self.bot and not ended.cancelled():
            self.lose(_exit(ended.result()))
            self.why, self._has_crashed = _exit(ended.result()), ended.result() != 0

    def _report(self) -> str:
        last_words = "".join(f"\n    {line}" for line in self.output[-_LAST_WORDS:])
        error = f" ({self.error})" if self.error else ""
        return f"{self.name}: {self.why}{error}{last_words}"

    def _hear(self, data: bytes) -> None:
        self.echo(data)
        self._output = (self._output + data)[-_OUTPUT_KEPT:]

    def _set_state(self, state: BotState) -> None:
        self.state = state
        self.venue.renamed()


def launch_of(player: Player) -> Launch | None:
    return getattr(player.contact, "launch", None) if isinstance(player, Remote) else None


def _exit(code: int) -> str:
    return f"it crashed with exit code {code}" if code else "it exited"
