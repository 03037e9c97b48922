"""The surface: evenly spaced heights joined by straight lines, and flat at 0 beyond both ends."""

import math

WIDTH = 10_000.0

Point = tuple[float, float]


class Ground:
    def __init__(self, heights: list[float]) -> None:
        self.heights = heights
        self.spacing = WIDTH / (len(heights) - 1)
        self.summit = max(heights)

    @property
    def points(self) -> list[Point]:
        return [(n * self.spacing, height) for n, height in enumerate(self.heights)]

    def surface(self, x: float) -> tuple[float, float]:
        """The height and the slope."""
        n = math.floor(x / self.spacing)
        if not 0 <= n < len(self.heights) - 1:
            return 0.0, 0.0
        slope = (self.heights[n + 1] - self.heights[n]) / self.spacing
        return self.heights[n] + slope * (x - n * self.spacing), slope

    def height(self, x: float) -> float:
        return self.surface(x)[0]

    def peak(self, left: float, right: float) -> float:
        """The highest end of any line that lies between two places."""
        first, last = int(left // self.spacing), int(right // self.spacing) + 1
        return max(self.heights[first if first > 0 else 0 : last + 1 if last > 0 else 0] or (0.0,))
