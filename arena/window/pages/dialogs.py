"""Questions with a few answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from arena.engine.guide import Skill
from arena.engine.looks import CHARACTERS
from arena.engine.palette import ALARM, WHITE
from arena.window.pages.page import Page
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, inset, split_y
from arena.window.ui.canvas import LINE_SPACING
from arena.window.ui.widgets import ROW_GAP, Action

MOST_ROWS = 7
DETAIL_SIZE = 14


@dataclass(frozen=True)
class Option:
    label: str
    action: Action
    icon: str = ""
    detail: str = ""
    grave: bool = False
    art: str = ""  # in place of an icon


def character_option(skill: Skill, action: Action) -> Option:
    """A house bot, with its face."""
    name = CHARACTERS[skill]
    return Option(f"{name}, {skill}", action, art=f"faces/{name.lower()}")


class Choice(Page):
    dialog = True

    def __init__(self, shell: Shell, title: str, options: Sequence[Option], first: int = 0) -> None:
        super().__init__(shell, ("options", first))
        self.title = title
        self.options = options

    def draw(self, ui: Ui) -> None:
        width, height = (860, 78) if any(option.detail for option in self.options) else (440, 52)
        box = centred(width, min(len(self.options), MOST_ROWS) * height - ROW_GAP + 101)
        body = dialog_frame(ui, box, self)
        for n, row in ui.list_rows("options", body, len(self.options), height):
            option = self.options[n]
            ui.row(("options", n), row, partial(self._choose, option))
            ink = ALARM if option.grave else WHITE
            if option.art:
                ui.art(option.art, (row.left + 26, row.centery), 38, ui.accent)
            elif option.icon:
                ui.icon(option.icon, (row.left + 26, row.centery), 20, ink)
            left, room = row.left + 50, row.width - 62
            detail = min(2, len(ui.lines(option.detail, DETAIL_SIZE, room))) * DETAIL_SIZE * LINE_SPACING
            middle = row.centery - detail / 2
            ui.name(option.label, (left, middle), 17, room, ink)
            ui.paragraph(option.detail, Box(left, middle + 11, room, detail), DETAIL_SIZE)

    def _choose(self, option: Option) -> None:
        self.close()
        option.action()


def dialog_frame(ui: Ui, box: Box, page: Page) -> Box:
    """Dims what is behind, and draws a panel with a title and a way out. Returns the room left in it."""
    ui.dim()
    ui.panel(box)
    head, body = split_y(inset(box, 22), 40, 16)
    ui.name(page.title, head.midleft, 23, head.width - 56)
    ui.button("close", Box(head.right - 40, head.top, 40, 40), "", page.back, icon="cross")
    return body
