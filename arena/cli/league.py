"""`arena tournament`, `arena results` and `arena replay`."""

import logging
import sys
from contextlib import closing
from json import dumps
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from arena.cli.options import DATA_DIR, Bots, DataDir, Deadline, Json, LevelName, PortOffset, Seed, Set
from arena.engine.errors import Refusal
from arena.host.options import HostOptions

PENTATHLON = "pentathlon"
_LEADERBOARD_ROWS = 50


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
    deadline: Deadline = 1.0,
    settings: Set = None,
    data_dir: DataDir = DATA_DIR,
    json: Json = False,
) -> None:
    """Run a tournament between bots, without a window. The same command again resumes it."""
    import asyncio

    import msgspec

    from arena.cli.terminal import print_table, progress_bar
    from arena.games import NAMES, find_game
    from arena.lab.headless import entrants, run_tournament
    from arena.league.board import Board
    from arena.league.formats import matches
    from arena.league.plan import Plan
    from arena.store.fields import read_fields

    all_games = PENTATHLON in (game.lower(), form.lower())
    if all_games and level:
        raise Refusal("--level is for one game; in a pentathlon, give each with --set GAME.level=L")
    levels = dict.fromkeys(NAMES, "") if all_games else {find_game(game).name: level}
    field = msgspec.to_builtins(entrants(bots, list(levels), data_dir))
    keys = {"format": PENTATHLON if all_games else form, "levels": levels, "entrants": field, "games": games}
    keys |= {"seed": seed, "unseen": True, "settings": settings or []}
    plan = read_fields(keys | {"name": name or game.lower()}, Plan)
    options = HostOptions(data_dir=data_dir, lockstep=True, deadline=deadline, settings=plan.settings)
    with progress_bar() as bar:
        logging.basicConfig(format="%(message)s")  # shows the host's warnings
        task = bar.add_task("games")

        def show(board: Board) -> None:
            played = [match.ranks is not None for _, match in matches(board)]
            bar.update(task, completed=sum(played), total=len(played))

        standings = asyncio.run(run_tournament(plan, bool(name), options, show)).standings
    rows = [(row.rank, plan.entrants[row.entrant].name, row.points, row.record) for row in standings]
    if json:
        print(
            dumps(
                {
                    "standings": [
                        {"name": who, "rank": rank, "points": points} for rank, who, points, _ in rows
                    ]
                }
            )
        )
    else:
        print_table(
            ("Place", "Entrant", "Points", ""),
            ((rank, who, f"{p:g}", record) for rank, who, p, record in rows),
        )


def results(
    game: Annotated[str, Argument(metavar="[GAME]", help="Only this game's.")] = "",
    export: Annotated[
        Path | None, Option(metavar="FILE", help="Write the matches to a new .csv or .json file.")
    ] = None,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Show the leaderboards, or export the results."""
    from arena.cli.terminal import print_table
    from arena.games import NAMES, find_game
    from arena.league.export import export as write
    from arena.league.results import Results

    games = [find_game(game).name] if game else NAMES
    with closing(Results(data_dir)) as database:
        if export:
            write((record for record in database.records() if record.game in games), export)
            return
        for name in games:
            ratings = enumerate(database.leaderboard(name, _LEADERBOARD_ROWS), 1)
            rows = [(place, row.name, f"{row.rating:.1f}", row.played, row.won) for place, row in ratings]
            print_table((name.title(), "Player", "Rating", "Played", "Won"), rows)


def replay(
    file: Annotated[Path, Argument(metavar="FILE")],
    verify: Annotated[
        bool, Option("--verify", help="Play it again by the rules, and name the first tick that differs.")
    ] = False,
    feed: Annotated[
        str, Option(metavar="BOT", help="Send one seat's messages to this bot's folder again.")
    ] = "",
    seat: Annotated[
        str, Option(metavar="N", help="Which seat to feed: its number from 1, or its player's name.")
    ] = "",
    deadline: Deadline = 1.0,
    port_offset: PortOffset = 0,
    data_dir: DataDir = DATA_DIR,
) -> None:
    """Watch a replay, check it, or feed it to a bot."""
    import asyncio

    from arena.league.replay import Replay

    recording = Replay(file)
    if verify:
        if tick := recording.first_difference():
            print(f"{file} differs from the rules at tick {tick} of {recording.ticks}")
            raise Exit(1)
        print(
            f"{file} agrees with the rules in all {recording.ticks} ticks"
            + ("" if recording.ending else ", up to its cut")
        )
    if feed:
        from arena.lab import feed as feeding
        from arena.store.bots import find_bot

        bot = find_bot(feed, recording.game.name, data_dir)
        number = feeding.seat_of(recording, seat, bot)
        ticks = asyncio.run(feeding.feed(recording, number, bot, deadline, data_dir, _echo))
        print(f"{bot.name} was sent what seat {number + 1} was, for {ticks} ticks")
    if not (verify or feed):
        from arena.cli.hosting import open_app

        open_app(HostOptions(data_dir=data_dir, port_offset=port_offset), False, file.resolve())


def _echo(output: bytes) -> None:
    sys.stderr.buffer.write(output)
    sys.stderr.flush()
