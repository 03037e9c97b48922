"""For the projector: the featured match, or any other, or house bots at each game; and how to join."""

from math import inf

import pygame

from arena import link
from arena.engine.palette import GOLD, MIST
from arena.window.devices import Press
from arena.window.pages.lan import bot_address, web_address
from arena.window.pages.page import Page
from arena.window.pages.results import verdict
from arena.window.session import match_channel
from arena.window.shell import Shell
from arena.window.ui import Box, Ui

DEMO_SECONDS = 30
VERDICT_SECONDS = 6


class BigScreen(Page):
    title = "Big screen"
    full_view = True

    def __init__(self, shell: Shell, *, idle: bool = False) -> None:
        """When it came because the menu was left `idle`, it is silent and a moving mouse ends it."""
        super().__init__(shell)
        self._idle = idle
        self._match: link.MatchInfo | None = None
        self._live_at = -inf
        self._began: float | None = None
        self._game = next(iter(self.session.welcome.games))

    def update(self, now: float) -> None:
        live, featured = self.session.live_matches, self.session.match(self.session.overview.featured)
        shown = self.session.match(self._match.id) if self._match else None
        if shown and shown.phase == "finished" and now - self._live_at < VERDICT_SECONDS:
            self._match = shown
        elif live:
            self._match = next(match for match in (featured, shown, live[0]) if match in live)
            self._live_at = now
        else:
            self._match = None
        self._began = self._began or now
        games = list(self.session.welcome.games)
        self._game = (
            self._match.game if self._match else games[int((now - self._began) / DEMO_SECONDS) % len(games)]
        )
        self.heard = "" if self._idle or not self._match else match_channel(self._match.id)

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
        if picture := self.session.pictures.get(channel):
            ui.picture(picture, ui.above_band)
        else:
            ui.backdrop(self.accent)
        band = ui.band()
        guide, network = self.session.welcome.games[self._game], self.session.overview.network
        ui.art(f"{self._game}/icon", (band.left + 62, band.centery), 64, guide.accent)
        ui.text(guide.title, (band.left + 110, band.centery - 15), 32, guide.accent, bold=True)
        finished = self._match is not None and self._match.phase == "finished"
        news = verdict(self._match) if self._match and finished else "Press any key to play"
        ui.text(news, (band.left + 110, band.centery + 22), 18, GOLD if finished else MIST, width=290)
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
