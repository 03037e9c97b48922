"""Each game's ratings, and how a player came by theirs."""

from functools import lru_cache, partial
from time import localtime, strftime

import pygame

from arena import link
from arena.engine.looks import screen_name
from arena.engine.palette import ALARM, EDGE, GOLD, GOOD, MIST, WHITE
from arena.league.records import Played
from arena.league.wording import ordinal
from arena.link.league import AskLeaderboard, Export, Leaderboard
from arena.link.roster import Listing
from arena.window.inbox import News
from arena.window.pages.league.parts import BELOW_TABS, draw_rank, draw_tabs, game_tab
from arena.window.pages.league.player import ReplayPlayer
from arena.window.pages.league.roster import Roster
from arena.window.pages.page import Page
from arena.window.paint.colours import mixed
from arena.window.paint.svg import sketch
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.widgets import RAISED, SUNKEN

MOST_DOTS = 40
ABOUT = "A rating climbs with wins and games played. Practice games and “arena match” series are not rated."


class Leaderboards(Page):
    title = "Leaderboards"

    def __init__(self, shell: Shell) -> None:
        game = next(iter(shell.session.welcome.games))
        super().__init__(shell, f"tab {game}")
        self.board: Leaderboard | None = None
        self._finished: list[int] = []
        self._names: dict[str, str] = {}  # by contestant, as the roster last listed them
        self._ask(game)

    def hear(self, news: News) -> None:
        if isinstance(news, Leaderboard) and (news.game, news.contestant) == (
            self._asked.game,
            self._asked.contestant,
        ):
            self.board = news
            if news.ratings and not news.contestant:
                self._ask(news.game, news.ratings[0].contestant)
        elif isinstance(news, link.Overview):
            earlier, self._finished = self._finished, [match.id for match in news.matches if match.podium]
            if set(self._finished) - set(earlier):
                self.shell.send(self._asked)
        elif isinstance(news, Listing):
            names = {each.id: each.name for each in news.contestants}
            if self._names.items() - names.items():  # someone has been renamed or merged
                self._ask(self._asked.game)
            self._names = names

    def update(self, now: float) -> None:
        focused = self.focus.id
        if self.board and not self.focus.by_mouse and isinstance(focused, tuple) and focused[0] == "ratings":
            for rating in self.board.ratings[focused[1] : focused[1] + 1]:
                if rating.contestant != self._asked.contestant:
                    self._ask(self.board.game, rating.contestant)

    def draw(self, ui: Ui) -> None:
        self.header(
            ui,
            ABOUT,
        )
        tabs = [game_tab(*each) for each in self.session.welcome.games.items()]
        draw_tabs(ui, tabs, self._asked.game, self._ask)
        if self.board and self.board.ratings:
            ratings, history = split_x(BELOW_TABS, 640)
            self._draw_ratings(ui, ratings, self.board)
            self._draw_history(ui, history, self.board)
        else:
            ui.panel(BELOW_TABS)
            if self.board:
                ui.nothing(
                    BELOW_TABS,
                    "chart",
                    "No rated matches yet",
                    "Start one from a lobby, or hold a tournament.",
                )
        roster, *exports = columns(split_x(FOOTER, -640)[1], 3)
        ui.button("roster", roster, "Roster", self.opener(Roster), icon="person")
        for order, box in zip((Export("csv"), Export("json")), exports, strict=True):
            label = f"Export {order.format.upper()}"
            ui.button(order.format, box, label, partial(self.shell.send, order), icon="export")
        self.hints(ui)

    def _ask(self, game: str, contestant: str = "") -> None:
        if not contestant:
            self.board = None
            self.focus.scrolls.clear()
        self.focus.scrolls.pop("history", None)
        self.accent = self.session.welcome.games[game].accent
        self._asked = AskLeaderboard(game, contestant)
        self.shell.send(self._asked)

    def _draw_ratings(self, ui: Ui, box: Box, board: Leaderboard) -> None:
        ui.panel(box, "Player")
        stops = {"Played": box.right - 230, "Won": box.right - 150, "Rating": box.right - 46}
        for caption, x in stops.items():
            ui.caption(caption, (x, box.top + 26), "midright")
        for n, row in ui.list_rows("ratings", split_y(inset(box, 14), 24, 6)[1], len(board.ratings), 54):
            rating = board.ratings[n]
            colour = mixed(RAISED, self.accent, 0.25) if rating.contestant == board.contestant else RAISED
            ui.row(("ratings", n), row, partial(self._ask, board.game, rating.contestant), colour)
            draw_rank(ui, n + 1, (row.left + 28, row.centery), 34)
            room = stops["Played"] - row.left - 120
            ui.name(screen_name(rating.name), (row.left + 56, row.centery), 22, room)
            ui.text(f"{rating.played:,}", (stops["Played"], row.centery), 18, MIST, anchor="midright")
            ui.text(f"{rating.won:,}", (stops["Won"], row.centery), 18, MIST, anchor="midright")
            ui.text(f"{rating.rating:.1f}", (stops["Rating"], row.centery), 24, bold=True, anchor="midright")

    def _draw_history(self, ui: Ui, box: Box, board: Leaderboard) -> None:
        ui.panel(box)
        history = board.history
        if not history:
            return
        head, rest = split_y(inset(box, 14), 34, 6)
        chart, matches = split_y(rest, 156, 10)
        name = next((each.name for each in board.ratings if each.contestant == board.contestant), "")
        ui.name(screen_name(name), (head.left + 4, head.centery), 24, head.width - 8, self.accent)
        _draw_chart(ui, chart, tuple(played.rating for played in reversed(history)))
        for n, row in ui.list_rows("history", matches, len(history), 42):
            self._draw_match(ui, n, row, history)

    def _draw_match(self, ui: Ui, n: int, row: Box, history: list[Played]) -> None:
        played, y = history[n], row.centery
        watch = partial(ReplayPlayer.open_file, self.shell, played.replay) if played.replay else None
        ui.row(("history", n), row, watch)
        place = f"{ordinal(played.rank)} of {played.players}"
        ui.name(place, (row.left + 12, y), 17, 96, GOLD if played.rank == 1 else WHITE)
        ui.text(played.level, (row.left + 114, y), 15, MIST, width=126)
        ui.text(strftime("%d %b %H:%M", localtime(played.ended)), (row.left + 248, y), 15, MIST)
        if n + 1 < len(history):
            change = played.rating - history[n + 1].rating
            ui.text(
                f"{change:+.1f}", (row.right - 94, y), 15, GOOD if change >= 0 else ALARM, anchor="midright"
            )
        ui.text(f"{played.rating:.1f}", (row.right - 40, y), 17, bold=True, anchor="midright")
        if watch:
            ui.icon("play", (row.right - 20, y), 14, MIST)


def _draw_chart(ui: Ui, box: Box, ratings: tuple[float, ...]) -> None:
    ui.fill(box, SUNKEN)
    plot = split_x(inset(box, 8, 6), 44, 4)[1]
    ui.place(_curve(ratings, ui.area(plot).size, ui.accent), plot.center)
    for rating, y in ((max(ratings), plot.top + 10), (min(ratings), plot.bottom - 10))[: len(set(ratings))]:
        ui.text(f"{rating:.1f}", (plot.left - 4, y), 14, MIST, anchor="midright")


@lru_cache(maxsize=2)
def _curve(ratings: tuple[float, ...], size: tuple[int, int], colour: str) -> pygame.Surface:
    margin = size[1] / 14
    right, bottom = size[0] / 2 - margin, size[1] / 2 - margin
    high, spread = max(ratings), max(ratings) - min(ratings) or 1
    points = [
        (right * (2 * n / max(1, len(ratings) - 1) - 1), bottom * (2 * (high - rating) / spread - 1))
        for n, rating in enumerate(ratings)
    ]
    line = " ".join(f"{x},{y}" for x, y in points)
    dots = points if len(points) <= MOST_DOTS else points[-1:]
    return sketch(
        *size,
        f'<path d="M{-right} {-bottom}H{right}M{-right} {bottom}H{right}" stroke="{EDGE}" fill="none"/>'
        f'<polygon points="{-right},{bottom} {line} {points[-1][0]},{bottom}"'
        f' fill="{colour}" opacity="0.16"/>'
        f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="{margin / 4}"'
        ' stroke-linejoin="round"/>'
        + "".join(f'<circle cx="{x}" cy="{y}" r="{margin / 2.6}" fill="{colour}"/>' for x, y in dots),
    )
