"""A match, over the whole window."""

from math import inf

import pygame

from arena import link
from arena.link.workshop import Inspect
from arena.window.devices import Press
from arena.window.inspector_state import NOT_INSPECTING
from arena.window.pages.match_page import MatchPage
from arena.window.pages.play_menu import MenuItem, draw_menu, draw_tools
from arena.window.pages.results import Results
from arena.window.pages.warm_up import draw_warm_up, take_ready, warming_up
from arena.window.pages.workshop.debugger import INSPECTOR_KEY, Debugger
from arena.window.pages.workshop.parts import shortcut
from arena.window.session import match_channel
from arena.window.shell import Shell
from arena.window.ui import Ui

LAST_LOOK_SECONDS = 1.2  # at the end, before the results cover it
INSPECT, STOP = "Inspect and debug", "Stop the match"


class Play(MatchPage):
    def __init__(self, shell: Shell, match: link.MatchInfo, *, dropping_in: bool = False) -> None:
        super().__init__(shell, match, "Resume", dropping_in=dropping_in)
        self.title = f"{self.session.welcome.games[match.game].title} match"
        self.heard = match_channel(match.id)
        self._menu_open = False  # for those who cannot pause
        self._asking = False  # whether to stop the match
        self._results_at = inf
        if all(player.kind != "bot" for player in match.players):
            self.session.inspector.beside_match = False
        self.debugger = Debugger(shell, match, self._switch_pause)

    @classmethod
    def follow(cls, shell: Shell, match: link.MatchInfo) -> None:
        """Turn to a match, in place of any other and of any dialog."""
        earlier = shell.main_page
        dropping_in = isinstance(earlier, MatchPage) and earlier.dropping_in
        while shell.pages[-1].dialog or isinstance(shell.pages[-1], MatchPage):
            shell.close(shell.pages[-1])
        shell.open(cls(shell, match, dropping_in=dropping_in))

    @property
    def _in_menu(self) -> bool:
        return self._menu_open or self._asking or self.match.phase == "paused"

    @property
    def _in_debugger(self) -> bool:
        """Whether presses work the debugger. While people here are playing, theirs belong to the game."""
        return self.debugger.is_open and (self._in_menu or not self.session.people(self.match.players))

    def update(self, now: float) -> None:
        super().update(now)
        self._update_debugger()
        if self.match.podium and not (self.debugger.is_open and self.debugger.bot_detail.is_held):
            self._results_at = min(self._results_at, now + LAST_LOOK_SECONDS)
        if now >= self._results_at:
            self.close()
            self.shell.open(Results(self.shell, self.match, now, dropping_in=self.dropping_in))
        elif not self.match.podium and self.match not in self.session.live_matches:
            self.close()

    def closed(self) -> None:
        self.session.inspector.inspect(NOT_INSPECTING)

    def intercept(self, event: pygame.Event) -> bool:
        wanted = self.session.organiser and event.type == pygame.KEYDOWN
        return wanted and shortcut(self.shell, event, self.debugger.shortcuts)

    def watch(self) -> link.Watch:
        return link.Watch(matches=[self.match.id])

    def handle(self, press: Press) -> bool:
        if not self._in_menu and take_ready(self.shell, [self.match], press):
            return True
        if press.action == "pause":
            self._switch_pause()
        elif press.action == "restart":
            self.restart()
        elif press.action == "back" and press.on_gamepad:  # in play, B is one of the game's buttons
            if self._in_debugger:
                self.debugger.switch()
            elif self._in_menu:
                self._switch_pause()
        else:
            return not (self._in_menu or self._in_debugger) and press.action not in ("back", "fullscreen")
        return True

    def back(self) -> None:
        if self.match.phase == "finished":
            self._results_at = 0
        elif self.debugger.is_open:
            self.debugger.switch()
        elif self.session.organiser and not self.dropping_in:
            self._ask_to_stop()
        elif self.session.people(self.match.players):
            self._menu_open = not self._menu_open
        else:
            self.close()

    def draw(self, ui: Ui) -> None:
        picture = self.session.pictures.get(self.heard)
        if self.debugger.is_open or not picture or warming_up([self.match]):
            ui.backdrop(self.accent)
        if self.debugger.is_open:
            ui.clear = self.debugger.draw(ui)
        ui.clear = draw_warm_up(ui, self.shell, [self.match], ui.clear)
        if picture:
            ui.picture(picture, ui.clear)
        self.debugger.pace.draw_wait(ui, ui.clear)
        if self.debugger.is_open:
            return
        if self._in_menu:
            title = "Paused" if self.match.phase == "paused" else "Still playing"
            title = "Stop the match?" if self._asking else title
            draw_menu(ui, title, self._choices(), with_keys=not self.shell.on_gamepad)
        elif self.shell.pointing:
            pause = [MenuItem("Pause", "pause", "", self._switch_pause)] * self.session.organiser
            draw_tools(ui, pause + self._choices()[1:])

    def _update_debugger(self) -> None:
        debugger = self.debugger
        debugger.match = self.match
        if debugger.is_open:
            debugger.bot_detail.update()
        elif self.session.organiser:  # only to learn whom a tick waits for
            overview = self.session.overview
            may_wait = overview.lockstep or not overview.deadline
            self.session.inspector.inspect(Inspect() if may_wait else NOT_INSPECTING)
        if debugger.is_open and self.focus.id in ("Resume", INSPECT):
            self.focus.id = "pause"
        elif not debugger.is_open and not (self._in_menu and self.focus.id in self._labels):
            self.focus.id = "Resume"

    @property
    def _labels(self) -> list[str]:
        return [label for label, *_ in self._choices()]

    def _choices(self) -> list[MenuItem]:
        if self._asking:
            return [MenuItem("Resume", "play", "Esc", self._resume), MenuItem(STOP, "stop", "", self._stop)]
        organiser, playing = self.session.organiser, bool(self.session.people(self.match.players))
        can_resume = organiser or self.match.phase != "paused"
        choices = [MenuItem("Resume", "play", "P", self._switch_pause if can_resume else None)]
        if organiser:
            choices.append(MenuItem(INSPECT, "bot", INSPECTOR_KEY, self.debugger.switch))
            choices.append(MenuItem("Restart", "restart", "F5", self.restart))
            choices.append(MenuItem(STOP, "stop", "" if self.dropping_in else "Esc", self._stop))
        if not playing:
            choices.append(MenuItem("Stop watching", "exit", "", self._look_away))
        elif not organiser:
            choices.append(MenuItem("Leave the match", "exit", "", self._give_up))
        return choices

    def _ask_to_stop(self) -> None:
        """One player's slip must not end the others' match."""
        if self._asking:
            self._resume()
        elif sum(player.kind == "person" and player.present for player in self.match.players) > 1:
            self._asking, self.focus.id = True, "Resume"
            self.shell.send(link.Pause(self.match.id, True))
        else:
            self._stop()

    def _resume(self) -> None:
        self._asking = False
        self.shell.send(link.Pause(self.match.id, False))

    def _switch_pause(self) -> None:
        if not self.session.organiser:
            self._menu_open = not self._menu_open
        elif self._asking:
            self._resume()
        elif self.match.phase != "finished":
            self.shell.send(link.Pause(self.match.id, self.match.phase != "paused"))

    def _stop(self) -> None:
        self.shell.send(link.Stop(self.match.id))

    def _look_away(self) -> None:
        if self.session.organiser and self.match.phase == "paused":
            self._switch_pause()
        self.close()

    def _give_up(self) -> None:
        self.shell.stand_everyone()
        self.close()
