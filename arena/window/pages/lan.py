"""The "Open to LAN" switch, and all that others need in order to join."""

from functools import partial

from arena import link
from arena.engine.palette import ALARM, GOLD
from arena.window.pages.page import Page
from arena.window.session import Session
from arena.window.shell import Shell
from arena.window.ui import BODY, Box, Ui, inset, split_x, split_y

AS_GUEST = "To take a seat there, people need the join code on the host's screen."
CLOSED = "Only this PC can connect. Open it to let in phones, other PCs and their bots."


def web_address(network: link.Network) -> str:
    return f"{network.address}:{network.web_port}"


def bot_address(session: Session, game: str) -> str:
    first, *others = session.lobby(game).ports
    return " and ".join([f"{session.overview.network.address}:{first}", *(f":{port}" for port in others)])


def lan_switch(ui: Ui, box: Box, session: Session) -> None:
    on = session.overview.network.lan
    flip = partial(session.send, link.OpenLan(not on)) if session.organiser else None
    ui.toggle("lan", box, "Open to LAN", on, flip)


def invitation(ui: Ui, box: Box, network: link.Network) -> None:
    """The QR code, the address and the join code, as large as the box's height allows."""
    zoom = box.height / 120
    if network.problem:
        ui.paragraph(network.problem, box, 14 * min(zoom, 1.3), ALARM)
        return
    if network.lan and network.join_url:
        code, box = split_x(box, box.height, 16 * zoom)
        ui.qr_code(network.join_url, code)
        ui.caption("Join code", (box.left, box.top + 72 * zoom))
        ui.text(
            network.join_code, (box.left, box.top + 100 * zoom), 32 * zoom, GOLD, bold=True, width=box.width
        )
    else:
        ui.paragraph(AS_GUEST if network.lan else CLOSED, split_y(box, 62 * zoom, 0)[1], 14 * min(zoom, 1.3))
    ui.caption(
        "Scan, or browse to" if network.join_url and network.lan else "Watch in a browser",
        (box.left, box.top + 10 * zoom),
    )
    ui.name(web_address(network), (box.left, box.top + 35 * zoom), 19 * zoom, box.width)


class Lan(Page):
    title = "Invite the LAN"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "lan")

    def draw(self, ui: Ui) -> None:
        self.header(ui, "Phones, other PCs and their bots")
        people, bots = split_x(BODY, 760, 16)
        ui.panel(people)
        switch, rest = split_y(inset(people, 24), 56, 32)
        lan_switch(ui, switch, self.session)
        card, advice = split_y(rest, 250, 32)
        invitation(ui, card, self.session.overview.network)
        ui.paragraph(
            "A phone or laptop plays in its browser. Another PC with Arena chooses “Join another PC”. "
            "Anyone on the network can watch and connect a bot; a person needs the code to take a seat. "
            "If nobody gets through, allow Arena in this PC's firewall.",
            advice,
            17,
        )
        ui.panel(bots, "Bots connect to")
        games = list(self.session.welcome.games.items())
        for n, row in ui.list_rows("ports", split_y(inset(bots, 18), 22)[1], len(games), 92):
            game, guide = games[n]
            ui.art(f"{game}/icon", (row.left + 26, row.top + 30), 48, guide.accent)
            words = split_x(row, 56)[1]
            ui.text(guide.title, (words.left, row.top + 16), 17, guide.accent, bold=True)
            if problem := self.session.lobby(game).problem:
                ui.paragraph(problem, split_y(words, 30, 0)[1], 13, ALARM)
            else:
                ui.name(bot_address(self.session, game), (words.left, row.top + 43), 21, words.width)
        self.hints(ui)
