"""Who placed where, and why."""

from math import inf

from arena.engine.text import minutes_and_seconds
from arena.engine.world import Outcome, ranks
from arena.games.bomber.rules.walker import Walker


def outcomes(walkers: list[Walker], ticks_per_second: int) -> list[Outcome]:
    """Whoever lasts longer places higher. The score is the lives left, or alone, the crates broken."""
    places = ranks([(inf if walker.out_at is None else walker.out_at,) for walker in walkers])
    if len(walkers) == 1:
        broken = walkers[0].crates_broken
        return [Outcome(1, broken, f"crates broken; {_ending(walkers[0], ticks_per_second)}")]
    return [
        Outcome(place, walker.lives if walker.connected else 0, _ending(walker, ticks_per_second))
        for place, walker in zip(places, walkers, strict=True)
    ]


def _ending(walker: Walker, ticks_per_second: int) -> str:
    if walker.out_at is None:
        return f"last one standing, with {walker.lives} {'life' if walker.lives == 1 else 'lives'}"
    return f"{walker.fate} at {minutes_and_seconds(walker.out_at // ticks_per_second)}"
