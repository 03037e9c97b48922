"""For the projector: whatever the host has on show, and how to join."""

import pygame

from arena import link
from arena.engine.palette import GOLD, MIST
from arena.window.devices import Press
from arena.window.inbox import News
from arena.window.pages.lan import bot_address, web_address
from arena.window.pages.league.board import LiveBoard
from arena.window.pages.league.ceremony import Ceremony
from arena.window.pages.page import Page
from arena.window.pages.party import PartyPage
from arena.window.pages.podium import draw_podium, risen
from arena.window.session import match_channel
from arena.window.shell import Shell
from arena.window.ui import Box, Ui


class BigScreen(Page):
    title = "Big screen"
    full_view = True

    def __init__(self, shell: Shell, *, idle: bool = False) -> None:
        """When it came because the menu was left `idle`, it is silent and a moving mouse ends it."""
        super().__init__(shell)
        self._idle = idle
        self._match: link.MatchInfo | None = None
        self._game = next(iter(self.session.welcome.games))
        self._podium_since: float | None = None

    def update(self, now: float) -> None:
        on_show = self.session.overview.on_show
        match = self._match = self.session.match(on_show.match)
        self._game = match.game if match else on_show.demo or self._game
        self._podium_since = (self._podium_since or now) if match and match.podium else None
        self.heard = match_channel(match.id) if match and not self._idle else ""
        if on_show.party:
            self._idle = False
            self.shell.open(BigScreenParty(self.shell, self))
        elif on_show.board and self.session.tournament.plan:
            self._idle = False  # a tournament is worth hearing
            self.shell.open(BigScreenBoard(self.shell, self))

    def watch(self) -> link.Watch:
        return link.Watch(matches=[self._match.id]) if self._match else link.Watch(demos=[self._game])

    def intercept(self, event: pygame.Event) -> bool:
        moved = event.type == pygame.MOUSEMOTION and self._idle
        woken = moved or event.type == pygame.MOUSEBUTTONDOWN
        if woken or (event.type == pygame.KEYDOWN and event.key != pygame.K_F11):
            self.close()
        return self not in self.shell.pages

    def handle(self, press: Press) -> bool:
        if press.on_gamepad:
            self.close()
        return press.on_gamepad

    def draw(self, ui: Ui) -> None:
        channel = match_channel(self._match.id) if self._match else f"demo:{self._game}"
        if self._match and self._podium_since:
            ui.backdrop(self.accent)
            rise = 1 if self.shell.preferences.reduced_motion else risen(ui.now - self._podium_since)
            draw_podium(ui, self._match, self._match.level, rise)
        elif picture := self.session.pictures.get(channel):
            ui.picture(picture, ui.above_band)
        else:
            ui.backdrop(self.accent)
        band = ui.band()
        guide, network = self.session.welcome.games[self._game], self.session.overview.network
        ui.art(f"{self._game}/icon", (band.left + 62, band.centery), 64, guide.accent)
        ui.text(guide.title, (band.left + 110, band.centery - 15), 32, guide.accent, bold=True)
        ui.text("Press any key to play", (band.left + 110, band.centery + 22), 18, MIST, width=290)
        for left, caption, address in (
            (band.left + 420, "Bots connect to", bot_address(self.session, self._game).partition(" ")[0]),
            (band.right - 500, "People join at" if network.lan else "Watch at", web_address(network)),
        ):
            ui.caption(caption, (left, band.centery - 20))
            ui.name(address, (left, band.centery + 12), 27, 310)
        if network.lan and network.join_url:
            card = Box(band.right - 176, band.bottom - 212, 160, 200)
            ui.panel(card)
            ui.qr_code(network.join_url, Box(card.left + 10, card.top + 10, 140, 140))
            ui.text(network.join_code, (card.centerx, card.bottom - 26), 28, GOLD, bold=True, anchor="center")


class BigScreenParty(PartyPage):
    """The party, in front of the big screen for as long as it is on show."""

    def __init__(self, shell: Shell, big_screen: BigScreen) -> None:
        super().__init__(shell)
        self._big_screen = big_screen

    def update(self, now: float) -> None:
        if self.session.overview.on_show.party:
            super().update(now)
        else:
            self.shell.close(self)

    def close(self) -> None:
        self._big_screen.close()


class BigScreenBoard(LiveBoard):
    """The tournament's board, in front of the big screen for as long as it is on show."""

    turns_to_games = False

    def __init__(self, shell: Shell, big_screen: BigScreen) -> None:
        super().__init__(shell)
        self._big_screen = big_screen

    def hear(self, news: News) -> None:
        if not self.session.overview.on_show.board and isinstance(self.shell.pages[-1], Ceremony):
            self.close()

    def update(self, now: float) -> None:
        """A ruling that the organiser is making is left to end first."""
        if not self.session.overview.on_show.board and self.shell.pages[-1] is self:
            self.close()
        else:
            super().update(now)

    def back(self) -> None:
        self._big_screen.close()
