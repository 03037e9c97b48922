"""Buttons, switches, fields and lists. Each call draws one, and tells the focus what it does."""

from collections.abc import Callable, Iterator

import pygame

from arena.engine.palette import EDGE, GOOD, MIST, NIGHT, PANEL, SEATS, WHITE
from arena.window.paint.colours import mixed
from arena.window.ui.canvas import RADIUS, Canvas
from arena.window.ui.focus import Control, ControlId, Focus, Point, Scroll
from arena.window.ui.layout import Box, columns, inset, split_x

Action = Callable[[], object]

ACCENT = SEATS[0]
RAISED = mixed(PANEL, EDGE, 0.45)
SUNKEN = mixed(PANEL, NIGHT, 0.55)
FAINT = mixed(MIST, PANEL, 0.35)
PADDING = 14
ICON_ROOM = 28
ROW_GAP = 4
GRID_GAP = 10
SCROLLBAR = 14
SHORTEST_THUMB = 32
SMALL_MARKS = frozenset(",.;'`")


class Ui(Canvas):
    """A widget without an action only shows its value."""

    def __init__(self, surface: pygame.Surface, now: float) -> None:
        super().__init__(surface, now)
        self.accent = ACCENT
        self.focus = Focus()
        self._active = True

    def begin(self, focus: Focus, accent: str, *, active: bool) -> None:
        """Start on a page. One that lies under a dialog is not active."""
        self.focus, self.accent, self._active = focus, accent, active
        focus.controls = {}

    def add(self, control: Control) -> bool:
        """Returns whether it has the focus."""
        self.focus.controls[control.id] = control
        return self._active and control.focusable and self.focus.id == control.id

    def plate(self, control: Control, colour: str = RAISED, radius: float = RADIUS) -> bool:
        """A control's background, lit while it has the focus."""
        focused = self.add(control)
        if focused:
            self.glow(control.box, self.accent, radius)
            self.fill(inset(control.box, -2), WHITE, radius=radius + 2)
        self.fill(control.box, colour, None if focused else mixed(colour, WHITE, 0.1), radius)
        return focused

    def row(self, control_id: ControlId, box: Box, press: Action | None = None, colour: str = RAISED) -> None:
        """The background of a list's row, which takes the focus even without an action, for scrolling."""
        self.plate(Control(control_id, box, press), colour)

    def button(
        self,
        control_id: ControlId,
        box: Box,
        label: str,
        press: Action | None,
        *,
        icon: str = "",
        primary: bool = False,
        ink: str = WHITE,
        size: float = 17,
        focusable: bool = True,
    ) -> None:
        colour, ink = (self.accent, NIGHT) if primary else (RAISED, ink)
        if press is None:
            colour, ink = SUNKEN, FAINT
        self.plate(Control(control_id, box, press, focusable=focusable and press is not None), colour)
        icon_room = ICON_ROOM if icon and label else 0
        width = min(self.text_width(label, size, bold=True), box.width - PADDING - icon_room)
        left = box.centerx - (width + icon_room) / 2
        if icon:
            self.icon(icon, (left + 10 if label else box.centerx, box.centery), 20, ink)
        if label:
            self.text(label, (left + icon_room, box.centery), size, ink, bold=True, width=width + 1)

    def toggle(self, control_id: ControlId, box: Box, label: str, on: bool, press: Action | None) -> None:
        self.plate(Control(control_id, box, press, focusable=press is not None))
        self.text(label, (box.left + PADDING, box.centery), 17, bold=True, width=box.width - 80)
        track = Box(0, 0, 44, 24).move_to(midright=(box.right - PADDING, box.centery))
        self.fill(track, GOOD if on else NIGHT, radius=12)
        knob = Box(track.right - 21 if on else track.left + 3, track.top + 3, 18, 18)
        self.fill(knob, NIGHT if on else MIST, radius=9)

    def field(
        self,
        control_id: ControlId,
        box: Box,
        label: str,
        value: str,
        press: Action | None,
        *,
        empty: str = "",
    ) -> None:
        """Shows text that `press` opens for editing, or `empty` in place of none."""
        self.plate(Control(control_id, box, press, focusable=press is not None), SUNKEN)
        left = self.text(label, (box.left + PADDING, box.centery), 15, MIST).right + 12 * bool(label)
        colour = WHITE if value else FAINT
        self.text(value or empty, (left, box.centery), 17, colour, width=box.right - left - ICON_ROOM - 10)
        if press:
            self.icon("edit", (box.right - 22, box.centery), 16, MIST)

    def slider(
        self, control_id: ControlId, box: Box, label: str, percent: int, change: Callable[[int], object]
    ) -> None:
        track = Box(box.left + box.width * 0.4, box.centery - 4, box.width * 0.6 - 76, 8)

        def choose(value: float) -> None:
            if (tens := round(pygame.math.clamp(value, 0, 100) / 10) * 10) != percent:
                change(tens)

        def drag(point: Point) -> None:
            if point[0] > track.left - ICON_ROOM:
                choose(100 * (point[0] - track.left) / track.width)

        self.plate(Control(control_id, box, nudge=lambda step: choose(percent + 10 * step), drag=drag))
        self.text(label, (box.left + PADDING, box.centery), 17, bold=True)
        self.text(f"{percent}%", (box.right - PADDING, box.centery), 16, MIST, anchor="midright")
        filled = track.move_to(width=track.width * percent / 100)
        self.fill(track, NIGHT)
        self.fill(filled, self.accent)
        self.fill(Box(0, 0, 20, 20).move_to(center=filled.midright), WHITE)

    def keycap(self, label: str, box: Box, colour: str = WHITE) -> None:
        self.fill(box, SUNKEN, EDGE, 6)
        self.key_label(label, box, colour)

    def key_label(self, label: str, box: Box, colour: str = WHITE) -> None:
        size = max(14, min(box.size) * 0.55)
        if label.lower() in ("up", "down", "left", "right"):
            self.icon(label.lower(), box.center, size * 1.15, colour)
        else:
            size = size * 1.5 if label in SMALL_MARKS else size if len(label) == 1 else 14
            label = label.replace("Keypad ", "Num").replace("Left ", "L").replace("Right ", "R")
            self.name(label, box.center, size, box.width - 4, colour, "center")

    def hints(self, at: Point, *hints: tuple[str, str]) -> None:
        """A line of keys and what each does."""
        x, y = at
        for key, meaning in hints:
            cap = Box(x, y - 13, max(28, self.text_width(key, 14, bold=True) + 16), 26)
            self.fill(cap, SUNKEN, EDGE, 6)
            self.text(key, cap.center, 14, bold=True, anchor="center")
            x = self.text(meaning, (cap.right + 8, y), 15, MIST).right + 20

    def list_rows(self, name: str, box: Box, count: int, height: float) -> Iterator[tuple[int, Box]]:
        """The rows that show. Give their controls the ids `(name, row)` or `(name, row, column)`."""
        return self.grid_cells(name, box, count, height, 1, ROW_GAP)

    def grid_cells(
        self, name: str, box: Box, count: int, height: float, across: int, gap: float = GRID_GAP
    ) -> Iterator[tuple[int, Box]]:
        """The cells that show, of a list with several in each row."""
        scroll = self.focus.scrolls.setdefault(name, Scroll(box))
        scroll.box, scroll.count, scroll.across = box, count, across
        scroll.visible = max(1, int((box.height + gap) / height))
        focused = self.focus.id
        if isinstance(focused, tuple) and focused[0] == name and not self.focus.by_mouse:
            scroll.bring_into_view(focused[1] // across)
        scroll.first = max(0, min(scroll.first, scroll.rows - scroll.visible))
        if scroll.rows > scroll.visible:
            box, bar = split_x(box, -SCROLLBAR, 2)
            self._scrollbar(name, bar.move_to(height=scroll.visible * height - gap), scroll)
        first = scroll.first * across
        cells = columns(box.move_to(height=height - gap), across, gap)
        for n in range(min(count - first, scroll.visible * across)):
            yield first + n, cells[n % across].move(0, n // across * height)

    def _scrollbar(self, name: str, box: Box, scroll: Scroll) -> None:
        hidden = scroll.rows - scroll.visible
        length = max(SHORTEST_THUMB, box.height * scroll.visible / scroll.rows)
        travel = box.height - length

        def drag(point: Point) -> None:
            scroll.first = round((point[1] - box.top - length / 2) / travel * hidden)

        self.add(Control(f"{name} scrollbar", box, drag=drag, focusable=False))
        track = Box(box.right - 8, box.top, 8, box.height)
        self.fill(track, NIGHT)
        self.fill(track.move_to(top=box.top + travel * scroll.first / hidden, height=length), FAINT)
