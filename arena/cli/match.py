"""`arena match`."""

import secrets
from typing import Annotated

import typer

from arena.cli.options import DataDir, Json, Seed, Set
from arena.store.paths import default_data_dir

_DATA_DIR = default_data_dir()


def match(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="house:easy, house:medium or house:hard.")
    ],
    games: Annotated[int, typer.Option(metavar="N", min=1, help="How many to play.")] = 1,
    seed: Seed = "",
    level: Annotated[str, typer.Option(metavar="L", help="A level's name, or its file.")] = "",
    settings: Set = None,
    data_dir: DataDir = _DATA_DIR,
    json: Json = False,
) -> None:
    """Play bots against each other, without a window and as fast as they answer."""
    import msgspec

    from arena.lab.series import plan_series, play_fixture

    first_seed = seed or str(secrets.randbelow(1_000_000))
    for fixture in plan_series(game, bots, games, first_seed, level, settings or [], data_dir):
        report = play_fixture(fixture)
        if json:
            print(msgspec.json.encode(report).decode(), flush=True)
        else:
            places = sorted(report.players, key=lambda player: player.rank)
            print(f"seed {report.seed}: " + ", ".join(f"{p.rank}. {p.name} ({p.score:g})" for p in places))
