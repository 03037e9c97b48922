"""What a series proves.

A seed, played from every seat, is one observation. Its games are too alike to count as several, and it is
no observation at all if it repeats an earlier seed's.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import permutations
from math import comb, exp, lgamma, log, sqrt
from statistics import NormalDist, fmean, median

from arena.lab.report import Report, Timing

RISK = 0.05


@dataclass(frozen=True)
class Share:
    name: str
    rate: float  # of the games won, where a shared win is split
    low: float
    high: float
    mean_rank: float
    mean_score: float
    timing: Timing | None


class Tally:
    def __init__(self, names: list[str], plain_seed: Callable[[str], str], *, watched: bool) -> None:
        """A `watched` series may stop at any moment, and so needs stronger evidence."""
        self.games = 0  # without those that every bot forfeited
        self._names, self._plain_seed, self._watched = names, plain_seed, watched
        self._ranks = Counter[str]()
        self._forfeits = Counter[str]()
        self._slow_games = Counter[str]()
        self._shares: dict[str, list[float]] = defaultdict(list)
        self._scores: dict[str, list[float]] = defaultdict(list)
        self._timings: dict[str, list[Timing]] = defaultdict(list)
        self._unfinished: dict[str, list[Report]] = defaultdict(list)  # by seed
        self._seen_seeds: set[str] = set()
        self._seen_hashes: set[str] = set()
        self._observations = self._repeats = self._void_games = 0
        self._seeds_ahead = Counter[tuple[str, str]]()

    def add(self, report: Report) -> None:
        if report.is_void:
            self._void_games += 1
            return
        self.games += 1
        winners = sum(finish.rank == 1 for finish in report.finishes)
        for finish in report.finishes:
            self._shares[finish.name].append(1 / winners if finish.rank == 1 else 0)
            self._scores[finish.name].append(finish.score)
            self._ranks[finish.name] += finish.rank
            self._forfeits[finish.name] += finish.forfeit is not None
        for name, timing in report.timings.items():
            self._timings[name].append(timing)
        self._slow_games.update(report.slow)
        seed = report.planned.setup.seed
        self._unfinished[seed].append(report)
        if len(self._unfinished[seed]) == len(self._names):
            self._observe(self._plain_seed(seed), self._unfinished.pop(seed))

    @property
    def shares(self) -> list[Share]:
        shares = []
        for name in self._names:
            rate, times = fmean(self._shares[name]), self._timings[name]
            timing = (
                Timing(median(t.typical for t in times), max(t.slowest for t in times)) if times else None
            )
            interval = wilson(rate, max(1, self._observations))
            mean_rank = self._ranks[name] / self.games
            shares.append(Share(name, rate, *interval, mean_rank, fmean(self._scores[name]), timing))
        return shares

    @property
    def remarks(self) -> list[str]:
        """What the table does not show."""
        slow = [
            f"{name} was played in real time in {n} of the games." for name, n in self._slow_games.items()
        ]
        forfeits = [f"{name} forfeited {n} of the games." for name, n in self._forfeits.items() if n]
        void = [f"Every bot forfeited {self._void_games} more, which the table leaves out."]
        return slow + forfeits + (void if self._void_games else [])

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
        if self._forfeits[second] == self.games:
            return f"{second} forfeited every game, so this says nothing of its skill. Mend it first."
        evidence = f"ahead on {ahead} seed{'s' * (ahead != 1)} and behind on {behind}"
        repeats = f", not counting {self._repeats} that repeated earlier games" if self._repeats else ""
        if self.is_significant:
            return f"{first} is better than {second}: {evidence}{repeats}, which is beyond chance."
        is_stuck = self._repeats > self._observations
        advice = "Choose a --level that varies more with the seed." if is_stuck else "Play more --games."
        return f"Too close to call: against {second}, {first} is {evidence}{repeats}. {advice}"

    def _observe(self, seed: str, reports: list[Report]) -> None:
        hashes = {report.state_hash for report in reports}
        is_new = seed not in self._seen_seeds and hashes.isdisjoint(self._seen_hashes)
        self._seen_seeds.add(seed)
        self._seen_hashes |= hashes
        if not is_new:
            self._repeats += 1
            return
        self._observations += 1
        ranks = Counter[str]()
        for report in reports:
            ranks.update({finish.name: finish.rank for finish in report.finishes})
        self._seeds_ahead.update(
            pair for pair in permutations(self._names, 2) if ranks[pair[0]] < ranks[pair[1]]
        )

    def _top_two(self) -> tuple[str, str, int, int]:
        first, second = sorted(self._names, key=self._ranks.__getitem__)[:2]
        return first, second, self._seeds_ahead[first, second], self._seeds_ahead[second, first]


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
