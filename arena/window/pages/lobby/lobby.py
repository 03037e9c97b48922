"""The lobby's page, and who takes and leaves its seats."""

from functools import partial

import pygame

from arena import link
from arena.engine.palette import ALARM, EDGE, MIST, PANEL, WHITE
from arena.link.workshop import Inspect
from arena.window.devices import Press
from arena.window.inspector_state import NOT_INSPECTING
from arena.window.pages.lan import bot_address, invitation, lan_switch
from arena.window.pages.lobby.bots import draw_bots
from arena.window.pages.lobby.guide import draw_how_to_play, draw_keys
from arena.window.pages.lobby.level import draw_level
from arena.window.pages.lobby.seat_list import SeatList
from arena.window.pages.page import Page
from arena.window.pages.questions import ask_code
from arena.window.pages.workshop.debugger import INSPECTOR_KEY
from arena.window.pages.workshop.inspector import Inspector
from arena.window.pages.workshop.parts import shortcut, shortcut_button, tabs
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, inset, split_x, split_y
from arena.window.ui.layout import HEADER

SIDE_WIDTH = 392
MIDDLE_WIDTH = 376
HOW_TO_PLAY, YOUR_BOTS = "How to play", "Your bots"


class Lobby(Page):
    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell, "start")
        self.game = game
        self.guide = self.session.welcome.games[game]
        self.title, self.accent = self.guide.title, self.guide.accent
        self._has_sat: set[int] = set()  # their gamepad's A chooses; anyone else's takes a seat

    @classmethod
    def enter(cls, shell: Shell, game: str) -> None:
        """Seat whoever chose the game, with those who played beside them last, or else with a house bot."""
        lobby = cls(shell, game)
        shell.open(lobby)
        if shell.session.welcome.role != "watcher":
            for slot in shell.party if shell.slot in shell.party else [shell.slot]:
                lobby.sit(slot)
        if shell.session.organiser:
            shell.send(link.AddHouseBot(game, stand_in=True))

    @property
    def info(self) -> link.LobbyInfo:
        return self.session.lobby(self.game)

    def sit(self, slot: int) -> None:
        if self.session.welcome.role == "watcher":
            ask_code(self.shell, partial(self._sit_with_code, slot))
        else:
            self._has_sat.add(slot)
            self.shell.sit(self.game, slot)

    def stand(self, slot: int) -> None:
        self.shell.send(link.Stand(slot))
        if self.session.organiser and all(player.kind != "house" for player in self.info.players):
            self.shell.send(link.AddHouseBot(self.game, stand_in=True))

    def update(self, now: float) -> None:
        if self.session.organiser:
            self.session.inspector.inspect(Inspect())

    def closed(self) -> None:
        self.session.inspector.inspect(NOT_INSPECTING)

    def intercept(self, event: pygame.Event) -> bool:
        return self.session.organiser and shortcut(self.shell, event, {INSPECTOR_KEY: self._inspect})

    def watch(self) -> link.Watch:
        return link.Watch(preview=self.game)

    def follows(self, match: link.MatchInfo) -> bool:
        return match.game == self.game and match.from_lobby

    def handle(self, press: Press) -> bool:
        seated = press.slot in self.session.people(self.info.players)
        newcomer = press.on_gamepad and press.action == "confirm" and press.slot not in self._has_sat
        if not seated and (press.action == "sit" or (newcomer and self.session.welcome.role != "watcher")):
            self.shell.speaker.play("choose")
            self.sit(press.slot)
        elif seated and (press.action == "stand" or self._leaves_others_behind(press)):
            self.shell.speaker.play("back")
            self.stand(press.slot)
        elif press.action == "pause" and press.on_gamepad and self.session.organiser:
            self._start()
        else:
            return False
        return True

    def back(self) -> None:
        self.shell.party = sorted(self.session.people(self.info.players))
        self.shell.stand_everyone()
        self.close()

    def draw(self, ui: Ui) -> None:
        self.header(ui, self.guide.tagline, f"{self.game}/icon")
        players, rest = split_x(BODY, -(SIDE_WIDTH + MIDDLE_WIDTH + 12))
        middle, side = split_x(rest, MIDDLE_WIDTH)
        level, lan = split_y(middle, -196)
        self._draw_address(ui)
        SeatList(self.shell, self.info, self.sit, self.stand).draw(ui, players)
        draw_level(ui, level, self.shell, self.info)
        ui.panel(lan)
        switch, card = split_y(inset(lan, 14), 40, 10)
        lan_switch(ui, switch, self.session)
        invitation(ui, card, self.session.overview.network)
        how, keys = split_y(side, -(82 + 28 * len(self.guide.buttons)))
        self._draw_reading(ui, how)
        draw_keys(ui, keys, self.guide, self.shell.preferences, self.session.people(self.info.players))
        self._draw_footer(ui)

    def _draw_reading(self, ui: Ui, box: Box) -> None:
        """How to play; or for an organiser who has bots, those."""
        if not self.session.organiser:
            ui.panel(box, HOW_TO_PLAY)
            draw_how_to_play(ui, box, self.info.briefing)
            return
        ui.panel(box)
        chosen = self.session.inspector.lists_bots
        lists_bots = any(not each.problem for each in self.info.folders) if chosen is None else chosen
        head, body = split_y(inset(box, 14, 10), 32, 8)
        tabs(ui, head, (HOW_TO_PLAY, YOUR_BOTS), YOUR_BOTS if lists_bots else HOW_TO_PLAY, self._turn_to)
        if lists_bots:
            draw_bots(ui, body, self.shell, self.info)
        else:
            draw_how_to_play(ui, box.inflate(0, -6).move(0, 3), self.info.briefing)

    def _turn_to(self, tab: str) -> None:
        self.session.inspector.lists_bots = tab == YOUR_BOTS

    def _inspect(self) -> None:
        self.shell.open(Inspector(self.shell, game=self.game))

    def _draw_address(self, ui: Ui) -> None:
        box = split_x(HEADER, -SIDE_WIDTH)[1]
        problem = self.info.problem
        ui.fill(box, PANEL, ALARM if problem else EDGE, 14)
        ui.icon(
            "warning" if problem else "bot",
            (box.left + 30, box.centery),
            28,
            ALARM if problem else self.accent,
        )
        ui.caption("Bots cannot connect" if problem else "Bots connect to", (box.left + 58, box.top + 15))
        address, colour = bot_address(self.session, self.game), MIST if problem else WHITE
        ui.name(address, (box.left + 58, box.top + 37), 20, box.width - 70, colour)

    def _draw_footer(self, ui: Ui) -> None:
        words, start = split_x(FOOTER, -SIDE_WIDTH)
        if self.session.organiser:
            words, inspect = split_x(words, -156)
            shortcut_button(
                ui, "inspect", inset(inspect, 0, 4), "Inspector", self._inspect, INSPECTOR_KEY, icon="bot"
            )
        if self.info.problem:
            ui.paragraph(self.info.problem, words.inflate(0, 10), 15, ALARM)
        elif not self.session.organiser:
            self.hints(ui)
        elif self.shell.on_gamepad:
            self.hints(ui, ("Start", "Start, and pause a match"))
        else:
            in_play = ("Esc", "Back, or stop a match"), ("P", "Pause"), ("F5", "Restart")
            ui.hints(FOOTER.midleft, ("Enter", "Choose"), *in_play)
        if self.session.organiser:
            ui.button("start", start, "Start", self._start, icon="play", primary=True, size=23)
        elif self.session.people(self.info.players):
            ui.row("start", start, colour=PANEL)
            ui.text("Waiting for the host to start", start.center, 18, MIST, bold=True, anchor="center")
        else:
            ui.button("start", start, "Take a seat", lambda: self.sit(self.shell.slot), primary=True, size=21)

    def _leaves_others_behind(self, press: Press) -> bool:
        """A gamepad's B gives up its own seat, and closes the lobby only for the last one here."""
        return press.on_gamepad and press.action == "back" and len(self.session.people(self.info.players)) > 1

    def _sit_with_code(self, slot: int, code: str) -> None:
        self.session.offer_code(code)
        self.shell.sit(self.game, slot)

    def _start(self) -> None:
        self.shell.send(link.Start(self.game))
