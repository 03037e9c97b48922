"""The party's card on the menu."""

from math import sin

from arena.engine.looks import PEOPLES_FACES
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, WHITE, seat_colour
from arena.window.paint import portrait
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns
from arena.window.ui.canvas import PANEL_RADIUS
from arena.window.ui.focus import Control
from arena.window.ui.widgets import Action

PARTY = "Party"
FACES = 7
COLOUR = mixed(PANEL, "#7a3cff", 0.34)


def draw_party_card(ui: Ui, box: Box, shell: Shell, press: Action) -> None:
    session = shell.session
    focused = ui.plate(Control(PARTY, box, press), COLOUR, PANEL_RADIUS)
    left = box.left + 36
    ui.text("PARTY", (left, box.top + 66), 88, GOLD, bold=True)
    ui.text("A cup of short rounds for 1 to 16 people and their bots", (left, box.top + 134), 24, WHITE)
    button = Box(box.right - 36 - 300, box.top + 38, 300, 60)
    if session.organiser or session.party.stage != "closed":
        deed = "play" if session.organiser else "join"
        ui.fill(button, GOLD if focused else mixed(COLOUR, GOLD, 0.6), radius=30)
        words = f"Press {'A' if shell.on_gamepad else 'Enter'} to {deed}" if focused else deed.capitalize()
        ui.text(words, button.center, 25, NIGHT, bold=True, anchor="center")
    else:
        ui.text("No party is open yet", button.midright, 22, MIST, bold=True, anchor="midright")
    bob = 6 * (focused and not shell.preferences.reduced_motion)
    for look, cell in enumerate(columns(Box(left, box.bottom - 126, box.width - 72, 104), FACES)):
        face = portrait(f"faces/{PEOPLES_FACES[look]}", look, seat_colour(look), ui.pixels(cell.width))
        ui.place(face, (cell.centerx, cell.centery + bob * sin(4 * ui.now - look)))
