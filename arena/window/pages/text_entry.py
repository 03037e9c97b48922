"""One line of text, from the keyboard or from keys drawn in the window."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial

import pygame

from arena.engine.errors import Refusal
from arena.engine.palette import ALARM, EDGE, FIRE, MIST, NIGHT, WHITE
from arena.engine.text import is_blank
from arena.window.devices import Press
from arena.window.pages.dialogs import dialog_frame
from arena.window.pages.page import Page
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_y
from arena.window.ui.focus import DIRECTIONS, Control, Point
from arena.window.ui.line_editor import LineEditor

LETTERS = ("1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm_-.")
TEXT_SIZE = 24
BLINK_SECONDS = 1.0
MOST_IN_VIEW = 120  # characters; more than the field can hold
BLANK = "That is only spaces or invisible characters. Type something that can be read."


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
        self.title, self.hint = title, hint
        self.line = LineEditor(text, limit)
        self._done = done
        self._first = 0  # the first character in view
        self._capitals = False
        self.problem = ""
        pygame.key.start_text_input()

    def closed(self) -> None:
        pygame.key.stop_text_input()

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_v and event.mod & pygame.KMOD_CTRL:
            self._type(pygame.scrap.get_text().strip())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_DELETE:
            self._erase(1)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_HOME, pygame.K_END):
            self.line.move_to(len(self.line.text) if event.key == pygame.K_END else 0)
        else:
            return False
        self.focus.id = "done"
        return True

    def handle(self, press: Press) -> bool:
        if press.action == "erase":
            self._erase()
        elif press.action in ("left", "right") and not press.on_gamepad:
            self.line.move(DIRECTIONS[press.action][0])
        elif press.action in ("page up", "page down") and press.on_gamepad:
            self.line.move(1 if press.action == "page down" else -1)
        elif press.action == "pause" and press.on_gamepad:
            self._finish()
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        body = dialog_frame(ui, centred(640, 470), self)
        field, rest = split_y(body, 56, 38)
        self._draw_field(ui, field)
        note = (self.problem, ALARM) if self.problem else (self.hint, MIST)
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
        line, room = self.line, inset(box, 16, 10)

        def width(start: int, end: int) -> float:
            return ui.text_width(line.text[start:end], TEXT_SIZE)

        self._first = max(min(self._first, line.caret - 1), line.caret - MOST_IN_VIEW, 0)
        while width(self._first, line.caret) > room.width:
            self._first += 1
        first = self._first
        ends = range(first, min(len(line.text), first + MOST_IN_VIEW) + 1)
        last = first + bisect_left(ends, True, key=lambda end: width(first, end) > room.width) - 1

        def place_caret(point: Point) -> None:
            def middle(at: int) -> float:
                return room.left + (width(first, at) + width(first, at + 1)) / 2

            line.move_to(first + bisect_left(range(first, last), point[0], key=middle))

        ui.add(Control("field", box, drag=place_caret, focusable=False))
        ui.fill(box, NIGHT, EDGE)
        if line.selected and line.text:
            selection = room.move_to(width=width(first, last)).inflate(8, 0)
            ui.fill(selection, mixed(NIGHT, ui.accent, 0.35), radius=4)
        ui.text(line.text[first:last], room.midleft, TEXT_SIZE)
        if (ui.now - self.shell.last_input) % BLINK_SECONDS < BLINK_SECONDS / 2:
            ui.fill(Box(room.left + width(first, line.caret), room.top + 3, 2, 30), ui.accent)

    def _type(self, typed: str) -> None:
        self.problem = "" if self.line.insert(typed) else f"At most {self.line.limit} characters fit."

    def _erase(self, step: int = -1) -> None:
        self.line.erase(step)
        self.problem = ""

    def _shift(self) -> None:
        self._capitals = not self._capitals

    def _finish(self) -> None:
        try:
            if self.line.text and is_blank(self.line.text):
                raise Refusal(BLANK)
            self._done(self.line.text.strip())
        except Refusal as refusal:
            self.problem = str(refusal)
        else:
            self.close()
