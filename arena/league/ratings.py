"""openskill's ratings, by name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arena.league.records import Entry


class Estimate(NamedTuple):
    mean: float = 25.0
    deviation: float = 25 / 3

    @property
    def rating(self) -> float:
        return self.mean - 3 * self.deviation


def rate(entries: Sequence[Entry], earlier: Mapping[str, Estimate]) -> dict[str, Estimate]:
    """A name that has several seats counts once, with its best. Alone, it learns nothing."""
    from openskill.models import PlackettLuce

    best = {entry.name: entry.rank for entry in sorted(entries, key=lambda entry: -entry.rank)}
    before = {name: earlier.get(name, Estimate()) for name in best}
    if len(best) < 2:
        return before
    model = PlackettLuce()
    teams = model.rate([[model.rating(*each)] for each in before.values()], ranks=list(best.values()))
    return {name: Estimate(player.mu, player.sigma) for name, (player,) in zip(best, teams, strict=True)}
