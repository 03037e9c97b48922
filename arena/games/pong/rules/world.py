"""One game of Pong."""

from collections.abc import Sequence
from math import atan2, copysign, hypot

import pymunk

from arena.engine.world import Event, Outcome, World
from arena.games.pong import state
from arena.games.pong.level import STEPS_A_SECOND, Brick, Bumper, Setup
from arena.games.pong.rules.ball import HURRY, SLOW, Ball, draw_serve, heading, returned
from arena.games.pong.rules.contacts import SKIN, Kind, walls, watch
from arena.games.pong.rules.missiles import Missiles
from arena.games.pong.rules.obstacles import Obstacles
from arena.games.pong.rules.paddle import Paddle
from arena.games.pong.state import Command, Snapshot, Steer

# Between points the ball creeps rather than rests, because old bots divide by the distance that it has moved.
WIND_UP_STEPS = 60
WIND_UP_PACE = 0.05

_NO_OBSTACLES = state.Obstacles()


class PongWorld(World[Snapshot, Command]):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        level = self.level = setup.level
        self.tick = 0
        self.paddles = Paddle(self.space, level, 0), Paddle(self.space, level, 1)
        self.ball = Ball(self.space, level)
        self.missiles = Missiles(self.space, level)
        self.obstacles = (
            Obstacles(self.space, level, setup.random("obstacles")) if level.has_obstacles else None
        )
        self._walls = walls(self.space, level, Kind.WALL, SKIN)
        self._ball_touches = watch(self.space, Kind.BALL)
        self._missile_touches = watch(self.space, Kind.MISSILE)
        self._reload_steps = level.missiles.every_seconds * STEPS_A_SECOND
        self._tiebreak_tick = level.seconds * STEPS_A_SECOND
        self._last_tick = level.minutes * 60 * STEPS_A_SECOND
        self._paddle_travel = level.paddle_travel
        self._gone: list[int] = []
        self._shot: list[int] = []
        self._returns = [0, 0]
        self._wind_up = 0
        self._serves = setup.random("serves")
        self._serve(self._serves.randrange(2))

    def step(self, commands: Sequence[Sequence[Command]]) -> None:
        self.tick += 1
        launches = self._obey(commands)
        self._move()
        self._bounce_ball()
        self._hurry_ball()
        if self.missiles.flying:
            self._land_missiles()
        for paddle in launches:
            self._launch(paddle)
        if self.tick % self._reload_steps == 0:
            for paddle in self.paddles:
                self._arm(paddle)
        self._judge()

    def snapshot(self) -> Snapshot:
        ball, (left, right) = self.ball, self.paddles
        return Snapshot(
            self.tick,
            (left.side(), right.side()),
            (ball.x, ball.y, ball.vx, ball.vy),
            self._sender,
            self._wind_up > 0,
            tuple(self.missiles.flying.values()),
            self.obstacles.snapshot() if self.obstacles else _NO_OBSTACLES,
            self.level.paddles.speed,
            self._paddle_travel,
        )

    def leave(self, seat: int) -> None:
        self._gone.append(seat)

    def _obey(self, commands: Sequence[Sequence[Command]]) -> list[Paddle]:
        launches = []
        for paddle in self.paddles:
            for command in commands[paddle.seat]:
                if not isinstance(command, Steer):
                    launches.append(paddle)
                elif -1 <= command.direction <= 1:
                    paddle.direction = command.direction
            paddle.drive()
        return launches

    def _move(self) -> None:
        self._ball_touches.clear()
        self._missile_touches.clear()
        self.space.step(1)
        for paddle in self.paddles:
            paddle.follow()
        if self.obstacles:
            self.obstacles.settle()

    def _bounce_ball(self) -> None:
        x, y = self.ball.body.position
        if self._ball_touches:
            touched = [shape for _, shape in self._ball_touches]
            self._hit_obstacles(touched)
            if self._hit_paddle(touched, x, y) or self._hit_wall(touched, y):
                self.ball.hold_back()
                return
        self.ball.x, self.ball.y = x, y

    def _hit_paddle(self, touched: list[pymunk.Shape], x: float, y: float) -> bool:
        ball = self.ball
        paddle = self.paddles[ball.vx > 0]
        if paddle.shape not in touched or not paddle.covers(x, y, self.level.face):
            return False
        ball.send(*returned(self.level, ball.vx, ball.vy, ball.y - paddle.middle))
        self._sender = paddle.seat
        self._returns[paddle.seat] += 1
        self.events.append(Event("return", ball.x, ball.y, paddle.seat))
        return True

    def _hit_wall(self, touched: list[pymunk.Shape], y: float) -> bool:
        ball, radius = self.ball, self.level.ball.radius
        if (
            not any(wall in touched for wall in self._walls)
            or radius <= y <= self.level.court.height - radius
        ):
            return False
        ball.send(ball.vx, copysign(ball.vy, radius - y))
        self.events.append(Event("wall", ball.x, ball.y))
        return True

    def _hit_obstacles(self, touched: list[pymunk.Shape]) -> None:
        """The solver has turned the ball. It keeps its speed, so that a rally never dies down."""
        ball = self.ball
        if self.obstacles is None or (turned := ball.body.velocity) == (ball.vx, ball.vy):
            return
        speed = hypot(ball.vx, ball.vy)
        for shape in touched:
            if obstacle := self.obstacles.by_shape.get(shape):
                self.events.append(Event(self.obstacles.strike(shape), *ball.body.position))
                if isinstance(obstacle, Bumper):
                    speed += obstacle.kick
                elif isinstance(obstacle, Brick) and obstacle.prize:
                    self._arm(self.paddles[self._sender])
        ball.send(*heading(self.level, turned.x, atan2(turned.y, abs(turned.x)), speed))

    def _hurry_ball(self) -> None:
        ball = self.ball
        if self._wind_up:
            self._wind_up -= 1
            if not self._wind_up:
                angle = atan2(ball.vy, abs(ball.vx))
                ball.send(*heading(self.level, ball.vx, angle, self.level.ball.serve_speed))
                self.events.append(Event("serve", ball.x, ball.y, self._sender))
        elif -SLOW < ball.vx < SLOW:
            ball.send(ball.vx * HURRY, ball.vy)

    def _land_missiles(self) -> None:
        self.missiles.follow()
        for shape, other in self._missile_touches:
            if (missile := self.missiles.flying.get(shape)) is None:
                continue
            target = self.paddles[1 - missile.seat]
            if other is target.shape and target.covers(missile.x, missile.y, self.level.paddles.width):
                self._shot.append(target.seat)
                self.events.append(Event("shot", target.end, missile.y, target.seat, missile.seat))
                self.missiles.remove(shape)
            elif self.obstacles and other in self.obstacles.by_shape:
                self.events.append(Event(self.obstacles.strike(other), missile.x, missile.y))
                self.events.append(Event("blast", missile.x, missile.y))
                self.missiles.remove(shape)
        self.missiles.remove_strays()

    def _launch(self, paddle: Paddle) -> None:
        if paddle.stock:
            paddle.stock -= 1
            missile = self.missiles.launch(paddle)
            self.events.append(Event("launch", missile.x, missile.y, paddle.seat))

    def _arm(self, paddle: Paddle) -> None:
        if paddle.stock < self.level.missiles.stock:
            paddle.stock += 1
            self.events.append(Event("armed", paddle.end, paddle.middle, paddle.seat))

    def _judge(self) -> None:
        ball = self.ball
        if self._gone:
            self._finish(self._loser_among(self._gone), "left the game", "the opponent left")
        elif not 0 <= ball.x <= self.level.court.width:
            loser = self.paddles[ball.x > 0]
            self.events.append(Event("goal", loser.end, ball.y, 1 - loser.seat, loser.seat))
            self._score(loser.seat, "missed the ball", "got the ball past")
        elif self._shot:
            self._score(self._loser_among(self._shot), "hit by a missile", "landed a missile")
        elif self.tick >= self._tiebreak_tick:
            fewest = min(paddle.points for paddle in self.paddles)
            behind = [paddle.seat for paddle in self.paddles if paddle.points == fewest]
            if len(behind) == 1 or self.tick >= self._last_tick:
                self._finish(self._loser_among(behind), "behind when time ran out", "ahead when time ran out")

    def _loser_among(self, seats: list[int]) -> int:
        """The protocol has no draw: when both would lose, the one that the ball is heading for does."""
        return seats[0] if len(set(seats)) == 1 else int(self.ball.vx > 0)

    def _score(self, loser: int, how_lost: str, how_won: str) -> None:
        winner = self.paddles[1 - loser]
        winner.points += 1
        if self.level.points == 1:
            self._finish(loser, how_lost, how_won)
        elif winner.points == self.level.points:
            behind = winner.points - self.paddles[loser].points
            self._finish(loser, f"{behind} behind", f"first to {winner.points}")
        else:
            self._next_point(loser)

    def _next_point(self, server: int) -> None:
        self._shot.clear()
        self.missiles.clear()
        if self.obstacles:
            self.obstacles.rebuild()
        self._serve(server)
        self.ball.send(self.ball.vx * WIND_UP_PACE, self.ball.vy * WIND_UP_PACE)
        self._wind_up = WIND_UP_STEPS

    def _serve(self, seat: int) -> None:
        position, velocity = draw_serve(self.level, seat, self._serves)
        self.ball.place(*position)
        self.ball.send(*velocity)
        self._sender = seat

    def _finish(self, loser: int, how_lost: str, how_won: str) -> None:
        self.result = []
        for paddle, returns in zip(self.paddles, self._returns, strict=True):
            rank, how = (2, how_lost) if paddle.seat == loser else (1, how_won)
            reason = f"{how}; {returns} {'return' if returns == 1 else 'returns'}"
            self.result.append(Outcome(rank, paddle.points, reason))
