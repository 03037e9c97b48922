"""The notices so far, with what the host's log says of bots and matches."""

from arena.engine.palette import MIST, WHITE
from arena.window.pages.page import Page
from arena.window.shell import Shell
from arena.window.ui import BODY, Box, Ui, inset

TEXT_SIZE = 15


class NoticeList(Page):
    title = "Notices"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, ("notes", 0))

    def draw(self, ui: Ui) -> None:
        notes = self.shell.notices.history
        self.header(ui, "Newest first" if notes else "None yet")
        ui.panel(BODY)
        for n, row in ui.list_rows("notes", inset(BODY, 16), len(notes), 56):
            ui.row(("notes", n), row)
            notes[n].draw_icon(ui, (row.left + 26, row.centery))
            ui.text(notes[n].clock, (row.left + 50, row.centery), TEXT_SIZE, MIST)
            words = Box(row.left + 130, 0, row.width - 146, 21)
            words.height *= min(2, len(ui.lines(notes[n].text, TEXT_SIZE, words.width)))
            ui.paragraph(notes[n].text, words.move_to(centery=row.centery), TEXT_SIZE, WHITE)
        self.hints(ui)
