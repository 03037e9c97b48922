"""The choices over a match: as a menu while it is paused, and as a bar while the mouse moves."""

from collections.abc import Sequence
from typing import NamedTuple

from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_y
from arena.window.ui.widgets import Action


class MenuItem(NamedTuple):
    label: str
    icon: str
    key: str
    action: Action | None


def draw_menu(ui: Ui, title: str, items: Sequence[MenuItem], *, with_keys: bool) -> None:
    ui.dim(0.4)
    box = centred(400, 116 + 60 * len(items))
    ui.panel(box)
    head, body = split_y(inset(box, 24), 60, 16)
    ui.text(title, head.center, 40, bold=True, anchor="center")
    for (label, icon, key, action), row in zip(items, rows(body, len(items), 8), strict=True):
        ui.button(label, row, label, action, icon=icon, size=19)
        if key and action and with_keys:
            ui.keycap(key, Box(row.right - 54, row.centery - 13, 42, 26))


def draw_tools(ui: Ui, items: Sequence[MenuItem]) -> None:
    bar = Box(0, 0, 196 * len(items), 44).move_to(midbottom=(ui.clear.centerx, ui.clear.bottom - 16))
    for (label, icon, _, action), box in zip(items, columns(bar, len(items), 8), strict=True):
        ui.button(f"{label} tool", box, label, action, icon=icon, size=15, focusable=False)
