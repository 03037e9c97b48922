"""Everyone meets everyone. Ties go to the points won among the tied, then to the number of wins."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from arena.league.board import Bout, Event, Meeting, Round
from arena.league.draw import Draw, all_played, points


def round_robin(draw: Draw) -> Event:
    rounds = [
        Round(f"Round {number}", [_bout(draw, *pair) for pair in pairs])
        for number, pairs in enumerate(_schedule(len(draw.entrants)), 1)
    ]
    played: dict[int, list[Meeting]] = defaultdict(list)
    for meeting in (each for round_ in rounds for bout in round_.bouts for each in bout.meetings):
        for entrant in meeting.seats if meeting.ranks is not None else ():
            played[entrant].append(meeting)
    totals = {entrant: points(entrant, played[entrant]) for entrant in draw.entrants}

    def tally(entrant: int) -> list[int]:
        earned = [points(entrant, [meeting]) for meeting in played[entrant]]
        return [earned.count(value) for value in (1, 0.5, 0)]

    def merit(entrant: int) -> tuple[float, ...]:
        among_equals = [each for each in played[entrant] if len({totals[seat] for seat in each.seats}) == 1]
        return totals[entrant], points(entrant, among_equals), tally(entrant)[0]

    standings = draw.standings(
        merit, lambda each: (totals[each], "{} won, {} drawn, {} lost".format(*tally(each)))
    )
    over = all(bout.over for round_ in rounds for bout in round_.bouts)
    return Event(draw.game, "round-robin", rounds, standings, over)


def _schedule(count: int) -> Iterator[list[tuple[int, int]]]:
    """The circle method: one stays put while the rest turn. With an odd count, one rests each round."""
    places = list(range(count + count % 2))
    for _ in places[1:]:
        pairs = [sorted((places[n], places[-1 - n])) for n in range(len(places) // 2)]
        # By parity, each has the first seat as often as the second, give or take one.
        yield [(low, high) if (low + high) % 2 else (high, low) for low, high in pairs if high < count]
        places.insert(1, places.pop())


def _bout(draw: Draw, first: int, second: int) -> Bout:
    pair = draw.entrants[first], draw.entrants[second]
    meetings = [draw.pair_meeting(0, number, *pair) for number in range(draw.games)]
    if any(entrant in draw.disqualified for entrant in pair):
        # Even the games that it has played, so that it makes no difference who met it first.
        meetings = [replace(meeting, ranks=draw.walkover(meeting.seats)) for meeting in meetings]
    scores = [points(entrant, meetings) for entrant in pair]
    over = all_played(meetings)
    winners = [entrant for entrant, score in zip(pair, scores, strict=True) if over and score > min(scores)]
    return Bout(list(pair), scores, meetings, winners, over)
