"""What the window asks of every page. A page overrides what matters to it."""

from abc import ABC, abstractmethod

import pygame

from arena import link
from arena.window.devices import Press
from arena.window.inbox import News
from arena.window.ui import Ui
from arena.window.ui.focus import Focus
from arena.window.ui.widgets import ACCENT


class PageHooks(ABC):
    title = ""  # in the header, and in the window's title bar
    dialog = False  # drawn over the page behind it, which stays in charge of watching and following
    # A match has the whole window: it is drawn with its HUD, and notices keep out of the way.
    full_view = False
    heard = ""  # the channel whose sounds play
    accent = ACCENT
    focus: Focus

    @abstractmethod
    def draw(self, ui: Ui) -> None: ...

    def update(self, now: float) -> None:  # noqa: B027
        """Before each frame. Unlike `draw`, it may open and close pages."""

    def hear(self, news: News) -> None:  # noqa: B027
        """Each message from the host, also while another page is in front."""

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

    @abstractmethod
    def back(self) -> None: ...

    def closed(self) -> None:  # noqa: B027
        """Called once, whoever closed it."""
