"""How to join the party: from a phone, and with this window's keys."""

from functools import partial

from arena import link
from arena.engine.pad import Button
from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.store.preferences import Preferences
from arena.window.devices import GAMEPAD_KEYS
from arena.window.pages.lan import AS_GUEST, CLOSED, lan_switch, web_address
from arena.window.session import Session
from arena.window.ui import Box, Ui, inset, split_y
from arena.window.ui.widgets import FAINT

WORDS_HEIGHT = 0.46  # under the QR code, as a share of the width
DEEDS: tuple[tuple[Button, str], ...] = (("a", "Join"), ("b", "Leave"), ("c", "Pick a name"))


def draw_invitation(ui: Ui, box: Box, session: Session) -> None:
    ui.panel(box)
    switch, rest = split_y(inset(box, 16), 48, 14)
    lan_switch(ui, switch, session)
    _draw_address(ui, rest, session.overview.network)


def draw_corner_invitation(ui: Ui, box: Box, session: Session) -> None:
    """Without a control that takes the focus, because the directions are busy voting."""
    ui.panel(box)
    box = inset(box, 12)
    if session.organiser and not session.overview.network.lan:
        box, switch = split_y(box, -40, 4)
        open_lan = partial(session.send, link.OpenLan(True))
        ui.button("lan", switch, "Open to LAN", open_lan, icon="network", size=16, focusable=False)
    _draw_address(ui, box, session.overview.network)


def join_line(session: Session) -> str:
    network = session.overview.network
    return (
        f"Join at {web_address(network)}, code {network.join_code}"
        if network.lan and network.join_code
        else ""
    )


def draw_join_keys(ui: Ui, box: Box, preferences: Preferences) -> None:
    """A line with every key set's key, and a gamepad's button, for each thing that they do."""
    left = box.left
    for button, deed in DEEDS:
        ink = GOLD if button == "a" else WHITE
        left = ui.text(deed, (left, box.centery), 18, ink, bold=True).right + 10
        for keys in preferences.keys:
            ui.keycap(keys.by_button()[button], Box(left, box.centery - 15, 30, 30), ink)
            left += 33
        pad = Box(left, box.centery - 15, 50, 30)
        ui.keycap("", pad)
        ui.icon("gamepad", (pad.left + 17, pad.centery), 20, ink)
        ui.text(GAMEPAD_KEYS[button], (pad.left + 32, pad.centery), 14, ink, bold=True)
        left = pad.right + 24


def _draw_address(ui: Ui, box: Box, network: link.Network) -> None:
    zoom = box.width / 300
    if network.problem:
        ui.paragraph(network.problem, box, 15, ALARM)
    elif network.lan and network.join_url:
        side = min(box.width, box.height - box.width * WORDS_HEIGHT)
        ui.qr_code(network.join_url, Box(box.centerx - side / 2, box.top, side, side))
        foot = box.bottom
        size = max(13, 17 * zoom)
        ui.text("Scan, or browse to", (box.centerx, foot - 116 * zoom), size, MIST, anchor="center")
        ui.name(web_address(network), (box.centerx, foot - 84 * zoom), 28 * zoom, box.width, anchor="center")
        ui.name(
            f"Code {network.join_code}", (box.centerx, foot - 30 * zoom), 48 * zoom, box.width, GOLD, "center"
        )
    else:
        size = max(14, 20 * zoom)
        ui.icon("network", (box.centerx, box.centery - 76 * zoom), 96 * zoom, FAINT)
        advice = f"{web_address(network)} · {AS_GUEST}" if network.lan else CLOSED
        for n, line in enumerate(ui.lines(advice, size, box.width - 8)):
            ui.text(line, (box.centerx, box.centery + 1.35 * size * n), size, MIST, anchor="center")
