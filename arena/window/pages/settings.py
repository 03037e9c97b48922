"""Sound, picture, and each person's name and keys."""

from functools import partial
from typing import Any

import pygame
from msgspec.structs import replace

from arena.engine.errors import Refusal
from arena.engine.pad import Button
from arena.engine.palette import ALARM, MIST
from arena.store.preferences import DEFAULT_KEYS, GAMEPADS, KEYBOARDS
from arena.window.devices import key_name
from arena.window.pages.dialogs import dialog_frame
from arena.window.pages.page import Page
from arena.window.pages.questions import ask_name
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, centred, columns, inset, rows, split_x, split_y

HEADINGS: dict[Button, str] = {
    "up": "Up", "left": "Left", "down": "Down", "right": "Right",
    "a": "Action 1", "b": "Action 2", "c": "Action 3",
}  # fmt: skip
NAME_WIDTH = 283


class Settings(Page):
    title = "Settings"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "volume")

    def draw(self, ui: Ui) -> None:
        self.header(ui, "Saved as you change them")
        general, rest = split_y(BODY, 140)
        keyboards, gamepads = split_y(rest, -112)
        self._draw_general(ui, general)
        self._draw_keyboards(ui, keyboards)
        ui.panel(gamepads, "Gamepad players")
        for n, box in enumerate(columns(split_y(inset(gamepads, 18), 30, 0)[1], GAMEPADS)):
            self._draw_name(ui, box, KEYBOARDS + n)
        reset = partial(self._change, keys=DEFAULT_KEYS)
        ui.button("reset", split_x(FOOTER, -260)[1], "Reset the keys", reset, icon="restart")
        self.hints(ui)

    def _draw_general(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        now = self.shell.preferences
        (volume, fullscreen), (mute, calm) = (columns(row, 2) for row in rows(inset(box, 18), 2, 8))
        ui.slider("volume", volume, "Volume", now.volume, self._set_volume)
        ui.toggle("mute", mute, "Mute", now.muted, partial(self._change, muted=not now.muted))
        ui.toggle(
            "fullscreen", fullscreen, "Fullscreen (F11)", self.shell.fullscreen, self.shell.switch_fullscreen
        )
        flip = partial(self._change, reduced_motion=not now.reduced_motion)
        ui.toggle("calm", calm, "Reduced motion", now.reduced_motion, flip)

    def _draw_keyboards(self, ui: Ui, box: Box) -> None:
        ui.panel(box, "Keyboard players")
        for slot, row in enumerate(rows(split_y(inset(box, 18), 30, 0)[1], KEYBOARDS, 8)):
            name, keys = split_x(row, NAME_WIDTH + 3)
            self._draw_name(ui, name, slot)
            bound = self.shell.preferences.keys[slot].by_button()
            for (button, heading), cell in zip(
                HEADINGS.items(), columns(keys, len(HEADINGS), 8), strict=True
            ):
                if slot == 0:
                    ui.caption(heading, (cell.centerx, box.top + 26), "center")
                ui.button(
                    f"key {slot} {button}", cell, "", self.opener(partial(Rebind, slot=slot, button=button))
                )
                ui.key_label(bound[button], cell)

    def _draw_name(self, ui: Ui, box: Box, slot: int) -> None:
        ui.field(
            f"name {slot}", box, "", self.shell.preferences.names[slot], partial(ask_name, self.shell, slot)
        )

    def _set_volume(self, volume: int) -> None:
        self._change(volume=volume, muted=False)
        self.shell.speaker.play("choose")

    def _change(self, **changes: Any) -> None:
        self.shell.prefer(replace(self.shell.preferences, **changes))


class Rebind(Page):
    dialog = True

    def __init__(self, shell: Shell, slot: int, button: Button) -> None:
        super().__init__(shell, "close")
        self.title = f"{HEADINGS[button]} for {shell.preferences.names[slot]}"
        self._slot, self._button = slot, button
        self._problem = ""

    def intercept(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or event.key == pygame.K_ESCAPE or not key_name(event.key):
            return False
        try:
            self.shell.prefer(self.shell.preferences.rebound(self._slot, self._button, key_name(event.key)))
        except Refusal as refusal:
            self._problem = str(refusal)
        else:
            self.close()
        return True

    def draw(self, ui: Ui) -> None:
        body = dialog_frame(ui, centred(560, 220), self)
        ui.text("Press a key", (body.centerx, body.top + 36), 34, ui.accent, bold=True, anchor="center")
        advice = self._problem or "If someone has it already, the two of you swap. Esc cancels."
        colour = ALARM if self._problem else MIST
        ui.text(advice, (body.centerx, body.top + 92), 15, colour, anchor="center", width=body.width)
