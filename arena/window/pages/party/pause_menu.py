"""What shows over a paused party."""

from functools import partial

from arena.engine.palette import ALARM, MIST
from arena.link.party import PauseParty, StopCup
from arena.window.pages.lan import lan_switch
from arena.window.pages.party.invitation import draw_corner_invitation
from arena.window.session import Session
from arena.window.ui import PAGE, Box, Ui, centred, inset, rows, split_y

RESUME = "resume"


def draw_pause_menu(ui: Ui, session: Session) -> None:
    ui.dim(0.3)
    ui.focus.controls.clear()  # those of the view under it
    if not session.organiser:
        ui.text("The host has paused the party", PAGE.center, 48, bold=True, anchor="center")
        return
    box = centred(460, 356)
    ui.panel(box)
    if session.overview.network.lan:
        draw_corner_invitation(ui, Box(box.right + 16, box.top, 252, box.height), session)
    head, rest = split_y(inset(box, 24), 60, 16)
    buttons, note = split_y(rest, -44, 12)
    ui.text("Paused", head.center, 40, bold=True, anchor="center")
    resume, lan, stop = rows(buttons, 3, 8)
    ui.button(RESUME, resume, "Resume", partial(session.send, PauseParty(False)), icon="play", size=19)
    lan_switch(ui, lan, session)
    ui.button("stop", stop, "Stop the cup", partial(session.send, StopCup()), icon="stop", ink=ALARM, size=19)
    ui.paragraph(
        "A stopped cup keeps its points. It can go on, and plays an unfinished round again.", note, 15, MIST
    )
