"""The database of contestants, finished matches, ratings and tournaments."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import msgspec

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.text import numbered_names
from arena.league import ratings, schema
from arena.league.board import Ranks
from arena.league.plan import Plan
from arena.league.records import Entry, Played, Rating, Record

_BUSY_SECONDS = 10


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

    def commit(
        self, record: Record | None, ruling: Ruling | None = None, contestants: Sequence[Contestant] = ()
    ) -> None:
        """All or nothing, so that a pulled plug neither loses a tournament's match nor counts it twice."""
        with self._transaction("IMMEDIATE") as db:
            for contestant in contestants:
                _save_contestant(db, contestant)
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

    def roster(self) -> tuple[str, list[Contestant]]:
        """The salt of their ids, and the contestants."""
        with self._transaction() as db:
            rows = db.execute("SELECT id, name, kind, origin, claim FROM contestants")
            contestants = {row[0]: Contestant(*row) for row in rows}
            for alias, contestant in db.execute("SELECT alias, contestant FROM aliases"):
                contestants[contestant].aliases |= {alias}
            return db.execute("SELECT salt FROM salt").fetchone()[0], list(contestants.values())

    def matches_played(self) -> dict[str, int]:
        with self._transaction() as db:
            return dict(
                db.execute("SELECT contestant, count(DISTINCT match) FROM entries GROUP BY contestant")
            )

    def rename(self, contestant: Contestant, name: str) -> None:
        with self._transaction("IMMEDIATE") as db:
            _save_contestant(db, contestant)
            if _is_taken(db, name, contestant.id):
                raise Refusal(f"There is already a contestant called {name}.")
            db.execute("UPDATE contestants SET name = ? WHERE id = ?", (name, contestant.id))

    def merge(self, contestant: Contestant, into: Contestant) -> None:
        """Ratings become what they would have been had the two been one all along, their rivals' too."""
        with self._transaction("IMMEDIATE") as db:
            _save_contestant(db, into)
            _save_contestant(db, contestant)
            ids = into.id, contestant.id
            db.execute("UPDATE aliases SET contestant = ? WHERE contestant = ?", ids)
            db.execute("INSERT INTO aliases (contestant, alias) VALUES (?, ?)", ids)
            db.execute("UPDATE entries SET contestant = ? WHERE contestant = ?", ids)
            db.execute("DELETE FROM contestants WHERE id = ?", (contestant.id,))
            query = "UPDATE contestants SET claim = ?, origin = ? WHERE id = ? AND claim IS NULL"
            db.execute(query, (contestant.claim, contestant.origin, into.id))
            games = db.execute("SELECT game FROM ratings WHERE contestant = ?", (contestant.id,))
            for (game,) in games.fetchall():
                ratings.rate_again(db, game)

    def leaderboard(self, game: str, limit: int) -> list[Rating]:
        query = """
            SELECT name, rating, played, won, id FROM ratings JOIN contestants ON id = contestant
            WHERE game = ? ORDER BY rating DESC, name LIMIT ?
        """
        with self._transaction() as db:
            return [Rating(*row) for row in db.execute(query, (game, limit))]

    def history(self, game: str, contestant: str, limit: int) -> list[Played]:
        """Its rated matches."""
        query = """
            SELECT ended, level, rank, (SELECT count(*) FROM entries WHERE match = id), score, rating, replay
            FROM entries JOIN matches ON id = match
            WHERE contestant = ? AND game = ? AND rating IS NOT NULL ORDER BY match DESC LIMIT ?
        """
        with self._transaction() as db:
            return [Played(*row) for row in db.execute(query, (contestant, game, limit))]

    def records(self) -> Iterator[Record]:
        """Under the contestants' present names."""
        query = """
            SELECT match, game, level, seed, ticks, ended, replay, purpose, coalesce(c.name, e.name), e.kind,
                rank, score, reason, contestant, rating IS NOT NULL
            FROM entries e JOIN matches m ON m.id = match LEFT JOIN contestants c ON c.id = contestant
            ORDER BY match, seat
        """
        with self._transaction() as db:
            for (_, *facts), rows in groupby(db.execute(query), lambda row: row[:8]):
                entries = [msgspec.structs.replace(Entry(*row[8:]), rated=bool(row[-1])) for row in rows]
                game, level, seed, ticks, ended, replay, purpose = facts
                yield Record(game, level, seed, ticks, ended, replay, purpose, entries)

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
        except (sqlite3.Error, OSError, msgspec.DecodeError, ValueError) as error:
            self.close()
            raise Refusal(
                f"{self.path} cannot be used: {error}. It is left as it is. Free some disk space or, "
                "if it is damaged, move it away to start a new one"
            ) from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = self._connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > schema.VERSION:
            self.close()
            raise Refusal(f"{self.path} is from a newer Arena, and is left as it is")
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if version < schema.VERSION:
            schema.bring_up_to_date(db)
        return db


def _add_match(db: sqlite3.Connection, record: Record) -> None:
    facts = record.game, record.level, record.seed, record.ticks, record.ended, record.replay, record.purpose
    match = db.execute("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", facts).lastrowid or 0
    places = []
    for seat, entry in enumerate(record.entries):
        contestant = _resolve(db, entry.contestant)
        row = match, seat, entry.name, entry.kind, entry.rank, entry.score, entry.reason, contestant
        db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, NULL, ?)", row)
        if entry.rated:
            places.append((seat, contestant, entry.rank))
    if places:
        ratings.rate_match(db, record.game, match, places)


def _save_contestant(db: sqlite3.Connection, contestant: Contestant) -> None:
    """A stored name changes only with the claim, so that an older copy cannot undo a rename."""
    own_id = _resolve(db, contestant.id)
    stored = db.execute("SELECT claim FROM contestants WHERE id = ?", (own_id,)).fetchone()
    if own_id == contestant.id and (stored is None or contestant.claim not in (None, stored[0])):
        name = next(name for name in numbered_names(contestant.name) if not _is_taken(db, name, own_id))
        row = own_id, name, contestant.kind, contestant.origin, contestant.claim
        db.execute("REPLACE INTO contestants VALUES (?, ?, ?, ?, ?)", row)
    elif contestant.claim is not None:
        db.execute("UPDATE contestants SET origin = ? WHERE id = ?", (contestant.origin, own_id))
    for alias in contestant.aliases:
        if db.execute("INSERT OR IGNORE INTO aliases VALUES (?, ?)", (alias, own_id)).rowcount:
            # `arena match` stores its matches by id, and adds nobody to the roster.
            db.execute("UPDATE entries SET contestant = ? WHERE contestant = ?", (own_id, alias))


def _resolve(db: sqlite3.Connection, contestant: str) -> str:
    row = db.execute("SELECT contestant FROM aliases WHERE alias = ?", (contestant,)).fetchone()
    return str(row[0]) if row else contestant


def _is_taken(db: sqlite3.Connection, name: str, own_id: str) -> bool:
    return bool(db.execute("SELECT 1 FROM contestants WHERE name = ? AND id != ?", (name, own_id)).fetchone())


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
