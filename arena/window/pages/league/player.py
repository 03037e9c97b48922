"""A replay, with its timeline."""

from functools import partial
from math import inf

import pygame

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL, WHITE
from arena.engine.text import minutes_and_seconds
from arena.link import league
from arena.window.devices import Press
from arena.window.inbox import Dropped, News
from arena.window.pages.league.parts import draw_stepper
from arena.window.pages.page import Page
from arena.window.paint import Picture
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.focus import Control, Point
from arena.window.ui.widgets import Action

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
NUDGE_SECONDS = 2.0
LEAP_SECONDS = 0.5
RUN_UP_SECONDS = 1.5  # a jump to a mark lands this long before it
LAST_MOMENTS_SECONDS = 6.0
LAST_LOOK_SECONDS = 1.2
UNDRAWABLE = "This part of the replay cannot be drawn: the file is damaged."


class ReplayPlayer(Page):
    title = "Replay"
    full_view = True
    heard = league.REPLAY_CHANNEL

    def __init__(self, shell: Shell, order: league.OpenReplay) -> None:
        super().__init__(shell, "timeline")
        self.replay: league.ReplayOpened | None = None
        self.tick, self.speed, self.paused = 1, 1.0, False
        self._match = order.match
        self._instant = order.match is not None  # it goes back by itself, unless someone takes over
        self._leave_at = inf
        self._opening: link.Opening | None = None
        self._picture: Picture | None = None
        self._frame: link.Frame | None = None
        self._frame_tick = 0
        self._seek_is_due = False
        shell.send(order)

    @classmethod
    def open_file(cls, shell: Shell, path: str) -> None:
        if not shell.session.organiser:
            shell.notices.add("Replays play on your own Arena, not on one that you have joined.")
        elif path.encode(errors="replace").decode() != path:
            shell.notices.add("That file's name cannot be read as text. Rename it, and open it again.")
        else:
            for earlier in [page for page in shell.pages if isinstance(page, cls)]:
                earlier.close()
            shell.open(cls(shell, league.OpenReplay(path)))

    @classmethod
    def open_last_moments(cls, shell: Shell, match: int) -> None:
        shell.open(cls(shell, league.OpenReplay(match=match, last_seconds=LAST_MOMENTS_SECONDS)))

    @property
    def playing(self) -> bool:
        return self.replay is not None and not self.paused and self.tick < self.replay.ticks

    def watch(self) -> link.Watch:
        """The host forgets a finished match that nobody watches."""
        return link.Watch(matches=[] if self._match is None else [self._match])

    def hear(self, news: News) -> None:
        match news:
            case league.ReplayOpened():
                self.replay, self.accent = news, self.session.welcome.games[news.game].accent
                self.focus.id = "timeline"
            case link.Opening(channel=self.heard):
                self._opening, self._picture = news, None
            case link.Frame(channel=self.heard) if self._opening:
                self._take_frame(news)
            case league.ReplayStopped() if self.replay:
                self.paused, self._instant = True, False
            case league.ReplayStopped() | Dropped():
                self.close()

    def update(self, now: float) -> None:
        if self._seek_is_due:  # once a frame, however fast the mouse moves
            self._seek_is_due = False
            self.shell.send(league.Seek(self.tick, 0 if self.paused else self.speed))
        if self._instant and self.replay and not self.playing:
            self._leave_at = min(self._leave_at, now + LAST_LOOK_SECONDS)
            if now >= self._leave_at:
                self.close()

    def closed(self) -> None:
        self.shell.send(league.CloseReplay())

    def intercept(self, event: pygame.Event) -> bool:
        spacebar = event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE
        if spacebar:
            self._switch_pause()
        return spacebar

    def handle(self, press: Press) -> bool:
        if press.action == "pause":
            self._switch_pause()
        elif press.action in ("page up", "page down"):
            self._jump(1 if press.action == "page down" else -1)
        else:
            return False
        return True

    def draw(self, ui: Ui) -> None:
        view = ui.above_band
        if not self._draw_picture(ui, view):
            ui.backdrop(self.accent)
            ui.text(
                "Nothing to show here" if self.paused else "Opening…", view.center, 24, MIST, anchor="center"
            )
        timeline, tools = split_y(inset(ui.band(), 20, 10), 32, 8)
        back, about = split_x(tools, 48, 14)
        ui.button("back", back, "", self.back, icon="left")
        if self.replay:
            self._draw_timeline(ui, timeline, self.replay)
            self._draw_tools(ui, tools, about, self.replay)

    def _take_frame(self, frame: link.Frame) -> None:
        furthest = self._ticks_in(LEAP_SECONDS * max(1, self.speed))
        if not -1 <= frame.tick - self._frame_tick <= furthest:
            self._picture = None  # or it would draw trails across the leap, and keep the old feed
        self._frame, self._frame_tick = frame, frame.tick
        if not (self.paused or self._seek_is_due):
            self.tick = frame.tick

    def _draw_picture(self, ui: Ui, view: Box) -> bool:
        frame, self._frame = self._frame, None
        try:
            if frame and self._opening:
                self._picture = self._picture or Picture(
                    self._opening, calm=self.shell.preferences.reduced_motion
                )
                self._picture.show(frame, ui.now)
            if self._picture:
                ui.picture(self._picture, view)
        except Exception:  # a stranger's states can trip any of the painter's code
            self._picture = None
            self.shell.notices.add(UNDRAWABLE)
            if not self.paused:
                self._seek(self.tick, paused=True)
        return self._picture is not None

    def _draw_timeline(self, ui: Ui, box: Box, replay: league.ReplayOpened) -> None:
        track = Box(box.left + 76, box.centery - 4, box.width - 152, 8)

        def x_of(tick: int) -> float:
            return track.left + track.width * (tick - 1) / max(1, replay.ticks - 1)

        def drag(point: Point) -> None:
            self._seek(1 + round((point[0] - track.left) / track.width * (replay.ticks - 1)))

        def nudge(step: int) -> None:
            self._seek(self.tick + step * self._ticks_in(NUDGE_SECONDS))

        ui.plate(Control("timeline", box, self._switch_pause, nudge, drag), PANEL)
        ui.text(
            minutes_and_seconds(int(self.tick * replay.tick_seconds)),
            (box.left + 12, box.centery),
            17,
            bold=True,
        )
        ui.text(
            minutes_and_seconds(int(replay.ticks * replay.tick_seconds)),
            (box.right - 12, box.centery),
            17,
            MIST,
            anchor="midright",
        )
        ui.fill(track, NIGHT)
        ui.surface.fill(self.accent, ui.area(track.move_to(width=x_of(self.tick) - track.left)))
        for mark in replay.marks:
            ui.surface.fill(GOLD, ui.area(Box(x_of(mark.tick) - 1.5, track.top - 5, 3, 18)))
        ui.fill(Box(0, 0, 20, 20).move_to(center=(x_of(self.tick), track.centery)), WHITE)

    def _draw_tools(self, ui: Ui, box: Box, about: Box, replay: league.ReplayOpened) -> None:
        middle = Box(0, 0, 340, box.height).move_to(center=box.center)
        tools: tuple[tuple[str, str, Action], ...] = (
            ("previous mark", "mark-back", partial(self._jump, -1)),
            ("step back", "tick-back", partial(self._step, -1)),
            ("play", "pause" if self.playing else "play", self._switch_pause),
            ("step", "tick-next", partial(self._step, 1)),
            ("next mark", "mark-next", partial(self._jump, 1)),
        )
        for (control_id, icon, action), cell in zip(tools, columns(middle, len(tools), 6), strict=True):
            ui.button(control_id, cell, "", action, icon=icon, primary=control_id == "play")
        draw_stepper(ui, "speed", split_x(box, -230)[1], "Speed", f"{self.speed:g}×", self._change_speed)
        ui.text(f"Tick {self.tick:,}", (middle.right + 20, box.centery), 16, MIST)
        game = self.session.welcome.games[replay.game].title
        title = "Instant replay" if self._match is not None else f"{game}  ·  {replay.title}"
        room = middle.left - about.left - 12
        ui.name(
            title + "  ·  cut short" * replay.cut_short, (about.left, box.centery - 11), 18, room, self.accent
        )
        near = self.tick + self._ticks_in(RUN_UP_SECONDS)
        latest = next((mark.text for mark in reversed(replay.marks) if mark.tick <= near), "")
        keys = (
            "Start pauses; the shoulders jump"
            if self.shell.on_gamepad
            else "Space pauses; Page Up and Down jump"
        )
        ui.text(latest or keys, (about.left, box.centery + 12), 15, GOLD if latest else MIST, width=room)

    def _ticks_in(self, seconds: float) -> int:
        return max(1, round(seconds / self.replay.tick_seconds)) if self.replay else 1

    def _seek(self, tick: int, *, paused: bool | None = None) -> None:
        if self.replay:
            self.tick = max(1, min(tick, self.replay.ticks))
            self.paused = self.paused if paused is None else paused
            self._seek_is_due, self._instant = True, False

    def _switch_pause(self) -> None:
        at_the_end = self.replay and self.tick == self.replay.ticks
        self._seek(1 if at_the_end else self.tick, paused=self.playing)

    def _step(self, step: int) -> None:
        self._seek(self.tick + step, paused=True)

    def _change_speed(self, step: int) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + step) % len(SPEEDS)]
        self._seek(self.tick)

    def _jump(self, step: int) -> None:
        """Paused, to the very tick of the next or the last mark; else to its run-up."""
        if not self.replay:
            return
        run_up = 0 if self.paused else self._ticks_in(RUN_UP_SECONDS)
        stops = [mark.tick - run_up for mark in self.replay.marks]
        if step > 0:
            self._seek(next((stop for stop in stops if stop > self.tick), self.replay.ticks))
        else:
            self._seek(next((stop for stop in reversed(stops) if stop < self.tick - run_up), 1))
