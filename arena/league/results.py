"""The database of finished matches, ratings and tournaments."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import msgspec

from arena.engine.errors import Refusal
from arena.league.board import Ranks
from arena.league.plan import Plan
from arena.league.ratings import Estimate, rate
from arena.league.records import Entry, Played, Rating, Record

VERSION = 1
_BUSY_SECONDS = 10

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS matches (
    id INTEGER PRIMARY KEY, game TEXT, level TEXT, seed TEXT, ticks INTEGER, ended REAL, replay TEXT
);
CREATE TABLE IF NOT EXISTS entries (
    match INTEGER, seat INTEGER, name TEXT, kind TEXT, rank INTEGER, score REAL, reason TEXT, rating REAL,
    PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS entries_by_name ON entries (name, match);
CREATE TABLE IF NOT EXISTS ratings (
    game TEXT, name TEXT, mean REAL, deviation REAL, rating REAL, played INTEGER, won INTEGER,
    PRIMARY KEY (game, name)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS tournaments (name TEXT PRIMARY KEY, plan TEXT, disqualified TEXT);
CREATE TABLE IF NOT EXISTS rulings (
    tournament TEXT, key TEXT, ranks TEXT, PRIMARY KEY (tournament, key)
) WITHOUT ROWID;
PRAGMA user_version = {VERSION};
COMMIT;
"""


@dataclass(frozen=True)
class Ruling:
    """What a game counts as in a tournament."""

    tournament: str
    key: str
    ranks: Ranks | None  # None takes it back


@dataclass
class Progress:
    plan: Plan
    results: dict[str, Ranks] = field(default_factory=dict)
    disqualified: set[int] = field(default_factory=set)


class Results:
    """For one thread. A fault is a `Refusal` that leaves the file as it is; the next call tries afresh."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "results.sqlite3"
        self._connection: sqlite3.Connection | None = None

    def commit(self, record: Record | None, ruling: Ruling | None = None) -> None:
        """Both or neither, so that a pulled plug neither loses a tournament's game nor counts it twice."""
        with self._transaction("IMMEDIATE") as db:
            if record:
                _add_match(db, record)
            if ruling and ruling.ranks is None:
                db.execute(
                    "DELETE FROM rulings WHERE tournament = ? AND key = ?", (ruling.tournament, ruling.key)
                )
            elif ruling:
                db.execute(
                    "REPLACE INTO rulings VALUES (?, ?, ?)",
                    (ruling.tournament, ruling.key, _json(ruling.ranks)),
                )

    def leaderboard(self, game: str, limit: int) -> list[Rating]:
        query = "SELECT name, rating, played, won, name FROM ratings WHERE game = ? ORDER BY rating DESC, name LIMIT ?"
        with self._transaction() as db:
            return [Rating(*row) for row in db.execute(query, (game, limit))]

    def history(self, game: str, name: str, limit: int) -> list[Played]:
        query = """
            SELECT ended, level, rank, (SELECT count(*) FROM entries WHERE match = id), score, rating, replay
            FROM entries JOIN matches ON id = match WHERE name = ? AND game = ? ORDER BY match DESC LIMIT ?
        """
        with self._transaction() as db:
            return [Played(*row) for row in db.execute(query, (name, game, limit))]

    def records(self) -> Iterator[Record]:
        query = """
            SELECT id, game, level, seed, ticks, ended, replay, name, kind, rank, score, reason
            FROM entries JOIN matches ON id = match ORDER BY match, seat
        """
        with self._transaction() as db:
            for (_, game, level, seed, ticks, ended, replay), rows in groupby(
                db.execute(query), lambda row: row[:7]
            ):
                entries = [Entry(*row[7:]) for row in rows]
                yield Record(
                    game=game,
                    level=level,
                    seed=seed,
                    ticks=ticks,
                    ended=ended,
                    replay=replay,
                    entries=entries,
                )

    def tournaments(self) -> list[str]:
        with self._transaction() as db:
            return [name for (name,) in db.execute("SELECT name FROM tournaments ORDER BY rowid DESC")]

    def progress(self, name: str) -> Progress | None:
        with self._transaction() as db:
            row = db.execute("SELECT plan, disqualified FROM tournaments WHERE name = ?", (name,)).fetchone()
            if row is None:
                return None
            rulings = db.execute("SELECT key, ranks FROM rulings WHERE tournament = ?", (name,))
            results = {key: tuple(msgspec.json.decode(ranks)) for key, ranks in rulings}
            return Progress(msgspec.json.decode(row[0], type=Plan), results, set(msgspec.json.decode(row[1])))

    def save_tournament(self, plan: Plan, disqualified: list[int]) -> None:
        query = """
            INSERT INTO tournaments VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET disqualified = excluded.disqualified
        """
        with self._transaction("IMMEDIATE") as db:
            db.execute(query, (plan.name, _json(plan), _json(disqualified)))

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _transaction(self, kind: str = "") -> Iterator[sqlite3.Connection]:
        try:
            with self._connection or self._open() as db:
                db.execute(f"BEGIN {kind}")
                yield db
        except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
            self.close()
            raise Refusal(
                f"{self.path} cannot be used: {error}. It is left as it is. Free some disk space or, "
                "if it is damaged, move it away to start a new one"
            ) from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = self._connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            self.close()
            raise Refusal(f"{self.path} is from a newer Arena, and is left as it is")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if version == 0:
            db.executescript(_SCHEMA)
        return db


def _add_match(db: sqlite3.Connection, record: Record) -> None:
    facts = record.game, record.level, record.seed, record.ticks, record.ended, record.replay
    match = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?)", facts).lastrowid
    query = "SELECT mean, deviation FROM ratings WHERE game = ? AND name = ?"
    rows = {entry.name: db.execute(query, (record.game, entry.name)).fetchone() for entry in record.entries}
    estimates = rate(record.entries, {name: Estimate(*row) for name, row in rows.items() if row})
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (match, seat, *msgspec.structs.astuple(entry), estimates[entry.name].rating)
            for seat, entry in enumerate(record.entries)
        ],
    )
    contested = any(entry.rank > 1 for entry in record.entries)
    winners = {entry.name for entry in record.entries if entry.rank == 1 and contested}
    db.executemany(
        """
        INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1, ?) ON CONFLICT DO UPDATE SET
            mean = excluded.mean, deviation = excluded.deviation, rating = excluded.rating,
            played = played + 1, won = won + excluded.won
        """,
        [(record.game, name, *each, each.rating, name in winners) for name, each in estimates.items()],
    )


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
