"""What a series proves.

A seed, played from every seat, is one observation. Its games are too alike to count as several.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations
from math import comb, exp, lgamma, log, sqrt
from statistics import NormalDist

from arena.lab.series_match import Report

RISK = 0.05


@dataclass(frozen=True)
class Share:
    name: str
    rate: float  # of the games won, where a shared win is split
    low: float
    high: float
    mean_rank: float
    mean_score: float


class Tally:
    def __init__(self, names: list[str], *, watched: bool) -> None:
        """A `watched` series may stop at any moment, and so needs stronger evidence."""
        self.games = 0
        self._names = names
        self._watched = watched
        self._wins = [0.0] * len(names)
        self._ranks = [0] * len(names)
        self._scores = [0.0] * len(names)
        self._seed_ranks = [0] * len(names)
        self._seeds_ahead: dict[tuple[int, int], int] = defaultdict(int)

    def add(self, report: Report) -> None:
        self.games += 1
        winners = sum(finish.rank == 1 for finish in report.finishes)
        for number, finish in enumerate(report.finishes):
            self._wins[number] += 1 / winners if finish.rank == 1 else 0
            self._ranks[number] += finish.rank
            self._scores[number] += finish.score
            self._seed_ranks[number] += finish.rank
        if self.games % len(self._names) == 0:
            for one, other in combinations(range(len(self._names)), 2):
                self._seeds_ahead[one, other] += self._seed_ranks[one] < self._seed_ranks[other]
                self._seeds_ahead[other, one] += self._seed_ranks[other] < self._seed_ranks[one]
            self._seed_ranks = [0] * len(self._names)

    @property
    def shares(self) -> list[Share]:
        seeds = max(1, self.games // len(self._names))
        return [
            Share(
                name,
                wins / self.games,
                *wilson(wins / self.games, seeds),
                ranks / self.games,
                scores / self.games,
            )
            for name, wins, ranks, scores in zip(
                self._names, self._wins, self._ranks, self._scores, strict=True
            )
        ]

    @property
    def is_significant(self) -> bool:
        """Whether the leader is better than the runner-up."""
        if len(self._names) < 2:
            return False
        _, _, ahead, behind = self._top_two()
        chance = chance_at_any_stop if self._watched else sign_test
        return ahead > behind and chance(ahead, behind) * comb(len(self._names), 2) <= RISK

    @property
    def verdict(self) -> str:
        if len(self._names) < 2:
            return "One bot alone has nothing to be compared with."
        first, second, ahead, behind = self._top_two()
        evidence = f"ahead on {ahead} seeds and behind on {behind}"
        if self.is_significant:
            return f"{first} is better than {second}: {evidence}, which is beyond chance."
        return f"Too close to call: against {second}, {first} is {evidence}. Play more --games."

    def _top_two(self) -> tuple[str, str, int, int]:
        first, second = sorted(range(len(self._names)), key=self._ranks.__getitem__)[:2]
        return (
            self._names[first],
            self._names[second],
            self._seeds_ahead[first, second],
            self._seeds_ahead[second, first],
        )


def wilson(rate: float, observations: int) -> tuple[float, float]:
    spread = NormalDist().inv_cdf(1 - RISK / 2) ** 2 / observations
    margin = sqrt(spread * (rate * (1 - rate) + spread / 4))
    return max(0.0, (rate + spread / 2 - margin) / (1 + spread)), min(
        1.0, (rate + spread / 2 + margin) / (1 + spread)
    )


def sign_test(ahead: int, behind: int) -> float:
    """The chance that equals would be at least this far apart, either way."""
    seeds = ahead + behind
    tail, term = 0, 1
    for count in range(min(ahead, behind) + 1):
        tail, term = tail + term, term * (seeds - count) // (count + 1)
    return min(1.0, 2 * tail / (1 << seeds))


def chance_at_any_stop(ahead: int, behind: int) -> float:
    """By Ville's inequality, a bound on the chance that equals would ever look this unequal."""
    evidence = (ahead + behind) * log(2) + lgamma(ahead + 1) + lgamma(behind + 1) - lgamma(ahead + behind + 2)
    return min(1.0, exp(-evidence))
