"""Pairings and heats, as a bracket or as a grid of cards."""

from collections.abc import Callable
from functools import partial
from math import ceil

from arena.engine.palette import ALARM, EDGE, GOLD, MIST, PANEL, WHITE
from arena.league.board import Bout
from arena.window.pages.league.sheets import CARDS_ACROSS, BoardLayout, Card, Sheet
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_y
from arena.window.ui.widgets import FAINT, RAISED, SUNKEN

WIDEST_CARD = 620
TALLEST_LINE = 84
LARGEST_NAME = 46
TITLE_HEIGHT = 24
LINK_WIDTH = 24


class Bouts:
    def __init__(self, ui: Ui, layout: BoardLayout, choose: Callable[[Card], object]) -> None:
        self._ui, self._layout, self._choose = ui, layout, choose
        self._barred = {row.entrant for row in layout.board.standings if row.disqualified}

    def draw_bracket(self, box: Box, sheet: Sheet) -> None:
        ui, count = self._ui, len(sheet.columns)
        box = centred(min(box.width, count * WIDEST_CARD), box.height, box)
        feeders: list[tuple[Box, Bout]] = []
        for depth, (cards, column) in enumerate(
            zip(sheet.columns, columns(box, count, LINK_WIDTH), strict=True)
        ):
            head, body = split_y(column, 18, 2)
            ui.caption(cards[0].title, head.center, "center")
            height = min(body.height / len(cards) - 4, 2 * TALLEST_LINE, column.width / 2.8)
            places = [centred(column.width, height, cell) for cell in rows(body, len(cards), 0)]
            for n, (source, bout) in enumerate(feeders):
                self._draw_link(source, places[n // 2], GOLD if bout.over else EDGE)
            for n, (card, place) in enumerate(zip(cards, places, strict=True)):
                self._draw_card(f"bout {depth} {n}", place, card, titled=False)
            feeders = [(place, card.bout) for place, card in zip(places, cards, strict=True)]

    def draw_grid(self, box: Box, sheet: Sheet) -> None:
        (cards,) = sheet.columns
        down = ceil(len(cards) / CARDS_ACROSS)
        across = ceil(len(cards) / down)
        tallest = TITLE_HEIGHT + 8 + TALLEST_LINE * max(len(card.bout.entrants) for card in cards)
        box = centred(min(box.width, across * WIDEST_CARD), min(box.height, down * tallest), box)
        cells = [cell for row in rows(box, down, 8) for cell in columns(row, across, 10)]
        for n, (card, cell) in enumerate(zip(cards, cells, strict=False)):
            self._draw_card(f"bout 0 {n}", cell, card, titled=True)

    def _draw_link(self, source: Box, target: Box, colour: str) -> None:
        middle = source.right + LINK_WIDTH / 2 - 1
        top, bottom = sorted((source.centery, target.centery))
        for line in (
            Box(source.right, source.centery - 1, LINK_WIDTH / 2, 2),
            Box(middle, top - 1, 2, bottom - top + 2),
            Box(middle, target.centery - 1, LINK_WIDTH / 2 + 1, 2),
        ):
            self._ui.surface.fill(mixed(colour, PANEL, 0.3), self._ui.area(line))

    def _draw_card(self, control_id: str, box: Box, card: Card, *, titled: bool) -> None:
        ui, bout = self._ui, card.bout
        is_next = card.has(self._layout.up_next)
        colour = mixed(PANEL, ui.accent, 0.22) if is_next else RAISED if any(bout.matches) else SUNKEN
        ui.row(control_id, box, partial(self._choose, card), colour)
        body = inset(box, 10, 2)
        entries = list(zip(bout.entrants, bout.points, strict=True))
        if titled:
            head, body = split_y(inset(body, 0, 2), TITLE_HEIGHT, 0)
            ui.text(
                card.title.upper(), head.midleft, 14, WHITE if is_next else MIST, bold=True, width=head.width
            )
            entries.sort(key=lambda entry: (entry[0] not in bout.through, -entry[1]))
        lines = rows(body, max(2, len(entries)), 0)
        size = min(lines[0].height * 0.7, box.width / 11, LARGEST_NAME)
        for (entrant, points), line in zip(entries, lines, strict=False):
            self._draw_entry(line, size, bout, entrant, points)
        if len(entries) == 1:
            ui.text("bye", lines[1].midleft, size * 0.9, FAINT)

    def _draw_entry(self, line: Box, size: float, bout: Bout, entrant: int | None, points: float) -> None:
        ui = self._ui
        if entrant is None:
            ui.fill(Box(line.left, line.centery - 2, line.width * 0.4, 4), EDGE)
            return
        colour = GOLD if entrant in bout.through else MIST if bout.over and bout.through else WHITE
        begun = any(match.ranks is not None for match in bout.matches)
        score = f"{points:g}" if begun else ""
        room = line.width - ui.text_width(score, size, bold=True) - 6 * begun
        ui.text(score, line.midright, size, colour, bold=True, anchor="midright")
        colour = ALARM if entrant in self._barred else colour
        ui.name(self._layout.name(entrant), line.midleft, size, room, colour)
