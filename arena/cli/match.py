"""`arena match`."""

from __future__ import annotations

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import closing
from json import dumps
from typing import TYPE_CHECKING, Annotated

from typer import Option

from arena.cli.options import DATA_DIR, Bots, DataDir, Deadline, Game, Json, LevelName, Seed, Set
from arena.engine.errors import Refusal

if TYPE_CHECKING:
    from arena.lab.series_match import Report, SeriesMatch
    from arena.lab.verdict import Tally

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
    jobs: Annotated[int, Option(metavar="N", min=1, max=61, help="How many games at once.")] = min(
        61, os.cpu_count() or 1
    ),
    cluster: Annotated[
        str, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
    ] = "",
    deadline: Deadline = 1.0,
    settings: Set = None,
    data_dir: DataDir = DATA_DIR,
    json: Json = False,
) -> None:
    """Play bots against each other as fast as they answer, and say which is better."""
    from arena.engine.setup import Setup
    from arena.games import find_game
    from arena.lab.series import play_series, scored_level
    from arena.lab.series_bots import series_bots
    from arena.lab.series_match import SeriesMatch
    from arena.lab.verdict import Tally
    from arena.store.settings import read_settings

    if cluster and record:
        raise Refusal("--record cannot go with --cluster: the replays would stay on the other PCs")
    game = find_game(game_name)
    chosen = read_settings(game, settings or [])
    level = level or chosen.level or game.default_level
    setup = Setup(
        scored_level(game, level, len(bots), data_dir),
        chosen,
        seed or str(secrets.randbelow(10**6)),
        len(bots),
    )
    recorded = games <= MAX_GAMES_RECORDED and not cluster if record is None else record
    first = SeriesMatch(
        game.name, level, setup, series_bots(bots, game.name, data_dir), 0, deadline, data_dir, recorded
    )
    tally = Tally([each.name for each in first.bots], watched=until_significant)
    with closing(play_series(first, games, jobs, cluster)) as reports:
        for report in _kept(reports, first, games):
            tally.add(report)
            if json or games <= MAX_GAMES_RECORDED:
                print(_as_json(report) if json else _as_text(report), flush=True)
            if until_significant and tally.is_significant:
                break
    if games > 1 and not json:
        _print_verdict(tally)


def _kept(reports: Iterator[Report], first: SeriesMatch, games: int) -> Iterator[Report]:
    """Each report once it is saved, with a progress bar, and each of the bots' problems told once."""
    from arena.cli.terminal import progress_bar
    from arena.league.results import Results

    told: set[str] = set()
    with closing(Results(first.data_dir)) as results, progress_bar() as bar:
        for report in bar.track(reports, games, description=first.game):
            problems = report.problems
            try:
                results.commit(report.record)
            except Refusal as refusal:
                problems = [*problems, f"Results are not saved. {refusal}."]
            for problem in problems:
                if problem not in told:
                    told.add(problem)
                    print(f"seed {report.planned.setup.seed}: {problem}", file=sys.stderr)
            yield report


def _as_json(report: Report) -> str:
    import msgspec

    seed = report.planned.setup.seed
    line = {
        "game": report.planned.game,
        "level": report.planned.level_name,
        "seed": int(seed) if seed.isdecimal() and str(int(seed)) == seed else seed,
        "ticks": report.ticks,
        "state_hash": report.state_hash,
        "players": report.finishes,
    }
    return dumps(msgspec.to_builtins(line))


def _as_text(report: Report) -> str:
    places = sorted(report.finishes, key=lambda finish: finish.rank)
    return f"seed {report.planned.setup.seed}: " + ", ".join(
        f"{p.rank}. {p.name} ({p.score:g})" for p in places
    )


def _print_verdict(tally: Tally) -> None:
    from arena.cli.terminal import print_table

    rows = (
        (s.name, f"{s.rate:.1%}", f"{s.low:.0%} to {s.high:.0%}", f"{s.mean_rank:.2f}", f"{s.mean_score:.1f}")
        for s in tally.shares
    )
    print_table(("Bot", f"Won of {tally.games}", "95% interval", "Mean place", "Mean score"), rows)
    print(tally.verdict)
