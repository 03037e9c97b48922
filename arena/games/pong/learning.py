"""Pong for a learning policy."""

from collections.abc import Sequence

from arena.engine.learning import Codec, Learning, lead, numbered, slots
from arena.games.pong.bots.driver import Driver
from arena.games.pong.protocol import View
from arena.games.pong.state import Command, Snapshot

MISSILES_SEEN = 3
MISSILE = {"x": 1.0, "gap": 2.0}

_WAYS = {"stay": 0, "up": -1, "down": 1}
_ACTIONS = {
    name + " and launch" * launch: (way, launch) for launch in (False, True) for name, way in _WAYS.items()
}
_MEANINGS = tuple(_ACTIONS.values())


class PongCodec(Codec[View, Command]):
    """Places are shares of the court, from its middle. A gap is in paddle heights, below one's own paddle."""

    scales = {
        "y": 0.5,
        "vy": 2,
        "opponent.y": 0.5,
        "ball.x": 0.5,
        "ball.y": 0.5,
        "ball.vx": 8,
        "ball.vy": 8,
        "ball.gap": 2,
        "stock": 3,
        **numbered("missile", MISSILES_SEEN, MISSILE),
    }

    def __init__(self) -> None:
        super().__init__()
        self._driver = Driver()  # it keeps to the protocol's message limit
        self._last: View | None = None

    def read(self, view: View) -> Sequence[float]:
        last, self._last = self._last or view, view
        steps = max(1, view.tick - last.tick)
        court, length = view.level.court, view.level.paddles.height
        middle = view.y + length / 2
        missiles = [(x / court.width - 0.5, (y - middle) / length) for x, y in sorted(view.incoming)]
        return (
            middle / court.height - 0.5,
            (view.y - last.y) / steps,
            (view.opponent_y + length / 2) / court.height - 0.5,
            view.ball_x / court.width - 0.5,
            view.ball_y / court.height - 0.5,
            (view.ball_x - last.ball_x) / steps,
            (view.ball_y - last.ball_y) / steps,
            (view.ball_y - middle) / length,
            view.stock,
            *slots(missiles, MISSILES_SEEN, MISSILE),
        )

    def commands(self, view: View, action: int) -> Sequence[Command]:
        way, launch = _MEANINGS[action]
        middle = view.y + view.level.paddles.height / 2
        return self._driver.drive(view, middle + way * view.level.court.height, launch=launch)


def merit(world: object, snapshot: Snapshot, seat: int) -> float:
    return lead([side.points for side in snapshot.sides], seat)


LEARNING = Learning(codec=PongCodec, actions=tuple(_ACTIONS), merit=merit)
