"""The first page: the party, every game playing live, and the way to all the other pages."""

from collections.abc import Callable
from functools import partial

from arena import link
from arena.engine.guide import Guide
from arena.engine.palette import ALARM, GOLD, GOOD, MIST, PANEL
from arena.window.pages.big_screen import BigScreen
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.join import Join
from arena.window.pages.lan import Lan, web_address
from arena.window.pages.league.leaderboards import Leaderboards
from arena.window.pages.league.replays import ReplayBrowser
from arena.window.pages.league.setup import tournament_page
from arena.window.pages.lobby import Lobby
from arena.window.pages.matches import Matches
from arena.window.pages.page import Page
from arena.window.pages.party import PartyPage
from arena.window.pages.party.menu_card import PARTY, draw_party_card
from arena.window.pages.questions import ask_code
from arena.window.pages.settings import Settings
from arena.window.pages.workshop.inspector import Inspector
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Box, Ui, columns, inset, split_x, split_y, textures
from arena.window.ui.canvas import PANEL_RADIUS
from arena.window.ui.focus import Control
from arena.window.ui.widgets import Action

IDLE_SECONDS = 60
TOP = Box(32, 24, 1216, 304)
GAMES = Box(32, 346, 1216, 282)
BRAND_WIDTH = 392

# Label, icon, page, and whether a guest has it too.
ENTRIES: tuple[tuple[str, str, Callable[[Shell], Page], bool], ...] = (
    ("Matches", "screen", Matches, True),
    ("Inspector", "bot", Inspector, False),
    ("Invite the LAN", "network", Lan, False),
    ("Join another PC", "search", partial(Join, search=True), False),
    ("Settings", "sliders", Settings, True),
)


class Menu(Page):
    title = "Menu"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, PARTY)
        self._shown_at = self._idle_since = 0.0
        self._frames = 0

    def watch(self) -> link.Watch:
        return link.Watch(demos=list(self.session.welcome.games))

    def update(self, now: float) -> None:
        if now - self._shown_at > 1 or self.shell.pages[-1] is not self:  # it has just come to the front
            self._idle_since = now
        self._shown_at = now
        if now - max(self._idle_since, self.shell.last_input) > IDLE_SECONDS:
            self._idle_since = now
            self.shell.open(BigScreen(self.shell, idle=True))

    def back(self) -> None:
        stay = Option("Stay", lambda: None, "left")
        if self.session.visiting:
            title, leave = "Leave this host?", Option("Leave", self.shell.go_home, "exit", grave=True)
        else:
            title, leave = (
                "Quit Arena?",
                Option("Quit, ending every match", self.shell.quit, "exit", grave=True),
            )
        self.shell.open(Choice(self.shell, title, [stay, leave]))

    def draw(self, ui: Ui) -> None:
        ui.backdrop(self.accent)
        games = self.session.welcome.games
        brand, party = split_x(TOP, BRAND_WIDTH, 18)
        cells = columns(GAMES, len(games))
        ui.accent = GOLD
        draw_party_card(ui, party, self.shell, partial(PartyPage.enter, self.shell))
        ui.accent = self.accent
        self._draw_brand(ui, brand)
        self._frames += 1
        for n, (game, guide) in enumerate(games.items()):
            # Every game in every frame would cost more than a frame, so those out of focus take turns.
            self._draw_card(ui, cells[n], game, guide, its_turn=(n + self._frames) % 2 == 0)
        ui.accent = self.accent
        entries = self._entries()
        for (label, icon, action), box in zip(entries, columns(FOOTER, len(entries)), strict=True):
            ui.button(label, box, label, action, icon=icon)

    def _entries(self) -> list[tuple[str, str, Action]]:
        entries: list[tuple[str, str, Action]] = [
            (label, icon, self.opener(page))
            for label, icon, page, for_guests in ENTRIES
            if for_guests or self.session.organiser
        ]
        if self.session.welcome.role == "watcher":
            entries.insert(
                0, ("Enter the join code", "lock", partial(ask_code, self.shell, self.session.offer_code))
            )
        return [*entries, ("Leave" if self.session.visiting else "Quit", "exit", self.back)]

    def _draw_brand(self, ui: Ui, box: Box) -> None:
        self._draw_league(ui, split_y(box, -112)[1])
        ui.place(textures.emblem(ui.pixels(100)), (box.centerx - 108, box.top + 54))
        ui.text("ARENA", (box.centerx - 44, box.top + 52), 58, bold=True)
        network = self.session.overview.network
        if self.session.visiting:
            role = "Watching" if self.session.welcome.role == "watcher" else "A guest at"
            news, colour = f"{role} {self.session.visiting}", GOOD
        elif network.lan:
            news, colour = f"{web_address(network)}  ·  code {network.join_code}", GOLD
        else:
            news, colour = "Throw a party, or pick one game", self.accent
        ui.text("People and bots, in the same match", (box.centerx, box.top + 124), 17, MIST, anchor="center")
        ui.text(news, (box.centerx, box.top + 152), 17, colour, bold=True, anchor="center", width=box.width)

    def _draw_league(self, ui: Ui, box: Box) -> None:
        tournament, records = split_y(box, 56, 8)
        plan, organiser = self.session.tournament.plan, self.session.organiser
        if plan or organiser:
            label, board = plan.name if plan else "Tournament", self.opener(tournament_page)
            ui.button("Tournament", tournament, label, board, icon="trophy", ink=GOLD, size=21)
        if organiser:
            ratings, replays = columns(records, 2, 8)
            ui.button("Leaderboards", ratings, "Leaderboards", self.opener(Leaderboards), icon="chart")
            ui.button("Replays", replays, "Replays", self.opener(ReplayBrowser), icon="film")

    def _draw_card(self, ui: Ui, box: Box, game: str, guide: Guide, *, its_turn: bool) -> None:
        ui.accent = guide.accent
        focused = ui.plate(Control(game, box, partial(Lobby.enter, self.shell, game)), PANEL, PANEL_RADIUS)
        view, label = split_y(inset(box, 7), -100, 4)
        ui.thumbnail(self.session.pictures.get(f"demo:{game}"), view, fresh=focused or its_turn)
        ui.art(f"{game}/icon", (label.left + 28, label.top + 27), 42, guide.accent)
        ui.text(guide.title, (label.left + 58, label.top + 27), 26, guide.accent, bold=True)
        ui.paragraph(guide.tagline, split_y(inset(label, 8, 0), 54, 0)[1], 15)
        lobby = self.session.lobby(game)
        live = sum(match.game == game for match in self.session.live_matches)
        news = "  ·  ".join(filter(None, (lobby.waiting, f"{live} live" if live else "")))
        news, colour = ("Closed to bots", ALARM) if lobby.problem else (news, GOOD)
        if news:
            tag = Box(view.left + 6, view.top + 6, ui.text_width(news, 14, bold=True) + 20, 26)
            ui.fill(tag, PANEL, radius=13)
            ui.text(news, tag.center, 14, colour, bold=True, anchor="center")
