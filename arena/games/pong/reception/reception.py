"""Who plays whom: a waiting person first, then a duel's partner, then the house."""

import time

from arena.engine.contestant import HOUSE
from arena.engine.lobby import is_stand_in
from arena.engine.match import AnyMatch
from arena.engine.players import HouseBot, Person
from arena.engine.purpose import CASUAL, PRACTICE
from arena.engine.reception import GameHost, Peer, Reception, Session
from arena.engine.text import printable
from arena.games.pong.level import Settings
from arena.games.pong.protocol import message
from arena.games.pong.reception.session import PongBot, PongSession

MAX_MATCHES = 200
# How long a bot rests, in which only a person can have it.
BETWEEN_MATCHES_SECONDS = 1.0
AFTER_A_STOP_SECONDS = 30.0
AFTER_THE_LOBBY_SECONDS = 5.0

_HOUSE_SKILLS = {contestant.name: skill for skill, contestant in HOUSE.items()}


class PongReception(Reception[Settings]):
    def __init__(self, host: GameHost[Settings]) -> None:
        super().__init__(host)
        # Those that were free when last seen, longest first, and whether the most matches were in play.
        self._waiting: dict[PongBot, bool] = {}
        self._placed: set[PongBot] = set()  # any other in the lobby is there by the organiser's choice

    def connected(self, peer: Peer) -> Session:
        return PongSession(peer, self._arrived, self._left)

    def place(self, bot: PongBot) -> None:
        is_new = not (bot in self._placed or bot.has_sat)
        self._placed.add(bot)
        self._waiting[bot] = False
        if (waits := self._find_match(bot)) and is_new:
            self.host.log(f"{bot.contestant.name} waits {waits}")

    def lobby_changed(self) -> None:
        lobby = self.host.lobby
        has_rival = any(each not in self._placed and not is_stand_in(each) for each in lobby.seated)
        for bot in lobby.queue if has_rival else lobby.everyone:
            if isinstance(bot, PongBot) and bot in self._placed:
                self._rest(bot, AFTER_THE_LOBBY_SECONDS)
                lobby.remove(bot)
                self._waiting[bot] = False
        for bot, was_held_back in list(self._waiting.items()):
            if was_held_back or self._has_person_to_face(bot):
                self._find_match(bot)

    def ticked(self, match: AnyMatch) -> None:
        if match.ticks == 1:
            bots = list(match.seated(PongBot))
            # Games that run faster than the clock end in the future, and a bot's time must not run backwards.
            epoch_ms = max([int(time.time() * 1000), *(bot.clock_ms for bot in bots)])
            for bot in bots:
                bot.begin(match, epoch_ms)
        for player in match.players:
            if type(player) is PongBot and player.match is match:
                player.report(match)

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        pause = 0.0 if match.lockstep else BETWEEN_MATCHES_SECONDS
        for bot in match.seated(PongBot):
            bot.end(match, winner=None)  # only a stopped game has not been ended already
            self._rest(bot, pause if match.result else AFTER_A_STOP_SECONDS)

    def _arrived(self, bot: PongBot) -> None:
        self.host.joined(bot)
        bot.peer.send(message("joined", self.host.watch_url(bot, bot.peer)))

    def _left(self, bot: PongBot) -> None:
        self._waiting.pop(bot, None)
        self._placed.discard(bot)
        self.host.left(bot)

    def _find_match(self, bot: PongBot) -> str:
        """What it must wait for, if anything."""
        host, partner = self.host, bot.request.partner
        if not host.is_free(bot):
            self._waiting.pop(bot, None)
        elif self._has_person_to_face(bot):
            host.lobby.add(bot)
        elif bot.timer:
            return "for its rest to end"
        elif len(host.matches) >= MAX_MATCHES:
            self._waiting[bot] = True
            return f"its turn, as {MAX_MATCHES} games are in play"
        elif partner is None or partner in _HOUSE_SKILLS:
            host.play([bot, HouseBot(_HOUSE_SKILLS.get(partner or "", host.settings.practice))], PRACTICE)
        elif rival := next((other for other in self._waiting if self._can_duel(bot, other)), None):
            host.play([rival, bot], CASUAL)
        else:
            self._waiting[bot] = False
            return f"for a duel with {printable(partner)}"
        return ""

    def _has_person_to_face(self, bot: PongBot) -> bool:
        lobby = self.host.lobby
        people = (each for each in lobby.seats.values() if isinstance(each, Person) and each.present)
        is_wanted = any(bot.request.partner in (None, each.name, each.contestant.name) for each in people)
        return is_wanted and lobby.has_room

    def _can_duel(self, bot: PongBot, other: PongBot) -> bool:
        asked = other.claim == bot.request.partner and other.request.partner == bot.claim
        return asked and other is not bot and not other.timer and self.host.is_free(other)

    def _rest(self, bot: PongBot, seconds: float) -> None:
        def wake() -> None:
            bot.timer = None
            self._find_match(bot)

        if bot.timer:
            bot.timer.cancel()
        bot.timer = self.host.later(seconds, wake)
