"""Bots on port 6969: joining, the countdown, and each tick's lines."""

from collections.abc import Iterable, Mapping
from itertools import count

from arena.engine.lines import LineReader
from arena.engine.match import AnyMatch, Player
from arena.engine.reception import GameHost, Peer, Reception
from arena.engine.remote import Remote
from arena.engine.text import distinct_names, printable
from arena.engine.wire import Malformed
from arena.games.bomber import protocol
from arena.games.bomber.level import BomberSettings
from arena.games.bomber.protocol import Done, Join, Query
from arena.games.bomber.state import Command, Drop

MAX_RELAYED_UPDATES = 100  # from one connection, so that a flood of them costs only its sender


class BomberBot(Remote[Command]):
    """A connection that has joined. It must `join` again after each match."""

    def __init__(self, name: str, peer: Peer) -> None:
        super().__init__(name, peer)
        self.peer = peer
        self.told_seat: int | None = None
        self.loaded = False  # it has been sent its match's map

    def say(self, lines: Iterable[str]) -> None:
        if data := protocol.encode(lines):
            self.peer.send(data)

    def seat_news(self, seat: int) -> list[str]:
        told, self.told_seat = self.told_seat, seat
        return [] if told == seat else [f"joined {seat}"]


class BomberReception(Reception[BomberSettings]):
    def __init__(self, host: GameHost[BomberSettings]) -> None:
        super().__init__(host)
        self.arrivals = count(1)
        self._head_count = ""
        self._seated: list[Player] = []

    @property
    def joining_line(self) -> str:
        return f"joining {len(self.host.lobby.seats)}/{self.host.lobby.capacity}"

    def connected(self, peer: Peer) -> "BomberSession":
        if greeting := protocol.idle_lines(self.host.settings_for(peer).dialect):
            peer.send(protocol.encode(greeting))
        return BomberSession(self, peer)

    def place(self, bot: BomberBot) -> None:
        self.host.lobby.add(bot)
        # At once, so that `joined` goes out before the replies to any lines that came with `join`.
        self.lobby_changed()

    def lobby_changed(self) -> None:
        lobby = self.host.lobby
        recount = self.joining_line != self._head_count or not set(lobby.seated) <= set(self._seated)
        self._seated, self._head_count = lobby.seated, self.joining_line
        for seat, bot in sorted(lobby.seats.items()):
            if isinstance(bot, BomberBot):
                news = bot.seat_news(seat)
                bot.say([*news, self.joining_line] if news or recount else [])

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
        lines = list(protocol.tick_lines(match.setup, match.snapshot, match.waits_for_answers))
        if match.result is not None:
            lines += protocol.over_lines(match.snapshot, match.setup.settings.dialect, decided=True)
        data = protocol.encode(lines)
        for bot in bots:
            bot.peer.send(data)
            if match.waits_for_answers:
                bot.ask()

    def finished(self, match: AnyMatch, restarting: bool) -> None:
        for bot in match.seated(BomberBot):
            if match.result is None and (bot.loaded or not restarting):
                bot.say(protocol.over_lines(match.snapshot, match.setup.settings.dialect, decided=False))
            if bot.loaded or not restarting:
                bot.told_seat = None
            bot.loaded, bot.wants_match = False, restarting

    def repeat_head_count(self) -> None:
        for bot in self.host.lobby.seated:
            if isinstance(bot, BomberBot):
                bot.say([self.joining_line])


class BomberSession:
    def __init__(self, reception: BomberReception, peer: Peer) -> None:
        self._reception, self._host, self._peer = reception, reception.host, peer
        self._reader = LineReader()
        self._bot: BomberBot | None = None
        self._relayed_updates = 0
        self._is_done = False  # with the latest tick

    def received(self, data: bytes) -> None:
        dialect = self._host.settings_for(self._peer).dialect
        for line in filter(None, self._reader.feed(data)):
            if self._bot and self._bot.draws(line):
                continue
            try:
                self._hear(protocol.parse(line, dialect), dialect == "original")
            except Malformed as problem:
                self._peer.note(str(problem))
        if self._bot and self._is_done:  # only now, so that commands which came with it are in time
            self._is_done = False
            self._bot.answer()

    def closed(self) -> None:
        if self._bot:
            self._host.left(self._bot)

    def _hear(self, message: Join | Query | Done | Command, original: bool) -> None:
        bot = self._bot if self._bot and self._bot.wants_match else None
        if isinstance(message, Join):
            self._join(bot, message.name)
        elif isinstance(message, Query):
            self._reply(bot, message, original)
        elif bot and bot.match:
            self._play(bot, bot.match, message, original)
        elif bot or not self._bot:  # answers to a game's last ticks may come after its end
            raise Malformed("a game command came outside a game; send join NAME, and wait for starting")

    def _join(self, bot: BomberBot | None, name: str) -> None:
        if bot and bot.match and not bot.match.ticks:
            return  # it answers the `over` of a restarted game, and has its seat already
        if bot:
            raise Malformed("join came from a bot that has already joined; wait for over")
        bot = self._bot = self._bot or BomberBot(name, self._peer)
        bot.rename(name)
        bot.wants_match = True
        self._host.joined(bot)

    def _reply(self, bot: BomberBot | None, query: Query, original: bool) -> None:
        match = bot.match if bot else None
        if match and (match.ticks or original):
            raise Malformed(f"{query.about} came during a game; it is answered only before one")
        if query.about == "names":
            players = dict(enumerate(match.players)) if match else self._host.lobby.seats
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

    def _play(self, bot: BomberBot, match: AnyMatch, message: Done | Command, original: bool) -> None:
        if isinstance(message, Done):
            behind = match.ticks - 1 - message.tick
            if not behind:
                self._is_done = bot.always_answers = True
            elif behind > 0 and bot.in_real_time:
                bot.always_answers = True
                bot.count_answer(behind * match.setup.settings.tick_seconds)
            elif bot.owes_answer:
                raise Malformed(f"done {message.tick} is for another tick; expected done {match.ticks - 1}")
        elif isinstance(message, Drop) and original:
            bot.queue(Drop(next(self._reception.arrivals)))
        else:
            bot.queue(message)


def _wire_names(players: Mapping[int, Player]) -> dict[int, str]:
    """A bot's name goes out as it came in. Anyone else's is made ASCII, which is all that bots expect."""
    others = {seat: player.name for seat, player in players.items() if not isinstance(player, BomberBot)}
    names = distinct_names([printable(name).encode("ascii", "replace").decode() for name in others.values()])
    claims = {seat: bot.claim for seat, bot in players.items() if isinstance(bot, BomberBot)}
    return claims | dict(zip(others, names, strict=True))


RECEPTION = BomberReception
