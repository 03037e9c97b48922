"""A table of standings, and the Pentathlon's cup with its points from each event."""

from collections.abc import Callable
from functools import partial
from math import ceil

from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.league.board import Event, Standing
from arena.league.draw import points_for
from arena.window.pages.league.parts import draw_rank
from arena.window.pages.league.sheets import ROWS_A_COLUMN, STANDINGS, BoardLayout, Sheet
from arena.window.ui import Box, Ui, columns, rows, split_x

FEWEST_ROWS = 6  # so that a few entrants do not get giant ones


def draw_standings(
    ui: Ui,
    box: Box,
    layout: BoardLayout,
    sheet: Sheet,
    events: list[Event] | None,
    choose: Callable[[Standing], object],
) -> None:
    """The cup has its `events`' points in place of each entrant's record."""
    most = len(layout.tabs[STANDINGS][0].standings)
    across = ceil(most / ROWS_A_COLUMN)
    down = ceil(most / across)
    places = [row for side in columns(box, across) for row in rows(side, max(down, FEWEST_ROWS), 4)[:down]]
    for n, (standing, row) in enumerate(zip(sheet.standings, places, strict=False)):
        ui.row(f"standing {n}", row, partial(choose, standing))
        draw_rank(ui, standing.rank, (row.left + 27, row.centery), 36, earned=standing.points > 0)
        at = row.right - 14, row.centery
        end = ui.text(f"{standing.points:g}", at, 27, bold=True, anchor="midright").left
        words = Box(row.left + 56, row.top, end - row.left - 64, row.height)
        if across == 1:
            name, detail = split_x(words.move_to(width=row.width - 140), -340)
        else:
            name, detail = words.move_to(centery=row.centery - 10), words.move_to(centery=row.centery + 14)
        colour = ALARM if standing.disqualified else WHITE
        ui.name(layout.name(standing.entrant), name.midleft, 28 if across == 1 else 21, name.width, colour)
        size = 19 if across == 1 else 15
        if events is None or standing.disqualified:
            record = "Disqualified" if standing.disqualified else standing.record
            ui.text(record, detail.midleft, size, MIST, width=detail.width)
        else:
            _draw_event_points(ui, detail, events, standing.entrant, size)


def _draw_event_points(ui: Ui, box: Box, events: list[Event], entrant: int, size: float) -> None:
    for n, event in enumerate(event for event in events if event.over):
        rank = next(row.rank for row in event.standings if row.entrant == entrant)
        points = points_for(rank, [row.rank for row in event.standings])
        left = box.left + n * size * 3.9
        ui.art(f"{event.game}/icon", (left + size * 0.6, box.centery), size * 1.2)
        ui.text(
            f"{points:g}", (left + size * 1.4, box.centery), size, GOLD if rank == 1 else MIST, bold=rank == 1
        )
