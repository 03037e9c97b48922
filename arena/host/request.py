"""All that there is to say to start a match."""

from dataclasses import dataclass
from math import inf

from arena.engine.game import AnyGame
from arena.engine.lobby import stand_in
from arena.engine.match import AnyMatch, Player
from arena.engine.purpose import Purpose
from arena.engine.setup import Level, Settings
from arena.league.board import BoardMatch
from arena.league.results import Ruling


@dataclass(frozen=True)
class Pace:
    speed: float = 1.0
    lockstep: bool = False
    deadline: float = 1.0  # 0 waits for ever

    @property
    def is_flat_out(self) -> bool:
        """Too fast to watch. If a bot misses the deadline, the rest is played in real time."""
        return self.speed == inf


def flat_out(deadline: float) -> Pace:
    return Pace(inf, lockstep=True, deadline=deadline)


@dataclass(frozen=True)
class MatchRequest:
    game: AnyGame
    level: Level
    settings: Settings
    seed: str
    players: tuple[Player, ...]  # by seat
    pace: Pace
    purpose: Purpose
    labels: tuple[str, ...] = ()  # as in `Match`


def with_stand_ins(players: list[Player], level: Level) -> tuple[Player, ...]:
    return (*players, *(stand_in() for _ in range(level.seats[0] - len(players))))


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
