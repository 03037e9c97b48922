"""Everyone meets everyone. Ties go to the points won among the tied, then to the number of wins."""

from functools import cache

from msgspec.structs import replace

from arena.league.board import Bout, Event, Ranks, Round
from arena.league.draw import Draw, Field, all_played, points, points_for, present


def round_robin(draw: Draw) -> Event:
    rounds = [
        Round(f"Round {number}", [draw.bout(0, pair, _bout) for pair in pairs])
        for number, pairs in enumerate(_schedule(tuple(draw.entrants)), 1)
    ]
    bouts = [bout for round_ in rounds for bout in round_.bouts]
    earned = _earned(draw, bouts)
    totals: dict[int | None, float] = {entrant: sum(earned[entrant]) for entrant in draw.entrants}
    among_equals = dict.fromkeys(totals, 0.0)
    for bout in bouts:
        one, other = bout.entrants
        if totals[one] == totals[other]:
            among_equals[one] += bout.points[0]
            among_equals[other] += bout.points[1]

    standings = draw.standings(
        lambda each: (totals[each], among_equals[each], earned[each].count(1.0)),
        lambda each: (
            totals[each],
            "{} won, {} drawn, {} lost".format(*map(earned[each].count, (1.0, 0.5, 0.0))),
        ),
    )
    return Event(draw.game, "round-robin", rounds, standings, all(bout.over for bout in bouts))


def _earned(draw: Draw, bouts: list[Bout]) -> dict[int, list[float]]:
    """What each entrant took from each game that it has played."""
    earned: dict[int, list[float]] = {entrant: [] for entrant in draw.entrants}
    for bout in bouts:
        for match in bout.matches:
            if match.ranks is not None:
                (first, second), (to_first, to_second) = match.seats, _points_by_seat(match.ranks)
                earned[first].append(to_first)
                earned[second].append(to_second)
    return earned


@cache
def _points_by_seat(ranks: Ranks) -> list[float]:
    return [points_for(rank, ranks) for rank in ranks]


@cache
def _schedule(entrants: tuple[int, ...]) -> list[list[Field]]:
    """The circle method: one stays put while the rest turn. With an odd count, one rests each round."""
    count, rounds = len(entrants), list[list[Field]]()
    places = list(range(count + count % 2))
    for _ in places[1:]:
        pairs = [sorted((places[n], places[-1 - n])) for n in range(len(places) // 2)]
        # By parity, each has the first seat as often as the second, give or take one.
        seated = [(low, high) if (low + high) % 2 else (high, low) for low, high in pairs if high < count]
        rounds.append([(entrants[first], entrants[second]) for first, second in seated])
        places.insert(1, places.pop())
    return rounds


def _bout(draw: Draw, round_number: int, field: Field) -> Bout:
    pair = present(field)
    matches = [draw.pair_match(round_number, number, *pair) for number in range(draw.games)]
    if any(entrant in draw.disqualified for entrant in pair):
        # Even the games that it has played, so that it makes no difference who met it first.
        matches = [replace(match, ranks=draw.walkover(match.seats)) for match in matches]
    scores = [points(entrant, matches) for entrant in pair]
    over = all_played(matches)
    winners = [entrant for entrant, score in zip(pair, scores, strict=True) if over and score > min(scores)]
    return Bout(list(field), scores, matches, winners, over)
