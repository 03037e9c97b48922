"""Every bot that the host knows of, and one of them in detail."""

from functools import partial

import pygame

from arena.engine.palette import ALARM, MIST, PANEL
from arena.link.workshop import BotInfo, DropBot
from arena.window.inspector_state import NOT_INSPECTING
from arena.window.pages.page import Page
from arena.window.pages.workshop.bot_detail import HOLD_KEY, BotDetail
from arena.window.pages.workshop.folder import open_folder
from arena.window.pages.workshop.pace import Pace
from arena.window.pages.workshop.parts import shortcut
from arena.window.pages.workshop.words import name_of, state_of, story_of
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.widgets import SUNKEN

LIST_WIDTH = 340
ROW_HEIGHT = 60


class Inspector(Page):
    title = "Inspector"

    def __init__(self, shell: Shell, bot: int | None = None, game: str = "") -> None:
        """It opens on the given bot, or else on one of the game's."""
        super().__init__(shell, "Lines")
        self.bot_detail = BotDetail(shell, lambda bot: int(bot.game != game), bot)

    def update(self, now: float) -> None:
        self.bot_detail.update()

    def closed(self) -> None:
        self.session.inspector.inspect(NOT_INSPECTING)

    def intercept(self, event: pygame.Event) -> bool:
        return shortcut(
            self.shell, event, Pace(self.session).shortcuts | {HOLD_KEY: self.bot_detail.switch_hold}
        )

    def draw(self, ui: Ui) -> None:
        self.header(ui, "What each bot hears, says and prints")
        self.hints(ui)
        pace, switches = Pace(self.session), split_x(FOOTER, -400)[1]
        pace.draw_switches(ui, inset(switches, 0, 4))
        ui.text(pace.meaning, (switches.left - 16, FOOTER.centery), 15, MIST, anchor="midright")
        if (chosen := self.bot_detail.bot) is None:
            self._draw_empty(ui)
            return
        bots = self.bot_detail.bots
        listing, detail = split_x(BODY, LIST_WIDTH)
        ui.panel(listing, "1 bot" if len(bots) == 1 else f"{len(bots)} bots")
        for n, row in ui.list_rows("bots", split_y(inset(listing, 12), 32, 2)[1], len(bots), ROW_HEIGHT):
            self._draw_bot(ui, n, row, bots[n], chosen=bots[n] is chosen)
        ui.panel(detail)
        head, body = split_y(inset(detail, 14), 40, 2)
        self._draw_head(ui, head, chosen)
        self.bot_detail.draw(ui, body, chosen)

    def _draw_empty(self, ui: Ui) -> None:
        ui.panel(BODY)
        advice = "Each game's lobby shows where bots connect, and can make one for you under Your bots."
        ui.nothing(BODY, "bot", "No bot has connected", advice)

    def _draw_bot(self, ui: Ui, n: int, row: Box, bot: BotInfo, *, chosen: bool) -> None:
        ui.row(
            ("bots", n),
            row,
            partial(self.bot_detail.choose, bot),
            mixed(PANEL, ui.accent, 0.18) if chosen else SUNKEN,
        )
        ui.art(
            f"{bot.game}/icon", (row.left + 28, row.centery), 36, self.session.welcome.games[bot.game].accent
        )
        (state, colour), left, top = state_of(bot), row.left + 56, row.centery - 11
        end = ui.text(state, (row.right - 12, top), 13, colour, bold=True, anchor="midright").left
        ui.name(name_of(bot), (left, top), 17, end - left - 8)
        story, colour = story_of(bot)
        ui.text(story, (left, row.centery + 12), 13, colour, width=row.right - left - 12)

    def _draw_head(self, ui: Ui, box: Box, bot: BotInfo) -> None:
        if bot.launched:
            box, buttons = split_x(box, -330)
            folder, drop = columns(inset(buttons, 0, 2), 2, 6)
            show = partial(open_folder, self.shell, bot.folder)
            ui.button("folder", folder, "Open its folder", show, icon="folder", size=15)
            stop = partial(self.shell.send, DropBot(bot.id))
            ui.button("drop", drop, "Remove", stop, icon="cross", ink=ALARM, size=15)
        name = ui.name(name_of(bot), (box.left + 2, box.centery), 25, box.width * 0.6)
        origin = "launched by Arena" if bot.launched else f"from {bot.address}"
        about = f"{self.session.welcome.games[bot.game].title}, {origin}"
        ui.text(about, (name.right + 14, box.centery + 4), 15, MIST, width=box.right - name.right - 14)
