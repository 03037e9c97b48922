"""The replays folder, a page at a time."""

from functools import partial
from pathlib import PurePath
from time import localtime, strftime

from arena.engine.looks import screen_name
from arena.engine.palette import ALARM, MIST, WHITE
from arena.link.league import REPLAYS_A_PAGE, AskReplays, DeleteReplay, ReplayInfo, Replays
from arena.link.wording import counted
from arena.window.inbox import News
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.league.parts import BELOW_TABS, Tab, draw_pager, draw_tabs, game_tab
from arena.window.pages.league.player import ReplayPlayer
from arena.window.pages.page import Page
from arena.window.pages.workshop.folder import open_folder
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Box, Ui, inset, split_x
from arena.window.ui.widgets import ACCENT, Action

ALL = "all"
LIST = "replays"


class ReplayBrowser(Page):
    title = "Replays"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, f"tab {ALL}")
        self.listing: Replays | None = None
        self._ask(ALL)

    def hear(self, news: News) -> None:
        if isinstance(news, Replays) and (news.game, news.skip) == (self._order.game, self._order.skip):
            if self.listing is None and news.replays and self.focus.id == f"tab {ALL}":
                self.focus.id = (LIST, 0)
            self.listing = news
            if news.skip and not news.replays:  # the last one on its page was deleted
                self._ask(self._tab, max(0, news.skip - REPLAYS_A_PAGE))

    def draw(self, ui: Ui) -> None:
        listing = self.listing
        self.header(ui, f"{_megabytes(listing.size)} used in {listing.folder}" if listing else "")
        games = [game_tab(*each) for each in self.session.welcome.games.items()]
        draw_tabs(ui, [Tab(ALL, "All games", "ui/film", ACCENT), *games], self._tab, self._ask)
        ui.panel(BELOW_TABS)
        self.hints(ui)
        if listing is None:
            return
        if not listing.count:
            advice = (
                "Every finished match is recorded. To watch someone else's, drop its file on this window."
            )
            ui.nothing(BELOW_TABS, "film", "No replays yet", advice)
        for n, row in ui.list_rows(LIST, inset(BELOW_TABS, 14), len(listing.replays), 66):
            self._draw_replay(ui, n, row, listing.replays[n])
        rest, folder = split_x(FOOTER, -220)
        show = partial(open_folder, self.shell, listing.folder)
        ui.button("folder", folder, "Open the folder", show, icon="folder")
        corner = split_x(rest, -320, 24)[1].move(-12, 0)
        if listing.count > REPLAYS_A_PAGE:
            label = f"{listing.skip + 1:,} to {listing.skip + len(listing.replays):,} of {listing.count:,}"
            draw_pager(ui, corner, label, self._turn(listing, -1), self._turn(listing, 1))
        else:
            ui.text(counted(listing.count, "replay"), corner.midright, 17, MIST, anchor="midright")

    def _ask(self, tab: str, skip: int = 0) -> None:
        self._tab, self._order = tab, AskReplays("" if tab == ALL else tab, skip)
        self.focus.scrolls.clear()
        self.shell.send(self._order)

    def _turn(self, listing: Replays, step: int) -> Action | None:
        skip = listing.skip + step * REPLAYS_A_PAGE
        return partial(self._ask, self._tab, skip) if 0 <= skip < listing.count else None

    def _draw_replay(self, ui: Ui, n: int, row: Box, replay: ReplayInfo) -> None:
        row, side = split_x(row, -62, 6)
        ui.row((LIST, n), row, partial(ReplayPlayer.open_file, self.shell, replay.path))
        ui.button((LIST, n, "delete"), side, "", partial(self._ask_to_delete, replay), icon="bin", ink=MIST)
        left, upper, lower, room = row.left + 72, row.centery - 12, row.centery + 14, row.width - 270
        ui.text(_megabytes(replay.size), (row.right - 16, lower), 15, MIST, anchor="midright")
        guide = self.session.welcome.games.get(replay.game)
        if guide is None:
            ui.icon("warning", (row.left + 36, row.centery), 30, ALARM)
            ui.name(PurePath(replay.path).name, (left, upper), 19, room)
            ui.text(replay.title.removeprefix(f"{replay.path} "), (left, lower), 15, ALARM, width=room)
            return
        ui.art(f"{replay.game}/icon", (row.left + 36, row.centery), 44, guide.accent)
        title = ui.text(guide.title, (left, upper), 19, guide.accent, bold=True)
        ui.text(replay.title, (title.right + 12, upper + 1), 15, MIST, width=room - title.width)
        ui.text("  ·  ".join(map(screen_name, replay.players)), (left, lower), 16, width=room)
        when = strftime("%d %b %Y  %H:%M", localtime(replay.began))
        ui.text(when, (row.right - 16, upper), 16, WHITE, anchor="midright")

    def _ask_to_delete(self, replay: ReplayInfo) -> None:
        def delete() -> None:
            self.shell.send(DeleteReplay(replay.path))
            self.shell.send(self._order)

        options = [
            Option("Keep it", lambda: None, "left"),
            Option("Delete it for good", delete, "bin", grave=True),
        ]
        self.shell.open(Choice(self.shell, "Delete this replay?", options))


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
