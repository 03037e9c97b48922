"""One bot in detail. The inspector's page and a match's side panel both show it."""

from collections.abc import Callable
from functools import partial
from typing import Literal, get_args

from arena.engine.palette import EDGE, GOLD, GOOD, MIST
from arena.link.workshop import BotInfo, Inspect, Inspection
from arena.window.pages.workshop import figures
from arena.window.pages.workshop.log import Entry, Log
from arena.window.pages.workshop.parts import shortcut_button, tabs
from arena.window.pages.workshop.words import whole_story_of
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, inset, split_x, split_y
from arena.window.ui.canvas import LINE_SPACING
from arena.window.ui.widgets import SUNKEN

Tab = Literal["Lines", "Problems", "Output"]

HOLD_KEY = "F2"
STORY_SIZE = 15
STORY_LINES = 2
_LINES = {
    "sent": partial(Entry, "Sent to the bot", colour=MIST, icon="right", wraps=False),
    "received": partial(Entry, "Received from the bot", colour=GOOD, icon="left", wraps=False),
    "problem": partial(Entry, "A problem", colour=GOLD, icon="warning"),
}


class BotDetail:
    def __init__(
        self, shell: Shell, rank: Callable[[BotInfo], int | None], chosen: int | None = None
    ) -> None:
        """`rank` puts the likeliest bot first, and leaves out those for which it gives None."""
        self._inspector = shell.session.inspector
        self._rank = rank
        self._chosen = chosen
        self._held: Inspection | None = None
        self._tab: Tab | None = None  # None shows whichever has the most to say
        self._shown_tab: Tab | None = None
        self._log = Log(shell, self._hold)

    @property
    def is_held(self) -> bool:
        return self._held is not None

    @property
    def bots(self) -> list[BotInfo]:
        return [bot for bot in self._seen.bots if self._rank(bot) is not None]

    @property
    def bot(self) -> BotInfo | None:
        bots = self.bots
        likeliest = min(bots, key=lambda bot: self._rank(bot) or 0, default=None)
        return next((bot for bot in bots if bot.id == self._chosen), likeliest)

    @property
    def entries(self) -> list[Entry]:
        seen = self._seen
        if self.bot is None or seen.bot != self.bot.id:
            return []
        if self.tab == "Lines":
            return [_LINES[line.kind](line.text) for line in seen.lines]
        if self.tab == "Problems":
            return [_LINES["problem"](problem) for problem in dict.fromkeys(seen.problems)]
        return [Entry("Output", line) for line in seen.output]

    @property
    def tab(self) -> Tab:
        bot, seen = self.bot, self._seen
        failed = bot and (bot.fault or bot.state in ("gone", "building"))
        if bot and not self._tab and seen.output and (failed or not seen.lines):
            return "Output"
        return self._tab or "Lines"

    def update(self) -> None:
        self._inspector.inspect(Inspect(bot=self.bot.id if self.bot else self._chosen))

    def choose(self, bot: BotInfo) -> None:
        self._chosen, self._tab = bot.id, None
        self._let_go()

    def switch_hold(self) -> None:
        if self._held:
            self._let_go()
        else:
            self._hold()

    def draw(self, ui: Ui, box: Box, bot: BotInfo) -> None:
        story, rest = split_y(box, STORY_LINES * STORY_SIZE * LINE_SPACING, 6)
        tiles, rest = split_y(rest, figures.HEIGHT, 8)
        head, log = split_y(rest, 36, 8)
        words, colour = whole_story_of(bot)
        ui.paragraph(words, inset(story, 2, 0), STORY_SIZE, colour)
        figures.draw_figures(ui, tiles, bot)
        names, hold = split_x(head, -132, 8)
        tabs(ui, names.move_to(width=min(names.width, 420)), get_args(Tab), self.tab, self._show)
        label, icon = ("Follow", "play") if self._held else ("Hold", "pause")
        shortcut_button(ui, "hold", hold, label, self.switch_hold, HOLD_KEY, icon=icon, lit=self.is_held)
        ui.fill(log, SUNKEN, GOLD if self._held else EDGE)
        if self.tab != self._shown_tab:
            self._shown_tab = self.tab
            self._log.rewind()
        entries = self.entries
        self._log.draw(ui, log, entries, held=self.is_held)
        if not entries:
            ui.text(self._nothing(bot), log.center, 15, MIST, anchor="center", width=log.width - 24)

    @property
    def _seen(self) -> Inspection:
        return self._held or self._inspector.inspection

    def _nothing(self, bot: BotInfo) -> str:
        if self.tab == "Output":
            return "It has printed nothing" if bot.launched else "Its output is where you started it"
        return "Nothing has passed either way" if self.tab == "Lines" else "Nothing that it sent was ignored"

    def _show(self, tab: Tab) -> None:
        self._tab = tab

    def _hold(self) -> None:
        if self.bot and self._seen.bot == self.bot.id:
            self._held = self._seen

    def _let_go(self) -> None:
        self._held = None
        self._log.rewind()
