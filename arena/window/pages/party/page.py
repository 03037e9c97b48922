"""The party's page: it shows the view of the party's stage, and pauses, stops and leaves it."""

from time import perf_counter

from arena import link
from arena.engine.palette import GOLD
from arena.link.party import CloseParty, NextCup, OpenParty, Party, PauseParty, Stage
from arena.window.devices import Press
from arena.window.inbox import News
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.page import Page
from arena.window.pages.party.champion import Champion
from arena.window.pages.party.gathering import Gathering
from arena.window.pages.party.pause_menu import RESUME, draw_pause_menu
from arena.window.pages.party.people import People
from arena.window.pages.party.playing import Playing
from arena.window.pages.party.results import RoundResults
from arena.window.pages.party.view import View
from arena.window.pages.party.voting import Voting
from arena.window.session import match_channel
from arena.window.shell import Shell
from arena.window.ui import BODY, Box, Ui
from arena.window.ui.widgets import Action

VIEWS: dict[Stage, type[View]] = {
    "closed": Gathering,
    "gathering": Gathering,
    "playing": Playing,
    "podium": RoundResults,
    "voting": Voting,
    "champion": Champion,
}
RUNNING = ("playing", "podium", "voting")
COUNTED_SECONDS = 3


class PartyPage(Page):
    title = "Party"
    accent = GOLD

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "start")
        self._people = People(shell)
        self._shown = Party()
        self._view: View = Gathering(shell, self._people)
        self._joiner: int | None = None  # the slot that opened the page, until the party has answered
        self._starts = False  # Enter came again before it had
        self._show(self.session.party)

    @classmethod
    def enter(cls, shell: Shell) -> None:
        """Open the party, and join whoever chose it unless someone at this window is in already."""
        page = cls(shell)
        shell.open(page)
        if shell.session.welcome.role != "watcher":
            page._joiner = shell.slot
        if shell.session.organiser:
            shell.send(OpenParty())

    @property
    def _is_paused(self) -> bool:
        return self.session.party.paused and self.session.party.stage in RUNNING

    def update(self, now: float) -> None:
        party = self.session.party
        if party != self._shown:
            self._show(party)
        self.title, self.full_view = self._view.title, not isinstance(self._view, Gathering)
        live = [match.id for match in self.session.live_matches if match.id in party.matches]
        self.heard = match_channel(live[0]) if live else ""
        if party.stage != "closed" and self._joiner is not None:
            self._arrive(self._joiner)

    def hear(self, news: News) -> None:
        self._people.hear(news)
        if isinstance(news, link.Frame) and news.channel != self.heard and self.shell.main_page is self:
            self.shell.speaker.cues(news.cues)  # of the matches beside the one whose countdown is heard

    def watch(self) -> link.Watch:
        return self._view.watch()

    def handle(self, press: Press) -> bool:
        party, view = self.session.party, self._view
        if party.stage == "closed":
            self._starts |= press.action == "confirm" and self.focus.id == "start" and self.session.organiser
            return press.action == "confirm" and self.focus.id != "back"
        is_deaf = press.button is not None and perf_counter() - view.began < view.deaf_seconds
        if not self._is_paused and (is_deaf or view.handle(press)):
            return True
        may_pause = self.session.organiser or press.on_gamepad  # whose B is busy, so this is its way out
        if pauses := press.action == "pause" and party.stage in RUNNING and may_pause:
            self.back()
        return pauses

    def back(self) -> None:
        party = self.session.party
        if not self.session.organiser:
            self._ask("Leave the party?", "Leave", self._leave, if_needed=bool(self._people.here))
        elif party.stage in RUNNING:
            self.shell.send(PauseParty(not party.paused))
        elif party.stage == "champion":
            self.shell.send(NextCup())
        elif party.unfinished:
            self._ask("The cup is unfinished", "Put the party away; it can go on later", self._put_away)
        else:
            guests = any(
                each.player.screen not in (None, self.session.welcome.screen) for each in party.members
            )
            self._ask("Guests are in the party", "Put the party away", self._put_away, if_needed=guests)

    def draw(self, ui: Ui) -> None:
        party, view = self.session.party, self._view
        if party.stage == "closed" and not self.session.organiser:
            self.header(ui)
            ui.nothing(BODY, "trophy", "No party is open", "It appears here as soon as the host opens one.")
            return
        if isinstance(view, Gathering):
            self.header(ui, view.summary)
        view.draw(ui)
        if self._is_paused:
            draw_pause_menu(ui, self.session)
        elif self.shell.pointing and not isinstance(view, Gathering):
            self._draw_tool(ui)

    def _draw_tool(self, ui: Ui) -> None:
        """What Esc does, for the mouse."""
        box = Box(0, 0, 140, 44).move_to(bottomright=(ui.window.right - 6, ui.window.bottom - 46))
        if not self.session.organiser:
            ui.button("tool", box, "Leave", self.back, icon="exit", focusable=False)
        elif self.session.party.stage in RUNNING:
            ui.button("tool", box, "Pause", self.back, icon="pause", focusable=False)

    def _show(self, party: Party) -> None:
        shell, earlier = self.shell, self._shown
        self._shown = party
        if party.stage != earlier.stage:
            self._view = VIEWS[party.stage](shell, self._people)
            shell.speaker.play(self._view.sound)
            while party.stage == "playing" and shell.pages[-1].dialog:
                shell.close(shell.pages[-1])
        elif party.seconds_left != earlier.seconds_left and 0 < (party.seconds_left or 0) <= COUNTED_SECONDS:
            shell.speaker.play("count")
        elif party.members != earlier.members and party.stage in ("gathering", "voting"):
            shell.speaker.play("pickup")
        if (party.stage, party.paused) != (earlier.stage, earlier.paused):
            self.focus.id = RESUME if self._is_paused else "start"
            if self.session.organiser and party.stage in ("gathering", "voting"):
                shell.send(link.roster.AskRoster())

    def _arrive(self, slot: int) -> None:
        self._joiner = None
        if not self._people.here:
            self._people.join(slot)
        if self._starts and isinstance(self._view, Gathering):
            self._view.start()

    def _ask(self, title: str, label: str, action: Action, *, if_needed: bool = True) -> None:
        if if_needed:
            options = [Option("Stay", lambda: None, "left"), Option(label, action, "exit", grave=True)]
            self.shell.open(Choice(self.shell, title, options))
        else:
            action()

    def _leave(self) -> None:
        self._people.remove_all()
        self.close()

    def _put_away(self) -> None:
        self.shell.send(CloseParty())
        self.close()
