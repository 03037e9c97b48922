"""The open tournament, live. Left alone, it keeps the coming game in view."""

from functools import partial
from math import inf

from arena.engine.palette import GOLD, MIST
from arena.league.board import Standing
from arena.link.league import Champions, PauseTournament
from arena.window.devices import Press
from arena.window.pages.league import rulings
from arena.window.pages.league.bouts import Bouts
from arena.window.pages.league.ceremony import Ceremony
from arena.window.pages.league.parts import (
    BELOW_TABS,
    TROPHY,
    Tab,
    draw_pager,
    draw_tabs,
    game_tab,
)
from arena.window.pages.league.sheets import STANDINGS, BoardLayout, Card
from arena.window.pages.league.standings import draw_standings
from arena.window.pages.league.up_next import UpNextPanel
from arena.window.pages.page import Page
from arena.window.pages.play import Play
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.focus import DIRECTIONS
from arena.window.ui.layout import HEADER

SIDE_WIDTH = 316
PAGER_WIDTH = 310
BROWSING_SECONDS = 20  # for which a sheet stays once someone has looked around
CUP_SECONDS = 6  # for which the cup shows after each event
TURN_SECONDS = 6  # for each sheet of a long table


class LiveBoard(Page):
    title = "Tournament"
    accent = GOLD
    turns_to_games = True  # whether the window goes from here to each game that is seen

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, f"tab {STANDINGS}")
        self.tab, self.sheet = STANDINGS, 0
        self.up_next: UpNextPanel | None = None
        self._crowned = False
        self._browsed_at = self._cup_until = -inf
        self._read()
        self._events_over = self._count_events_over()

    def update(self, now: float) -> None:
        news = self.session.tournament
        if not news.plan:
            self.close()
            return
        if news is not self._news:
            self._read()
        if self._count_events_over() > self._events_over:
            self._cup_until = now + CUP_SECONDS
        self._events_over = self._count_events_over()
        if self.shell.pages[-1] is self:
            if now - self._browsed_at > BROWSING_SECONDS:
                self._keep_up(now)
            if self.layout.board.over and not self._crowned:
                self._crown()
        self._crowned &= self.layout.board.over
        self.sheet = min(self.sheet, len(self.layout.tabs[self.tab]) - 1)

    def handle(self, press: Press) -> bool:
        panel = self.up_next
        called = panel and press.on_gamepad and self.focus.id in panel.buttons
        backs_out = panel and press.on_gamepad and press.slot in panel.slots.values()
        if panel and (press.action == "sit" or (called and press.action == "confirm")):
            panel.answer(press.slot)
        elif panel and (press.action == "stand" or (backs_out and press.action == "back")):
            panel.withdraw(press.slot)
        elif press.action == "pause" and self.session.organiser:
            self._switch_pause()
        elif press.action in ("page up", "page down"):
            self._turn(1 if press.action == "page down" else -1)
        else:
            if press.action in DIRECTIONS:
                self._browse()
            return False
        return True

    def draw(self, ui: Ui) -> None:
        layout = self.layout
        self._draw_header(ui)
        standings = Tab(STANDINGS, "The cup" if layout.is_cup else "Standings")
        games, events = self.session.welcome.games, zip(layout.board.events, self._news.events, strict=True)
        tabs = [game_tab(event.game, games[event.game], words.note) for event, words in events]
        draw_tabs(ui, [standings, *tabs], self.tab, self._choose_tab)
        main, side = split_x(BELOW_TABS, -SIDE_WIDTH)
        self._draw_sheet(ui, main)
        if self.up_next:
            self.up_next.draw(ui, side)
        elif self._news.champions:
            self._draw_champions(ui, side, self._news.champions)
        if self.up_next and self.up_next.people:
            ui.hints(FOOTER.midleft, *self.up_next.key_hints())
        else:
            self.hints(ui)
        button = split_x(FOOTER, -SIDE_WIDTH)[1]
        if layout.board.over:
            ui.button("ceremony", button, "The ceremony", self._crown, icon="trophy", primary=True, size=20)
        elif match_in_play := self.session.match(self._news.match):
            watch = partial(Play.follow, self.shell, match_in_play)
            ui.button("watch", button, "Watch", watch, icon="screen", primary=True, size=20)
        else:
            ui.text(self._news.subtitle, button.midright, 17, MIST, anchor="midright")

    def _read(self) -> None:
        news = self._news = self.session.tournament
        self.layout = BoardLayout(news)
        self.tab = self.tab if self.tab in self.layout.tabs else STANDINGS
        earlier = self.up_next
        panel = self.up_next = UpNextPanel(self.shell, self.layout, news.next) if news.next else None
        if panel and panel.missing:
            if earlier is None or (earlier.match, earlier.missing) != (panel.match, panel.missing):
                self.focus.id = panel.buttons[0]
                self.shell.speaker.play("pickup")
            elif news.urgent:
                self.shell.speaker.play("count")
        elif earlier and self.focus.id in earlier.buttons:
            self.focus.id = f"tab {STANDINGS}"  # where one press too many does no harm

    def _count_events_over(self) -> int:
        return sum(event.over for event in self.layout.board.events)

    def _keep_up(self, now: float) -> None:
        layout = self.layout
        if layout.board.over or layout.plan.format == "round-robin" or now < self._cup_until:
            self.tab, self.sheet = STANDINGS, int(now / TURN_SECONDS) % len(layout.tabs[STANDINGS])
        elif layout.next_bout:
            self.tab, self.sheet = layout.next_place

    def _draw_header(self, ui: Ui) -> None:
        ui.backdrop(self.accent)
        ui.button("back", Box(HEADER.left, HEADER.centery - 24, 48, 48), "", self.back, icon="left")
        words, tools = split_x(HEADER, -SIDE_WIDTH)
        ui.art(TROPHY, (words.left + 92, words.centery), 48, GOLD)
        room = words.width - 142 - PAGER_WIDTH * (len(self.layout.tabs[self.tab]) > 1)
        ui.name(self.layout.plan.name, (words.left + 130, words.centery), 34, room)
        if self.session.organiser:
            pause, close = columns(inset(tools, 0, 6), 2, 8)
            paused = self._news.paused
            label, icon = ("Go on", "play") if paused else ("Pause", "pause")
            switch = None if self.layout.board.over else self._switch_pause
            ui.button("pause", pause, label, switch, icon=icon, primary=paused)
            ui.button(
                "close tournament", close, "Close", partial(rulings.ask_to_close, self.shell), icon="exit"
            )

    def _draw_sheet(self, ui: Ui, box: Box) -> None:
        layout, sheets = self.layout, self.layout.tabs[self.tab]
        sheet = sheets[self.sheet]
        ui.panel(box)
        body = inset(box, 14, 12)
        if len(sheets) > 1:
            pager = Box(0, 0, PAGER_WIDTH, 44).move_to(midright=(box.right, HEADER.centery))
            label = f"{sheet.title}  ·  {self.sheet + 1} of {len(sheets)}"
            draw_pager(ui, pager, label, partial(self._turn, -1), partial(self._turn, 1))
        if sheet.kind == "standings":
            events = layout.board.events if layout.is_cup and self.tab == STANDINGS else None
            draw_standings(ui, body, layout, sheet, events, self._choose_entrant)
            return
        ui.accent = self.session.welcome.games[self.tab].accent
        bouts = Bouts(ui, layout, self._choose_bout)
        (bouts.draw_bracket if sheet.kind == "bracket" else bouts.draw_grid)(body, sheet)
        ui.accent = self.accent

    def _draw_champions(self, ui: Ui, box: Box, champions: Champions) -> None:
        ui.panel(box)
        top, words = split_y(inset(box, 16), 290)
        ui.art(TROPHY, top.center, 190, GOLD)
        ui.text(champions.caption.upper(), words.midtop, 20, MIST, bold=True, anchor="center")
        ui.name(champions.names, (words.centerx, words.top + 44), 34, words.width, GOLD, "center")

    def _browse(self) -> None:
        self._browsed_at = self.shell.last_input

    def _choose_tab(self, tab: str) -> None:
        place = self.layout.next_place
        self.tab, self.sheet = place if place[0] == tab != STANDINGS else (tab, 0)
        self._browse()

    def _turn(self, step: int) -> None:
        self.sheet = (self.sheet + step) % len(self.layout.tabs[self.tab])
        self._browse()

    def _choose_bout(self, card: Card) -> None:
        if self.session.organiser:
            self._browse()
            rulings.rule_on_bout(self.shell, self.layout, card)

    def _choose_entrant(self, standing: Standing) -> None:
        if self.session.organiser:
            self._browse()
            rulings.rule_on_entrant(self.shell, self.layout, standing)

    def _switch_pause(self) -> None:
        self.shell.send(PauseTournament(not self._news.paused))

    def _crown(self) -> None:
        self._crowned = True
        if self._news.champions:
            self.shell.open(Ceremony(self.shell, self.layout, self._news.champions))
