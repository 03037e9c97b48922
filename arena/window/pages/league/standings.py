"""A table of standings, and the Pentathlon's cup with each team's place in each event."""

from collections.abc import Callable
from functools import partial
from math import ceil

from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.league.board import Event, Standing
from arena.league.wording import ordinal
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
    """The cup has its places in its `events` instead of each entrant's record."""
    most = len(layout.tabs[STANDINGS][0].standings)
    across = ceil(most / ROWS_A_COLUMN)
    down = ceil(most / across)
    places = [row for side in columns(box, across) for row in rows(side, max(down, FEWEST_ROWS), 4)[:down]]
    for n, (standing, row) in enumerate(zip(sheet.standings, places, strict=False)):
        ui.row(f"standing {n}", row, partial(choose, standing))
        draw_rank(ui, standing.rank, (row.left + 27, row.centery), 36, earned=standing.points > 0)
        at = row.right - 14, row.centery
        end = ui.text(standing.points_text, at, 27, bold=True, anchor="midright").left
        words = Box(row.left + 56, row.top, end - row.left - 64, row.height)
        if across == 1:
            name, detail = split_x(words.move_to(width=row.width - 140), -340)
        else:
            name = words.move_to(centery=row.centery - 10)
            detail = words.move_to(centery=row.centery + 14, width=min(words.width, row.width - 128))
        colour = ALARM if standing.disqualified else WHITE
        ui.name(layout.name(standing.entrant), name.midleft, 28 if across == 1 else 21, name.width, colour)
        size = 19 if across == 1 else 15
        if events is None or standing.disqualified:
            ui.text(standing.record, detail.midleft, size, MIST, width=detail.width)
        else:
            _draw_places(ui, detail, events, standing.places, size)


def _draw_places(ui: Ui, box: Box, events: list[Event], places: list[str], size: float) -> None:
    for event, place, cell in zip(events, places, columns(box, len(events), 0), strict=True):
        if place:
            won = place == ordinal(1)
            ui.art(f"{event.game}/icon", (cell.left + size * 0.5, cell.centery), size)
            ui.text(
                place, (cell.left + size * 1.15, cell.centery), size * 0.95, GOLD if won else MIST, bold=won
            )
