"""Lines that follow their newest, until they are scrolled."""

import textwrap
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from arena.engine.palette import EDGE, WHITE
from arena.window.pages.dialogs import dialog_frame
from arena.window.pages.page import Page
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, inset
from arena.window.ui.focus import Control, Scroll
from arena.window.ui.widgets import RAISED, ROW_GAP, SUNKEN

TEXT_SIZE = 14
ROW_HEIGHT = 22
GUTTER = 28
# Of the text's size. Measuring every line of a chatty bot would cost frames.
USUAL_LETTER_WIDTH = 0.57
NARROWEST_LETTER_WIDTH = 0.3
WHOLE_WIDTH = 1000


class Entry(NamedTuple):
    title: str  # what kind of line it is
    text: str
    colour: str = WHITE
    icon: str = ""
    wraps: bool = True


class Log:
    def __init__(self, shell: Shell, hold: Callable[[], None]) -> None:
        self._shell = shell
        self._hold = hold
        self._end = 0  # the first row in view, when the last one was

    def draw(self, ui: Ui, box: Box, entries: Sequence[Entry], *, held: bool) -> None:
        room = inset(box, 6)
        letters = int((room.width - 2 * GUTTER) / TEXT_SIZE / USUAL_LETTER_WIDTH)
        rows = [(entry, n, text) for entry in entries for n, text in enumerate(_rows(entry, letters))]
        scroll = ui.focus.scrolls.setdefault("log", Scroll(room))
        if not held and scroll.first >= self._end:
            scroll.first = len(rows)
        for n, row in ui.list_rows("log", room, len(rows), ROW_HEIGHT):
            self._draw_row(ui, n, row.inflate(0, ROW_GAP), *rows[n])
        self._end = max(0, len(rows) - scroll.visible)
        if scroll.first < self._end and not held:
            self._hold()

    def rewind(self) -> None:
        """Go to the newest line at the next drawing that is not held."""
        self._end = -1

    def _draw_row(self, ui: Ui, n: int, row: Box, entry: Entry, part: int, text: str) -> None:
        if ui.add(Control(("log", n), row, partial(self._open, entry))):
            ui.fill(row, RAISED, WHITE, 5)
        if entry.icon and not part:
            ui.icon(entry.icon, (row.left + GUTTER / 2, row.centery), 14, entry.colour)
        left = row.left + (GUTTER if entry.icon else 8)
        fitting = text[: int(row.width / TEXT_SIZE / NARROWEST_LETTER_WIDTH)]
        ui.text(fitting, (left, row.centery), TEXT_SIZE, entry.colour, width=row.right - left - 4)

    def _open(self, entry: Entry) -> None:
        self._hold()
        self._shell.open(WholeLine(self._shell, entry))


class WholeLine(Page):
    dialog = True

    def __init__(self, shell: Shell, entry: Entry) -> None:
        super().__init__(shell, "close")
        self.title, self.text = entry.title, entry.text

    def draw(self, ui: Ui) -> None:
        rows = _wrapped(self.text, int(WHOLE_WIDTH / TEXT_SIZE / USUAL_LETTER_WIDTH))
        body = dialog_frame(ui, centred(WHOLE_WIDTH + 68, len(rows) * ROW_HEIGHT + 124), self)
        ui.fill(body, SUNKEN, EDGE)
        for n, text in enumerate(rows):
            at = body.left + 12, body.top + 12 + (n + 0.5) * ROW_HEIGHT
            ui.text(text, at, TEXT_SIZE, width=WHOLE_WIDTH)


def _rows(entry: Entry, letters: int) -> Sequence[str]:
    return _wrapped(entry.text, letters) if entry.wraps else [entry.text]


@lru_cache(maxsize=512)
def _wrapped(text: str, letters: int) -> Sequence[str]:
    return textwrap.wrap(text, letters, break_on_hyphens=False) or [""]
