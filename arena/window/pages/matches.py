"""Every match on the host, to watch or to put on the big screen."""

from functools import partial

from arena import link
from arena.engine.palette import GOLD, GOOD, MIST
from arena.window.pages.big_screen import BigScreen
from arena.window.pages.notice_list import NoticeList
from arena.window.pages.page import Page
from arena.window.pages.play import Play
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, columns, inset, split_x

NAMES_SHOWN = 8


class Matches(Page):
    title = "Matches"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, ("matches", 0) if shell.session.live_matches else "big screen")

    def draw(self, ui: Ui) -> None:
        live = self.session.live_matches
        matches = live + [
            match for match in reversed(self.session.overview.matches) if match.phase == "finished"
        ]
        self.header(ui, f"{len(live)} running")
        ui.panel(BODY)
        if not matches:
            ui.nothing(
                BODY, "screen", "No match is running", "Start one from a game's lobby, or connect a bot."
            )
        for n, row in ui.list_rows("matches", inset(BODY, 16), len(matches), 72):
            self._draw_match(ui, n, row, matches[n], live=n < len(live))
        news, big = columns(split_x(FOOTER, -520)[1], 2)
        ui.button("news", news, "Notices", self.opener(NoticeList), icon="info")
        ui.button(
            "big screen", big, "Show the big screen", self.opener(BigScreen), icon="screen", primary=True
        )
        self.hints(ui)

    def _draw_match(self, ui: Ui, n: int, row: Box, match: link.MatchInfo, *, live: bool) -> None:
        guide = self.session.welcome.games[match.game]
        if self.session.organiser and live:
            row, side = split_x(row, -220, 6)
            shown, board = match.id == self.session.overview.on_show.match, self.session.tournament.board
            label, icon = ("On the big screen", "check") if shown else ("Put on big screen", "screen")
            # A tournament has the big screen until it is over.
            feature = None if board and not board.over else partial(self.shell.send, link.Feature(match.id))
            ui.button(
                ("matches", n, "feature"),
                side,
                label,
                feature,
                icon=icon,
                size=16,
                ink=GOLD if shown else MIST,
            )
        ui.row(("matches", n), row, partial(self._watch, match))
        ui.art(f"{match.game}/icon", (row.left + 38, row.centery), 46, guide.accent)
        title = ui.text(guide.title, (row.left + 76, row.centery - 13), 19, guide.accent, bold=True)
        ui.text(
            f"{match.level}  ·  match {match.number}",
            (title.right + 12, row.centery - 12),
            15,
            MIST,
            width=420,
        )
        state, colour = (match.state, GOOD) if live else (match.headline, GOLD)
        end = ui.text(
            state, (row.right - 18, row.centery), 16, colour, bold=True, anchor="midright", width=300
        )
        names = ",  ".join(player.name for player in match.players[:NAMES_SHOWN])
        more = len(match.players) - NAMES_SHOWN
        names += f"  and {more} more" if more > 0 else ""
        ui.text(names, (row.left + 76, row.centery + 14), 16, width=end.left - row.left - 96)

    def _watch(self, match: link.MatchInfo) -> None:
        self.shell.open(Play(self.shell, match, dropping_in=True))
