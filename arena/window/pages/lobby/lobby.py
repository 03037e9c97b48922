"""The lobby's page, and who takes and leaves its seats."""

from functools import partial

import pygame

from arena import link
from arena.engine.palette import ALARM, GOLD, MIST, PANEL, WHITE
from arena.link.workshop import Inspect
from arena.window.devices import Press, on_same_device
from arena.window.inspector_state import NOT_INSPECTING
from arena.window.pages.lan import bot_address
from arena.window.pages.lobby.join_places import draw_join_places
from arena.window.pages.lobby.level import draw_level
from arena.window.pages.lobby.options import open_inspector, open_options
from arena.window.pages.lobby.player_cards import draw_player_cards
from arena.window.pages.lobby.seating import Seating
from arena.window.pages.lobby.side_panel import draw_side_panel
from arena.window.pages.page import Page
from arena.window.pages.questions import ask_code
from arena.window.pages.workshop.debugger import INSPECTOR_KEY
from arena.window.pages.workshop.parts import shortcut
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, inset, split_x, split_y
from arena.window.ui.layout import HEADER

SIDE_WIDTH = 372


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
        inspect = partial(open_inspector, self.shell, self.game)
        return self.session.organiser and shortcut(self.shell, event, {INSPECTOR_KEY: inspect})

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
        elif press.action == "pause" and press.on_gamepad and seated and self.info.starts_on_ready:
            self._switch_ready()
        else:
            return False
        return True

    def back(self) -> None:
        self.shell.party = sorted(self.session.people(self.info.players))
        self.shell.stand_everyone()
        self.close()

    def draw(self, ui: Ui) -> None:
        self.header(ui, self.guide.tagline, f"{self.game}/icon")
        self._draw_address(ui)
        players, side = split_x(BODY, -SIDE_WIDTH)
        tabs, level = split_y(side, -268)
        self._draw_players(ui, players)
        draw_level(ui, level, self.shell, self.info)
        draw_side_panel(ui, tabs, self.shell, self.info)
        words, start = split_x(FOOTER, -SIDE_WIDTH)
        self._draw_footer(ui, words)
        self._draw_main_button(ui, start)

    def _draw_players(self, ui: Ui, box: Box) -> None:
        lobby = self.info
        ui.panel(box)
        goal, rest = split_y(inset(box, 14), 44, 2)
        heading, rest = split_y(rest, 22, 8)
        cards, places = split_y(rest, -74)
        ui.name(lobby.briefing.goal, goal.center, 30, goal.width, GOLD, "center")
        facts = lobby.heading, "Locked" * lobby.locked, lobby.seed and f"Seed {lobby.seed}"
        ui.text(" · ".join(filter(None, facts)), heading.center, 16, MIST, anchor="center", width=goal.width)
        seating = Seating(self.shell, lobby, self.sit, self.stand)
        draw_player_cards(ui, cards, seating)
        draw_join_places(ui, places, seating)

    def _draw_address(self, ui: Ui) -> None:
        problem, (right, middle) = self.info.problem, HEADER.midright
        caption, colour = ("Bots cannot connect to", ALARM) if problem else ("Bots connect to", MIST)
        ui.text(caption, (right, middle - 11), 14, colour, anchor="midright")
        address = bot_address(self.session, self.game)
        ui.text(address, (right, middle + 11), 16, ALARM if problem else WHITE, anchor="midright")

    def _draw_footer(self, ui: Ui, box: Box) -> None:
        if self.session.organiser:
            box, button = split_x(box, -140)
            options = partial(open_options, self.shell, self.info)
            ui.button("options", inset(button, 0, 4), "Options", options, icon="sliders", ink=MIST, size=16)
        if self.info.problem:
            ui.paragraph(self.info.problem, box.inflate(0, 10), 15, ALARM)
        elif not self.session.organiser:
            self.hints(ui)
        elif self.shell.on_gamepad:
            self.hints(ui, ("Start", "Start, and pause a match"))
        else:
            in_play = ("Esc", "Back, or stop a match"), ("P", "Pause"), ("F5", "Restart")
            ui.hints(FOOTER.midleft, ("Enter", "Choose"), *in_play)

    def _draw_main_button(self, ui: Ui, box: Box) -> None:
        if self.session.organiser:
            ui.button("start", box, "Start", self._start, icon="play", primary=True, size=23)
        elif not (speakers := self._speakers):
            ui.button("start", box, "Take a seat", lambda: self.sit(self.shell.slot), primary=True, size=21)
        elif not self.info.starts_on_ready:
            ui.row("start", box, colour=PANEL)
            ui.text("Waiting for the host to start", box.center, 18, MIST, bold=True, anchor="center")
        elif all(player.ready for player in speakers.values()):
            ui.button("start", box, "Not ready after all", self._switch_ready, icon="cross", size=19)
        else:
            ui.button("start", box, "Ready", self._switch_ready, icon="check", primary=True, size=23)

    @property
    def _speakers(self) -> dict[int, link.PlayerInfo]:
        """Those at the device that was used last; or if it has none, all at this window."""
        here = self.session.people(self.info.players)
        return {slot: here[slot] for slot in here if on_same_device(slot, self.shell.slot)} or here

    def _switch_ready(self) -> None:
        speakers = self._speakers
        ready = not all(player.ready for player in speakers.values())
        for slot in speakers:
            self.shell.send(link.SetReady(slot, ready))

    def _leaves_others_behind(self, press: Press) -> bool:
        """A gamepad's B gives up its own seat, and closes the lobby only for the last one here."""
        return press.on_gamepad and press.action == "back" and len(self.session.people(self.info.players)) > 1

    def _sit_with_code(self, slot: int, code: str) -> None:
        self.session.offer_code(code)
        self.shell.sit(self.game, slot)

    def _start(self) -> None:
        self.shell.send(link.Start(self.game))
