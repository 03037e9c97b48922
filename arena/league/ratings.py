"""Each contestant's rating in each game, by openskill."""

import sqlite3
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

Place = tuple[int, str, int]  # a seat, its contestant and its rank


class Estimate(NamedTuple):
    mean: float = 25.0
    deviation: float = 25 / 3
    played: int = 0
    won: int = 0

    @property
    def rating(self) -> float:
        return self.mean - 3 * self.deviation


def rate_match(db: sqlite3.Connection, game: str, match: int, places: Sequence[Place]) -> None:
    query = "SELECT mean, deviation, played, won FROM ratings WHERE game = ? AND contestant = ?"
    rows = {contestant: db.execute(query, (game, contestant)).fetchone() for _, contestant, _ in places}
    estimates = {contestant: Estimate(*row) for contestant, row in rows.items() if row}
    _rate(db, estimates, match, places)
    _save(db, game, estimates)


def rate_again(db: sqlite3.Connection, game: str) -> None:
    """From the game's first match on."""
    query = """
        SELECT match, seat, contestant, rank FROM entries JOIN matches ON id = match
        WHERE game = ? AND rating IS NOT NULL ORDER BY match, seat
    """
    estimates: dict[str, Estimate] = {}
    for match, rows in groupby(db.execute(query, (game,)).fetchall(), lambda row: row[0]):
        _rate(db, estimates, match, [row[1:] for row in rows])
    db.execute("DELETE FROM ratings WHERE game = ?", (game,))
    _save(db, game, estimates)


def _rate(
    db: sqlite3.Connection, estimates: dict[str, Estimate], match: int, places: Sequence[Place]
) -> None:
    """A contestant that has several seats counts once, with its best. Alone, it learns nothing."""
    from openskill.models import BradleyTerryPart

    best = {contestant: rank for _, contestant, rank in sorted(places, key=lambda place: -place[2])}
    before = [estimates.get(contestant, Estimate()) for contestant in best]
    # Averages over all its rivals. Plackett-Luce rates winners who tie below someone they beat.
    model = BradleyTerryPart(window_size=len(best))
    teams = [[model.rating(each.mean, each.deviation)] for each in before]
    if len(best) > 1:
        teams = model.rate(teams, ranks=list(best.values()))
    for (contestant, rank), earlier, (now,) in zip(best.items(), before, teams, strict=True):
        has_won = rank == 1 and max(best.values()) > 1
        estimates[contestant] = Estimate(now.mu, now.sigma, earlier.played + 1, earlier.won + has_won)
    db.executemany(
        "UPDATE entries SET rating = ? WHERE match = ? AND seat = ?",
        [(estimates[contestant].rating, match, seat) for seat, contestant, _ in places],
    )


def _save(db: sqlite3.Connection, game: str, estimates: dict[str, Estimate]) -> None:
    db.executemany(
        "REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(game, key, e.mean, e.deviation, e.rating, e.played, e.won) for key, e in estimates.items()],
    )
