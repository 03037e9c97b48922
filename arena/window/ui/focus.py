"""Which of a page's controls has the focus, and how directions and the mouse move it."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, dist

from arena.window.ui.layout import Box

Point = tuple[float, float]
# A name; or a list's name, a row and perhaps a column.
ControlId = str | tuple[str, int] | tuple[str, int, str]

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
SIDEWAYS_COST = 4  # a control straight ahead beats a nearer one off to the side
OFF_CENTRE_COST = 0.05


@dataclass(frozen=True)
class Control:
    id: ControlId
    box: Box
    press: Callable[[], object] | None = None
    nudge: Callable[[int], object] | None = None  # takes left and right for itself
    drag: Callable[[Point], object] | None = None
    focusable: bool = True


@dataclass
class Scroll:
    box: Box
    first: int = 0  # row
    visible: int = 1  # rows
    count: int = 0
    across: int = 1

    @property
    def rows(self) -> int:
        return ceil(self.count / self.across)

    def bring_into_view(self, row: int) -> None:
        """In a plain list with its neighbours, so that up and down find them."""
        margin = int(self.across == 1)
        self.first = min(max(self.first, row + 1 + margin - self.visible), row - margin)


class Focus:
    def __init__(self, first: ControlId = "") -> None:
        self.id = first
        self.controls: dict[ControlId, Control] = {}  # as last drawn
        self.scrolls: dict[str, Scroll] = {}
        self.by_mouse = False
        self._place: Point | None = None

    @property
    def control(self) -> Control | None:
        return self.controls.get(self.id)

    def settle(self) -> None:
        """After drawing: if the focused control has gone, the nearest takes over."""
        if self.control:
            self._place = self.control.box.center
        elif choices := [control for control in self.controls.values() if control.focusable]:
            place = self._place or choices[0].box.center
            self.id = min(choices, key=lambda control: dist(control.box.center, place)).id

    def neighbour(self, direction: str) -> Control | None:
        if not (here := self.control):
            return None
        costs = {
            other.id: cost
            for other in self.controls.values()
            if other.focusable and (cost := _cost(here.box, other.box, *DIRECTIONS[direction])) is not None
        }
        return self.controls[min(costs, key=costs.__getitem__)] if costs else None

    def move(self, direction: str) -> bool:
        self.by_mouse = False
        if self.control and self.control.nudge and (step := DIRECTIONS[direction][0]):
            self.control.nudge(step)
            return True
        if self._move_in_grid(DIRECTIONS[direction][1]):
            return True
        if neighbour := self.neighbour(direction):
            self.id = neighbour.id
        return neighbour is not None

    def _move_in_grid(self, down: int) -> bool:
        """To the next row, which may be out of view."""
        if not (down and isinstance(self.id, tuple) and (scroll := self.scrolls.get(self.id[0]))):
            return False
        if scroll.across == 1 or not 0 <= self.id[1] // scroll.across + down < scroll.rows:
            return False
        self.id = self.id[0], min(scroll.count - 1, self.id[1] + down * scroll.across)
        return True

    def turn_page(self, step: int) -> None:
        self.by_mouse = False
        if isinstance(self.id, tuple) and (scroll := self.scrolls.get(self.id[0])):
            row = max(0, min(scroll.count - 1, self.id[1] + step * scroll.visible * scroll.across))
            self.id = (self.id[0], row, self.id[2]) if len(self.id) == 3 else (self.id[0], row)

    def point_at(self, point: Point) -> Control | None:
        self.by_mouse = True
        under = next(
            (each for each in reversed(self.controls.values()) if each.box.collidepoint(point)), None
        )
        if under and under.focusable:
            self.id = under.id
        return under

    def wheel(self, point: Point, steps: int) -> None:
        self.by_mouse = True
        for scroll in self.scrolls.values():
            if scroll.box.collidepoint(point):
                scroll.first += steps


def _cost(here: Box, there: Box, x: int, y: int) -> float | None:
    """How far it is to a box in a direction, or None if it does not lie that way."""
    gap_x = max(there.left - here.right, here.left - there.right)
    gap_y = max(there.top - here.bottom, here.top - there.bottom)
    off_x, off_y = there.centerx - here.centerx, there.centery - here.centery
    ahead, aside, off_centre = (gap_x, gap_y, off_y) if x else (gap_y, gap_x, off_x)
    if off_x * x + off_y * y <= 0 or ahead < -1:
        return None
    return ahead + SIDEWAYS_COST * max(0, aside) + OFF_CENTRE_COST * abs(off_centre)
