"""Bots on port 6969: joining, the countdown, and each tick's lines."""

from collections.abc import Iterable, Mapping
from itertools import count

from arena.engine.lines import LineReader
from arena.engine.match import AnyMatch
from arena.engine.players import HouseBot, Person, Player, Remote
from arena.engine.reception import Peer, Reception, Timer, Venue
from arena.engine.text import printable
from arena.engine.wire import Malformed
from arena.games.bomber import protocol
from arena.games.bomber.level import BomberSettings
from arena.games.bomber.protocol import Done, Join, Query
from arena.games.bomber.state import Command, Drop

PATIENCE_SECONDS = 10  # how long after the last join an unattended lobby waits for more
MAX_GAMES = 50  # that bots start by themselves
MAX_RELAYED_UPDATES = 100  # from one connection, so that a flood of them costs only its sender


class BomberBot(Remote[Command]):
    """One `join`: it lasts until its game is over."""

    def __init__(self, name: str, peer: Peer) -> None:
        super().__init__(printable(name) or "bot", peer)
        self.peer = peer
        self.wire_name = name
        self.told_seat: int | None = None
        self.loaded = False  # it has been sent its match's map
        self.gone = False

    def say(self, lines: Iterable[str]) -> None:
        if data := protocol.encode(lines):
            self.peer.send(data)

    def seat_news(self, seat: int) -> list[str]:
        told, self.told_seat = self.told_seat, seat
        return [] if told == seat else [f"joined {seat}"]


class BomberReception(Reception):
    def __init__(self, venue: Venue[BomberSettings]) -> None:
        self.venue = venue
        self.arrivals = count(1)
        self._seated: list[Player] = []
        self._head_count = ""
        self._held_back = False
        self._timer: Timer | None = None

    @property
    def joining_line(self) -> str:
        return f"joining {len(self.venue.lobby.seats)}/{self.venue.lobby.capacity}"

    def connected(self, peer: Peer) -> "BomberSession":
        if greeting := protocol.idle_lines(self.venue.settings.dialect):
            peer.send(protocol.encode(greeting))
        return BomberSession(self, peer)

    def lobby_changed(self) -> None:
        lobby = self.venue.lobby
        newcomers = [player for player in lobby.seated if player not in self._seated]
        recount = bool(newcomers) or self.joining_line != self._head_count
        self._seated, self._head_count = lobby.seated, self.joining_line
        for seat, bot in sorted(lobby.seats.items()):
            if isinstance(bot, BomberBot):
                news = bot.seat_news(seat)
                bot.say([*news, self.joining_line] if news or recount else [])

        # An organiser starts the game, unless a bot that came by itself takes the last seat.
        starters = newcomers if self.venue.attended and not self._held_back else lobby.seated
        full = len(lobby.seats) == lobby.capacity
        self._held_back &= full
        # A bot that joins again on `idle` must not snatch the results away from those who just played.
        resting = self.venue.attended and any(
            isinstance(each, Person) and each.has_sat for each in lobby.seated
        )
        if (
            full
            and not resting
            and any(isinstance(bot, BomberBot) and not bot.peer.invited for bot in starters)
        ):
            self._start()
        elif not self.venue.attended and (newcomers or self._timer is None):
            self._wait_for_more()

    def counting(self, match: AnyMatch, seconds_left: float) -> None:
        settings, seats = match.setup.settings, len(match.players)
        starting = f"starting {seats} {round(seconds_left) - settings.pause_after_countdown}"
        for bot in match.seated(BomberBot):
            lines = []
            if not bot.loaded:
                bot.loaded = True
                if news := bot.seat_news(bot.seat):
                    lines += [*news, f"joining {seats}/{seats}"]
                lines += protocol.named_lines(_wire_names(dict(enumerate(match.players))))
                lines += protocol.loading_lines(match.snapshot.rows, settings.dialect)
            bot.say([*lines, starting])

    def ticked(self, match: AnyMatch) -> None:
        bots = list(match.seated(BomberBot))
        if not bots:
            return
        lines = list(protocol.tick_lines(match.setup, match.snapshot, match.lockstep))
        if match.result is not None:
            lines += protocol.over_lines(match.snapshot, match.setup.settings.dialect, decided=True)
        data = protocol.encode(lines)
        for bot in bots:
            bot.peer.send(data)
            if match.lockstep or match.setup.settings.wait_tick_done:
                bot.ask()

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        for bot in list(match.seated(BomberBot)):
            if match.result is None and (bot.loaded or not restarting):
                bot.say(protocol.over_lines(match.snapshot, match.setup.settings.dialect, decided=False))
                bot.told_seat = None
            bot.loaded = False
            if not restarting:
                self.see_off(bot)
        if not restarting and not self.venue.attended:
            # Back in the lobby, they would count as having joined the next game.
            for house_bot in list(match.seated(HouseBot)):
                self.venue.leave(house_bot)

    def repeat_head_count(self) -> None:
        for bot in self.venue.lobby.seated:
            if isinstance(bot, BomberBot):
                bot.say([self.joining_line])

    def see_off(self, bot: BomberBot) -> None:
        bot.gone = True
        self.venue.leave(bot)

    def _wait_for_more(self) -> None:
        self._cancel_timer()
        if self._anyone_waits():
            self._timer = self.venue.later(PATIENCE_SECONDS, self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._timer = None
        if not self.venue.attended and self._anyone_waits():
            self._start()

    def _anyone_waits(self) -> bool:
        return any(not isinstance(player, HouseBot) for player in self.venue.lobby.seated)

    def _start(self) -> None:
        self._cancel_timer()
        self._held_back = len(self.venue.matches) >= MAX_GAMES  # the end of one brings another try
        if not self._held_back:
            self.venue.start()
            self._seated = []

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None


class BomberSession:
    def __init__(self, reception: BomberReception, peer: Peer) -> None:
        self._reception, self._venue, self._peer = reception, reception.venue, peer
        self._reader = LineReader()
        self._bot: BomberBot | None = None
        self._relayed_updates = 0

    def received(self, data: bytes) -> None:
        for line in filter(None, self._reader.feed(data)):
            if self._bot and self._bot.draws(line):
                continue
            try:
                self._hear(protocol.parse(line, self._venue.settings.dialect))
            except Malformed as problem:
                self._peer.note(str(problem))

    def closed(self) -> None:
        if self._bot and not self._bot.gone:
            self._reception.see_off(self._bot)

    def _hear(self, message: Join | Query | Done | Command) -> None:
        bot = self._bot if self._bot and not self._bot.gone else None
        if isinstance(message, Join):
            self._join(bot, message.name)
        elif isinstance(message, Query):
            self._reply(bot, message)
        elif bot and bot.match:
            self._play(bot, bot.match, message)
        elif bot or not self._bot:  # answers to a game's last ticks may come after its end
            raise Malformed("a game command came outside a game; send join NAME, and wait for starting")

    def _join(self, bot: BomberBot | None, name: str) -> None:
        if bot and bot.match and not bot.match.ticks:
            return  # it answers the `over` of a restarted game, and has its seat already
        if bot:
            raise Malformed("join came from a bot that has already joined; wait for over")
        bot = BomberBot(name, self._peer)
        self._venue.lobby.add(bot)
        self._bot = bot
        # At once, so that `joined` goes out before the replies to any lines that came with this one.
        self._reception.lobby_changed()

    def _reply(self, bot: BomberBot | None, query: Query) -> None:
        match = bot.match if bot else None
        original = self._venue.settings.dialect == "original"
        if match and (match.ticks or original):
            raise Malformed(f"{query.about} came during a game; it is answered only before one")
        if query.about == "names":
            players = dict(enumerate(match.players)) if match else self._venue.lobby.seats
            lines = protocol.named_lines(_wire_names(players))
        elif match:
            lines = [f"joining {len(match.players)}/{len(match.players)}"]
        elif original:
            self._relay_update(bot)
            return
        else:
            lines = [self._reception.joining_line]
        if lines:
            self._peer.send(protocol.encode(lines))

    def _relay_update(self, bot: BomberBot | None) -> None:
        """The original tells everyone who has joined, whoever asks."""
        self._relayed_updates += 1
        if self._relayed_updates <= MAX_RELAYED_UPDATES:
            self._reception.repeat_head_count()
        elif bot:
            bot.say([self._reception.joining_line])
        if not bot:
            raise Malformed("the original dialect answers update only after join")

    def _play(self, bot: BomberBot, match: AnyMatch, message: Done | Command) -> None:
        if isinstance(message, Done):
            if message.tick == match.ticks - 1:
                bot.answer()
            elif bot.owes_answer:
                raise Malformed(f"done {message.tick} is for another tick; expected done {match.ticks - 1}")
        elif isinstance(message, Drop) and self._venue.settings.dialect == "original":
            bot.queue(Drop(next(self._reception.arrivals)))
        else:
            bot.queue(message)


def _wire_names(players: Mapping[int, Player]) -> dict[int, str]:
    """A bot's name goes out as it came in. Anyone else's is made ASCII, which is all that bots expect."""
    return {
        seat: player.wire_name
        if isinstance(player, BomberBot)
        else printable(player.name).encode("ascii", "replace").decode()
        for seat, player in players.items()
    }
