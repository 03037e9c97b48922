"""The purpose of a tournament's match, and what its result counts as there."""

from dataclasses import dataclass

from arena.engine.match import AnyMatch
from arena.engine.purpose import Purpose
from arena.league.board import BoardMatch
from arena.league.results import Ruling


@dataclass(frozen=True, kw_only=True)
class TournamentMatch(Purpose):
    name: str = "tournament"
    tournament: str
    match: BoardMatch
    seated: tuple[int, ...]  # the entrants who came, by seat; stand-ins have any further seats

    def ruling(self, played: AnyMatch | None, forfeits: set[int]) -> Ruling:
        """The places among the entrants. Without a match, those who do not forfeit share a walkover."""
        outcomes = played and played.result
        if played:
            lost = {*played.forfeits, *played.early_leavers}
            forfeits = forfeits | {entrant for seat, entrant in enumerate(self.seated) if seat in lost}
        ranks = {
            entrant: outcomes[seat].rank if outcomes else 1
            for seat, entrant in enumerate(self.seated)
            if entrant not in forfeits
        }
        best_first = sorted(ranks.values())
        places = (best_first.index(ranks[each]) + 1 if each in ranks else None for each in self.match.seats)
        return Ruling(self.tournament, self.match.key, tuple(places))


@dataclass(frozen=True, kw_only=True)
class PartyMatch(TournamentMatch):
    name: str = "party"
