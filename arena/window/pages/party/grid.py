"""Equal cells for any number of things."""

from math import ceil

from arena.window.ui import Box


def cells(box: Box, count: int, aspects: tuple[float, float], gap: float, tallest: float = 720) -> list[Box]:
    """As large as fit, with every row centred. `aspects` are the least and the most width for a height."""
    narrowest, widest = aspects

    def size(across: int) -> tuple[float, float]:
        width = (box.width + gap) / across - gap
        height = min(tallest, width / narrowest, (box.height + gap) / ceil(count / across) - gap)
        return min(width, height * widest), height

    if not count:
        return []
    most = max(range(1, count + 1), key=lambda across: round(size(across)[1] ** 2 * size(across)[0]))
    down = ceil(count / most)
    across = ceil(count / down)
    width, height = size(across)
    top = box.centery - (down * (height + gap) - gap) / 2
    boxes = []
    for n in range(count):
        row, column = divmod(n, across)
        left = box.centerx - (min(across, count - row * across) * (width + gap) - gap) / 2
        boxes.append(Box(left + column * (width + gap), top + row * (height + gap), width, height))
    return boxes
