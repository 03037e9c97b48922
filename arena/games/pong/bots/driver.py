"""Getting a paddle to a place in few messages: set off, brake, stop."""

from arena.games.pong.protocol import MESSAGE_LIMIT, STEPS_A_STATE, Allowance, View
from arena.games.pong.state import Command, Launch, Steer

WALL_GAP = 0.5  # a paddle that touches a wall bounces off it
NEAR_ENOUGH = 0.4
RESERVE = 3  # messages that are kept for steering


class Driver:
    def __init__(self, pace: float = 1.0) -> None:
        self._pace = pace
        self._direction = 0.0
        self._last_y = 0.0
        self._allowance = Allowance()

    def drive(self, view: View, middle: float, *, launch: bool = False) -> list[Command]:
        """The commands that bring the paddle's middle to a height, and perhaps launch a missile."""
        if (view.y - self._last_y) * self._direction < 0:
            self._direction = -self._direction  # it has bounced off a wall
        self._last_y = view.y
        paddles = view.level.paddles
        gap = max(WALL_GAP, min(view.level.paddle_travel - WALL_GAP, middle - paddles.height / 2)) - view.y
        direction = max(-self._pace, min(self._pace, gap / (paddles.speed * STEPS_A_STATE)))
        if abs(gap) < NEAR_ENOUGH:
            direction = 0.0

        commands: list[Command] = []
        # The last message of the allowance only ever stops the paddle.
        if direction != self._direction and (spare := self._spare(view)):
            direction = direction if spare > 1 else 0.0
            if direction != self._direction:
                self._direction = direction
                commands.append(Steer(direction))
        if launch and view.stock and self._spare(view) > RESERVE:
            commands.append(Launch())
        for _ in commands:
            self._allowance.spend(view.tick)
        return commands

    def _spare(self, view: View) -> int:
        return MESSAGE_LIMIT - self._allowance.used(view.tick)
