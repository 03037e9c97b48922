"""Who plays whom: a waiting person first, then a duel's partner, then the house."""

import time
from collections.abc import Callable

from arena.engine.guide import SKILLS
from arena.engine.match import AnyMatch
from arena.engine.players import HouseBot, Person, Player
from arena.engine.reception import Peer, Reception, Session, Venue
from arena.engine.text import printable
from arena.games.pong.level import Settings
from arena.games.pong.protocol import message
from arena.games.pong.reception.client import Bot, Client

MAX_GAMES = 200
BETWEEN_GAMES_SECONDS = 1.0
AFTER_A_STOP_SECONDS = 30.0
PATIENCE_SECONDS = 5.0  # with a person who has gone

_HOUSE_NAMES = {HouseBot(skill).name: skill for skill in SKILLS}


class Desk(Reception):
    def __init__(self, venue: Venue[Settings]) -> None:
        self._venue = venue
        self._idle: dict[Bot, None] = {}  # neither playing nor in the lobby, longest first
        self._challengers: dict[Bot, None] = {}  # those of them that are ready for a duel
        self._queue: dict[Bot, None] = {}  # those of them that wait for a game to end

    def connected(self, peer: Peer) -> Session:
        return Client(peer, self._arrived, self._left)

    def lobby_changed(self) -> None:
        lobby = self._venue.lobby
        for bot in lobby.everyone:
            if isinstance(bot, Bot):
                self._engage(bot)
                bot.in_lobby = True
                self._later(bot, PATIENCE_SECONDS, self._review_seat)
        for bot in list(self._idle):
            if self._is_free(bot):
                self._face_person(bot)
        while self._queue and not self._is_busy:
            self._engage(first := next(iter(self._queue)))
            self._find_game(first)
        invited = any(isinstance(bot, Bot) and bot.peer.invited for bot in lobby.seated)
        is_full = sum(player.present for player in lobby.seated) == lobby.capacity
        if is_full and not (self._venue.attended or invited):
            self._venue.start()

    def ticked(self, match: AnyMatch) -> None:
        if match.ticks == 1:
            self._begin(match)
        for player in match.players:
            if type(player) is Bot and player.match is match:
                player.report(match)

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        pause = 0.0 if match.lockstep else BETWEEN_GAMES_SECONDS
        for bot in match.seated(Bot):
            bot.end(match, winner=None)  # only a stopped game has not been ended already
            if not restarting:
                # The host takes the players of a lobby's match back there, and `lobby_changed` sees it.
                self._idle[bot] = None
                self._later(bot, pause if match.result else AFTER_A_STOP_SECONDS, self._find_game)

    def recall(self, bot: Player) -> None:
        if not isinstance(bot, Bot):
            return
        if self._is_free(bot):
            self._enter_lobby(bot)
        elif bot.match is not None and not bot.in_lobby:
            self._venue.stop(bot.match)  # the tournament asks again

    def _begin(self, match: AnyMatch) -> None:
        bots = list(match.seated(Bot))
        # Games that run faster than the clock end in the future, and a bot's time must not run backwards.
        epoch_ms = max([int(time.time() * 1000), *(bot.clock_ms for bot in bots)])
        for bot in bots:
            self._engage(bot)
            bot.begin(match, epoch_ms)

    def _arrived(self, bot: Bot) -> None:
        if bot.peer.invited:
            self._enter_lobby(bot)
        bot.peer.send(message("joined", self._venue.watch_url(bot, bot.peer)))
        self._find_game(bot)

    def _left(self, bot: Bot) -> None:
        self._engage(bot)
        self._venue.leave(bot)

    @property
    def _is_busy(self) -> bool:
        return len(self._venue.matches) >= MAX_GAMES

    def _is_free(self, bot: Bot) -> bool:
        return bot.match is None and bot not in self._venue.lobby.everyone

    def _find_game(self, bot: Bot) -> None:
        if not self._is_free(bot) or self._face_person(bot):
            return
        partner = bot.request.partner
        if self._is_busy:
            self._idle[bot] = self._queue[bot] = None
            if not bot.has_sat:
                self._venue.log(f"{bot.name} waits its turn, as {MAX_GAMES} games are in play")
        elif partner is None or partner in _HOUSE_NAMES:
            self._practise(bot)
        elif rival := next((other for other in self._challengers if _asked_for_each_other(bot, other)), None):
            self._engage(rival)
            self._engage(bot)
            self._venue.play([rival, bot])
        else:
            self._idle[bot] = self._challengers[bot] = None
            if not bot.has_sat:
                self._venue.log(f"{bot.name} waits for a duel with {printable(partner)}")

    def _face_person(self, bot: Bot) -> bool:
        """Take the lobby's seat, if someone is waiting there whom the bot is willing to play."""
        lobby = self._venue.lobby
        people = (player for player in lobby.seated if isinstance(player, Person) and player.present)
        if not (any(bot.request.partner in (None, person.name) for person in people) and lobby.has_room):
            return False
        self._enter_lobby(bot)
        return True

    def _enter_lobby(self, bot: Bot) -> None:
        self._venue.lobby.add(bot)
        self._engage(bot)
        bot.in_lobby = True

    def _practise(self, bot: Bot) -> None:
        skill = _HOUSE_NAMES.get(bot.request.partner or "", self._venue.settings.practice)
        self._engage(bot)
        self._venue.play([bot, HouseBot(skill, [bot])])

    def _review_seat(self, bot: Bot) -> None:
        """A bot that has nobody to play in the lobby goes back to its own games."""
        if bot.match is not None:
            return
        lobby = self._venue.lobby
        if bot.peer.invited or (bot in lobby.seated and any(map(_is_there_by_choice, lobby.seated))):
            self._later(bot, PATIENCE_SECONDS, self._review_seat)
        else:
            lobby.remove(bot)
            bot.in_lobby = False
            self._find_game(bot)

    def _engage(self, bot: Bot) -> None:
        """It needs no game from us now."""
        self._idle.pop(bot, None)
        self._challengers.pop(bot, None)
        self._queue.pop(bot, None)
        if bot.timer:
            bot.timer.cancel()
            bot.timer = None

    def _later(self, bot: Bot, seconds: float, action: Callable[[Bot], None]) -> None:
        if bot.timer:
            bot.timer.cancel()
        bot.timer = self._venue.later(seconds, lambda: action(bot))


def _is_there_by_choice(player: Player) -> bool:
    """A person's own choice, or the organiser's."""
    if isinstance(player, Bot):
        return player.peer.invited
    return not (isinstance(player, HouseBot) and player.stand_in)


def _asked_for_each_other(one: Bot, other: Bot) -> bool:
    return (one.request.name, one.request.partner) == (other.request.partner, other.request.name)
