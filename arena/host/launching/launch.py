"""One run of a bot's folder, from its build to its end."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import AsyncExitStack, suppress
from typing import Any, TypeVar, cast

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.match import EARLY_SECONDS
from arena.engine.remote import Remote
from arena.engine.setup import Settings
from arena.engine.text import printable
from arena.host.game_host import GameHost
from arena.host.launching.hangs import HANG_SECONDS, has_hung
from arena.host.launching.tree import ProcessTree, python_command
from arena.host.net.addresses import LOOPBACK
from arena.host.net.connection import Connection
from arena.host.net.contact import KnownContact, bot_ids, launch_of
from arena.host.net.listeners import ListeningSocket
from arena.host.ports import Ports
from arena.link.workshop import BotState
from arena.store.bots import BotFolder, Words

log = logging.getLogger(__name__)

KeyT = TypeVar("KeyT")

JOIN_SECONDS = 20
BUILD_SECONDS = 600
_STOP_SECONDS = 3
_EXIT_SECONDS = 0.3
_OUTPUT_KEPT = 16 << 10
_MAX_LINE_LENGTH = 300
_TAB_SIZE = 4
_LAST_WORDS = 8
_NAMING_SECONDS = 0.1
_ERROR_LINE = re.compile(rb"^(?! ).*(?:error|exception|panic)\b.*", re.IGNORECASE | re.MULTILINE)
_ERROR_WITHIN = 2 << 10  # of the output's end


class Launch:
    def __init__(
        self, host: GameHost, ports: Ports, folder: BotFolder, contestant: Contestant, settings: Settings
    ) -> None:
        self.id = next(bot_ids)
        self.host, self.folder, self.contestant, self.settings = host, folder, contestant, settings
        self.label = ""  # what to call it, if not by its contestant's name
        self.told_name = folder.name  # what it is asked to call itself
        self.state: BotState = "launched"
        self.why = ""
        self.is_broken = False  # it failed before a match, and as it is would only fail again
        self.is_overdue = False  # it ran, and did not join in time
        self.taken_port = 0  # where it may have gone instead of here, which is no fault of its own
        self.advice = ""
        self.bot: Remote[Any] | None = None
        self.tree: ProcessTree | None = None
        self.echo: Callable[[bytes], object] = lambda _: None
        self._ports = ports
        self._contact: KnownContact | None = None
        self._socket: ListeningSocket | None = None
        self._output = b""
        self._hang_watch: asyncio.Task[None] | None = None
        self._has_forfeited = self._has_crashed = False

    @property
    def name(self) -> str:
        return self.label or self.contestant.name

    @property
    def contact(self) -> KnownContact | None:
        return cast(KnownContact, self.bot.contact) if self.bot else self._contact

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

    @property
    def output(self) -> list[str]:
        lines = self._output.decode(errors="replace").splitlines()
        return [printable(line.expandtabs(_TAB_SIZE), _MAX_LINE_LENGTH, strip=False) for line in lines]

    async def build(self) -> None:
        if self.folder.build:
            self._set_state("building")
            try:
                if code := await self._run(self.folder.build, BUILD_SECONDS):
                    raise Refusal(f"its build failed with exit code {code}")
            except Refusal as refusal:
                raise self.fail(str(refusal)) from None

    async def start(self, deadline: float) -> Remote[Any]:
        """The bot, once it has joined, for which a `deadline` of 0 waits for ever. `stop` must follow."""
        self._set_state("launched")
        try:
            async with AsyncExitStack() as stack:
                self._socket = self._ports.open_own(self.host, self.claim)
                if not self.folder.shares_machine:
                    classic = await stack.enter_async_context(
                        self._ports.expecting(self.host, self._claim_own)
                    )
                    self.taken_port = classic.ports[0] if classic.problem else 0
                tree = ProcessTree(self._hear, daemons=True)
                await tree.start(self._fill(self.folder.command), self.folder.path)
                self.tree = tree
                tree.ended.add_done_callback(self._ended)
                await self._wait_for_join(tree, JOIN_SECONDS if deadline else None)
        except Refusal as refusal:
            raise self.fail(str(refusal)) from None
        assert self.bot
        return self.bot

    @property
    def has_fallen(self) -> bool:
        """It is gone, and not by simply having no more to do."""
        return self.state == "gone" and (bool(self.fault) or not (self.bot and self.bot.response_seconds))

    def claim(self, contact: KnownContact) -> None:
        contact.launch, self._contact, self.taken_port = self, contact, 0

    def watch_for_hang(self) -> None:
        async def watch() -> None:
            if self.bot and self.tree and await has_hung(self.bot, self.tree):
                self.lose(self.contact, f"it hung for {HANG_SECONDS} s")

        if self._hang_watch:
            self._hang_watch.cancel()
        self._hang_watch = asyncio.create_task(watch())

    def lose(self, contact: KnownContact | None, why: str) -> None:
        """If that is its bot's contact, it can play no more, and forfeits any match that it is still in."""
        if self.bot is None or contact is not self.contact or self.state == "gone":
            return
        match, self.is_broken, self.why = self.bot.match, not self.bot.has_sat, why
        self.advice = self.bot.parting_advice
        self._set_state("gone")
        if self.bot.has_planned_ahead:
            return
        if match and match.result is None and not match.world.is_out(self.bot.seat):
            match.forfeit(self.bot.seat, why)
            self._has_forfeited = True
        self.host.left(self.bot)

    def fail(self, why: str) -> Refusal:
        self.why, self.is_broken = why, True
        self._set_state("gone")
        return Refusal(self._report())

    async def let_exit(self) -> None:
        """Its last words, and its exit code, say more than a closed socket does."""
        if self.tree:
            await asyncio.wait([self.tree.ended], timeout=_EXIT_SECONDS)

    async def stop(self, why: str) -> None:
        tree = self.tree
        if self._hang_watch:
            self._hang_watch.cancel()
        try:
            if tree and self.bot and self.state == "gone":
                await self.let_exit()
                if self.is_broken or self.fault:
                    log.warning("%s", self._report(), extra={"is_of_bot": True})
            self.why, self.tree = self.why or why, None
            self._set_state("gone")
            own = self.contact.bot if self.contact else None  # it may have left, or never have joined
            for bot in {*self._joined(), *([own] if own else [])}:
                bot.dismiss("")
                self.host.left(bot)
            if tree and self.folder.stop:
                with suppress(Refusal):
                    await self._run(self.folder.stop, _STOP_SECONDS)
        finally:
            await asyncio.gather(
                *([tree.stop()] if tree else []), *([self._socket.close()] if self._socket else [])
            )

    def _joined(self) -> list[Remote[Any]]:
        return [each for each in self.host.players if isinstance(each, Remote) and launch_of(each) is self]

    async def _claim_own(self, connection: Connection) -> bool:
        if self.tree is None:
            return False
        if is_own := await asyncio.to_thread(self.tree.has_socket, connection.port, connection.own_port):
            self.claim(connection)
        return is_own

    async def _wait_for_join(self, tree: ProcessTree, seconds: float | None) -> None:
        def speakers() -> list[Remote[Any]]:
            return [each for each in self._joined() if cast(KnownContact, each.contact).heard_at]

        until = self.host.changes.until
        self.is_overdue = not await until(lambda: self._joined() or tree.ended.done(), seconds)
        if isinstance(self.contact, Connection) and not self.is_overdue:
            # Where connecting is joining, its first words must not pass for an answer to the first tick.
            await until(lambda: speakers() or tree.ended.done(), _NAMING_SECONDS)
            if not self._joined():  # it only tried the port
                self.is_overdue = not await until(lambda: self._joined() or tree.ended.done(), seconds)
        if tree.ended.done():
            raise Refusal(f"{_exit(tree.ended.result())}, and {self._progress()}")
        if self.is_overdue:
            raise Refusal(f"{self._progress()} within {JOIN_SECONDS} s")
        self.bot = self._joined()[0]
        self._set_state("connected")
        if self.contact and self.contact.closed:
            self.lose(self.contact, self.contact.why)

    def _progress(self) -> str:
        if self.contact is None:
            hint = f" (port {self.taken_port} is another program's)" if self.taken_port else ""
            return f"it did not connect{hint}"
        problems = "".join(f" ({problem})" for problem in list(self.contact.problems)[-1:])
        has_left = self.contact.bot and self.contact.closed
        return "it joined but did not stay" if has_left else f"it connected but did not join{problems}"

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
        port = self._socket.port if self._socket else 0
        values = {"{name}": self.told_name, "{host}": LOOPBACK, "{port}": str(port)}
        words: list[str] = []
        for word in command:
            for key, value in values.items():
                word = word.replace(key, value)
            words += python_command() if word == "{python}" else [word]
        return words

    def _ended(self, ended: asyncio.Task[int]) -> None:
        # Many a bot crashes once the host has hung up on it, and that is not why it went.
        if (
            self.tree
            and self.bot
            and not (ended.cancelled() or (self.contact and self.contact.was_sent_away))
        ):
            self.lose(self.contact, _exit(ended.result()))
            self.why, self._has_crashed = _exit(ended.result()), ended.result() != 0
        self.host.changes.notify()

    def _report(self) -> str:
        last_words = "".join(f"\n    {line}" for line in self.output[-_LAST_WORDS:])
        error = f" ({self.error})" if self.error else ""
        advice = f"; {self.advice}" if self.advice else ""
        return f"{self.name}: {self.why}{error}{advice}{last_words}"

    def _hear(self, data: bytes) -> None:
        self.echo(data)
        self._output = (self._output + data)[-_OUTPUT_KEPT:]

    def _set_state(self, state: BotState) -> None:
        self.state = state
        self.host.changes.notify()


async def fallen(launches: Mapping[KeyT, Launch]) -> set[KeyT]:
    """A win over a bot that fell at the start does not go to one that falls a moment later, so this waits."""
    if ends := [launch.tree.ended for launch in launches.values() if launch.tree]:
        await asyncio.wait(ends, timeout=EARLY_SECONDS / 2)
    return {key for key, launch in launches.items() if launch.has_fallen}


def check_ports(launches: Iterable[Launch]) -> None:
    for launch in (each for each in launches if each.taken_port):
        raise Refusal(
            f"{launch.name} did not connect, and port {launch.taken_port}, which it may need, is another "
            "program's. Close that program, or any other Arena, and try again"
        )


def _exit(code: int) -> str:
    return f"it crashed with exit code {code}" if code else "it exited"
