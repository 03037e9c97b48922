"""What every format is worked out from. A board is a function of the plan and the results, never stored."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from arena.engine.world import ranks
from arena.league.board import BoardMatch, Bout, Ranks, Standing
from arena.league.wording import points_text, with_rows

Field = tuple[int | None, ...]  # as in `Bout.entrants`
KnownBouts = dict[tuple[str, int, Field], Bout]  # by game, round and field


@dataclass(frozen=True)
class Draw:
    game: str
    entrants: Sequence[int]  # the top seed first
    games: int
    seats: int  # the most that the level has
    results: Mapping[str, Ranks]
    disqualified: Collection[int]
    known: KnownBouts

    def bout(self, round_number: int, field: Field, work_out: Callable[["Draw", int, Field], Bout]) -> Bout:
        place = self.game, round_number, field
        bout = self.known.get(place)
        if bout is None:
            bout = self.known[place] = with_rows(work_out(self, round_number, field))
        return bout

    def match(self, round_number: int, number: int, seats: Sequence[int], seed_number: int) -> BoardMatch:
        """Its key names who meets, so a correction that changes that leaves the later results behind."""
        key = f"{self.game}/{round_number}/{'-'.join(map(str, seats))}/{number}"
        result = self.results.get(key)
        if result is None and sum(entrant not in self.disqualified for entrant in seats) < 2:
            result = self.walkover(seats)
        return BoardMatch(key, self.game, tuple(seats), seed_number, result)

    def pair_match(self, round_number: int, number: int, first: int, second: int) -> BoardMatch:
        """Each seed is played twice, with the seats swapped."""
        return self.match(
            round_number, number, (second, first) if number % 2 else (first, second), number // 2
        )

    def walkover(self, seats: Sequence[int]) -> Ranks:
        return tuple(None if entrant in self.disqualified else 1 for entrant in seats)

    def standings(
        self, merit: Callable[[int], tuple[float, ...]], row: Callable[[int], tuple[float, str]]
    ) -> list[Standing]:
        """`row` gives an entrant's points and record. The disqualified come last."""
        merits = [
            (0.0,) if entrant in self.disqualified else (1.0, *merit(entrant)) for entrant in self.entrants
        ]
        rows = []
        for entrant, rank in zip(self.entrants, ranks(merits), strict=True):
            (total, record), barred = row(entrant), entrant in self.disqualified
            record = "Disqualified" if barred else record
            rows.append(Standing(entrant, rank, total, record, barred, points_text(total)))
        return sorted(rows, key=lambda standing: (standing.rank, standing.entrant))


def points_for(rank: int | None, field: Sequence[int | None]) -> float:
    """One for each rival beaten and a half for each tied with. A forfeit earns none."""
    if rank is None:
        return 0.0
    return sum(other is None or other > rank for other in field) + (field.count(rank) - 1) / 2


def points(entrant: int, matches: Sequence[BoardMatch]) -> float:
    return sum(
        points_for(each.ranks[each.seats.index(entrant)], each.ranks)
        for each in matches
        if each.ranks is not None and entrant in each.seats
    )


def present(field: Sequence[int | None]) -> list[int]:
    return [entrant for entrant in field if entrant is not None]


def all_played(matches: Sequence[BoardMatch]) -> bool:
    return all(match.ranks is not None for match in matches)
