"""Pieces that the league's pages share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arena.engine.guide import Guide
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, WHITE
from arena.league.plan import Source
from arena.window.pages.podium import MEDALS
from arena.window.paint.colours import mixed
from arena.window.ui import BODY, Box, Ui, columns, split_x, split_y
from arena.window.ui.focus import Control
from arena.window.ui.widgets import PADDING, SUNKEN, Action

TABS, BELOW_TABS = split_y(BODY.move_to(top=84, height=548), 52, 10)
TROPHY = "ui/trophy"
_SOURCE_ICONS = {"person": "person", "connected": "network", "folder": "bot", "house": "house"}


@dataclass(frozen=True)
class Tab:
    name: str
    label: str
    art: str = TROPHY
    colour: str = GOLD
    note: str = ""


def game_tab(game: str, guide: Guide, note: str = "") -> Tab:
    return Tab(game, guide.title, f"{game}/icon", guide.accent, note)


def draw_tabs(ui: Ui, tabs: Sequence[Tab], chosen: str, choose: Callable[[str], object]) -> None:
    for tab, box in zip(tabs, columns(TABS, len(tabs), 8), strict=True):
        lit = tab.name == chosen
        control = Control(f"tab {tab.name}", box, partial(choose, tab.name))
        ui.plate(control, mixed(PANEL, tab.colour, 0.2) if lit else PANEL)
        if lit:
            ui.fill(Box(box.left + 10, box.bottom - 4, box.width - 20, 4), tab.colour)
        ui.art(tab.art, (box.left + 28, box.centery), 32, tab.colour)
        left, room = box.left + 52, box.width - 60
        ui.name(tab.label, (left, box.centery - 10 * bool(tab.note)), 19, room, WHITE if lit else MIST)
        ui.text(tab.note, (left, box.centery + 11), 14, WHITE if lit else MIST, width=room)


def draw_stepper(
    ui: Ui, control_id: str, box: Box, label: str, value: str, step: Callable[[int], object]
) -> None:
    """Left and right change it, as do clicks on its arrows."""
    ui.plate(Control(control_id, box, partial(step, 1), nudge=step), SUNKEN)
    words, dial = split_x(box, -min(box.width * 0.6, 250), 0)
    ui.text(label, (box.left + PADDING, box.centery), 16, MIST, width=words.width - PADDING)
    ui.name(value, dial.center, 17, dial.width - 76, anchor="center")
    for icon, way, arrow in (("left", -1, split_x(dial, 40)[0]), ("right", 1, split_x(dial, -40)[1])):
        ui.add(Control(f"{control_id} {icon}", arrow, partial(step, way), focusable=False))
        ui.icon(icon, arrow.center, 16, MIST)


def draw_pager(ui: Ui, box: Box, label: str, back: Action | None, onward: Action | None) -> None:
    ui.button("previous page", split_x(box, 44)[0], "", back, icon="left")
    ui.text(label, box.center, 16, MIST, bold=True, anchor="center", width=box.width - 96)
    ui.button("next page", split_x(box, -44)[1], "", onward, icon="right")


def draw_rank(ui: Ui, rank: int, at: tuple[float, float], size: float, *, earned: bool = True) -> None:
    medal = earned and rank <= len(MEDALS)
    if medal:
        ui.fill(Box(0, 0, size, size).move_to(center=at), MEDALS[rank - 1], radius=size)
    ui.text(str(rank), at, size * 0.58, NIGHT if medal else MIST, bold=True, anchor="center")


def source_icon(source: Source) -> str:
    return _SOURCE_ICONS[source.kind]
