"""One game's part of the host: who is here, its lobby, and its protocol."""

import logging
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, cast
from weakref import WeakKeyDictionary

from arena.engine.auto_starter import AutoStarter
from arena.engine.clock import Clock
from arena.engine.errors import Refusal
from arena.engine.game import AnyGame
from arena.engine.lobby import Lobby, is_stand_in, stand_in
from arena.engine.match import AnyMatch, Player
from arena.engine.players import Person
from arena.engine.purpose import CASUAL, PRACTICE, Purpose
from arena.engine.reception import Peer, Server
from arena.engine.remote import Contact, Remote
from arena.engine.request import MatchRequest
from arena.engine.setup import Level, Settings, nth_seed
from arena.engine.text import printable
from arena.games import find_reception
from arena.host.live_match import LiveMatch
from arena.host.lobby_level import LobbyLevel
from arena.host.matches import MAX_NEWS_LENGTH, Matches
from arena.host.net.connection import Connection
from arena.host.net.contact import KnownContact, launch_of
from arena.host.net.network import Network
from arena.host.options import HostOptions
from arena.host.waiting import Changes
from arena.league.roster import Roster
from arena.store.level_list import LevelList
from arena.store.settings import read_settings

log = logging.getLogger(__name__)

_FRESH_SEEDS = 1_000_000
_WARM_UP_SECONDS = 12


class GameHost:
    """`arena.engine.reception` documents the methods that a game calls."""

    def __init__(
        self,
        game: AnyGame,
        options: HostOptions,
        clock: Clock,
        roster: Roster,
        matches: Matches,
        network: Network,
        changes: Changes,
        quit_host: Callable[[], None],
    ) -> None:
        self.game, self.changes, self.later = game, changes, clock.later
        self.settings = read_settings(game, options.settings)
        self.levels = LevelList(game, options.data_dir)
        self.lobby_level = LobbyLevel(game, self.levels, self.settings.level)
        self.lobby = Lobby(self.lobby_level.suit, self.lobby_changed)
        self.players: dict[Player, None] = {}  # the bots and people who are here, wherever they sit
        self._clock, self._roster, self._matches, self._network = clock, roster, matches, network
        self._quit_host, self._first_seed, self._match_numbers = quit_host, options.seed, count()
        self._reserved: Collection[str] = ()
        # The matches that this started, and whether from the lobby.
        self._started: WeakKeyDictionary[LiveMatch, bool] = WeakKeyDictionary()
        self.is_attended = self._news_is_due = False
        rule = game.auto_start(self.settings, self.lobby.level)
        self._starter = AutoStarter(rule, self.lobby, clock, self._start_by_rule)
        self.reception = find_reception(game)(self)
        matches.games[game.name] = self.reception, self._match_ended

    @property
    def matches(self) -> Sequence[AnyMatch]:
        return [live.match for live in self._matches.running(self.game.name)]

    @property
    def starts_matches(self) -> bool:
        return self._starter.applies(self.is_attended)

    def joined(self, bot: Remote[Any]) -> None:
        self.players[bot], bot.present = None, True
        if launch := launch_of(bot):
            bot.contestant = launch.contestant
        else:
            self._roster.identify_bot(bot, self.game.name, bot.contact.address, bot.claim)
        if bot.match:
            bot.match.gone_at.pop(bot.seat, None)
            bot.match.name_seats()
        self.changes.notify()
        try:
            self._place(bot)
        except Refusal:
            self.left(bot)
            raise

    def dropped(self, bot: Remote[Any]) -> None:
        bot.present = False
        if bot.match:
            bot.match.gone_at.setdefault(bot.seat, bot.match.ticks)
            self._matches.of(bot.match).answers.recheck(bot)
            self.changes.notify()
        else:
            self.left(bot)

    def left(self, player: Player) -> None:
        self.players.pop(player, None)
        self._roster.release(player)
        self.lobby.remove(player)
        if match := player.match:
            match.leave(player)
            self._matches.of(match).answers.recheck(player)
        self.changes.notify()

    def is_free(self, bot: Remote[Any]) -> bool:
        return self.is_ready(bot) and not (launch_of(bot) or self._is_reserved(bot) or bot in self.lobby)

    def is_ready(self, player: Player) -> bool:
        """Whether a match could seat it now."""
        is_willing = player.wants_match if isinstance(player, Remote) else True
        return player in self.players and player.present and is_willing and player.match is None

    def settings_for(self, contact: Contact) -> Settings:
        match, launch = contact.bot and contact.bot.match, cast(KnownContact, contact).launch
        return cast(Settings, match.setup.settings) if match else launch.settings if launch else self.settings

    def start(self, seed: str = "", purpose: Purpose = CASUAL, players: Sequence[Player] = ()) -> LiveMatch:
        """With those `players`, or else with those in the lobby who are not away."""
        self.reload_levels()
        level, seated = self.lobby.take(players or [each for each in self.lobby.everyone if each.present])
        request = self.request(seated, level, seed or self.lobby.seed, purpose)
        if not level.endless and any(isinstance(each, Person) and each.knows != level for each in seated):
            request = replace(request, warm_up=_WARM_UP_SECONDS)
        return self._play(request, from_lobby=True)

    def play(self, players: Sequence[Player], purpose: Purpose, level: str = "") -> LiveMatch:
        chosen = self.levels.level(self.levels.name_of(level)) if level else self.lobby.level_rule(())[1]
        return self._play(self.request(players, chosen, "", purpose), from_lobby=False)

    def add_to(self, match: AnyMatch, player: Player) -> None:
        match.join(player)
        self._matches.of(match).channel.open(match)
        self.changes.notify()

    def stop(self, match: AnyMatch) -> None:
        self._matches.of(match).stop()

    def dial(self, address: str, port: int) -> Server:
        return self._network.dial(self.game.name, address, port, self._matches.pace.deadline)

    def watch_url(self, player: Player, peer: Peer) -> str:
        return self._network.page_url(cast(Connection, peer).own_address, player=player.contestant.id)

    def log(self, news: str) -> None:
        log.info("%s: %s", self.game.name, printable(news, MAX_NEWS_LENGTH))

    def quit(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            try:
                Path(name).write_text(text, encoding="utf-8", newline="\n")
            except OSError as error:
                log.error("%s cannot be written (%s). It would have said:\n%s", name, error.strerror, text)
        self._matches.close()
        self._quit_host()

    def is_from_lobby(self, live: LiveMatch) -> bool:
        return self._started.get(live, False)

    def set_attended(self, is_attended: bool) -> None:
        """Whether an organiser is there to start matches, as under a plain `arena serve` none is."""
        if is_attended != self.is_attended:
            self.is_attended = is_attended
            self.lobby_changed()

    def lock(self, locked: bool) -> None:
        self.lobby.lock(locked)
        self.place_all()

    def reserve(self, contestants: Collection[str]) -> None:
        """Keep these contestants' bots for a tournament, and let go of any others."""
        if contestants != self._reserved:
            self._reserved = contestants
            self.place_all()

    def place_all(self, players: Collection[Player] | None = None) -> None:
        for bot in [
            each for each in (self.players if players is None else players) if isinstance(each, Remote)
        ]:
            try:
                self._place(bot)
            except Refusal as refusal:
                bot.dismiss(str(refusal))

    def choose_level(self, name: str) -> None:
        self.lobby_level.choose(name)
        self.lobby.settle()

    def reload_levels(self) -> None:
        if self.levels.refresh():
            self.changes.notify()
            try:
                self.lobby_level.reload()
                self.lobby.settle()
            except Refusal as refusal:
                log.warning("%s. The lobby keeps the level as it last loaded.", refusal)

    def _is_reserved(self, player: Player) -> bool:
        return not player.contestant.ids.isdisjoint(self._reserved)

    def _place(self, bot: Remote[Any]) -> None:
        if self._is_reserved(bot):
            bot.is_admitted |= bot.is_named
            self.lobby.remove(bot)
            # Practice and duels give way. Others may be playing for something in a lobby's match.
            live = bot.match and self._matches.of(bot.match)
            if live and live in self._started and (live.request.level.endless or not self._started[live]):
                live.stop()
        elif self.is_free(bot) and not self._matches.is_closed:
            self.reception.place(bot)

    def request(self, players: Sequence[Player], level: Level, seed: str, purpose: Purpose) -> MatchRequest:
        if not seed and self._first_seed:
            seed = nth_seed(self._first_seed, next(self._match_numbers))
        seed = seed or str(secrets.randbelow(_FRESH_SEEDS))
        return MatchRequest(
            self.game, level, self.settings, seed, tuple(players), self._matches.pace, purpose
        )

    def _play(self, request: MatchRequest, *, from_lobby: bool) -> LiveMatch:
        live = self._matches.play(request)
        self._started[live] = from_lobby
        if from_lobby:
            self._matches.feature(live, only_if_free=True)
        return live

    def _start_by_rule(self, players: list[Player]) -> None:
        if [player.kind for player in players] == ["person"] and self.lobby.capacity > 1:
            players.append(stand_in("easy"))
        rivals = [player for player in players if not is_stand_in(player)]
        has_rival = len(rivals) > 1 or max(len(players), self.lobby.level.seats[0]) == 1
        if players and not self._matches.is_closed:
            self.start(purpose=CASUAL if has_rival else PRACTICE, players=players)

    def _match_ended(self, live: LiveMatch, stayed: list[Player]) -> None:
        # A person keeps a seat for a while after a dropped connection; a bot, only until the match is over.
        for bot in [each for each in stayed if isinstance(each, Remote) and not each.present]:
            stayed.remove(bot)
            self.left(bot)
        for person in (each for each in stayed if isinstance(each, Person)):
            person.is_ready = False
        from_lobby = self.is_from_lobby(live)
        if live.restarting and live in self._started and len(stayed) in live.request.level.seats:
            again = replace(live.request, players=tuple(stayed), pace=self._matches.pace, warm_up=0)
            self._play(again, from_lobby=from_lobby)
        elif from_lobby:
            self.lobby.take_back([each for each in stayed if self._returns_to_lobby(each)], live.match.winner)
            for launched in filter(launch_of, stayed):
                self.lobby.remove(launched)  # it is launched afresh, into the seat that this leaves free
        self.place_all(stayed)
        self.lobby_changed()

    def _returns_to_lobby(self, player: Player) -> bool:
        if isinstance(player, Remote):
            return bool(launch_of(player)) or self.is_free(player)
        return self.is_attended or not is_stand_in(player)

    def lobby_changed(self) -> None:
        if not self._news_is_due:
            self._news_is_due = True
            self._clock.soon(self._tell_of_lobby)

    def _tell_of_lobby(self) -> None:
        self._news_is_due = False
        if not self._matches.is_closed:
            self.reception.lobby_changed()
            running = sum(self.is_from_lobby(live) for live in self._matches.running(self.game.name))
            self._starter.check(self.is_attended, running)
            self.changes.notify()


class Games(dict[str, GameHost]):
    def __missing__(self, name: str) -> GameHost:
        raise Refusal(f"There is no game called {name!r:.40}.")
