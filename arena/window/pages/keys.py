"""One player's own keys or gamepad buttons, with what each does."""

from collections.abc import Mapping
from math import ceil

from arena.engine.pad import Button
from arena.engine.palette import NIGHT, WHITE
from arena.store.preferences import KEYBOARDS
from arena.window.devices import GAMEPAD_KEYS, device_name
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, rows, split_x, split_y

ORDER: tuple[Button, ...] = ("left", "right", "up", "down", "a", "b", "c")
ROOMY_KEY = 62  # wide enough for its meaning to stand under it
WIDEST_KEY = 130
TEXT_SIZES = (18, 16, 15, 14, 13)


def keys_of(shell: Shell, slot: int) -> dict[Button, str]:
    return shell.preferences.keys[slot].by_button() if slot < KEYBOARDS else GAMEPAD_KEYS


def controls_name(shell: Shell, slot: int) -> str:
    """Such as "W A S D"."""
    if slot >= KEYBOARDS:
        return device_name(slot)
    keys = shell.preferences.keys[slot]
    name = f"{keys.up} {keys.left} {keys.down} {keys.right}"
    return "Arrow keys" if name == "Up Left Down Right" else name


def draw_keys(ui: Ui, box: Box, shell: Shell, slot: int, meanings: Mapping[Button, str], colour: str) -> None:
    """In a row if there is the room, or else in two columns. Those that are held light up."""
    buttons = [button for button in ORDER if button in meanings]
    keys, held = keys_of(shell, slot), shell.session.held.get(slot, frozenset())
    if not buttons:
        return
    in_a_row = box.width >= ROOMY_KEY * len(buttons)
    if in_a_row:
        cells = columns(centred(min(box.width, WIDEST_KEY * len(buttons)), 72, box), len(buttons), 2)
    else:
        down = ceil(len(buttons) / 2)
        box = centred(box.width, min(box.height, 31 * down), box)
        cells = [cell for row in rows(box, down, 2) for cell in columns(row, 2, 4)]
    labels = [meanings[button][:1].upper() + meanings[button][1:] for button in buttons]
    room = cells[0].width - (4 if in_a_row else 33)
    fitting = (size for size in TEXT_SIZES if all(ui.text_width(each, size) <= room for each in labels))
    size = next(fitting, TEXT_SIZES[-1])
    for button, label, cell in zip(buttons, labels, cells, strict=False):
        if in_a_row:
            cap, words = split_y(cell, 44, 4)
            cap = centred(48, 44, cap)
            ui.text(label, words.center, size, anchor="center", width=words.width)
        else:
            cap, words = split_x(cell, 28, 5)
            ui.text(label, words.midleft, size, width=words.width)
        if button in held:
            ui.fill(cap, colour, WHITE, 6)
            ui.key_label(keys[button], cap, NIGHT)
        else:
            ui.keycap(keys[button], cap, colour)
