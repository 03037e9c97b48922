"""One launch of the bot under test, and what is found wrong with it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any, NoReturn

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.players import HouseBot, Player, Remote
from arena.engine.text import printable
from arena.host.launching.launch import Launch
from arena.host.net.connection import Connection
from arena.host.net.contact import MAX_NOTE_LENGTH, KnownContact
from arena.host.options import HostOptions
from arena.host.referee import flat_out, referee
from arena.host.table import Pace, Table
from arena.lab.private_host import private_host
from arena.store.bots import BotFolder

_SEED = "1"
_PLAYERS = 2
_LAST_WORDS = 8
_MAX_COMPLAINTS = 5
_EXIT_SECONDS = 0.5
_POLL_SECONDS = 0.01
_DEADLINE_NOTE = "it did not answer tick"  # the trials say this better


@dataclass(frozen=True)
class Subject:
    game: AnyGame
    folder: BotFolder
    deadline: float
    data_dir: Path


@dataclass(frozen=True)
class Finding:
    text: str
    is_fault: bool = True  # or else advice
    output: list[str] = field(default_factory=list)  # the last that the bot printed


@dataclass(frozen=True)
class Showing:
    """How the bot did in one game."""

    asked: int
    seconds_a_state: float  # at normal speed
    response_seconds: list[float]
    stalled_after: int | None  # how many states it answered before one that lockstep waited for in vain


class _Ended(Exception):
    """The bot can play no more, and the findings say why."""


class Bench:
    def __init__(self, subject: Subject, launch: Launch, steady: bool) -> None:
        self.subject = subject
        self.launch = launch
        self.steady = steady  # it answers every state, so lockstep suits it
        self.is_hopeless = False
        self.cure = ""  # for whatever goes wrong from here on
        self.findings: list[Finding] = []
        self.complaints: list[str] = []  # the host's, as about lines that it ignored
        self._game_is_over = False

    @property
    def contact(self) -> KnownContact:
        assert self.launch.contact
        return self.launch.contact

    @property
    def is_server(self) -> bool:
        return not isinstance(self.contact, Connection)

    def fault(self, text: str) -> None:
        self.findings.append(Finding(text))

    def advise(self, text: str) -> None:
        self.findings.append(Finding(text, is_fault=False))

    def end(self, fault: str) -> NoReturn:
        """Give up this trial."""
        self.fault(fault)
        raise _Ended from None

    async def join(self) -> None:
        try:
            await self.launch.start()
        except Refusal:
            self.end(f"It never joined: {self.launch.why}.")
        for problem in self.contact.problems:
            self._complain(problem)
        self.contact.note = self._complain  # type: ignore[method-assign]

    async def play(
        self,
        seconds: float,
        when: str = "during the game",
        *,
        real_time: bool = False,
        meddle: Callable[[Table], None] = lambda _: None,
    ) -> Showing:
        """One game against the house, stopped after so much game time. `meddle` follows each tick."""
        venue, bot = self.launch.venue, self.contact.bot
        assert bot
        tick_seconds, is_gone = venue.settings.tick_seconds, False

        def prepare(table: Table) -> None:
            def ticked(_: object) -> None:
                nonlocal is_gone
                # Noted now, since leaving at a game's end is a matter for the second game's trial.
                is_gone = self.launch.state == "gone"
                self._game_is_over = table.match.result is not None
                if not table.match.lockstep:
                    table.pace = Pace()  # only now, to skip the countdown
                meddle(table)
                if is_gone or table.match.ticks * tick_seconds >= seconds:
                    self.stop(table)

            table.match.on_tick, table.match.lockstep = ticked, self.steady and not real_time

        level = venue.lobby.level_name, venue.lobby.level
        table = await referee(
            venue, self._line_up(bot), level, _SEED, flat_out(self.subject.deadline), prepare
        )
        if is_gone or (self.is_server and self.complaints):
            await self.end_if_gone(when)
        silence = table.answers.quiet.get(bot)
        seconds_a_state = table.match.ticks * tick_seconds / bot.asked if bot.asked else inf
        return Showing(bot.asked, seconds_a_state, list(bot.response_seconds), silence and silence.answered)

    def stop(self, table: Table) -> None:
        self._game_is_over = True
        table.stop()

    async def is_back(self, seconds: float) -> bool:
        """Whether it is in the lobby again, or gets there in time."""
        until = perf_counter() + seconds
        while self.contact.bot not in self.launch.venue.lobby.everyone:
            if self.launch.state == "gone" or perf_counter() > until:
                return False
            await asyncio.sleep(_POLL_SECONDS)
        return True

    async def end_if_gone(self, when: str) -> None:
        if tree := self.launch.tree:  # an exit code says more than a closed socket does
            await asyncio.wait([tree.ended], timeout=_EXIT_SECONDS)
        if self.launch.state == "gone":
            self.end(f"It was lost {when}: {self.launch.why}.")

    def conclude(self) -> None:
        self.findings[:0] = (Finding(f"The host says: {problem}") for problem in self.complaints)
        if self.findings and (last := self.findings[-1]).is_fault:
            self.findings[-1] = Finding(last.text, output=self.launch.output[-_LAST_WORDS:])

    def _line_up(self, bot: Remote[Any]) -> list[Player]:
        seats, players = self.launch.venue.lobby.level.seats, list[Player]([bot])
        while len(players) < min(max(_PLAYERS, seats[0]), seats[-1]):
            players.append(HouseBot("easy", players))
        return players

    def _complain(self, problem: str) -> None:
        """An answer that crosses a game's end on the wire is not the bot's fault."""
        problem = printable(problem, MAX_NOTE_LENGTH)
        is_news = problem not in self.complaints and not problem.startswith(_DEADLINE_NOTE)
        if is_news and not self._game_is_over and len(self.complaints) < _MAX_COMPLAINTS:
            self.complaints.append(problem)


@asynccontextmanager
async def bench(subject: Subject, *, steady: bool) -> AsyncIterator[Bench]:
    """Its findings are complete once it has closed."""
    options = HostOptions(
        data_dir=subject.data_dir, deadline=subject.deadline, keeps_results=False, keeps_replays=False
    )
    async with (
        private_host([subject.game.name], options) as host,
        host.launcher.visit(host.venue(subject.game.name), subject.folder, subject.folder.name) as launch,
    ):
        made = Bench(subject, launch, steady)
        try:
            yield made
        except _Ended:
            made.is_hopeless = True
        made.conclude()
