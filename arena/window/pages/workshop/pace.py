"""Lockstep, its deadline, a match's speed, and the sign that a tick is waiting."""

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT
from arena.link.workshop import SetLockstep, SetSpeed
from arena.window.pages.workshop.parts import shortcut_button
from arena.window.paint.colours import mixed
from arena.window.session import Session
from arena.window.ui import Box, Ui, columns
from arena.window.ui.widgets import Action

LOCKSTEP_KEY, DEADLINE_KEY = "F3", "F4"
SLOW = (1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2)
FAST = (2, 4, 8, 16)
# From speed 1 up, bots in lockstep play as fast as they can answer. This is their real time.
JUST_UNDER_ONE = 0.999
SIGN_WIDTH = 520


class Pace:
    """With a match, it is about that match."""

    def __init__(self, session: Session, match: link.MatchInfo | None = None) -> None:
        self._session, self._match = session, match
        self._lockstep, self._deadline = session.overview.lockstep, session.overview.deadline

    @property
    def shortcuts(self) -> dict[str, Action | None]:
        return {LOCKSTEP_KEY: self._switch_lockstep, DEADLINE_KEY: self._switch_deadline}

    @property
    def speed_text(self) -> str:
        if self._hurries and self._speed >= 1:
            return "Flat out"
        return f"1/{1 / self._speed:g} speed" if self._speed in SLOW else f"{self._speed:.2g}\u00d7 speed"

    def shift(self, step: int) -> Action | None:
        """To the next speed up or down, if there is one."""
        speeds = (*SLOW, JUST_UNDER_ONE, 1) if self._hurries else (*SLOW, 1, *FAST)
        beyond = [speed for speed in speeds[::step] if (speed - self._speed) * step > 0]
        if not (beyond and self._match):
            return None
        order = SetSpeed(self._match.id, beyond[0])
        return lambda: self._session.send(order)

    def draw_switches(self, ui: Ui, box: Box) -> None:
        lockstep, deadline = columns(box, 2, 6)
        for control_id, cell, label, on, cap in (
            ("lockstep", lockstep, "Lockstep", self._lockstep, LOCKSTEP_KEY),
            ("deadline", deadline, "No deadline", self._waits_for_ever, DEADLINE_KEY),
        ):
            shortcut_button(
                ui, control_id, cell, label, self.shortcuts[cap], cap, icon="on" if on else "off", lit=on
            )

    @property
    def meaning(self) -> str:
        if self._waits_for_ever:
            return "Each tick waits for every bot, even one at a breakpoint."
        if self._lockstep:
            return f"Each tick waits up to {self._deadline:g} s for every bot."
        return "Ticks go by the clock, and wait for no bot."

    def waits(self, now: float) -> dict[str, float]:
        """How long the tick has waited for each bot that holds it up."""
        inspector = self._session.inspector
        bots = filter(None, map(inspector.bot_of, self._match.players if self._match else []))
        return {bot.name: seconds for bot in bots if (seconds := inspector.keeps_waiting(bot, now))}

    def draw_wait(self, ui: Ui, over: Box) -> None:
        if not (waits := self.waits(ui.now)):
            return
        sign = Box(0, 0, SIGN_WIDTH, 72).move_to(midtop=(over.centerx, over.top + over.height / 7))
        ui.glow(sign, GOLD, 14)
        ui.fill(sign, mixed(NIGHT, GOLD, 0.08), GOLD, 14)
        ui.icon("bot", (sign.left + 38, sign.centery), 36, GOLD)
        left, room = sign.left + 72, sign.width - 88
        ui.name(f"Waiting for {', '.join(waits)}", (left, sign.top + 25), 22, room, GOLD)
        limit = (
            f"The deadline is {self._deadline:g} s"
            if self._deadline
            else f"{DEADLINE_KEY} restores the deadline"
        )
        news = f"No answer to tick {self._session.inspector.tick:,} for {max(waits.values()):.0f} s. {limit}."
        ui.text(news, (left, sign.top + 51), 14, MIST, width=room)

    @property
    def _waits_for_ever(self) -> bool:
        return self._lockstep and not self._deadline

    @property
    def _bots_alone(self) -> bool:
        kinds = {player.kind for player in self._match.players if player.present} if self._match else set()
        return "bot" in kinds and "person" not in kinds

    @property
    def _hurries(self) -> bool:
        return self._lockstep and self._bots_alone

    @property
    def _speed(self) -> float:
        speed = self._match.speed if self._match else 1
        return 1 if speed == JUST_UNDER_ONE and not self._hurries else speed

    def _switch_lockstep(self) -> None:
        self._set(lockstep=not self._lockstep, deadline=self._session.inspector.deadline)

    def _switch_deadline(self) -> None:
        self._set(lockstep=True, deadline=self._session.inspector.deadline if self._waits_for_ever else 0)

    def _set(self, *, lockstep: bool, deadline: float) -> None:
        if self._match and self._bots_alone and not self._lockstep and self._speed >= 1:
            # Or the match that is being watched would be over in a moment.
            self._session.send(SetSpeed(self._match.id, JUST_UNDER_ONE))
        self._session.send(SetLockstep(lockstep, deadline))
