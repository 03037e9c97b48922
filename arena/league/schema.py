"""The tables of the results database, and how an older one gets them."""

import json
import secrets
import sqlite3
from collections import Counter

from arena.engine.contestant import HOUSE
from arena.league.roster import VERSION_1_PREFIX, connected_id

VERSION = 3

_TOURNAMENTS = """
CREATE TABLE tournaments (name TEXT PRIMARY KEY, plan TEXT, disqualified TEXT);
CREATE TABLE rulings (tournament TEXT, key TEXT, ranks TEXT, PRIMARY KEY (tournament, key)) WITHOUT ROWID
"""

# An entry's name is the one that it played under, and its rating is NULL if it was not rated.
_RESULTS = """
CREATE TABLE salt (salt TEXT);
CREATE TABLE contestants (id TEXT PRIMARY KEY, name TEXT UNIQUE, kind TEXT, origin TEXT, claim TEXT);
CREATE TABLE aliases (alias TEXT PRIMARY KEY, contestant TEXT) WITHOUT ROWID;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, game TEXT, level TEXT, seed TEXT, ticks INTEGER, ended REAL, replay TEXT,
    purpose TEXT
);
CREATE TABLE entries (
    match INTEGER, seat INTEGER, name TEXT, kind TEXT, rank INTEGER, score REAL, reason TEXT, rating REAL,
    contestant TEXT, PRIMARY KEY (match, seat)
) WITHOUT ROWID;
CREATE INDEX entries_by_contestant ON entries (contestant, match);
CREATE TABLE ratings (
    game TEXT, contestant TEXT, mean REAL, deviation REAL, rating REAL, played INTEGER, won INTEGER,
    PRIMARY KEY (game, contestant)
) WITHOUT ROWID
"""

_ADDED_IN_3 = """
CREATE TABLE copies (tournament TEXT, key TEXT, content TEXT, PRIMARY KEY (tournament, key));
CREATE TABLE updates (id TEXT PRIMARY KEY) WITHOUT ROWID
"""

_SET_VERSION_1_ASIDE = """
ALTER TABLE matches RENAME TO old_matches;
ALTER TABLE entries RENAME TO old_entries;
ALTER TABLE ratings RENAME TO old_ratings
"""

# Version 1 rated every match, and knew a player by its name alone.
_COPY_VERSION_1 = f"""
INSERT OR IGNORE INTO contestants
    SELECT '{VERSION_1_PREFIX}' || lower(hex(randomblob(8))), name, kind,
        'Known only from earlier results', NULL
    FROM (SELECT name, kind, min(match) FROM old_entries GROUP BY name);
INSERT INTO matches SELECT *, 'casual' FROM old_matches;
INSERT INTO entries SELECT old_entries.*, id FROM old_entries JOIN contestants USING (name);
INSERT INTO ratings
    SELECT game, id, mean, deviation, rating, played, won FROM old_ratings JOIN contestants USING (name);
DROP TABLE old_matches;
DROP TABLE old_entries;
DROP TABLE old_ratings
"""


def bring_up_to_date(db: sqlite3.Connection) -> None:
    """All of it or none, and only once if several programs try."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version < 2:
            _make_version_2(db, version)
        if version < VERSION:
            _run(db, _ADDED_IN_3)
            db.execute(f"PRAGMA user_version = {VERSION}")


def _make_version_2(db: sqlite3.Connection, version: int) -> None:
    _run(db, _SET_VERSION_1_ASIDE if version == 1 else _TOURNAMENTS)
    _run(db, _RESULTS)
    salt = secrets.token_hex()
    db.execute("INSERT INTO salt VALUES (?)", (salt,))
    house = [(each.id, each.name, each.kind, each.origin, each.claim) for each in HOUSE.values()]
    db.executemany("INSERT INTO contestants VALUES (?, ?, ?, ?, ?)", house)
    if version == 1:
        _run(db, _COPY_VERSION_1)
        for name, plan in db.execute("SELECT name, plan FROM tournaments").fetchall():
            db.execute("UPDATE tournaments SET plan = ? WHERE name = ?", (_new_plan(plan, salt), name))


def _run(db: sqlite3.Connection, statements: str) -> None:
    """`executescript` would end the transaction."""
    for statement in statements.split(";"):
        db.execute(statement)


def _new_plan(text: str, salt: str) -> str:
    """Version 1 entered a connected bot by its name and address."""
    plan, copies = json.loads(text), Counter[tuple[str, str, str]]()
    for entrant in plan["entrants"]:
        for game, source in entrant["sources"].items():
            address, claim = source.pop("address", ""), source.get("value", "")
            if source["kind"] == "connected":
                copies[game, address, claim] += 1
                source["value"] = connected_id(salt, address, claim, copies[game, address, claim])
    return json.dumps(plan | {"version": 2})
