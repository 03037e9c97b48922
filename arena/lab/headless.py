"""A tournament with no window: begun, or resumed if its name is known."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.text import printable, unused_name
from arena.host.options import HostOptions
from arena.host.tournament.terms import check_plan
from arena.lab.contenders import house_skill
from arena.lab.private_host import private_host
from arena.league.board import Board
from arena.league.plan import Entrant, Plan, Source
from arena.league.results import Progress
from arena.store.bots import find_bot

_CHECK_SECONDS = 0.02


def entrants(words: Sequence[str], games: Sequence[str], data_dir: Path) -> list[Entrant]:
    """For several games, a team is a folder with a bot folder in it for each, named after the game."""
    found: list[Entrant] = []
    for word in words:
        if skill := house_skill(word):
            name, sources = f"house:{skill}", dict.fromkeys(games, Source("house", skill))
        else:
            bots = {
                game: find_bot(word if len(games) == 1 else f"{word}/{game}", game, data_dir)
                for game in games
            }
            first = bots[games[0]]
            name = first.name if len(games) == 1 else printable(first.path.parent.name)
            sources = {game: Source("folder", str(bot.path)) for game, bot in bots.items()}
        found.append(Entrant(unused_name(name, found), sources))
    return found


async def run_tournament(plan: Plan, options: HostOptions, show: Callable[[Board], None]) -> Board:
    async with private_host(list(plan.levels), options) as host:
        check_plan(host, plan)
        progress = None
        with suppress(Refusal):  # saving it says what is wrong, and play goes on
            progress = await host.archive.ask(lambda results: results.progress(plan.name))
        if progress is None:
            await host.archive.write(lambda results: results.save_tournament(plan, []))
        elif progress.plan != plan:
            raise Refusal(
                f"the tournament {plan.name!r} was set up differently; repeat its command, or change --name"
            )
        host.direct(progress or Progress(plan))
        director, shown = host.director, None
        assert director
        while not director.paused:
            if director.board is not shown:
                show(shown := director.board)
            if director.board.over:
                return director.board
            await asyncio.sleep(_CHECK_SECONDS)
        raise Refusal("the tournament stopped because of a fault in Arena; the same command resumes it")
