"""`arena results` and `arena replay`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from arena.cli.options import DATA_DIR, DataDir, Deadline, PortOffset
from arena.host.options import FLAT_OUT_DEADLINE, HostOptions

_LEADERBOARD_ROWS = 50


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
    from arena.league.saver import reading

    games = [find_game(game).name] if game else NAMES
    with reading(data_dir) as database:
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
    deadline: Deadline = FLAT_OUT_DEADLINE,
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
