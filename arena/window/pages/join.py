"""Finding another PC's host, to be its guest."""

from functools import partial

from msgspec.structs import replace

from arena.engine.palette import ALARM, MIST
from arena.window.connection import host_address
from arena.window.discovery import Discovery
from arena.window.pages.page import Page
from arena.window.pages.questions import ask_code
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, columns, inset, split_x, split_y

MAX_ADDRESS_LENGTH = 260


class Join(Page):
    title = "Join another PC"

    def __init__(self, shell: Shell, *, code: str = "", search: bool = False) -> None:
        super().__init__(shell, "address")
        self._code = code
        self._discovery = Discovery() if search else None
        self._found_any = False

    def update(self, now: float) -> None:
        if self._discovery and self._discovery.hosts and not self._found_any:
            self._found_any, self.focus.id = True, ("hosts", 0)

    def back(self) -> None:
        if self.shell.own_host:
            self.close()
        else:
            self.shell.quit()

    def closed(self) -> None:
        if self._discovery:
            self._discovery.close()

    def draw(self, ui: Ui) -> None:
        self.header(ui, "Play or watch there, with this PC's keyboard and gamepads")
        ui.panel(BODY, "Hosts on this network")
        hosts = self._discovery.hosts if self._discovery else []
        for n, row in ui.list_rows("hosts", split_y(inset(BODY, 16), 22)[1], len(hosts), 66):
            ui.row(("hosts", n), row, partial(self._ask_code, hosts[n].address))
            ui.icon("screen", (row.left + 34, row.centery), 28, self.accent)
            ui.text(hosts[n].name, (row.left + 68, row.centery), 21, bold=True, width=row.width - 340)
            ui.text(hosts[n].address, (row.right - 20, row.centery), 18, MIST, anchor="midright")
        if not hosts:
            self._draw_waiting(ui, BODY)
        search, address = columns(split_x(FOOTER, -520)[1], 2)
        if not self._discovery:
            ui.button("search", search, "Search the network", self._search, icon="search")
        ui.button("address", address, "Type an address", self._ask_address, icon="edit", primary=True)
        self.hints(ui)

    def _draw_waiting(self, ui: Ui, box: Box) -> None:
        problem = self._discovery.problem if self._discovery else ""
        title = "Looking for hosts…" if self._discovery and not problem else "Search, or type an address"
        advice = problem or "On the host's PC, choose “Invite the LAN” and switch on “Open to LAN”."
        ui.nothing(box, "network", title, advice, ALARM if problem else MIST)

    def _search(self) -> None:
        self._discovery = Discovery()

    def _ask_address(self) -> None:
        hint = "As on the host's screen, such as 192.168.1.20:8080"
        last = self.shell.preferences.last_host
        self.shell.open(
            TextEntry(self.shell, "Address", last, self._typed, limit=MAX_ADDRESS_LENGTH, hint=hint)
        )

    def _typed(self, typed: str) -> None:
        address = host_address(typed)
        self.shell.prefer(replace(self.shell.preferences, last_host=typed))
        self.shell.close(self.shell.pages[-1])
        self._ask_code(address)

    def _ask_code(self, address: str) -> None:
        if self._code:
            self.shell.visit(address, self._code)
        else:
            ask_code(self.shell, partial(self.shell.visit, address))
