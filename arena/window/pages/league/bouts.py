"""Pairings and heats, as a bracket or as a grid of cards."""

from collections.abc import Callable
from functools import partial
from math import ceil

from arena.engine.palette import ALARM, EDGE, GOLD, MIST, PANEL, WHITE
from arena.league.board import Bout, BoutRow
from arena.window.pages.league.sheets import CARDS_ACROSS, BoardLayout, Card, Sheet
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_y
from arena.window.ui.widgets import RAISED, SUNKEN

WIDEST_CARD = 620
TALLEST_LINE = 84
LARGEST_NAME = 46
TITLE_HEIGHT = 24
LINK_WIDTH = 24
FATE_COLOURS = {"": WHITE, "through": GOLD, "out": MIST}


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
        is_next = bout is self._layout.next_bout
        colour = mixed(PANEL, ui.accent, 0.22) if is_next else RAISED if any(bout.matches) else SUNKEN
        ui.row(control_id, box, partial(self._choose, card), colour)
        body = inset(box, 10, 2)
        if titled:
            head, body = split_y(inset(body, 0, 2), TITLE_HEIGHT, 0)
            ui.text(
                card.title.upper(), head.midleft, 14, WHITE if is_next else MIST, bold=True, width=head.width
            )
        lines = rows(body, len(bout.rows), 0)
        size = min(min(lines[0].height, body.height / 2) * 0.7, box.width / 11, LARGEST_NAME)
        for row, line in zip(bout.rows, lines, strict=True):
            self._draw_row(line, size, row)

    def _draw_row(self, line: Box, size: float, row: BoutRow) -> None:
        ui = self._ui
        if row.entrant is None:
            ui.fill(Box(line.left, line.centery - 2, line.width * 0.4, 4), EDGE)
            return
        colour = FATE_COLOURS[row.fate]
        score_size = size * 0.7 if row.score.isalpha() else size  # a word leaves room for the name
        end = ui.text(row.score, line.midright, score_size, colour, bold=True, anchor="midright").left
        colour = ALARM if row.entrant in self._barred else colour
        ui.name(self._layout.name(row.entrant), line.midleft, size, end - line.left - 6, colour)
