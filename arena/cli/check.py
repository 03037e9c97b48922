"""`arena check`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit

from arena.cli.options import DATA_DIR, DataDir, Deadline, Game
from arena.engine.errors import Refusal
from arena.host.options import FLAT_OUT_DEADLINE

if TYPE_CHECKING:
    from arena.lab.check.trial_run import Subject


def check(
    game_name: Game,
    bot: Annotated[str, Argument(metavar="BOT", help="A bot's folder, or its name in your bots folder.")],
    deadline: Deadline = FLAT_OUT_DEADLINE,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Put a bot through its protocol's awkward cases, and say what to fix."""
    import asyncio

    from arena.games import find_game
    from arena.lab.check.trial_run import Subject
    from arena.lab.private_host import collecting_problems
    from arena.lab.series_bots import build, house_skill
    from arena.store.bots import find_bot

    game = find_game(game_name)
    if house_skill(bot):
        raise Refusal(f"{bot} uses no socket, so there is nothing to check; give a bot's folder")
    folder = find_bot(bot, game.name, data_dir)
    build(game.name, folder, data_dir)
    with collecting_problems():  # the findings tell them in their place
        failed = asyncio.run(_report(Subject(game, folder, deadline, data_dir)))
    if failed:
        print(f"\n{folder.name} failed {failed} of these. Fix the first, then check again.")
        raise Exit(1)
    print(f"\n{folder.name} passed.")


async def _report(subject: Subject) -> int:
    """How many trials it failed."""
    from arena.lab import check

    failed = 0
    async for title, findings in check.check(subject):
        fails = any(finding.is_fault for finding in findings)
        failed += fails
        lines = [f"{'FAIL' if fails else 'note' if findings else 'ok':<6}{title}"]
        for finding in findings:
            lines += [f"      {finding.text}", *(f"        | {line}" for line in finding.output)]
        print("\n".join(lines), flush=True)
    return failed
