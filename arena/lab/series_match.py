"""One match of a series, as any process can play it."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.match import Player
from arena.engine.players import HouseBot
from arena.engine.purpose import EXPERIMENT
from arena.engine.request import MatchRequest, Pace, flat_out, with_stand_ins
from arena.engine.setup import Level, Settings, Setup
from arena.games import find_game
from arena.host.clock import real_clock
from arena.host.live_match import Result
from arena.host.matches import Matches
from arena.host.options import HostOptions
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks
from arena.lab.series_bots import SeriesBot, unpack
from arena.league.records import Record
from arena.league.roster import Roster


@dataclass(frozen=True)
class SeriesMatch:
    game: str
    level_name: str
    setup: Setup[Level, Settings]
    bots: tuple[SeriesBot, ...]
    shift: int  # the first bot's seat; the others follow it in turn
    deadline: float
    data_dir: Path
    recorded: bool
    absent: tuple[str, ...] = ()  # bots that forfeit without being launched

    @property
    def seated(self) -> tuple[SeriesBot, ...]:
        turned = self.bots[-self.shift :] + self.bots[: -self.shift]
        return tuple(each for each in turned if each.name not in self.absent)

    @property
    def options(self) -> HostOptions:
        """The command stores the results, in order, wherever they were played."""
        return HostOptions(
            data_dir=self.data_dir, deadline=self.deadline, keeps_results=False, keeps_replays=self.recorded
        )

    def request(self, players: dict[str, Player]) -> MatchRequest:
        game, setup, pace = find_game(self.game), self.setup, flat_out(self.deadline)
        seats = with_stand_ins(list(players.values()), setup.level)
        return MatchRequest(
            game, setup.level, setup.settings, setup.seed, seats, pace, EXPERIMENT, tuple(players)
        )


@dataclass(frozen=True)
class Finish:
    name: str
    rank: int
    score: float


@dataclass(frozen=True)
class Report:
    planned: SeriesMatch
    finishes: list[Finish]  # in the bots' order
    ticks: int = 0
    state_hash: str = ""
    record: Record | None = None  # None if too few came to play, or stayed
    problems: list[str] = field(default_factory=list)
    overdue: tuple[str, ...] = ()  # bots that were waited for in vain


def play_match(planned: SeriesMatch) -> Report:
    if any(bot.folder for bot in planned.bots):
        return _play_over_sockets(planned)
    return asyncio.run(_play_without_sockets(planned))


async def _play_without_sockets(planned: SeriesMatch) -> Report:
    matches = Matches(Pace(), real_clock(), Storage(planned.options, Roster()), Tasks(), Changes())
    players: dict[str, Player] = {bot.name: HouseBot(bot.skill) for bot in planned.seated if bot.skill}
    return _report(planned, await matches.play(planned.request(players)))


def _play_over_sockets(planned: SeriesMatch) -> Report:
    # Only now, because aiohttp takes longer to import than house bots take to play.
    from arena.host.launching.launch import Launch, fallen
    from arena.lab.private_host import collecting_problems, private_host

    folders = {
        each.name: unpack(planned.game, each.folder, each.parcel) if each.parcel else each.folder
        for each in planned.seated
        if each.folder
    }
    launches: dict[str, Launch] = {}

    async def start(launch: Launch) -> None:
        try:
            await launch.start(planned.deadline)
        except Refusal as refusal:
            problems.append(str(refusal))

    async def play() -> Report:
        async with private_host([planned.game], planned.options) as host, AsyncExitStack() as stack:
            game = host.games[planned.game]
            for name, folder in folders.items():
                running = host.launcher.running(game, folder, name, planned.setup.settings)
                launches[name] = await stack.enter_async_context(running)
            await asyncio.gather(*map(start, launches.values()))
            players: dict[str, Player] = {}
            for bot in planned.seated:
                player = HouseBot(bot.skill) if bot.skill else launches[bot.name].bot
                if player and (bot.skill or game.is_ready(player)):
                    players[bot.name] = player
            if len(players) < min(2, len(planned.bots)):
                return _walkover(planned, players.keys() - await fallen(launches))
            result = await host.matches.play(planned.request(players))
            for name in await fallen(launches) & players.keys() if result.match.was_abandoned else ():
                result.match.forfeits[players[name].seat] = f"Forfeit: {launches[name].why}"
            return _report(planned, result)

    with collecting_problems() as problems:
        report = asyncio.run(play())
    return replace(
        report, problems=problems, overdue=tuple(name for name in launches if launches[name].is_overdue)
    )


def _report(planned: SeriesMatch, result: Result) -> Report:
    match = result.match
    if match.result is None:
        raise Refusal(f"the game on seed {planned.setup.seed} ended because of a fault in Arena")
    outcomes = dict(zip(match.names, match.result, strict=True))
    finishes = [
        Finish(name, outcomes[name].rank, outcomes[name].score)
        if name in outcomes
        else Finish(name, len(outcomes) + 1, 0)
        for name in (bot.name for bot in planned.bots)
    ]
    return Report(planned, finishes, match.ticks, match.state_hash, result.record)


def _walkover(planned: SeriesMatch, winners: set[str]) -> Report:
    return Report(planned, [Finish(each.name, 1 if each.name in winners else 2, 0) for each in planned.bots])
