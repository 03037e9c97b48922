"""The champion's ceremony."""

from math import sin

from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, WHITE
from arena.link.league import Champions, RunnersUp
from arena.window.devices import Press
from arena.window.pages.celebration import Celebration
from arena.window.pages.league.parts import TROPHY
from arena.window.pages.league.sheets import BoardLayout
from arena.window.pages.page import Page
from arena.window.pages.podium import MEDALS, SHOWER_SECONDS, risen
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import FOOTER, PAGE, Box, Ui, columns, split_x

TROPHY_AT = (PAGE.centerx, 222)
DEAF_SECONDS = 1.5  # the finalists were still firing a moment ago
RUNNER_UP_WIDTH = 330


class Ceremony(Page):
    title = "Champion"
    accent = GOLD
    full_view = True

    def __init__(self, shell: Shell, layout: BoardLayout, champions: Champions) -> None:
        super().__init__(shell, "back")
        self._layout, self._champions = layout, champions
        self._events = shell.session.tournament.events
        self._began: float | None = None
        self._celebration = Celebration()
        shell.speaker.play("fanfare")

    def update(self, now: float) -> None:
        self._began = self._began or now
        if self.session.tournament.board != self._layout.board:
            self.close()

    def handle(self, press: Press) -> bool:
        return press.on_gamepad and self.shell.last_input - (self._began or 0) < DEAF_SECONDS

    def draw(self, ui: Ui) -> None:
        layout, calm = self._layout, self.shell.preferences.reduced_motion
        age = SHOWER_SECONDS if calm else ui.now - (self._began or ui.now)
        ui.backdrop(self.accent)
        self._celebration.draw(ui, TROPHY_AT, age, calm=calm)
        ui.name(layout.plan.name, (PAGE.centerx, 48), 30, PAGE.width - 64, WHITE, "center")
        ui.art(TROPHY, (TROPHY_AT[0], TROPHY_AT[1] + 80 * (1 - risen(age)) + 5 * sin(2 * age)), 250, GOLD)
        champions = self._champions
        ui.text(champions.caption.upper(), (PAGE.centerx, 384), 24, WHITE, bold=True, anchor="center")
        ui.name(champions.names, (PAGE.centerx, 444), 80, PAGE.width - 64, GOLD, "center")
        ui.text(champions.feat, (PAGE.centerx, 510), 22, MIST, anchor="center")
        for runners_up, side in zip(champions.runners_up, (-420, 420), strict=False):
            box = Box(0, 0, RUNNER_UP_WIDTH, 150)
            box.center = PAGE.centerx + side, 250 + 40 * (1 - risen(age))
            self._draw_runners_up(ui, box, runners_up)
        if layout.is_cup:
            self._draw_events(ui, Box(32, 556, 1216, 64))
        ui.button("back", split_x(FOOTER, -300)[1], "The final standings", self.close, icon="chart")

    def _draw_runners_up(self, ui: Ui, box: Box, tied: RunnersUp) -> None:
        medal = MEDALS[tied.rank - 1]
        ui.fill(box, PANEL, mixed(PANEL, medal, 0.6), 16)
        ui.fill(box.move_to(height=50), medal, radius=16)
        ui.text(tied.place, (box.centerx, box.top + 25), 28, NIGHT, bold=True, anchor="center")
        for n, line in enumerate(tied.lines):
            y = box.top + 100 + 38 * (n - (len(tied.lines) - 1) / 2)
            ui.name(line, (box.centerx, y), 28, box.width - 24, anchor="center")

    def _draw_events(self, ui: Ui, box: Box) -> None:
        events = self._layout.board.events
        for event, words, cell in zip(events, self._events, columns(box, len(events)), strict=True):
            guide = self.session.welcome.games[event.game]
            ui.panel(cell)
            ui.art(f"{event.game}/icon", (cell.left + 34, cell.centery), 42, guide.accent)
            ui.text(guide.title, (cell.left + 64, cell.top + 19), 15, guide.accent, bold=True)
            ui.name(words.winners, (cell.left + 64, cell.top + 42), 19, cell.width - 74)
