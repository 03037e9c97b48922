"""A party's cup. Like a tournament's board, its scoreboard is a function of the plan and the results."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from arena.league.board import BoardMatch, Ranks, Standing
from arena.league.draw import Draw, points_for
from arena.league.plan import Plan

POINTS_FOR_PLAYING = 2
POINTS_FOR_BEATING_ALL = 8
FINAL_FACTOR = 2


@dataclass(frozen=True)
class Cup:
    plan: Plan
    results: Mapping[str, Ranks]

    @property
    def is_over(self) -> bool:
        return len(self.plan.rounds) == self.plan.games and self.plan.rounds[-1].over

    @property
    def dealt(self) -> Counter[int]:
        """By entrant, in how many rounds they have been dealt a match."""
        return Counter(self._heir(entrant) for round_ in self.plan.rounds for entrant in round_.dealt)

    def is_final(self, number: int) -> bool:
        return 0 < number == self.plan.games - 1

    def length_for(self, wanted: int) -> int:
        """The nearest number of rounds that changes no points already given, as a moved final would."""
        scored = sum(bool(self.gains(number)) for number in range(len(self.plan.rounds)))
        return scored if scored == self.plan.games else max(wanted, scored + 1)

    def matches(self, number: int) -> list[BoardMatch]:
        """Of the round with that number, from 0."""
        round_ = self.plan.rounds[number]
        draw = self._draw(round_.game, [])
        return [draw.match(number, 0, group, number) for group in round_.groups]

    def gains(self, number: int) -> dict[int, int]:
        """Points go by the share of rivals beaten, so that a win counts the same in a match of any size."""
        factor = FINAL_FACTOR if self.is_final(number) else 1
        gains = [
            (factor * _points(rank, match.ranks), self._heir(entrant))
            for match in self.matches(number)
            if match.ranks
            for entrant, rank in zip(match.seats, match.ranks, strict=True)
        ]
        return {entrant: points for points, entrant in sorted(gains)}  # of two that were merged, the better

    def standings(self, entrants: list[int]) -> list[Standing]:
        """A tie goes to whoever did better in the latest round in which they differed."""
        rounds = [self.gains(number) for number in reversed(range(len(self.plan.rounds)))]
        gains = {entrant: [each.get(entrant, 0) for each in rounds] for entrant in entrants}
        return self._draw("", entrants).standings(
            lambda each: (sum(gains[each]), *gains[each]), lambda each: (sum(gains[each]), "")
        )

    def tally(self) -> tuple[int, int] | None:
        """People's and bots' wins: each match between them goes to the side whose best finished higher."""
        wins = []
        for match in (each for number in range(len(self.plan.rounds)) for each in self.matches(number)):
            best: dict[str, int] = {}
            for entrant, rank in zip(match.seats, match.ranks or (), strict=False):
                kind, last = self.plan.entrants[entrant].source.kind, len(match.seats) + 1
                best[kind] = min(best.get(kind, last), rank or last)
            if {"person", "connected"} <= best.keys():
                wins.append((best["person"] < best["connected"], best["connected"] < best["person"]))
        return (sum(people for people, _ in wins), sum(bots for _, bots in wins)) if wins else None

    def _heir(self, entrant: int) -> int:
        return self.plan.entrants[entrant].merged_into or entrant  # 0 is the house's, which merges with none

    def _draw(self, game: str, entrants: list[int]) -> Draw:
        return Draw(game, entrants, 1, len(self.plan.entrants), self.results, (), {})


def _points(rank: int | None, ranks: Ranks) -> int:
    if rank is None:
        return 0
    return POINTS_FOR_PLAYING + int(POINTS_FOR_BEATING_ALL * points_for(rank, ranks) / (len(ranks) - 1))
