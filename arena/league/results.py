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

_BUSY_SECONDS = 1


class Locked(Refusal):
    """Another program is using the database."""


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
    # JSON of its levels, and of the digests of its bots' files.
    copies: dict[str, str] = field(default_factory=dict)


class Update(msgspec.Struct, kw_only=True):
    """Saved whole or not at all, so that a crash neither loses a tournament's match nor counts it twice."""

    record: Record | None = None
    ruling: Ruling | None = None
    contestants: Sequence[Contestant] = ()
    tournament: tuple[Plan, list[int]] | None = None  # with its disqualified entrants
    # Each has a tournament's name, a key in `Progress.copies`, and its JSON.
    copies: Sequence[tuple[str, str, str]] = ()
    id: str = ""  # of one that several programs may try to save


class Results:
    """For one thread. A fault is a `Refusal` that leaves the file as it is; the next call tries afresh."""

    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "results.sqlite3"
        self._connection: sqlite3.Connection | None = None

    def commit(self, *updates: Update) -> None:
        with self._transaction("IMMEDIATE") as db:
            for update in updates:
                if (
                    not update.id
                    or db.execute("INSERT OR IGNORE INTO updates VALUES (?)", (update.id,)).rowcount
                ):
                    _apply(db, update)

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
            seats = db.execute(query).fetchall()  # at once, since a reader keeps writers out
        for (_, *facts), rows in groupby(seats, lambda row: row[:8]):
            entries = [msgspec.structs.replace(Entry(*row[8:]), rated=bool(row[-1])) for row in rows]
            game, level, seed, ticks, ended, replay, purpose = facts
            yield Record(game, level, seed, ticks, ended, replay, purpose, entries)

    def tournaments(self) -> list[str]:
        """The latest first."""
        return self._names(parties=False)

    def latest_party(self) -> Progress | None:
        return next(map(self.progress, self._names(parties=True)), None)

    def progress(self, name: str) -> Progress | None:
        with self._transaction() as db:
            row = db.execute("SELECT plan, disqualified FROM tournaments WHERE name = ?", (name,)).fetchone()
            if row is None:
                return None
            rulings = db.execute("SELECT key, ranks FROM rulings WHERE tournament = ?", (name,))
            results = {key: tuple(msgspec.json.decode(ranks)) for key, ranks in rulings}
            copies = dict(db.execute("SELECT key, content FROM copies WHERE tournament = ?", (name,)))
            plan, disqualified = msgspec.json.decode(row[0], type=Plan), set(msgspec.json.decode(row[1]))
            return Progress(plan, results, disqualified, copies)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _names(self, *, parties: bool) -> list[str]:
        query = """
            SELECT name FROM tournaments WHERE (json_extract(plan, '$.format') = 'party') = ?
            ORDER BY rowid DESC
        """
        with self._transaction() as db:
            return [name for (name,) in db.execute(query, (parties,))]

    @contextmanager
    def _transaction(self, kind: str = "") -> Iterator[sqlite3.Connection]:
        try:
            with self._connection or self._open() as db:
                db.execute(f"BEGIN {kind}")
                yield db
        except (sqlite3.Error, OSError, msgspec.DecodeError, ValueError) as error:
            self.close()
            if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise Locked(f"{self.path} is locked. Close the program that is using it") from None
            raise Refusal(
                f"{self.path} cannot be used: {error}. It is left as it is. {_cure(error)}"
            ) from None

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = self._connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > schema.VERSION:
            self.close()
            raise Refusal(f"{self.path} is from a newer Arena, and is left as it is")
        # With a write-ahead log, a copy of the file would lack results.
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("PRAGMA synchronous = FULL")
        if version < schema.VERSION:
            schema.bring_up_to_date(db)
        return db


def _cure(error: Exception) -> str:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return "Free some disk space"
    if name.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")) or isinstance(error, OSError):
        return "See that its folder can be written, or choose another with --data-dir"
    return "If it is damaged, move it away to start a new one"


def _apply(db: sqlite3.Connection, update: Update) -> None:
    for contestant in update.contestants:
        _save_contestant(db, contestant)
    if update.tournament:
        plan, disqualified = update.tournament
        query = """
            INSERT INTO tournaments VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET plan = excluded.plan, disqualified = excluded.disqualified
        """
        db.execute(query, (plan.name, _json(plan), _json(disqualified)))
    db.executemany("REPLACE INTO copies VALUES (?, ?, ?)", update.copies)
    if ruling := update.ruling:
        place, query = (ruling.tournament, ruling.key), "FROM rulings WHERE tournament = ? AND key = ?"
        if update.record and db.execute(f"SELECT 1 {query}", place).fetchone():
            return  # another Arena played that game while this one could not see its results
        db.execute(f"DELETE {query}", place)
        if ruling.ranks is not None:
            db.execute("INSERT INTO rulings VALUES (?, ?, ?)", (*place, _json(ruling.ranks)))
    if update.record:
        _add_match(db, update.record)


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
