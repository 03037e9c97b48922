"""The inspector beside a match, and the debugger's buttons under it."""

from functools import partial

from arena import link
from arena.engine.palette import EDGE, GOLD, MIST, WHITE
from arena.link.workshop import BotInfo, Step
from arena.window.pages.workshop.bot_detail import HOLD_KEY, BotDetail
from arena.window.pages.workshop.pace import Pace
from arena.window.pages.workshop.parts import shortcut_button
from arena.window.pages.workshop.words import name_of, state_of
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.widgets import SUNKEN, Action

INSPECTOR_KEY, SLOWER_KEY, FASTER_KEY, STEP_KEY = "F1", "F6", "F7", "F8"
PANEL_WIDTH = 470
BAR_HEIGHT = 60
MARGIN = 8


class Debugger:
    def __init__(self, shell: Shell, match: link.MatchInfo, pause: Action) -> None:
        self.match = match
        self.bot_detail = BotDetail(shell, self._rank)
        self._shell = shell
        self._pause = pause

    @property
    def is_open(self) -> bool:
        return self._shell.session.inspector.beside_match

    @property
    def pace(self) -> Pace:
        return Pace(self._shell.session, self.match)

    @property
    def shortcuts(self) -> dict[str, Action | None]:
        """Each opens the debugger too, so that what it did can be seen."""
        tools = {key: action for key, _, _, action in self._tools()} | self.pace.shortcuts
        tools[HOLD_KEY] = self.bot_detail.switch_hold
        return {key: partial(self._use, tool) for key, tool in tools.items() if tool} | {
            INSPECTOR_KEY: self.switch
        }

    def switch(self) -> None:
        self._shell.session.inspector.beside_match = not self.is_open

    def draw(self, ui: Ui) -> Box:
        """Returns the room that is left for the match."""
        rest, side = split_x(ui.window, -(PANEL_WIDTH + 2 * MARGIN), 0)
        view, bar = split_y(rest, -BAR_HEIGHT, 0)
        self._draw_panel(ui, inset(side, MARGIN))
        self._draw_bar(ui, inset(bar, MARGIN).inflate(MARGIN, 0).move(MARGIN / 2, 0))
        return view

    def _tools(self) -> list[tuple[str, str, str, Action | None]]:
        """Each one's key, label, icon and action."""
        return [
            (STEP_KEY, "Step", "step", partial(self._shell.send, Step(self.match.id))),
            (SLOWER_KEY, "Slower", "slower", self.pace.shift(-1)),
            (FASTER_KEY, "Faster", "faster", self.pace.shift(1)),
        ]

    def _use(self, tool: Action) -> None:
        self._shell.session.inspector.beside_match = True
        tool()

    def _rank(self, bot: BotInfo) -> int | None:
        # By name, because a launched bot that crashed is already back as another player.
        plays_here = any(player.name == bot.name for player in self.match.players)
        if bot.game != self.match.game or not plays_here:
            return None
        return 0 if bot.launched else 2 if bot.state == "gone" else 1

    def _draw_bar(self, ui: Ui, box: Box) -> None:
        paused = self.match.phase == "paused"
        buttons, readout = split_x(box, 4 * 138, 6)
        pause, *cells = columns(buttons, 4, 6)
        label, icon = ("Resume", "play") if paused else ("Pause", "pause")
        shortcut_button(ui, "pause", pause, label, self._pause, "P", icon=icon, lit=paused)
        for (key, label, icon, action), cell in zip(self._tools(), cells, strict=True):
            shortcut_button(ui, icon, cell, label, action, key, icon=icon)
        ui.fill(readout, SUNKEN)
        readout = inset(readout, 12, 0)
        tick = f"{'Paused at tick' if paused else 'Tick'} {self._shell.session.inspector.tick:,}"
        ui.name(tick, (readout.left, readout.top + 13), 16, readout.width, GOLD if paused else WHITE)
        ui.text(self.pace.speed_text, (readout.left, readout.top + 32), 13, MIST)

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        head, rest = split_y(inset(box, 12), 40, 6)
        body, foot = split_y(rest, -62, 8)
        title, close = split_x(head, -114, 8)
        shortcut_button(ui, "close", close, "Hide", self.switch, INSPECTOR_KEY, icon="right")
        switches, meaning = split_y(foot, 38, 4)
        self.pace.draw_switches(ui, switches)
        ui.text(self.pace.meaning, meaning.center, 14, MIST, anchor="center", width=meaning.width)
        if (bot := self.bot_detail.bot) is None:
            ui.text("Inspector", title.midleft, 21, bold=True)
            ui.icon("bot", (body.centerx, body.centery - 44), 48, EDGE)
            ui.text("No bot is connected to this match", body.center, 17, MIST, anchor="center")
            return
        bots = self.bot_detail.bots
        if len(bots) > 1:
            title, arrows = split_x(title, -84, 8)
            for step, icon, cell in zip((-1, 1), ("left", "right"), columns(arrows, 2, 4), strict=True):
                neighbour = bots[(bots.index(bot) + step) % len(bots)]
                ui.button(f"{icon} bot", cell, "", partial(self.bot_detail.choose, neighbour), icon=icon)
        state, colour = state_of(bot)
        name = ui.name(name_of(bot), (title.left + 2, title.centery), 21, title.width - 90)
        ui.text(state, (name.right + 10, title.centery + 2), 14, colour, bold=True)
        self.bot_detail.draw(ui, body, bot)
