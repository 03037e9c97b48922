"""How a round's matches ended."""

from arena import link
from arena.engine.palette import GOLD, MIST, WHITE
from arena.window.pages.party.grid import cells
from arena.window.pages.party.view import View
from arena.window.pages.podium import Confetti, draw_podium, risen
from arena.window.ui import FOOTER, PAGE, Box, Ui, columns, inset, split_y

CARDS = Box(32, 96, 1216, 540)
NARROWEST_PLACING = 130


class RoundResults(View):
    title = "Party podium"
    sound = "fanfare"
    deaf_seconds = float("inf")

    def draw(self, ui: Ui) -> None:
        matches, party = self.matches, self.party
        finished = [match for match in matches if match.podium]
        ui.backdrop(ui.accent)
        Confetti(len(party.games)).draw(ui, self.age(ui))
        if len(finished) == 1:
            draw_podium(ui, finished[0], f"{party.title}  ·  {finished[0].level}", risen(self.age(ui)))
            ui.focus.controls.clear()  # it passes too soon to be scrolled
        else:
            ui.name(party.title, (PAGE.centerx, 50), 44, CARDS.width, GOLD, "center")
            for match, box in zip(finished, cells(CARDS, len(finished), (1.3, 2.4), 14), strict=True):
                ui.panel(box)
                draw_result(ui, box, match)
        ui.name(party.up_next, FOOTER.center, 30, FOOTER.width, WHITE, "center")


def draw_result(ui: Ui, box: Box, match: link.MatchInfo) -> None:
    """One finished match among several: its headline, and as many of the best as fit."""
    zoom = min(1.5, box.height / 220, box.width / 300)
    box = inset(box, 10, max(6, (box.height - 220 * zoom) / 2))
    head, body = split_y(box, 46 * zoom, 0)
    ui.name(match.headline, head.center, 28 * zoom, head.width, GOLD, "center")
    best = match.podium[: max(2, int(box.width / NARROWEST_PLACING))]
    for placing, column in zip(best, columns(body, len(best), 4), strict=True):
        player, won = match.players[placing.seat], placing.rank == 1 < match.podium[-1].rank
        side = min(column.width - 8, (84 if won else 60) * zoom)
        foot = column.bottom - 62 * zoom
        ui.portrait(player, (column.centerx, foot - side / 2), side)
        if won:
            ui.icon("crown", (column.centerx, foot - side - 6 * zoom), 30 * zoom, GOLD)
        ui.name(player.name, (column.centerx, foot + 17 * zoom), 22 * zoom, column.width, anchor="center")
        score = placing.score_text or placing.place
        ui.name(
            score,
            (column.centerx, foot + 45 * zoom),
            22 * zoom,
            column.width,
            WHITE if won else MIST,
            "center",
        )
