"""Going from star to star."""

import math

from arena.games.lander.bots.flight import Flight, Style
from arena.games.lander.protocol.view import View
from arena.games.lander.state import Command, Star

LEAD_TICKS = 40  # it prefers a star towards which it is already moving


class StarChase:
    def __init__(self, style: Style) -> None:
        self._flight, self._dawdle = Flight(style), style.dawdle
        self._star: Star | None = None
        self._gone_for = 0  # ticks

    def follow(self, view: View, stars: list[Star]) -> Command:
        lander = view.lander
        self._gone_for = 0 if self._star in stars else self._gone_for + 1
        if self._star is None or self._gone_for > self._dawdle * max(0, view.lead or 0):
            ahead = lander.x + LEAD_TICKS * lander.vx, lander.y + LEAD_TICKS * lander.vy
            self._star = min(stars, key=lambda star: math.dist((star.x, star.y), ahead))
        return self._flight.through(self._star.x, self._star.y, view)
