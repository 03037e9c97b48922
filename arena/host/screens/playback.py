"""A replay on one screen, drawn from its stored states."""

from __future__ import annotations

from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Any

from arena.engine.errors import Refusal
from arena.engine.world import Event
from arena.host import showing
from arena.host.clock import Alarm
from arena.league.replay import Replay, refusing
from arena.league.vetting import vet
from arena.link import Notice
from arena.link.league import REPLAY_CHANNEL, Mark, ReplayOpened, ReplayStopped

if TYPE_CHECKING:
    from arena.host.screens.screen import Screen

_FRAME_SECONDS = 1 / 60


def tell_why_not(screen: Screen, refusal: Refusal) -> None:
    screen.tell(Notice(str(refusal)))
    screen.tell(ReplayStopped())


class Playback:
    """To `showing`, it looks like a match."""

    def __init__(self, screen: Screen, replay: Replay, last_seconds: float) -> None:
        self.game, self.setup, self.players = replay.game, replay.setup, replay.players
        self.ticks = 1
        self._screen = screen
        self._replay = replay
        self._tick_seconds: float = replay.setup.settings.tick_seconds
        self._alarm = Alarm()
        self._speed = 1.0
        self._due = 0.0
        with refusing(replay.path):
            marks = [
                Mark(tick, cue.text) for tick, event in replay.marked for cue in showing.cues(self, [event])
            ]
            opening = showing.opening(REPLAY_CHANNEL, self)
            vet(opening)
        title, cut_short = replay.setup.level.title, replay.ending is None
        screen.tell(ReplayOpened(self.game.name, title, replay.ticks, self._tick_seconds, marks, cut_short))
        screen.tell(opening)
        self.seek(replay.ticks - round(last_seconds / self._tick_seconds) if last_seconds else 1, self._speed)

    @cached_property
    def snapshot(self) -> Any:
        return self._replay.state(self.ticks)

    def seek(self, tick: int | None, speed: float) -> None:
        self._speed, self._due = speed, perf_counter()
        self._show(self.ticks if tick is None else max(1, min(tick, self._replay.ticks)), with_events=False)

    def close(self) -> None:
        self._alarm.cancel()

    def _show(self, tick: int, *, with_events: bool) -> None:
        self._alarm.cancel()
        stride = max(1, round(self._speed * _FRAME_SECONDS / self._tick_seconds))
        seconds = stride * self._tick_seconds / self._speed if self._speed else _FRAME_SECONDS
        try:
            with refusing(self._replay.path):
                passed = range(self.ticks + 1, tick + 1) if with_events else ()
                events: list[Event] = [event for number in passed for event in self._replay.events(number)]
                self.ticks = tick
                self.__dict__.pop("snapshot", None)
                frame = showing.frame(REPLAY_CHANNEL, self, events, seconds, 0)
                vet(frame)
        except Refusal as refusal:
            tell_why_not(self._screen, refusal)
            return
        goes_on = self._speed and tick < self._replay.ticks
        if not (goes_on and self._screen.connection.behind):
            self._screen.tell(frame)
        if goes_on:
            self._due = max(self._due + seconds, perf_counter())
            self._alarm.set(
                self._due, lambda: self._show(min(tick + stride, self._replay.ticks), with_events=True)
            )
