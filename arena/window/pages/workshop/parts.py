"""Small widgets of the workshop."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import pygame

from arena.engine.palette import GOLD, MIST, PANEL, WHITE
from arena.window.devices import key_name
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns
from arena.window.ui.focus import Control
from arena.window.ui.widgets import FAINT, ICON_ROOM, RAISED, SUNKEN, Action

Name = TypeVar("Name", bound=str)

TEXT_SIZE = 15
KEY_SIZE = (28, 22)
_MODIFIERS = pygame.KMOD_ALT | pygame.KMOD_CTRL | pygame.KMOD_GUI


def tabs(ui: Ui, box: Box, names: Sequence[Name], chosen: Name, choose: Callable[[Name], object]) -> None:
    for name, cell in zip(names, columns(box, len(names), 4), strict=True):
        lit = name == chosen
        ui.plate(Control(name, cell, partial(choose, name)), mixed(PANEL, ui.accent, 0.3) if lit else SUNKEN)
        ui.name(name, cell.center, TEXT_SIZE, cell.width - 10, WHITE if lit else MIST, "center")


def shortcut_button(
    ui: Ui,
    control_id: str,
    box: Box,
    label: str,
    press: Action | None,
    cap: str,
    *,
    icon: str,
    lit: bool = False,
) -> None:
    """A button that shows its shortcut."""
    colour = mixed(PANEL, GOLD, 0.25) if lit else RAISED if press else SUNKEN
    ui.plate(Control(control_id, box, press, focusable=press is not None), colour)
    ink = GOLD if lit else WHITE if press else FAINT
    ui.icon(icon, (box.left + 19, box.centery), 16, ink)
    keycap = Box((0, 0), KEY_SIZE).move_to(midright=(box.right - 7, box.centery))
    left = box.left + ICON_ROOM + 5
    ui.name(label, (left, box.centery), TEXT_SIZE, keycap.left - left - 2, ink)
    ui.keycap(cap, keycap, MIST)


def shortcut(shell: Shell, event: pygame.Event, actions: Mapping[str, Action | None]) -> bool:
    """Does what a key stands for, unless a player has chosen that key. Returns whether it did."""
    if event.type != pygame.KEYDOWN or event.mod & _MODIFIERS:
        return False
    name = key_name(event.key)
    action = None if shell.preferences.binding(name) else actions.get(name)
    if action:
        action()
    return action is not None
