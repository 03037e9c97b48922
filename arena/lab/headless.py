"""A tournament with no window: begun, or resumed if its name is known."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

import msgspec

from arena.engine.errors import Refusal
from arena.engine.text import distinct_names, printable, unused_name
from arena.host.host import Host
from arena.host.options import HostOptions
from arena.host.tournament.terms import read_terms
from arena.host.tournament.tournaments import LOCK_SECONDS
from arena.host.tournament.versions import Versions
from arena.lab.private_host import private_host
from arena.lab.series_bots import house_skill, series_bots
from arena.league.board import Board
from arena.league.formats import is_void
from arena.league.plan import Entrant, Plan, Source
from arena.league.scoreboard import Scoreboard

log = logging.getLogger(__name__)


def entrants(words: Sequence[str], games: Sequence[str], data_dir: Path) -> list[Entrant]:
    """For several games, a team is a folder with a bot folder in it for each, named after the game."""
    is_team = [len(games) > 1 and not house_skill(word) for word in words]
    sources: list[dict[str, Source]] = [{} for _ in words]
    for game in games:
        paths = [f"{word}/{game}" if team else word for word, team in zip(words, is_team, strict=True)]
        bots = series_bots(paths, game, data_dir)
        for source, bot in zip(sources, bots, strict=True):
            source[game] = (
                Source("folder", str(bot.folder.path)) if bot.folder else Source("house", bot.skill or "")
            )
    names = [
        printable(bot.folder.path.parent.name) if team and bot.folder else bot.name
        for bot, team in zip(bots, is_team, strict=True)
    ]
    return list(map(Entrant, distinct_names(names), sources))


async def run_tournament(
    plan: Plan, is_named: bool, options: HostOptions, show: Callable[[Board], None]
) -> None:
    """`show` gets each board, the first before any play. Raises `Refusal` unless it is finished and saved.

    Unless it `is_named` by the user, the plan's name is only how its made-up one begins.
    """
    async with private_host(list(plan.levels), options) as host:
        tournaments, saved = host.tournaments, await host.tournaments.saved(LOCK_SECONDS)
        if not is_named:
            plan = msgspec.structs.replace(plan, name=await _made_up_name(host, plan, saved))
        if plan.name not in saved:
            await tournaments.begin(plan)
        elif is_named and (difference := await _difference(host, plan, plan.name)):
            raise Refusal(difference)
        else:
            await tournaments.resume(plan.name)
        runner = tournaments.runner
        if runner.board.over and is_void(runner.board):  # whatever kept the bots away may be mended
            await runner.start_afresh()
        show(runner.board)
        tournaments.changes.listeners.append(lambda: show(runner.board))
        try:
            await tournaments.changes.until(lambda: runner.is_idle or runner.paused)
        except asyncio.CancelledError:
            if host.storage.problem:
                log.error("%s", host.storage.problem)
            raise
        await host.storage.finish()
        if not runner.board.over:
            raise Refusal("the tournament has stopped before its end")
        if is_void(runner.board) and not runner.has_had_players:
            raise Refusal("no game could be played, as no bot joined")
        if host.storage.lost_replays:
            raise Refusal(f"{host.storage.lost_replays} of the replays could not be saved")


async def _made_up_name(host: Host, plan: Plan, saved: list[str]) -> str:
    for name in saved:
        if name.startswith(f"{plan.name}-") and not await _difference(host, plan, name):
            return name
    return unused_name(f"{plan.name}-{crc32(msgspec.json.encode(plan)):08x}", saved)


async def _difference(host: Host, plan: Plan, name: str) -> str:
    """Why the saved tournament of that name is not this one. What entrants are called makes no difference."""

    def set_up(each: Plan) -> Plan:
        return msgspec.structs.replace(
            each, name="", entrants=[Entrant("", e.sources) for e in each.entrants]
        )

    progress = await host.storage.ask(lambda results: results.progress(name), LOCK_SECONDS)
    if progress is None or set_up(progress.plan) != set_up(plan):
        return f"the tournament {name!r} was set up differently; repeat its command, or change --name"
    seats = {game: terms.level.seats for game, terms in read_terms(host.games, progress).items()}
    change = await Versions(progress, host.storage).first_change(
        is_over=Scoreboard(progress, seats).board.over
    )
    return change and f"{change} {name!r}; undo that, or change --name to play afresh"
