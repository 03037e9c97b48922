"""`arena tournament`."""

from __future__ import annotations

import logging
import sys
from json import dumps
from math import inf
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from arena.cli.options import (
    DATA_DIR,
    INTERRUPTED,
    LOCKSTEP_REMARK,
    Bots,
    DataDir,
    Deadline,
    Json,
    LevelName,
    Seed,
    SeriesLockstep,
    Set,
)
from arena.engine.errors import Refusal
from arena.host.options import FLAT_OUT_DEADLINE, HostOptions

if TYPE_CHECKING:
    from arena.league.board import Board, BoardMatch
    from arena.league.plan import Plan

PENTATHLON = "pentathlon"


def tournament(
    game: Annotated[str, Argument(metavar="GAME", help=f"A game, or {PENTATHLON} for all of them.")],
    bots: Bots,
    form: Annotated[
        str, Option("--format", metavar="F", help="round-robin, knockout or heats.")
    ] = "round-robin",
    games: Annotated[
        int, Option(metavar="N", help="Games for each pairing or heat; a knockout's best-of.")
    ] = 2,
    seed: Seed = "1",
    name: Annotated[
        str, Option(metavar="NAME", help="To resume it by. Made up from the rest, if not given.")
    ] = "",
    level: LevelName = "",
    lockstep: SeriesLockstep = False,
    deadline: Deadline = FLAT_OUT_DEADLINE,
    settings: Set = None,
    data_dir: DataDir = DATA_DIR,
    json: Json = False,
) -> None:
    """Run a tournament between bots, without a window. The same command again resumes it."""
    import msgspec

    from arena.games import NAMES, find_game
    from arena.lab.headless import entrants
    from arena.league.plan import Plan
    from arena.store.fields import read_fields

    all_games = PENTATHLON in (game.lower(), form.lower())
    if all_games and level:
        raise Refusal("--level is for one game; in a pentathlon, give each with --set GAME.level=L")
    levels = dict.fromkeys(NAMES, "") if all_games else {find_game(game).name: level}
    field = msgspec.to_builtins(entrants(bots, list(levels), data_dir))
    keys = {"format": PENTATHLON if all_games else form, "levels": levels, "entrants": field, "games": games}
    keys |= {"seed": seed, "unseen": True, "lockstep": lockstep or not deadline, "settings": settings or []}
    plan = read_fields(keys | {"name": name or game.lower()}, Plan)
    _play(plan, bool(name), HostOptions(data_dir=data_dir, speed=inf, deadline=deadline), json)


def _play(plan: Plan, is_named: bool, options: HostOptions, as_json: bool) -> None:
    import asyncio

    from arena.cli.terminal import EachOnce, out, progress_bar
    from arena.lab.headless import run_tournament
    from arena.league.formats import is_void, matches

    last: Board | None = None
    told: set[str] = set()
    is_finished = False

    def show(board: Board) -> None:
        nonlocal last
        if board is last:
            return
        games = [match for _, match in matches(board)]
        for match in (match for match in games if match.ranks is not None and match.key not in told):
            told.add(match.key)
            if last and not out.is_terminal:
                print(_as_text(plan, match), file=sys.stderr if as_json else sys.stdout, flush=True)
        if last is None and board.over:
            print(
                "This tournament is over already, so nothing is played. "
                "A new --name plays it afresh, on the level as it is now.",
                file=sys.stderr,
            )
        bar.update(task, completed=len(told), total=len(games))
        last = board

    try:
        with progress_bar() as bar:
            logging.basicConfig(handlers=[EachOnce()], format="%(message)s")
            task = bar.add_task("games")
            asyncio.run(run_tournament(plan, is_named, options, show))
            is_finished = True
    except KeyboardInterrupt:
        print("The tournament has stopped before its end. The same command resumes it.", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    finally:
        # A script must not take the standings so far for the final ones.
        if last and (is_finished or not is_void(last)) and (last.over or not as_json):
            _print_standings(plan, last, as_json)


def _as_text(plan: Plan, match: BoardMatch) -> str:
    places = sorted(zip(match.ranks or (), match.seats, strict=True), key=lambda place: place[0] or inf)
    names = ((rank, plan.entrants[entrant].name) for rank, entrant in places)
    return f"{match.game}: " + ", ".join(
        f"{rank}. {name}" if rank else f"{name} forfeits" for rank, name in names
    )


def _print_standings(plan: Plan, board: Board, as_json: bool) -> None:
    from arena.cli.terminal import print_table

    rows = [(row, plan.entrants[row.entrant].name) for row in board.standings]
    if as_json:
        print(
            dumps(
                {"standings": [{"name": name, "rank": row.rank, "points": row.points} for row, name in rows]}
            )
        )
        return
    headings = "Place" if board.over else "So far", "Entrant", "Points", ""
    print_table(headings, ((row.rank, name, f"{row.points:g}", row.record) for row, name in rows))
    if plan.lockstep:
        print(LOCKSTEP_REMARK)
