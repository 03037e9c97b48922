"""A board that follows its results. Ticks wait for each change, so it reworks as few bouts as it can."""

from collections.abc import Collection, Mapping

from arena.league import formats
from arena.league.board import BoardMatch, Ranks
from arena.league.draw import KnownBouts
from arena.league.results import Progress


class Scoreboard:
    def __init__(self, progress: Progress, seats: Mapping[str, range]) -> None:
        self.disqualified = set(progress.disqualified)
        self._plan = progress.plan
        self._results = dict(progress.results)
        self._seats = seats
        self._known: KnownBouts = {}
        self._rework(())

    def note(self, match: BoardMatch, ranks: Ranks | None) -> None:
        """None takes its result back."""
        if ranks is None:
            self._results.pop(match.key, None)
        else:
            self._results[match.key] = ranks
        self._rework(match.seats)

    def disqualify(self, entrant: int, disqualified: bool) -> None:
        (self.disqualified.add if disqualified else self.disqualified.discard)(entrant)
        self._rework([entrant])

    def _rework(self, entrants: Collection[int]) -> None:
        """The bouts that have all of these."""
        stale = list(self._known)
        for entrant in entrants:
            stale = [(game, number, field) for game, number, field in stale if entrant in field]
        for place in stale:
            del self._known[place]
        self.board = formats.board(self._plan, self._seats, self._results, self.disqualified, self._known)
