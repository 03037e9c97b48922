"""A replay on one screen, drawn from its stored states."""

from msgspec.json import encode

from arena.engine.clock import Alarm, Clock
from arena.engine.errors import Refusal
from arena.engine.looks import house_skill
from arena.engine.match import Player
from arena.engine.players import HouseBot, Person
from arena.engine.world import Event
from arena.host.net.connection import Connection
from arena.league.replay import Replay, refusing
from arena.league.vetting import vet
from arena.link import Notice, showing
from arena.link.league import REPLAY_CHANNEL, Mark, ReplayOpened, ReplayStopped

_FRAME_SECONDS = 1 / 60


def tell_why_not(connection: Connection, refusal: Refusal) -> None:
    connection.send(encode(Notice(str(refusal))))
    connection.send(encode(ReplayStopped()))


def _player(replay: Replay, seat: int) -> Player:
    name = replay.names[seat]
    skill = house_skill(name)
    player = HouseBot(skill) if skill else showing.ShownBot(name) if seat in replay.bots else Person(name)
    player.look = replay.looks.get(seat)
    return player


class Playback:
    def __init__(self, connection: Connection, clock: Clock, replay: Replay, last_seconds: float) -> None:
        self._connection, self._now, self._replay = connection, clock.now, replay
        self._tick_seconds: float = replay.setup.settings.tick_seconds
        self._alarm, self._speed, self._due = Alarm(clock), 1.0, 0.0
        players = [_player(replay, seat) for seat in range(len(replay.names))]
        shown = self._shown = showing.ReplayTick(replay.game, replay.setup, players, replay.names, 1, None)
        with refusing(replay.path):
            marks = [
                Mark(tick, cue.text) for tick, each in replay.marked for cue in showing.cues(shown, [each])
            ]
            opening = showing.opening(REPLAY_CHANNEL, shown)
            vet(opening)
        title, cut_short = replay.setup.level.title, replay.ending is None
        opened = ReplayOpened(replay.game.name, title, replay.ticks, self._tick_seconds, marks, cut_short)
        connection.send(encode(opened))
        connection.send(encode(opening))
        self.seek(replay.ticks - round(last_seconds / self._tick_seconds) if last_seconds else 1, self._speed)

    def seek(self, tick: int | None, speed: float) -> None:
        self._speed, self._due = speed, self._now()
        tick = self._shown.ticks if tick is None else max(1, min(tick, self._replay.ticks))
        self._show(tick, with_events=False)

    def close(self) -> None:
        self._alarm.cancel()

    def _show(self, tick: int, *, with_events: bool) -> None:
        self._alarm.cancel()
        stride = max(1, round(self._speed * _FRAME_SECONDS / self._tick_seconds))
        seconds = stride * self._tick_seconds / self._speed if self._speed else _FRAME_SECONDS
        try:
            with refusing(self._replay.path):
                passed = range(self._shown.ticks + 1, tick + 1) if with_events else ()
                events: list[Event] = [event for number in passed for event in self._replay.events(number)]
                self._shown = self._shown._replace(ticks=tick, snapshot=self._replay.state(tick))
                frame = showing.frame(REPLAY_CHANNEL, self._shown, events, seconds, 0)
                vet(frame)
        except Refusal as refusal:
            tell_why_not(self._connection, refusal)
            return
        goes_on = self._speed and tick < self._replay.ticks
        if not (goes_on and self._connection.behind):
            self._connection.send(encode(frame))
        if goes_on:
            self._due = max(self._due + seconds, self._now())
            self._alarm.set(
                self._due, lambda: self._show(min(tick + stride, self._replay.ticks), with_events=True)
            )
