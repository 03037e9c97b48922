"""What the window knows of the host's bots, and how their author has arranged the tools."""

from collections.abc import Callable

from arena import link
from arena.link.workshop import BotInfo, Inspect, Inspection

NOT_INSPECTING = Inspect(on=False)
NOTHING_INSPECTED = Inspection([], None, [], [], [])
NOTICEABLE_WAIT = 0.4
USUAL_DEADLINE = 1.0


class InspectorState:
    def __init__(self, send: Callable[[link.ToHost], None]) -> None:
        self.inspection = NOTHING_INSPECTED
        self.tick = 0  # of the latest frame
        self.deadline = USUAL_DEADLINE  # to come back to, after it was lifted
        self.beside_match = False  # whether matches open with the inspector at their side
        self._send = send
        self._asked = NOT_INSPECTING
        self._owed_since: dict[tuple[int, int], float] = {}  # by bot, and the state that it was sent

    def inspect(self, wanted: Inspect) -> None:
        if wanted != self._asked:
            self._asked = wanted
            self._send(wanted)

    def take(self, news: object, now: float) -> None:
        match news:
            case link.Welcome():
                self._asked = NOT_INSPECTING
            case link.Overview():
                self.deadline = news.deadline or self.deadline
            case link.Frame():
                self.tick = news.tick
            case Inspection():
                self.inspection = news
                owed = [(bot.id, bot.asked) for bot in news.bots if bot.awaited]
                self._owed_since = {debt: self._owed_since.get(debt, now) for debt in owed}

    def bot_of(self, player: link.PlayerInfo) -> BotInfo | None:
        return next((bot for bot in self.inspection.bots if bot.player == player.id), None)

    def keeps_waiting(self, bot: BotInfo, now: float) -> float:
        """For how many seconds its match has waited for it; 0 if too few to notice."""
        seconds = now - self._owed_since.get((bot.id, bot.asked), now)
        return seconds if seconds > NOTICEABLE_WAIT and self._asked.on else 0
