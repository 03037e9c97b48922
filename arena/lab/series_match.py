"""Plays one game of a series, beside any others in its process."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from arena.engine.errors import Refusal
from arena.engine.match import FORFEIT, Player
from arena.engine.players import HouseBot
from arena.engine.purpose import EXPERIMENT
from arena.engine.request import MatchRequest, with_stand_ins
from arena.games import find_game
from arena.host.clock import real_clock
from arena.host.live_match import LiveMatch, Result
from arena.host.matches import Matches
from arena.host.options import HostOptions
from arena.host.storage import Storage
from arena.host.waiting import Changes, Tasks
from arena.lab.report import Finish, Report, SeriesMatch, Timing
from arena.lab.room import Load
from arena.league.roster import Roster


async def play_match(
    planned: SeriesMatch, tell_load: Callable[[Load | None], None] = lambda _: None
) -> Report:
    """`tell_load` gets None once its launched bots have joined, and then each measurement."""
    # The command stores the results, in order, wherever they were played.
    options = HostOptions(
        data_dir=planned.data_dir,
        deadline=planned.pace.deadline,
        keeps_results=False,
        keeps_replays=planned.recorded,
    )
    if any(bot.folder for bot in planned.bots):
        return await _play_over_sockets(planned, options, tell_load)
    matches = Matches(planned.pace, real_clock(), Storage(options, Roster()), Tasks(), Changes())
    live = matches.play(
        _request(planned, {bot.name: HouseBot(bot.skill) for bot in planned.by_seat if bot.skill})
    )
    try:
        return _report(planned, live, await live, {})
    finally:
        matches.close()
        await live.concluding  # if it was called off, its replay is taken away


async def _play_over_sockets(
    planned: SeriesMatch, options: HostOptions, tell_load: Callable[[Load | None], None]
) -> Report:
    # Only now, because aiohttp takes longer to import than house bots take to play.
    from arena.host.launching.launch import fallen
    from arena.lab.private_host import collecting_problems, private_host
    from arena.lab.series_launches import launched, measure_load

    with collecting_problems() as problems:
        async with private_host([planned.game], options) as host, launched(host, planned) as launches:
            players: dict[str, Player] = {}
            for bot in planned.by_seat:
                if bot.skill:
                    players[bot.name] = HouseBot(bot.skill)
                elif (launch := launches.get(bot.name)) and launch.bot and launch.host.is_ready(launch.bot):
                    players[bot.name], launch.bot.skips_states = launch.bot, bot.name in planned.skippers
            tell_load(None)
            live = result = None
            if len(players) >= min(2, len(planned.bots)):
                live = host.matches.play(_request(planned, players))
                measuring = asyncio.create_task(measure_load(live, list(launches.values()), tell_load))
                try:
                    result = await live
                finally:
                    measuring.cancel()
            if result is None or result.match.was_abandoned:
                for name in await fallen(launches) & players.keys():
                    if result:
                        result.match.forfeit(players[name].seat, launches[name].why)
                    else:
                        del players[name]
    causes = dict.fromkeys(planned.absent, "it did not join the first game")
    causes |= {name: launch.why for name, launch in launches.items()}
    report = (
        _report(planned, live, result, causes) if live and result else _walkover(planned, players, causes)
    )
    return replace(report, problems=problems, overdue=tuple(n for n in launches if launches[n].is_overdue))


def _request(planned: SeriesMatch, players: dict[str, Player]) -> MatchRequest:
    game, setup = find_game(planned.game), planned.setup
    seats = with_stand_ins(list(players.values()), setup.level)
    return MatchRequest(
        game, setup.level, setup.settings, setup.seed, seats, planned.pace, EXPERIMENT, tuple(players)
    )


def _report(planned: SeriesMatch, live: LiveMatch, result: Result, causes: dict[str, str]) -> Report:
    """`causes` says why each launched bot went, which is known best once it has been stopped."""
    match, answers = result.match, live.answers
    if match.result is None:
        raise Refusal(f"the game on seed {planned.setup.seed} ended because of a fault in Arena")
    finishes = {}
    for seat, (name, outcome) in enumerate(zip(match.names, match.result, strict=True)):
        if seat in match.forfeits:
            finishes[name] = _forfeit(name, max(2, outcome.rank), seat + 1, causes[name], outcome.score)
        else:
            finishes[name] = Finish(name, outcome.rank, outcome.score, seat + 1, outcome.reason, None)
    for bot in (bot for bot in planned.by_seat if bot.name not in finishes):
        finishes[bot.name] = _forfeit(bot.name, len(match.names) + 1, len(finishes) + 1, causes[bot.name])
    return Report(
        planned,
        [finishes[bot.name] for bot in planned.bots],
        match.ticks,
        match.state_hash,
        result.record,
        result.replay,
        {match.names[bot.seat]: Timing(median(each), max(each)) for bot, each in answers.seconds.items()},
        slow=tuple(match.names[bot.seat] for bot in answers.given_up),
        skippers=tuple(match.names[bot.seat] for bot in answers.given_up if bot.skips_states),
    )


def _walkover(planned: SeriesMatch, present: dict[str, Player], causes: dict[str, str]) -> Report:
    finishes = {
        bot.name: Finish(bot.name, 1, 0, seat, "Walkover", None)
        if bot.name in present
        else _forfeit(bot.name, 2, seat, causes[bot.name])
        for seat, bot in enumerate(planned.by_seat, 1)
    }
    return Report(planned, [finishes[bot.name] for bot in planned.bots])


def _forfeit(name: str, rank: int, seat: int, cause: str, score: float = 0) -> Finish:
    return Finish(name, rank, score, seat, f"{FORFEIT}{cause}", cause)
