"""The lobby's tabs: how to play, how to invite others, and the user's bots."""

from functools import partial

from arena import link
from arena.engine.palette import WHITE
from arena.window.pages.lan import invitation, lan_switch
from arena.window.pages.lobby.bots import draw_bots
from arena.window.pages.workshop.parts import tabs
from arena.window.session import Session
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, inset, split_y
from arena.window.ui.canvas import LINE_SPACING

TIPS, INVITE, YOUR_BOTS = "Tips", "Invite", "Your bots"
TIP_SIZE = 17
TIP_GAP = 8


def draw_side_panel(ui: Ui, box: Box, shell: Shell, lobby: link.LobbyInfo) -> None:
    session = shell.session
    names = (TIPS, INVITE, YOUR_BOTS) if session.organiser else (TIPS, INVITE)
    tab = shell.lobby_tab if shell.lobby_tab in names else _likeliest_tab(session, lobby)
    ui.panel(box)
    head, body = split_y(inset(box, 14, 12), 32, 8)
    tabs(ui, head, names, tab, partial(setattr, shell, "lobby_tab"))
    if tab == YOUR_BOTS:
        draw_bots(ui, body, shell, lobby)
    elif tab == INVITE:
        switch, card = split_y(body, 40, 10)
        lan_switch(ui, switch, session)
        invitation(ui, card.move_to(height=min(card.height, 124)), session.overview.network)
    else:
        _draw_tips(ui, inset(body, 4, 2), lobby.briefing.tips)


def _likeliest_tab(session: Session, lobby: link.LobbyInfo) -> str:
    if session.organiser and session.overview.network.lan:
        return INVITE
    return YOUR_BOTS if any(not each.problem for each in lobby.folders) else TIPS


def _draw_tips(ui: Ui, box: Box, tips: tuple[str, ...]) -> None:
    room = box.move_to(left=box.left + 18, width=box.width - 18)
    for tip in tips:
        ui.fill(Box(box.left, room.top + TIP_SIZE * LINE_SPACING / 2 - 3, 7, 7), ui.accent)
        room = split_y(room, ui.paragraph(tip, room, TIP_SIZE, WHITE), TIP_GAP)[1]
