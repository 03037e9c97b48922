"""The surface: evenly spaced heights joined by straight lines, and flat at 0 beyond both ends."""

import math

WIDTH = 10_000.0

Point = tuple[float, float]


class Ground:
    def __init__(self, heights: list[float]) -> None:
        self.heights = heights
        self.spacing = WIDTH / (len(heights) - 1)
        self._summit = max(heights)

    @property
    def points(self) -> list[Point]:
        return [(n * self.spacing, height) for n, height in enumerate(self.heights)]

    def surface(self, x: float) -> tuple[float, float]:
        """The height and the slope."""
        heights, spacing = self.heights, self.spacing
        n = math.floor(x / spacing)
        if not 0 <= n < len(heights) - 1:
            return 0.0, 0.0
        slope = (heights[n + 1] - heights[n]) / spacing
        return heights[n] + slope * (x - n * spacing), slope

    def height(self, x: float) -> float:
        return self.surface(x)[0]

    def profile(self, left: float, right: float) -> list[float]:
        """The heights at two places, and of the points between them."""
        first, last = max(0, math.ceil(left / self.spacing)), max(0, math.ceil(right / self.spacing))
        return [self.height(left), *self.heights[first:last], self.height(right)]

    def is_below(self, x: float, y: float) -> bool:
        """A quick test, which is true only if all ground within half a line's width of x is below y."""
        if y > self._summit:
            return True
        heights, n = self.heights, math.floor(x / self.spacing + 0.5)
        if not 0 < n < len(heights) - 1:
            n = 1 if n <= 0 else -2
        return y > heights[n] and y > heights[n - 1] and y > heights[n + 1]
