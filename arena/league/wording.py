"""The words on a board, which every screen prints as they are."""

from msgspec.structs import replace

from arena.league.board import Bout, BoutRow


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def points_text(points: float) -> str:
    """Points come in halves."""
    return "½" if points == 0.5 else f"{points:g}".replace(".5", "½")


def with_rows(bout: Bout, *, best_first: bool = False) -> Bout:
    scored = list(zip(bout.entrants, bout.points, strict=True))
    if best_first:
        scored.sort(key=lambda each: (each[0] not in bout.through, -each[1]))
    return replace(bout, rows=[_row(bout, entrant, points) for entrant, points in scored])


def _row(bout: Bout, entrant: int | None, points: float) -> BoutRow:
    if entrant is None:
        return BoutRow(None, "", "")
    ranks = [match.ranks[match.seats.index(entrant)] for match in bout.matches if match.ranks]
    if len(bout.entrants) == 1:
        score = "bye"
    elif bout.over and not any(ranks):
        score = "forfeit"
    else:
        score = points_text(points) if ranks else ""
    return BoutRow(entrant, score, "through" if entrant in bout.through else "out" if bout.through else "")
