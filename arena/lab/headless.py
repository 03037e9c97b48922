"""A tournament with no window: begun, or resumed if its name is known."""

from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

import msgspec

from arena.engine.errors import Refusal
from arena.engine.text import distinct_names, printable
from arena.host.host import Host
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from arena.lab.series_bots import house_skill, series_bots
from arena.league.board import Board
from arena.league.plan import Entrant, Plan, Source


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
) -> Board:
    """Unless it `is_named` by the user, the plan's name is only how its made-up one begins."""
    async with private_host(list(plan.levels), options) as host:
        if not is_named:
            plan = msgspec.structs.replace(plan, name=await _made_up_name(host, plan))
        if plan.name not in await host.tournaments.saved():
            await host.tournaments.begin(plan)
        elif await _is_saved_as(host, plan, plan.name):
            await host.tournaments.resume(plan.name)
        else:
            raise Refusal(
                f"the tournament {plan.name!r} was set up differently; repeat its command, or change --name"
            )
        runner = host.tournaments.runner
        host.tournaments.changes.listeners.append(lambda: show(runner.board))
        await host.tournaments.changes.until(lambda: runner.is_idle or runner.paused)
        if not runner.board.over:
            raise Refusal("the tournament stopped because of a fault in Arena; the same command resumes it")
        return runner.board


async def _made_up_name(host: Host, plan: Plan) -> str:
    for name in await host.tournaments.saved():
        if name.startswith(f"{plan.name}-") and await _is_saved_as(host, plan, name):
            return name
    return f"{plan.name}-{crc32(msgspec.json.encode(plan)):08x}"


async def _is_saved_as(host: Host, plan: Plan, name: str) -> bool:
    """What its entrants are called makes no difference."""

    def set_up(each: Plan) -> Plan:
        return msgspec.structs.replace(
            each, name="", entrants=[Entrant("", e.sources) for e in each.entrants]
        )

    progress = await host.storage.ask(lambda results: results.progress(name))
    return progress is not None and set_up(progress.plan) == set_up(plan)
