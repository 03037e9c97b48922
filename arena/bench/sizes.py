"""The same jobs at the usual size and at many times that."""

import gc
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from arena.bench import loads
from arena.bench.rig import rig, until
from arena.bench.row import Row
from arena.bench.worlds import house_match
from arena.engine.contestant import Contestant
from arena.engine.match import AnyMatch, Match
from arena.engine.players import HouseBot
from arena.engine.setup import Setup
from arena.games import find_game
from arena.league.recorder import Recorder
from arena.league.records import Entry, Record
from arena.league.replay import Replay
from arena.league.results import Results, Update
from arena.store.levels import read_level
from arena.store.paths import LEVELS

_PLAYERS = 200


def _ms(job: Callable[[], object], times: int = 9) -> float:
    def once() -> float:
        began = perf_counter()
        job()
        return 1000 * (perf_counter() - began)

    return median(once() for _ in range(times))


async def sizes(seconds: float) -> list[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        jobs = [
            (
                ("Open a replay of 40 rounds", "Seek in it"),
                "4 rounds",
                _replay(folder, 40),
                _replay(folder, 4),
            ),
            (
                ("A leaderboard of 100,000 matches", "A player's history in it", "Add a match to it"),
                "10,000",
                _results(folder / "many", 100_000),
                _results(folder / "few", 10_000),
            ),
            (
                ("Load a Bomber map of 101 by 101, and play its first tick", "A tick on it"),
                "31 by 31",
                _map(folder, 101),
                _map(folder, 31),
            ),
            (("Fill a lobby of 400",), "40", [await _lobby(400)], [await _lobby(40)]),
        ]
    return [
        Row(work, "ms", measured, baseline, usual)
        for works, usual, large, small in jobs
        for work, measured, baseline in zip(works, large, small, strict=True)
    ]


def _replay(folder: Path, rounds: int) -> list[float]:
    game = find_game("orbit")
    setup = Setup(
        read_level(game, LEVELS / "orbit" / "classic.toml"), game.settings_type(rounds=rounds), "1", 2
    )
    match: AnyMatch = Match(game, setup, [HouseBot("easy"), HouseBot("easy")])
    recorder = Recorder(match, folder)
    match.play_out()
    recorder.finish().result()
    replay, dice = Replay(recorder.path), Random(1)
    return [
        _ms(lambda: Replay(recorder.path), 3),
        _ms(lambda: replay.state(dice.randint(1, replay.ticks)), 99),
    ]


def _results(folder: Path, matches: int) -> list[float]:
    bots = [Contestant(f"bot{number}", f"bot{number}", "bot") for number in range(_PLAYERS)]

    def record(number: int) -> Record:
        pair = bots[number], bots[(number + 1) % _PLAYERS]
        entries = [Entry(bot.name, "bot", rank, 0, "", bot.id, True) for rank, bot in enumerate(pair, 1)]
        return Record("pong", "Classic", "1", 1, 0, "", "casual", entries)

    with closing(Results(folder)) as results:
        for number in range(_PLAYERS):
            results.commit(Update(record=record(number), contestants=[bots[number]]))
        # Copied in bulk, since committing each would take minutes.
        with closing(sqlite3.connect(results.path)) as db, db:
            for shift in range(_PLAYERS, matches, _PLAYERS):
                facts = "game, level, seed, ticks, ended, replay, purpose FROM matches WHERE id <= ?"
                db.execute(f"INSERT INTO matches SELECT id + ?, {facts}", (shift, _PLAYERS))
                facts = (
                    "seat, name, kind, rank, score, reason, rating, contestant FROM entries WHERE match <= ?"
                )
                db.execute(f"INSERT INTO entries SELECT match + ?, {facts}", (shift, _PLAYERS))
        return [
            _ms(lambda: results.leaderboard("pong", _PLAYERS)),
            _ms(lambda: results.history("pong", "bot1", 50)),
            _ms(lambda: results.commit(Update(record=record(0), contestants=bots[:2]))),
        ]


def _map(folder: Path, side: int) -> list[float]:
    inside = side - 2
    rows = [
        "1  ".ljust(inside, "."),
        *("".join(".#"[x % 2 and y % 2] for x in range(inside)) for y in range(1, inside - 1)),
        "  2".rjust(inside, "."),
    ]
    path, game = folder / f"{side}.bmap", find_game("bomber")
    path.write_text("\n".join(["#" * side, *(f"#{row}#" for row in rows), "#" * side]), encoding="utf-8")
    gc.collect()  # or the earlier jobs' garbage may be collected on this one's time
    began = perf_counter()  # only once, as a second time would find it cached
    match = house_match(game, read_level(game, path))

    def tick() -> None:
        match.step()
        match.think()

    tick()
    return [1000 * (perf_counter() - began), _ms(tick, 300)]


async def _lobby(bots: int) -> float:
    async with rig() as host:
        began = perf_counter()
        await host.connect(loads.LANDER, bots)
        await until(lambda: any(len(lobby.players) == bots for lobby in host.overview.lobbies))
        return 1000 * (perf_counter() - began)
