"""`arena match`."""

import secrets
import signal
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Annotated

from typer import Exit, Option

from arena.cli.options import (
    DATA_DIR,
    INTERRUPTED,
    Bots,
    DataDir,
    Deadline,
    Game,
    Json,
    LevelName,
    Seed,
    SeriesLockstep,
    Set,
)
from arena.engine.errors import Refusal
from arena.host.options import FLAT_OUT_DEADLINE
from arena.lab.room import MAX_GAMES

MAX_GAMES_RECORDED = 10


def match(
    game_name: Game,
    bots: Bots,
    games: Annotated[int, Option(metavar="N", min=1, help="How many to play.")] = 1,
    seed: Seed = "",
    level: LevelName = "",
    until_significant: Annotated[
        bool, Option("--until-significant", help="Stop once the winner is clear.")
    ] = False,
    record: Annotated[
        bool | None, Option(help=f"Keep replays. Unless told, only up to {MAX_GAMES_RECORDED} games do.")
    ] = None,
    jobs: Annotated[
        int | None, Option(metavar="N", min=1, max=MAX_GAMES, help="Play at most this many games at once.")
    ] = None,
    cluster: Annotated[
        str, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = "",
    lockstep: SeriesLockstep = False,
    deadline: Deadline = FLAT_OUT_DEADLINE,
    settings: Set = None,
    data_dir: DataDir = DATA_DIR,
    json: Json = False,
) -> None:
    """Play bots against each other, with the results that real time would give, and say which is better."""
    from arena.cli.series_output import SeriesOutput
    from arena.cli.terminal import progress_bar
    from arena.engine.request import flat_out
    from arena.engine.setup import Setup
    from arena.games import find_game
    from arena.lab.report import SeriesMatch
    from arena.lab.series import Series, scored_level
    from arena.lab.series_bots import series_bots
    from arena.store.settings import read_settings

    if cluster and record:
        raise Refusal("--record cannot go with --cluster: the replays would stay on the other PCs")
    game = find_game(game_name)
    chosen = read_settings(game, settings or [])
    level = level or chosen.level or game.series_level or game.default_level
    seed = seed or str(secrets.randbelow(10**6))
    setup = Setup(scored_level(game, level, len(bots), data_dir), chosen, seed, len(bots))
    recorded = games <= MAX_GAMES_RECORDED and not cluster if record is None else record
    pace = flat_out(deadline, lockstep=lockstep)
    first = SeriesMatch(
        game.name, level, setup, series_bots(bots, game.name, data_dir), pace, data_dir, recorded
    )
    series, fault = Series(first, games, jobs, cluster), None
    with closing(SeriesOutput(first, games, as_json=json, until_significant=until_significant)) as output:
        with _noting_ctrl_c() as interrupted, closing(series.play()) as batches, progress_bar() as bar:
            task = bar.add_task(game.name, total=games)
            try:
                for reports in batches:
                    bar.advance(task, len(reports))
                    output.add(reports)
                    if output.is_decided or interrupted:
                        break
            except Refusal as refusal:
                fault = refusal
            output.add(series.take_leftovers())
        output.conclude(was_cut=bool(fault or interrupted))
    if fault or interrupted:
        raise fault or Exit(INTERRUPTED)


@contextmanager
def _noting_ctrl_c() -> Iterator[list[int]]:
    """An exception could come between saving a game and counting it."""
    presses: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: presses.append(number))
    try:
        yield presses
    finally:
        signal.signal(signal.SIGINT, usual)
