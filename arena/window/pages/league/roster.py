"""Every contestant that the host knows, for the organiser to rename or merge."""

from abc import abstractmethod
from functools import partial
from math import inf

from arena import link
from arena.engine.looks import screen_name
from arena.engine.palette import GOOD, MIST
from arena.engine.text import MAX_NAME_LENGTH
from arena.link.roster import AskRoster, ContestantInfo, Listing, Merge, Rename
from arena.link.wording import counted
from arena.window.inbox import News
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.page import Page
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, inset, split_x, split_y
from arena.window.ui.layout import HEADER
from arena.window.ui.widgets import FAINT, SUNKEN

LIST = "contestants"
ROW_HEIGHT = 48
ORIGIN_HEAD, ORIGIN_TAIL = 18, 42  # characters
ASK_SECONDS = 1.0  # at most this often, however busy the host is
KINDS = {"person": "Person", "bot": "Bot", "house": "House bot"}
# Where each column begins, or for the last two where it ends.
NAME_X, KIND_X, ORIGIN_X, HERE_X, PLAYED_X = 94, 420, 530, 1090, 1196


class ContestantList(Page):
    """A list that can be searched, and that keeps up with the host."""

    subtitle = ""

    def __init__(self, shell: Shell, everyone: list[ContestantInfo] | None = None) -> None:
        super().__init__(shell, (LIST, 0))
        self.everyone = everyone
        self.listed: list[ContestantInfo] = []
        self._sought = ""
        self._stale, self._asked_at = True, -inf

    @abstractmethod
    def lists(self, contestant: ContestantInfo) -> bool: ...

    @abstractmethod
    def choose(self, contestant: ContestantInfo) -> None: ...

    def hear(self, news: News) -> None:
        if isinstance(news, Listing):
            if self.everyone is None:
                self.focus.id = (LIST, 0)
            self.everyone = news.contestants
            self.relist()
        elif isinstance(news, link.Overview):
            self._stale = True

    def update(self, now: float) -> None:
        if self._stale and now - self._asked_at > ASK_SECONDS:
            self._stale, self._asked_at = False, now
            self.shell.send(AskRoster())

    def relist(self) -> None:
        """The focus stays with its contestant, so that a newcomer cannot slip under a press."""
        focused, sought = self.focus.id, self._sought.casefold()
        held = [each.id for n, each in enumerate(self.listed) if focused == (LIST, n)]
        self.listed = [
            each
            for each in self.everyone or []
            if self.lists(each) and sought in f"{screen_name(each.name)} {each.origin}".casefold()
        ]
        if not self.focus.by_mouse:
            self.focus.id = next(
                ((LIST, n) for n, each in enumerate(self.listed) if each.id in held), focused
            )

    def draw(self, ui: Ui) -> None:
        self.header(ui, self.subtitle)
        find = inset(split_x(HEADER, -280)[1], 0, 4)
        ui.field("find", find, "Find", self._sought, self._ask_what_to_find, empty="a name or address")
        ui.panel(BODY)
        self.hints(ui, ("LB RB" if self.shell.on_gamepad else "PgUp PgDn", "Scroll"))
        if self.everyone is None:
            return
        if not self.listed:
            advice = f"No name or origin has “{self._sought}” in it." if self._sought else ""
            ui.nothing(
                BODY, "person", "Nobody", advice or "People and bots are listed once they join a game."
            )
            return
        head, body = split_y(inset(BODY, 14), 24, 4)
        for caption, x in (("Name", NAME_X), ("Kind", KIND_X), ("Origin", ORIGIN_X)):
            ui.caption(caption, (x, head.centery))
        ui.caption("Matches", (PLAYED_X, head.centery), "midright")
        for n, row in ui.list_rows(LIST, body, len(self.listed), ROW_HEIGHT):
            self._draw_row(ui, n, row, self.listed[n])
        here = sum(each.here for each in self.listed)
        total = f"{counted(len(self.listed), 'contestant')}  ·  {here} here"
        ui.text(total, FOOTER.midright, 17, MIST, anchor="midright")

    def _draw_row(self, ui: Ui, n: int, row: Box, contestant: ContestantInfo) -> None:
        y = row.centery
        if contestant.kind == "house":  # nothing can be done with one
            ui.row((LIST, n), row, colour=SUNKEN)
        else:
            ui.row((LIST, n), row, partial(self.choose, contestant))
        ui.icon(contestant.kind, (row.left + 25, y), 20, MIST)
        ui.name(screen_name(contestant.name), (NAME_X, y), 19, KIND_X - NAME_X - 16)
        ui.text(KINDS[contestant.kind], (KIND_X, y), 15, MIST)
        ui.text(_shortened(contestant.origin), (ORIGIN_X, y), 15, MIST, width=HERE_X - ORIGIN_X - 64)
        if contestant.kind != "house":
            state, colour = ("Here", GOOD) if contestant.here else ("Away", FAINT)
            ui.text(state, (HERE_X, y), 15, colour, bold=contestant.here, anchor="midright")
        ui.text(f"{contestant.played:,}", (PLAYED_X, y), 18, bold=True, anchor="midright")

    def _ask_what_to_find(self) -> None:
        hint = "Part of a name or of an origin. Leave it empty to list everyone."
        self.shell.open(
            TextEntry(self.shell, "Find", self._sought, self._find, limit=MAX_NAME_LENGTH, hint=hint)
        )

    def _find(self, sought: str) -> None:
        self._sought = sought
        self.relist()
        self.focus.scrolls.clear()
        self.focus.id = (LIST, 0)


class Roster(ContestantList):
    title = "Roster"
    subtitle = "Choose a person or a bot, to rename it or to merge it into another"

    def lists(self, contestant: ContestantInfo) -> bool:
        return True

    def choose(self, contestant: ContestantInfo) -> None:
        options = [Option("Rename", partial(self._ask_for_name, contestant), "edit")]
        if any(_can_merge(contestant, other) for other in self.everyone or []):
            options.append(Option("Merge into another", partial(self._merge, contestant), "shuffle"))
        self.shell.open(Choice(self.shell, contestant.name, options))

    def _stop_finding(self) -> None:
        """The name that was sought is about to go."""
        self._sought = ""
        self.relist()

    def _merge(self, contestant: ContestantInfo) -> None:
        self._stop_finding()
        self.shell.open(MergeInto(self.shell, self.everyone, contestant))

    def _ask_for_name(self, contestant: ContestantInfo) -> None:
        def rename(name: str) -> None:
            if name and name != contestant.name:
                self._stop_finding()
                self.shell.send(Rename(contestant.id, name))

        self.shell.open(TextEntry(self.shell, "New name", contestant.name, rename, limit=MAX_NAME_LENGTH))


class MergeInto(ContestantList):
    title = "Merge"

    def __init__(self, shell: Shell, everyone: list[ContestantInfo] | None, merged: ContestantInfo) -> None:
        super().__init__(shell, everyone)
        self.subtitle = f"Who is {merged.name} the same as? The name that you choose stays."
        self._merged = merged
        self.relist()

    def lists(self, contestant: ContestantInfo) -> bool:
        return _can_merge(self._merged, contestant)

    def choose(self, contestant: ContestantInfo) -> None:
        gone, kept = self._merged, contestant

        def merge() -> None:
            self.shell.send(Merge(gone.id, kept.id))
            self.close()

        outcome = (
            f"This cannot be undone. The name {kept.name} stays, with the matches of both, and the ratings"
            " are worked out again."
        )
        options = [
            Option("Keep them apart", lambda: None, "left"),
            Option("Merge them for good", merge, "shuffle", outcome, grave=True),
        ]
        self.shell.open(Choice(self.shell, f"Merge {gone.name} into {kept.name}?", options))


def _shortened(origin: str) -> str:
    """In the middle, because it is the end of a path that tells two folders apart."""
    fits = len(origin) <= ORIGIN_HEAD + ORIGIN_TAIL
    return origin if fits else f"{origin[:ORIGIN_HEAD]}…{origin[-ORIGIN_TAIL:]}"


def _can_merge(one: ContestantInfo, other: ContestantInfo) -> bool:
    return one.kind == other.kind != "house" and one.id != other.id and not (one.here and other.here)
