"""From a plan and its results so far to the board."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import comb
from random import Random

from msgspec import structs

from arena.engine.errors import Refusal
from arena.engine.text import MAX_NAME_LENGTH, printable
from arena.league.board import Board, BoardMatch, Bout, Event, Ranks, Standing
from arena.league.draw import Draw, KnownBouts, points_for
from arena.league.heats import MIN_SEATS, heats
from arena.league.knockout import knockout
from arena.league.plan import Plan
from arena.league.round_robin import round_robin
from arena.league.wording import ordinal

MAX_ROUND_ROBIN = 5000  # games: the whole board is sent after each
_SEED_BITS = 48  # too many for a bot to try them all
_FORMATS = {"round-robin": round_robin, "knockout": knockout, "heats": heats}


def check(plan: Plan, seats: Mapping[str, range]) -> None:
    if plan.format == "party" or len(plan.entrants) < 2:
        raise Refusal("A tournament needs a format and at least two entrants.")
    if len({printable(entrant.name) for entrant in plan.entrants}) < len(plan.entrants):
        raise Refusal(f"Two entrants have the same name, or the same first {MAX_NAME_LENGTH} characters.")
    if not plan.levels or (len(plan.levels) > 1 and plan.format != "pentathlon"):
        raise Refusal("Choose one game, or the pentathlon.")
    if plan.format == "round-robin" and (games := comb(len(plan.entrants), 2) * plan.games) > MAX_ROUND_ROBIN:
        raise Refusal(f"That makes {games:,} games, and a round robin may have {MAX_ROUND_ROBIN:,}.")
    for game, takes in seats.items():
        if plan.format == "heats" and takes[-1] < MIN_SEATS:
            raise Refusal(
                f"Heats need a level with at least {MIN_SEATS} seats, and this one has {takes[-1]}."
            )
        if takes[-1] < 2:
            raise Refusal(f"That {game} level has only one seat.")
        for entrant in plan.entrants:
            if game not in entrant.sources:
                raise Refusal(f"{entrant.name} has nobody to play {game}.")


def board(
    plan: Plan,
    seats: Mapping[str, range],
    results: Mapping[str, Ranks],
    disqualified: Collection[int],
    known: KnownBouts | None = None,
) -> Board:
    """`known` has bouts that need not be worked out again, and gains the rest."""
    entrants, known = range(len(plan.entrants)), {} if known is None else known
    draws = [
        Draw(game, entrants, plan.games, seats[game][-1], results, disqualified, known)
        for game in plan.levels
    ]
    if plan.format != "pentathlon":
        event = _FORMATS[plan.format](draws[0])
        return Board([event], event.standings, event.over)
    events = [(heats if draw.seats >= MIN_SEATS else knockout)(_drawn_by_lot(plan, draw)) for draw in draws]
    return Board(events, _cup(draws[0], events), all(event.over for event in events))


def unplayed(board: Board) -> Iterator[tuple[Bout, BoardMatch]]:
    """In the order of play."""
    return ((bout, match) for bout, match in matches(board) if match.ranks is None)


def matches(board: Board) -> Iterator[tuple[Bout, BoardMatch]]:
    bouts = (bout for event in board.events for round_ in event.rounds for bout in round_.bouts)
    return ((bout, match) for bout in bouts for match in bout.matches)


def is_void(board: Board) -> bool:
    """Whether nobody has a place in any game: all are unplayed, or forfeited by all."""
    return not any(rank for _, match in matches(board) for rank in match.ranks or ())


def seed_of(plan: Plan, match: BoardMatch) -> str:
    """It gives away neither the plan's seed nor another bout's, as it must: Lander tells it to anyone."""
    dice = Random(f"{plan.seed}/{match.game}/{sorted(match.seats)}/{match.seed_number}")
    return str(dice.getrandbits(_SEED_BITS))


def _drawn_by_lot(plan: Plan, draw: Draw) -> Draw:
    """Else the same teams would get the byes in every game."""
    lots = Random(f"{plan.seed}/{draw.game}")
    return replace(draw, entrants=sorted(draw.entrants, key=lambda _: lots.random()))


def _cup(draw: Draw, events: list[Event]) -> list[Standing]:
    """A point for each team beaten in each finished event. Ties go to the best placings."""
    by_event = [{row.entrant: row.rank for row in event.standings if event.over} for event in events]
    tables = [table for table in by_event if table]
    totals = {
        entrant: sum(points_for(table[entrant], list(table.values())) for table in tables)
        for entrant in draw.entrants
    }

    def placings(entrant: int) -> list[int]:
        return [table[entrant] for table in tables]

    standings = draw.standings(
        lambda each: (totals[each], *(-rank for rank in sorted(placings(each)))),
        lambda each: (totals[each], f"Placed {', '.join(map(str, placings(each)))}" if tables else ""),
    )
    return [
        structs.replace(row, places=[ordinal(table[row.entrant]) if table else "" for table in by_event])
        for row in standings
    ]
