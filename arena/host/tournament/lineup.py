"""Finds the players for a tournament's bout."""

import asyncio
import logging
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import cast

from arena.engine.errors import Refusal
from arena.engine.guide import Skill
from arena.engine.match import Player
from arena.engine.players import HouseBot
from arena.engine.remote import Remote
from arena.host.launching.launch import Launch, check_ports
from arena.host.launching.launcher import Launcher
from arena.host.net.contact import KnownContact
from arena.host.tournament.terms import Terms
from arena.host.tournament.versions import Versions
from arena.league.plan import Entrant, Source
from arena.store.bots import find_bot

log = logging.getLogger(__name__)

_CAUGHT_UP_SECONDS = 0.3  # of silence


class Lineup:
    """Whoever is absent from one match of a bout forfeits the rest of it too."""

    def __init__(
        self, terms: Terms, entrants: list[Entrant], launcher: Launcher, data_dir: Path, versions: Versions
    ) -> None:
        self.players: dict[int, Player] = {}
        self.absent: set[int] = set()
        self._host, self._settings, self._entrants = terms.host, terms.settings, entrants
        self._launcher, self._data_dir, self._versions = launcher, data_dir, versions
        self.launches: dict[int, Launch] = {}
        self._bound: set[int] = set()  # those that must play on with the player that they have
        self._running = AsyncExitStack()

    @property
    def has_anyone_joined(self) -> bool:
        return bool(self.players) or any(each.contact and each.contact.bot for each in self.launches.values())

    def source(self, entrant: int) -> Source:
        return self._entrants[entrant].sources[self._host.game.name]

    def is_ready(self, entrant: int) -> bool:
        player, source = self.players.get(entrant), self.source(entrant)
        if source.kind == "connected" and not _is(player, source.value):
            return False
        return isinstance(player, HouseBot) or bool(player and self._host.is_ready(player))

    def is_playing_elsewhere(self, entrant: int) -> bool:
        return entrant in self.players and self.players[entrant].match is not None

    async def fetch(self, entrants: list[int], deadline: float) -> None:
        """Do what the host can to have each one's player here. A folder is launched only once for a match.

        A `Refusal` says why the tournament cannot go on, through no fault of any bot's.
        """
        new = [each for each in entrants if self.source(each).kind == "folder" and each not in self._bound]
        self._bound.update(new)
        built = [each for each in new if await self._build(each)]
        await asyncio.gather(*(self._start(each, deadline) for each in built))
        check_ports(self.launches.values())
        for entrant in (each for each in entrants if not self.is_ready(each)):
            source = self.source(entrant)
            if entrant in self._bound:
                if self.players.get(entrant) not in self._host.players:
                    self.absent.add(entrant)
                    if entrant in self.players and self._host.game.one_connection:
                        name = self._entrants[entrant].name
                        log.warning(
                            "%s forfeits the rest of a pairing, as it has left its one connection", name
                        )
            elif source.kind == "house":
                self.players[entrant] = HouseBot(cast(Skill, source.value))
            elif source.kind == "connected":
                self.players.pop(entrant, None)
                bots = (each for each in self._host.players if _is(each, source.value))
                if bot := next((each for each in bots if each not in self.players.values()), None):
                    self.players[entrant] = bot

    async def let_catch_up(self, at_most: float) -> None:
        """A slow bot may still be reading its last match, as it could in the interval before a seen one."""
        slow = [each for each in self.players.values() if isinstance(each, Remote) and each.in_real_time]
        with suppress(TimeoutError):
            async with asyncio.timeout(at_most):
                for contact in (cast(KnownContact, bot.contact) for bot in slow):
                    while (rest := contact.heard_at + _CAUGHT_UP_SECONDS - contact.now()) > 0:
                        await asyncio.sleep(rest)

    async def after_match(self) -> None:
        if self._host.game.one_connection:
            self._bound |= {entrant for entrant, player in self.players.items() if isinstance(player, Remote)}
            self._let_go()
        else:
            await self.dismiss()

    async def dismiss(self) -> None:
        launches, self._bound, self.launches = self.launches, set(), {}
        self._let_go()
        await self._running.aclose()
        for launch in launches.values():
            await self._versions.learn_from(launch)

    def _let_go(self) -> None:
        for entrant in self.players.keys() - self._bound:
            if (player := self.players.pop(entrant)).kind == "person":
                self._host.left(player)

    async def _build(self, entrant: int) -> bool:
        name = self._entrants[entrant].name
        try:
            folder = find_bot(self.source(entrant).value, self._host.game.name, self._data_dir)
        except Refusal as refusal:
            log.warning("%s forfeits. %s", name, refusal)
            return False
        await self._versions.require_unchanged(folder)
        running = self._launcher.running(self._host, folder, name, self._settings)
        launch = self.launches[entrant] = await self._running.enter_async_context(running)
        try:
            await self._versions.build(launch)
        except Refusal as refusal:
            log.warning("%s forfeits. %s", name, refusal)
            return False
        return True

    async def _start(self, entrant: int, deadline: float) -> None:
        try:
            self.players[entrant] = await self.launches[entrant].start(deadline)
        except Refusal as refusal:
            log.warning("%s forfeits. %s", self._entrants[entrant].name, refusal)


def _is(bot: Player | None, contestant: str) -> bool:
    """It may have sent another name since, or be about to."""
    return isinstance(bot, Remote) and bot.is_named and contestant in bot.contestant.ids
