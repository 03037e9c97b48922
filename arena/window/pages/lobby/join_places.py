"""The ways into a lobby: each free set of keys, a gamepad, and a house bot."""

from functools import partial

from arena.engine.palette import MIST, WHITE
from arena.store.preferences import GAMEPADS, KEYBOARDS
from arena.window.pages.keys import controls_name, keys_of
from arena.window.pages.lobby.seating import Seating
from arena.window.ui import Box, Ui, columns
from arena.window.ui.widgets import SUNKEN

CAP = 30
WORDS_SIZE = 15
SHORTEST_SENTENCE = 140  # a narrower place leaves out "Press"


def draw_join_places(ui: Ui, box: Box, seating: Seating) -> None:
    here, add_bot = seating.here, seating.offer_house_bot
    slots = [slot for slot in range(KEYBOARDS) if slot not in here]
    slots += [slot for slot in range(KEYBOARDS, KEYBOARDS + GAMEPADS) if slot not in here][:1]
    places = columns(box, max(1, len(slots) + bool(add_bot)), 8)
    for slot, place in zip(slots, places, strict=False):
        if slot < KEYBOARDS:
            ui.row(f"join {slot}", place, partial(seating.sit, slot), SUNKEN)
            _draw_press(ui, place, keys_of(seating.shell, slot)["a"])
            _draw_note(ui, place, controls_name(seating.shell, slot))
        else:
            ui.fill(place, SUNKEN)
            ui.icon("gamepad", (place.centerx, place.top + 26), 32, ui.accent)
            _draw_note(ui, place, "Gamepad: press A")
    if add_bot:
        ui.row("add bot", places[-1], add_bot, SUNKEN)
        ui.icon("plus", (places[-1].centerx, places[-1].top + 26), 24, ui.accent)
        _draw_note(ui, places[-1], "Add a house bot")


def _draw_press(ui: Ui, place: Box, key: str) -> None:
    before, after = "Press " * (place.width >= SHORTEST_SENTENCE), " to join"
    width = CAP if len(key) == 1 else 1.5 * CAP
    left = place.centerx - (ui.text_width(before + after, WORDS_SIZE, bold=True) + width) / 2
    y = place.top + 26
    left = ui.text(before, (left, y), WORDS_SIZE, WHITE, bold=True).right
    ui.keycap(key, Box(left, y - CAP / 2, width, CAP), ui.accent)
    ui.text(after, (left + width, y), WORDS_SIZE, WHITE, bold=True)


def _draw_note(ui: Ui, place: Box, note: str) -> None:
    ui.text(note, (place.centerx, place.bottom - 16), 14, MIST, anchor="center", width=place.width - 8)
