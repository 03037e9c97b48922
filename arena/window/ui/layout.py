"""Pages are laid out in one box, `PAGE`, which is scaled to the window and centred in it."""

from pygame import FRect as Box

__all__ = ["Box"]

GAP = 12
PAGE = Box(0, 0, 1280, 720)
HEADER = Box(32, 20, 1216, 56)
BODY = Box(32, 92, 1216, 536)
FOOTER = Box(32, 644, 1216, 52)


def inset(box: Box, across: float, down: float | None = None) -> Box:
    return box.inflate(-2 * across, -2 * (across if down is None else down))


def centred(width: float, height: float, within: Box = PAGE) -> Box:
    return Box(0, 0, width, height).move_to(center=within.center)


def columns(box: Box, count: int, gap: float = GAP) -> list[Box]:
    step = (box.width + gap) / count
    return [Box(box.left + n * step, box.top, step - gap, box.height) for n in range(count)]


def rows(box: Box, count: int, gap: float = GAP) -> list[Box]:
    step = (box.height + gap) / count
    return [Box(box.left, box.top + n * step, box.width, step - gap) for n in range(count)]


def split_x(box: Box, width: float, gap: float = GAP) -> tuple[Box, Box]:
    """Left and right. The width is the left part's, or if negative the right part's."""
    left = width if width >= 0 else box.width + width - gap
    return box.move_to(width=left), box.move_to(left=box.left + left + gap, width=box.width - left - gap)


def split_y(box: Box, height: float, gap: float = GAP) -> tuple[Box, Box]:
    """Top and bottom. The height is the top part's, or if negative the bottom part's."""
    top = height if height >= 0 else box.height + height - gap
    return box.move_to(height=top), box.move_to(top=box.top + top + gap, height=box.height - top - gap)
