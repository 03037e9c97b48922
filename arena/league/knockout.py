"""A bracket with byes for the top seeds. A level bout gets extra games, then goes to the higher seed."""

from collections import Counter

from arena.league.board import BoardMatch, Bout, Event, Round
from arena.league.draw import Draw, Field, points, present

EXTRA_GAMES = 2
_TITLES = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


def knockout(draw: Draw) -> Event:
    places = _bracket(len(draw.entrants))
    pairs = zip(places[::2], places[1::2], strict=True)
    fields: list[Field] = [tuple(draw.entrants[p] for p in pair if p < len(draw.entrants)) for pair in pairs]
    rounds: list[Round] = []
    while fields:
        bouts = [draw.bout(len(rounds), field, _bout) for field in fields]
        rounds.append(Round(_TITLES.get(2 * len(bouts), f"Round of {2 * len(bouts)}"), bouts))
        winners = [bout.through[0] if bout.over else None for bout in bouts]
        fields = [tuple(winners[n : n + 2]) for n in range(0, len(winners) - 1, 2)]

    survived = Counter(entrant for round_ in rounds for bout in round_.bouts for entrant in bout.through)
    titles = [*(round_.title for round_ in rounds), "Winner"]
    standings = draw.standings(
        lambda each: (survived[each],), lambda each: (survived[each], titles[survived[each]])
    )
    return Event(draw.game, "knockout", rounds, standings, rounds[-1].bouts[0].over)


def _bracket(count: int) -> list[int]:
    """Seeds from top to bottom, so that the best meet last."""
    places = [0]
    while len(places) < count:
        places = [seed for place in places for seed in (place, 2 * len(places) - 1 - place)]
    return places


def _bout(draw: Draw, round_number: int, field: Field) -> Bout:
    known = sorted(present(field), key=draw.entrants.index)
    if len(known) < len(field):
        return Bout(list(field), [0, 0], [], [], over=False)
    if len(known) == 1:
        return Bout(list(field), [0], [], known, over=True)
    higher, lower = known
    # Neither seed has the first seat by right.
    first, second = (lower, higher) if (round_number + draw.entrants.index(higher)) % 2 else (higher, lower)
    matches: list[BoardMatch] = []
    while not (over := _is_decided(draw, matches, higher, lower)) and (not matches or matches[-1].ranks):
        matches.append(draw.pair_match(round_number, len(matches), first, second))
    scores = {entrant: points(entrant, matches) for entrant in known}
    winner = lower if scores[lower] > scores[higher] else higher
    return Bout(
        list(field), [scores[each] for each in present(field)], matches, [winner] if over else [], over
    )


def _is_decided(draw: Draw, matches: list[BoardMatch], one: int, other: int) -> bool:
    if not matches or matches[-1].ranks is None:
        return False
    left = draw.games - len(matches)
    nobody_came = not any(matches[-1].ranks)
    lead = abs(points(one, matches) - points(other, matches))
    return lead > max(left, 0) or left <= (0 if nobody_came else -EXTRA_GAMES)
