"""One game of a series, as any process can play it."""

import asyncio
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.match import AnyMatch, Match
from arena.engine.players import HouseBot, Player
from arena.engine.setup import Level, Settings, Setup
from arena.games import find_game
from arena.host.options import HostOptions
from arena.lab.contenders import Contender, unpack
from arena.league.recorder import Recorder, record_of
from arena.league.records import Record


@dataclass(frozen=True)
class Fixture:
    game: str
    level_name: str
    setup: Setup[Level, Settings]
    contenders: tuple[Contender, ...]
    shift: int  # the first contender's seat; the others follow it round the table
    deadline: float
    data_dir: Path
    recorded: bool
    absent: tuple[str, ...] = ()  # contenders that forfeit without being launched

    @property
    def seated(self) -> tuple[Contender, ...]:
        turned = self.contenders[-self.shift :] + self.contenders[: -self.shift]
        return tuple(each for each in turned if each.name not in self.absent)


@dataclass(frozen=True)
class Finish:
    name: str
    rank: int
    score: float


@dataclass(frozen=True)
class Report:
    fixture: Fixture
    finishes: list[Finish]  # in the contenders' order
    state_hash: str = ""
    record: Record | None = None  # None if too few came to play
    problems: list[str] = field(default_factory=list)
    overdue: tuple[str, ...] = ()  # contenders that were waited for in vain


def play_fixture(fixture: Fixture) -> Report:
    if any(contender.folder for contender in fixture.contenders):
        return _play_over_sockets(fixture)
    match: AnyMatch = Match(
        find_game(fixture.game), fixture.setup, [_house_bot(each) for each in fixture.seated]
    )
    recorder = Recorder(match, fixture.data_dir) if fixture.recorded else None
    match.play_out()
    return _report(fixture, match, recorder)


def _play_over_sockets(fixture: Fixture) -> Report:
    # Only now, because aiohttp takes longer to import than house bots take to play.
    from arena.host.referee import flat_out, referee
    from arena.host.table import Table
    from arena.lab.private_host import collecting_problems, private_host

    folders = {
        each.name: unpack(fixture.game, each.folder, each.parcel) if each.parcel else each.folder
        for each in fixture.seated
        if each.folder
    }
    options = HostOptions(
        data_dir=fixture.data_dir,
        lockstep=True,
        deadline=fixture.deadline,
        keeps_results=False,
        keeps_replays=False,
    )
    recorders: list[Recorder] = []
    overdue: list[str] = []

    def prepare(table: Table) -> None:
        if fixture.recorded:
            recorders.append(Recorder(table.match, fixture.data_dir))

    async def play() -> Report:
        async with private_host([fixture.game], options) as host, AsyncExitStack() as launches:
            venue, level = host.venue(fixture.game), (fixture.level_name, fixture.setup.level)
            venue.settings = fixture.setup.settings
            venue.lobby.choose(*level)
            players: list[Player] = []
            # One at a time, so that a protocol which tells a bot its seat on joining tells the right one.
            for contender in fixture.seated:
                if contender.skill:
                    players.append(_house_bot(contender))
                    venue.lobby.admit(players[-1:])
                    continue
                launch = await launches.enter_async_context(
                    host.launcher.visit(venue, folders[contender.name], contender.name)
                )
                try:
                    players.append(await launch.start())
                except Refusal as refusal:
                    problems.append(str(refusal))
                    if launch.is_overdue:
                        overdue.append(contender.name)
            players = [player for player in players if player in venue.lobby.everyone]
            if len(players) < min(2, len(fixture.contenders)):
                return _walkover(fixture, players)
            table = await referee(
                venue, players, level, fixture.setup.seed, flat_out(fixture.deadline), prepare
            )
            return _report(fixture, table.match, next(iter(recorders), None))

    with collecting_problems() as problems:
        return replace(asyncio.run(play()), problems=problems, overdue=tuple(overdue))


def _house_bot(contender: Contender) -> HouseBot:
    assert contender.skill
    bot = HouseBot(contender.skill)
    bot.name = contender.name
    return bot


def _report(fixture: Fixture, match: AnyMatch, recorder: Recorder | None) -> Report:
    replay = recorder.path.name if recorder and recorder.finish().result() else ""
    if match.result is None:
        raise Refusal(f"the game on seed {fixture.setup.seed} ended because of a fault in Arena")
    outcomes = {player.title: outcome for player, outcome in zip(match.players, match.result, strict=True)}
    finishes = [
        Finish(name, outcomes[name].rank, outcomes[name].score)
        if name in outcomes
        else Finish(name, len(outcomes) + 1, 0)
        for name in (contender.name for contender in fixture.contenders)
    ]
    return Report(fixture, finishes, match.state_hash, record_of(match, replay))


def _walkover(fixture: Fixture, present: Sequence[Player]) -> Report:
    came = {player.title for player in present}
    return Report(
        fixture, [Finish(each.name, 1 if each.name in came else 2, 0) for each in fixture.contenders]
    )
