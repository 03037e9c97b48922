"""Heats of many, whose best go on until one heat is left. Ties go to earlier heats, then the higher seed."""

from math import ceil

from arena.league.board import Bout, Event, Round
from arena.league.draw import Draw, all_played, points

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
        bouts = [_heat(draw, len(rounds), group, places, shares) for group in groups]
        for bout in bouts:
            latest |= {
                each: score
                for each, score in zip(bout.entrants, bout.points, strict=True)
                if each is not None
            }
        title = f"Heats, round {len(rounds) + 1}" if rounds else "Heats"
        rounds.append(Round("Final" if is_final else title, bouts))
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


def _heat(
    draw: Draw, round_number: int, group: list[int | None], places: int, shares: dict[int, list[float]]
) -> Bout:
    known = [entrant for entrant in group if entrant is not None]
    if not known:
        return Bout(group, [0] * len(group), [], [], over=False)
    turns = (number % len(known) for number in range(draw.games))
    meetings = [draw.meeting(round_number, n, known[turn:] + known[:turn], n) for n, turn in enumerate(turns)]
    scores = [points(entrant, meetings) for entrant in known]
    for entrant, score in zip(known, scores, strict=True):
        shares[entrant].insert(0, score / (draw.games * (len(known) - 1)))
    best_first = sorted(known, key=lambda each: (shares[each], -draw.entrants.index(each)), reverse=True)
    over = all_played(meetings)
    return Bout(group, scores, meetings, best_first[:places] if over else [], over)
