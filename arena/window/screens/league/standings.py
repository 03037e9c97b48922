"""A table of standings, and the Pentathlon's cup with its points from each event."""

from collections.abc import Callable
from functools import partial
from math import ceil

from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.league.board import Event, Standing
from arena.league.draw import points_for
from arena.window.screens.league.parts import draw_rank
from arena.window.screens.league.sheets import ROWS_A_COLUMN, TABLE, Programme, Sheet
from arena.window.ui import Box, Ui, columns, rows, split_x, split_y
from arena.window.ui.widgets import FAINT

FEWEST_ROWS = 6  # so that a few entrants do not get giant ones


def draw_standings(
    ui: Ui,
    box: Box,
    programme: Programme,
    sheet: Sheet,
    events: list[Event],
    choose: Callable[[Standing], object],
) -> None:
    """With a column for each of the `events`."""
    wide = len(programme.plan.entrants) <= ROWS_A_COLUMN
    down = len(sheet.standings) if wide else ceil(len(programme.tabs[TABLE][0].standings) / 2)
    cell = 62 if wide else 35
    for side, column in enumerate(columns(box, 1 if wide else 2)):
        standings = sheet.standings[side * down : (side + 1) * down]
        if events and standings:
            head, column = split_y(column, 26, 4)
            for event, place in zip(events, _cells(head, events, cell), strict=True):
                ui.art(f"{event.game}/icon", place.center, 26, WHITE)
        for n, (standing, row) in enumerate(
            zip(standings, rows(column, max(down, FEWEST_ROWS), 4), strict=False)
        ):
            ui.row(f"standing {side * down + n}", row, partial(choose, standing))
            draw_rank(ui, standing.rank, (row.left + 24, row.centery), 32, earned=standing.points > 0)
            at, size = (row.right - 10, row.centery), 28 if wide else 21
            end = ui.text(f"{standing.points:g}", at, size, bold=True, anchor="midright").left
            cells = _cells(row, events, cell)
            for event, place in zip(events, cells, strict=True):
                _draw_event_points(ui, place, event, standing.entrant, 20 if wide else 14)
            words = Box(
                row.left + 48, row.top, (cells[0].left if cells else end - 8) - row.left - 50, row.height
            )
            record = "Disqualified" if standing.disqualified else "" if events else standing.record
            colour = ALARM if standing.disqualified else WHITE
            middle = words.centery - 10 * bool(record)
            ui.name(
                programme.name(standing.entrant),
                (words.left, middle),
                23 if wide else 20,
                words.width,
                colour,
            )
            ui.text(record, (words.left, middle + 23), 14, MIST, width=words.width)


def _cells(row: Box, events: list[Event], width: float) -> list[Box]:
    rest = split_x(row, -1.5 * width, 0)[0]
    return columns(split_x(rest, -width * len(events))[1], len(events), 0) if events else []


def _draw_event_points(ui: Ui, box: Box, event: Event, entrant: int, size: float) -> None:
    rank = next(row.rank for row in event.standings if row.entrant == entrant)
    points = points_for(rank, [row.rank for row in event.standings])
    text, colour = (f"{points:g}", GOLD if rank == 1 else MIST) if event.over else ("·", FAINT)
    ui.text(text, box.center, size, colour, bold=rank == 1, anchor="center")
