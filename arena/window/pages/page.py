"""The base of every page: its shell, its header and its way back."""

from collections.abc import Callable

from arena.engine.palette import MIST
from arena.window.page_hooks import PageHooks
from arena.window.session import Session
from arena.window.shell import Shell
from arena.window.ui import Ui
from arena.window.ui.focus import ControlId, Focus
from arena.window.ui.layout import FOOTER, HEADER, Box
from arena.window.ui.widgets import Action

HINTS_WIDTH = 260  # of the two that every page has


class Page(PageHooks):
    def __init__(self, shell: Shell, first: ControlId = "") -> None:
        """`first` is the control that starts with the focus."""
        self.shell = shell
        self.focus = Focus(first)

    @property
    def session(self) -> Session:
        return self.shell.session

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.shell.close(self)

    def opener(self, page: Callable[[Shell], "Page"]) -> Action:
        """An action that opens another page."""
        return lambda: self.shell.open(page(self.shell))

    def header(self, ui: Ui, subtitle: str = "", art: str = "") -> None:
        """The backdrop, and the header with its way back."""
        ui.backdrop(self.accent)
        back = Box(HEADER.left, HEADER.centery - 24, 48, 48)
        ui.button("back", back, "", self.back, icon="left")
        left = back.right + 18
        if art:
            ui.art(art, (left + 26, HEADER.centery), 52, self.accent)
            left += 66
        heading = ui.text(self.title, (left, HEADER.centery), 34, bold=True)
        ui.text(
            subtitle, (heading.right + 18, HEADER.centery + 6), 17, MIST, width=HEADER.right - heading.right
        )

    def hints(self, ui: Ui, *more: tuple[str, str]) -> None:
        choose, back = ("A", "B") if self.shell.on_gamepad else ("Enter", "Esc")
        ui.hints(FOOTER.midleft, (choose, "Choose"), (back, "Back"), *more)
