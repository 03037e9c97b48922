"""One launch of the bot under test, and what is found wrong with it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from typing import Any, NoReturn

from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.match import AnyMatch, Player
from arena.engine.pad import Button, Pad
from arena.engine.players import HouseBot
from arena.engine.purpose import TRIAL
from arena.engine.request import MatchRequest, Pace, flat_out
from arena.engine.text import printable
from arena.host.launching.launch import Launch, check_ports
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches
from arena.host.net.connection import Connection
from arena.host.net.contact import MAX_NOTE_LENGTH, KnownContact
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from arena.store.bots import BotFolder

_SEED = "1"
_PLAYERS = 2
_LAST_WORDS = 8
_MAX_COMPLAINTS = 5
_EXIT_SECONDS = 0.5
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
class Performance:
    """How the bot did in one game."""

    asked: int
    seconds_a_state: float  # at normal speed
    response_seconds: list[float]
    stalled_after: int | None  # how many states it answered before one that lockstep waited for in vain


class _Gunner(Player):
    """Fires whenever it can, which no house bot is sure to."""

    kind = "house"

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        fire = frozenset[Button]({"a"})
        return match.game.controls(match.setup, Pad(fire, fire), match.snapshot, self.seat)


class _Ended(Exception):
    """The bot can play no more, and the findings say why."""


class TrialRun:
    def __init__(self, subject: Subject, launch: Launch, matches: Matches, steady: bool) -> None:
        self._matches = matches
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
            await self.launch.start(self.subject.deadline)
        except Refusal:
            check_ports([self.launch])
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
        hurried: bool = False,
        meddle: Callable[[LiveMatch], None] = lambda _: None,
    ) -> Performance:
        """One game against the house, stopped after so much game time. `meddle` follows each tick."""
        host, bot, is_gone = self.launch.host, self.launch.bot, False
        if not (bot and host.is_ready(bot)):
            self.end(f"It was lost {when}: {self.launch.why}.")
        level, tick_seconds = host.lobby.level, host.settings.tick_seconds
        if hurried and host.game.hurried_level:
            level = host.game.hurried_level(level)
        seats = level.seats[0] if hurried else min(max(_PLAYERS, level.seats[0]), level.seats[-1])
        rivals = (_Gunner("gunner") if hurried else HouseBot("easy") for _ in range(1, seats))
        pace = flat_out(self.subject.deadline, lockstep=True)
        live = self._matches.play(
            MatchRequest(host.game, level, host.settings, _SEED, (bot, *rivals), pace, TRIAL)
        )

        def ticked(_: object) -> None:
            nonlocal is_gone
            # Noted now, since leaving at a game's end is a matter for the second game's trial.
            is_gone = self.launch.state == "gone"
            self._game_is_over = live.match.result is not None
            if not live.match.lockstep:
                live.pace = Pace()  # only now, to skip the countdown
            meddle(live)
            if is_gone or live.match.ticks * tick_seconds >= seconds:
                self.stop(live)

        live.match.on_tick, live.match.lockstep = ticked, self.steady and not real_time
        await live
        if is_gone or (self.is_server and self.complaints):
            await self.end_if_gone(when)
        stalled_at = live.answers.given_up.get(bot)
        seconds_a_state = live.match.ticks * tick_seconds / bot.asked if bot.asked else inf
        return Performance(
            bot.asked, seconds_a_state, list(bot.response_seconds), stalled_at and stalled_at - 1
        )

    def stop(self, live: LiveMatch) -> None:
        self._game_is_over = True
        live.stop()

    async def is_back(self, seconds: float) -> bool:
        """Whether it is ready for another match, or becomes so in time."""
        launch, host = self.launch, self.launch.host
        await host.changes.until(
            lambda: launch.state == "gone" or (launch.bot and host.is_ready(launch.bot)), seconds
        )
        return bool(launch.bot and host.is_ready(launch.bot))

    async def end_if_gone(self, when: str) -> None:
        if tree := self.launch.tree:  # an exit code says more than a closed socket does
            await asyncio.wait([tree.ended], timeout=_EXIT_SECONDS)
        if self.launch.state == "gone":
            self.cure = "" if self.launch.advice else self.cure
            self.end(f"It was lost {when}: {'; '.join(filter(None, (self.launch.why, self.launch.advice)))}.")

    def conclude(self) -> None:
        self.findings[:0] = (Finding(f"The host says: {problem}") for problem in self.complaints)
        if self.findings and (last := self.findings[-1]).is_fault:
            self.findings[-1] = Finding(last.text, output=self.launch.output[-_LAST_WORDS:])

    def _complain(self, problem: str, *, always: bool = False) -> None:
        """An answer that crosses a game's end on the wire is not the bot's fault."""
        problem = printable(problem, MAX_NOTE_LENGTH)
        is_news = problem not in self.complaints and not problem.startswith(_DEADLINE_NOTE)
        if is_news and not self._game_is_over and len(self.complaints) < _MAX_COMPLAINTS:
            self.complaints.append(problem)


@asynccontextmanager
async def trial_run(subject: Subject, *, steady: bool) -> AsyncIterator[TrialRun]:
    """Its findings are complete once it has closed."""
    options = HostOptions(data_dir=subject.data_dir, deadline=subject.deadline, keeps_results=False)
    async with (
        private_host([subject.game.name], options) as host,
        host.launcher.running(host.games[subject.game.name], subject.folder) as launch,
    ):
        made = TrialRun(subject, launch, host.matches, steady)
        try:
            yield made
        except _Ended:
            made.is_hopeless = True
        made.conclude()
