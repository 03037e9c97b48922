"""One line of text, from the keyboard or from keys drawn in the window."""

from collections.abc import Callable
from functools import partial

import pygame

from arena.engine.errors import Refusal
from arena.engine.palette import ALARM, EDGE, FIRE, MIST, NIGHT, WHITE
from arena.engine.text import printable
from arena.window.devices import Press
from arena.window.pages.dialogs import dialog_frame
from arena.window.pages.page import Page
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, rows, split_y

LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm_-.")
TEXT_SIZE = 24
BLINK_SECONDS = 1.0


class TextEntry(Page):
    """`done` may raise `Refusal`, which keeps the dialog open with the reason."""

    dialog = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        done: Callable[[str], object],
        *,
        limit: int,
        hint: str = "",
    ) -> None:
        super().__init__(shell, "q" if shell.on_gamepad else "done")
        self.title, self.text, self.hint = title, text, hint
        self._done, self._limit = done, limit
        self._selected = True  # the first thing typed replaces the old text
        self._capitals = False
        self._problem = ""
        pygame.key.start_text_input()

    def closed(self) -> None:
        pygame.key.stop_text_input()

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_v and event.mod & pygame.KMOD_CTRL:
            self._type(pygame.scrap.get_text().strip())
        else:
            return False
        self.focus.id = "done"
        return True

    def handle(self, press: Press) -> bool:
        if press.action == "erase":
            self._erase()
        elif press.action == "pause" and press.on_gamepad:
            self._finish()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        body = dialog_frame(ui, centred(640, 470), self)
        field, rest = split_y(body, 56, 38)
        self._draw_field(ui, field)
        note = (self._problem, ALARM) if self._problem else (self.hint, MIST)
        ui.text(note[0], (field.left, field.bottom + 18), 14, note[1], width=field.width)
        *lines, last = rows(rest, len(LETTERS) + 1, 6)
        for letters, line in zip(LETTERS, lines, strict=True):
            for letter, box in zip(letters, columns(line, len(letters), 6), strict=True):
                shown = letter.upper() if self._capitals else letter
                ui.button(letter, box, shown, partial(self._type, shown), size=19)
        shift, space, erase, done = columns(last, 4, 6)
        ui.button("shift", shift, "Shift", self._shift, icon="up", ink=FIRE if self._capitals else WHITE)
        ui.button("space", space, "Space", partial(self._type, " "))
        ui.button("erase", erase, "Erase", self._erase, icon="left")
        ui.button("done", done, "Done", self._finish, icon="check", primary=True)

    def _draw_field(self, ui: Ui, box: Box) -> None:
        ui.fill(box, NIGHT, EDGE)
        shown = self.text
        while (width := ui.text_width(shown, TEXT_SIZE)) > box.width - 40:
            shown = shown[1 + len(shown) // 8 :]
        if self._selected and shown:
            ui.fill(Box(box.left + 12, box.top + 10, width + 8, 36), mixed(NIGHT, ui.accent, 0.35), radius=4)
        ui.text(shown, (box.left + 16, box.centery), TEXT_SIZE)
        if ui.now % BLINK_SECONDS < BLINK_SECONDS / 2:
            ui.fill(Box(box.left + 18 + width, box.top + 13, 2, 30), ui.accent)

    def _type(self, typed: str) -> None:
        typed = typed if typed == " " else printable(typed, self._limit + 1)
        text = typed if self._selected else self.text + typed
        self._problem = f"At most {self._limit} characters fit." if len(text) > self._limit else ""
        self.text, self._selected = text[: self._limit], False

    def _erase(self) -> None:
        self.text, self._selected, self._problem = "" if self._selected else self.text[:-1], False, ""

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _finish(self) -> None:
        try:
            self._done(self.text.strip())
        except Refusal as refusal:
            self._problem = str(refusal)
        else:
            self.close()
