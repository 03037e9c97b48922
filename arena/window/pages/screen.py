"""What every screen can do. Override what matters."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import pygame

from arena import link
from arena.engine.palette import MIST
from arena.window.devices import Press
from arena.window.inbox import News
from arena.window.session import Session
from arena.window.shell import Shell
from arena.window.ui import Ui
from arena.window.ui.focus import Focus, Key
from arena.window.ui.layout import FOOTER, HEADER, Box
from arena.window.ui.widgets import ACCENT, Action


class Screen(ABC):
    title = ""  # in the header, and in the window's title bar
    dialog = False  # drawn over the screen behind it, which stays in charge of watching and following
    # A match has the whole window: it is drawn with its HUD, and notices keep out of the way.
    full_view = False
    heard = ""  # the channel whose sounds play
    accent = ACCENT

    def __init__(self, shell: Shell, first: Key = "") -> None:
        """`first` is the control that starts with the focus."""
        self.shell = shell
        self.focus = Focus(first)

    @property
    def session(self) -> Session:
        return self.shell.session

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def update(self, now: float) -> None:  # noqa: B027
        """Before each frame. Unlike `draw`, it may open and close screens."""

    def hear(self, news: News) -> None:  # noqa: B027
        """Each message from the host, also while another screen is in front."""

    def watch(self) -> link.Watch:
        """What it wants pictures of, which then appear in `session.pictures`."""
        return link.Watch()

    def follows(self, match: link.MatchInfo) -> bool:
        """Whether to turn to a match that has just started without anyone from this window."""
        return False

    def intercept(self, event: pygame.Event) -> bool:
        """Take an event before it has any meaning."""
        return False

    def handle(self, press: Press) -> bool:
        """Take a press before the controls do."""
        return False

    def back(self) -> None:
        self.close()

    def close(self) -> None:
        self.shell.close(self)

    def closed(self) -> None:  # noqa: B027
        """Called once, whoever closed it."""

    def opener(self, screen: Callable[[Shell], "Screen"]) -> Action:
        """An action that opens another screen."""
        return lambda: self.shell.open(screen(self.shell))

    def page(self, ui: Ui, subtitle: str = "", art: str = "") -> None:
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
