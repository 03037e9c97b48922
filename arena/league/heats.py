"""Heats of many, whose best go on until one heat is left. Ties go to earlier heats, then the higher seed."""

from math import ceil

from msgspec.structs import replace

from arena.league.board import Bout, Event, Round
from arena.league.draw import Draw, Field, all_played, points, present
from arena.league.wording import with_rows

MIN_SEATS = 3
MAX_HEAT = 8


def heats(draw: Draw) -> Event:
    size = min(draw.seats, MAX_HEAT)
    field: list[int | None] = list(draw.entrants)
    rounds: list[Round] = []
    # For each entrant, the share of the points on offer that it took in each round, the latest first.
    shares: dict[int, list[float]] = {entrant: [] for entrant in draw.entrants}
    latest = dict.fromkeys(draw.entrants, 0.0)
    is_final = False
    while not is_final:
        groups = _deal(field, ceil(len(field) / size))
        is_final = len(groups) == 1
        places = 1 if is_final else max(1, min(size // len(groups), min(map(len, groups)) - 1))
        bouts = [
            _judged(draw, draw.bout(len(rounds), tuple(group), _heat), places, shares) for group in groups
        ]
        for bout in bouts:
            latest |= {
                each: score
                for each, score in zip(bout.entrants, bout.points, strict=True)
                if each is not None
            }
        stage = f", round {len(rounds) + 1}" if rounds else ""
        if not is_final:
            bouts = [replace(bout, title=f"Heat {n}{stage}") for n, bout in enumerate(bouts, 1)]
        rounds.append(Round("Final" if is_final else f"Heats{stage}", bouts))
        ready = all(bout.over for bout in bouts)
        field = [bout.through[place] if ready else None for place in range(places) for bout in bouts]

    standings = draw.standings(
        lambda each: (len(shares[each]), *shares[each]),
        lambda each: (latest[each], rounds[len(shares[each]) - 1].title),
    )
    return Event(draw.game, "heats", rounds, standings, rounds[-1].bouts[0].over)


def _deal(field: list[int | None], count: int) -> list[list[int | None]]:
    """To and fro, so that the heats are equally strong."""
    groups: list[list[int | None]] = [[] for _ in range(count)]
    for number, entrant in enumerate(field):
        lap, place = divmod(number, count)
        groups[-1 - place if lap % 2 else place].append(entrant)
    return groups


def _heat(draw: Draw, round_number: int, field: Field) -> Bout:
    """Without who goes through, which earlier heats can decide."""
    known = present(field)
    if not known:
        return Bout(list(field), [0] * len(field), [], [], over=False)
    turns = (number % len(known) for number in range(draw.games))
    matches = [draw.match(round_number, n, known[turn:] + known[:turn], n) for n, turn in enumerate(turns)]
    return Bout(list(field), [points(each, matches) for each in known], matches, [], all_played(matches))


def _judged(draw: Draw, heat: Bout, places: int, shares: dict[int, list[float]]) -> Bout:
    known = present(heat.entrants)
    for entrant, score in zip(known, heat.points, strict=False):
        shares[entrant].insert(0, score / (draw.games * (len(known) - 1)))
    best_first = sorted(known, key=lambda each: (shares[each], -draw.entrants.index(each)), reverse=True)
    return with_rows(replace(heat, through=best_first[:places] if heat.over else []), best_first=True)
