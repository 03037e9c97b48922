"""The lobby's cards on how to play, and with which keys."""

from typing import get_args

from arena import link
from arena.engine.guide import Briefing, Guide
from arena.engine.pad import Button
from arena.engine.palette import MIST, WHITE
from arena.store.preferences import KEYBOARDS, Preferences
from arena.window.devices import GAMEPAD_KEYS
from arena.window.ui import Box, Ui, columns, inset, rows, split_x, split_y
from arena.window.ui.canvas import LINE_SPACING
from arena.window.ui.widgets import FAINT

TEXT_SIZES = (18, 17, 16, 15, 14, 13)
POINT_GAP = 6
KEYS_WIDTH = 226


def draw_how_to_play(ui: Ui, box: Box, briefing: Briefing) -> None:
    """Under the heading of a panel."""
    points = briefing.goal, *briefing.tips
    room = Box(box.left + 36, box.top + 46, box.width - 52, box.height - 52)

    def height(size: int) -> float:
        lines = sum(len(ui.lines(point, size, room.width)) for point in points)
        return lines * size * LINE_SPACING + POINT_GAP * len(points)

    size = next((size for size in TEXT_SIZES if height(size) <= room.height), TEXT_SIZES[-1])
    for point in points:
        ui.fill(Box(box.left + 19, room.top + size * LINE_SPACING / 2 - 3, 7, 7), ui.accent)
        room = split_y(room, ui.paragraph(point, room, size, WHITE), POINT_GAP)[1]


def draw_keys(
    ui: Ui, box: Box, guide: Guide, preferences: Preferences, seated: dict[int, link.PlayerInfo]
) -> None:
    """A column for each keyboard player, in their seat's colour, and one for gamepads."""
    ui.panel(box, "Keys")
    keysets = [*(keys.by_button() for keys in preferences.keys), GAMEPAD_KEYS]
    colours = [seated[slot].colour if slot in seated else FAINT for slot in range(KEYBOARDS)]
    colours.append(WHITE if max(seated, default=0) >= KEYBOARDS else FAINT)
    buttons: list[Button] = [button for button in get_args(Button) if button in guide.buttons]
    table = split_y(inset(box, 18, 12), 30, 2)[1]
    lines = [(guide.buttons[button], button, WHITE) for button in buttons]
    lines.append(("Take a seat", "a", MIST))
    for n, ((label, button, ink), row) in enumerate(zip(lines, rows(table, len(lines), 4), strict=True)):
        words, cells = split_x(row, -KEYS_WIDTH, 6)
        ui.text(label[:1].upper() + label[1:], words.midleft, 15, ink, width=words.width)
        for slot, cell in enumerate(columns(cells, len(keysets), 4)):
            if n == 0 and slot < KEYBOARDS:
                ui.text(
                    str(slot + 1), (cell.centerx, box.top + 26), 15, colours[slot], bold=True, anchor="center"
                )
            elif n == 0:
                ui.icon("gamepad", (cell.centerx, box.top + 26), 22, colours[slot])
            if n < len(buttons):
                ui.keycap(keysets[slot][button], cell, colours[slot])
            elif slot in seated and slot < KEYBOARDS:
                ui.icon("check", cell.center, 16, colours[slot])
            else:
                ui.keycap(keysets[slot][button], cell, WHITE)
