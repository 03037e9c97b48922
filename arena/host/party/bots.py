"""A party's bots: all that connect while it is open, and those that the organiser launches into a lobby."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.remote import Remote
from arena.host.game_host import GameHost, Games
from arena.host.launching.launcher import Launcher
from arena.host.net.contact import launch_of
from arena.host.party.cup_record import CupRecord
from arena.league.plan import Entrant, Plan, Source
from arena.store.bots import find_bot

log = logging.getLogger(__name__)

MAX_BOTS = 8
_LAUNCH_SECONDS = 4  # for which a turn waits for a bot that is being launched afresh


class Bots:
    def __init__(self, games: Games, launcher: Launcher) -> None:
        self._games, self._launcher = games, launcher

    def follow(self, record: CupRecord) -> None:
        """Enter those that have come, and keep them from other matches. Too many wait for a place."""
        games_of: dict[Contestant, list[str]] = {}
        for name, host in self._games.items():
            for contestant in self._contestants(host):
                games_of.setdefault(contestant, []).append(name)
        entered = sorted(games_of, key=lambda each: not self._is_in(record, each))[:MAX_BOTS]
        numbers = {record.find(contestant.id) for contestant in entered}
        for number, entrant in enumerate(record.plan.entrants):
            if entrant.source.kind == "connected" and not entrant.has_left and number not in numbers:
                record.mark_left(number)
        folders = self._folders
        for contestant in entered:
            sources = dict.fromkeys(games_of[contestant], Source("connected", contestant.id))
            with suppress(Refusal):  # the cup is full
                record.enter(Entrant(contestant.name, sources, folder=folders.get(contestant, "")))
        for name, host in self._games.items():
            connected = {each.contestant.id for each in host.players if not launch_of(each)}
            host.reserve({each.id for each in entered if name in games_of[each]} & connected)

    def launch_again(self, plan: Plan, data_dir: Path) -> None:
        """Those that an earlier host had launched for it."""
        running = set(self._folders.values())
        for entrant in plan.entrants:
            if entrant.folder and not entrant.has_left and entrant.folder not in running:
                for game in entrant.sources:
                    try:
                        self._launcher.seat(self._games[game], find_bot(entrant.folder, game, data_dir))
                    except Refusal as refusal:
                        log.warning("%s is no longer in the party. %s", entrant.name, refusal)

    def remove(self, record: CupRecord, entrant: int) -> None:
        for bot in list(self._launcher.lobby_bots.values()):
            if record.find(bot.launch.contestant.id) == entrant:
                self._launcher.drop(bot.id)
        for host in self._games.values():
            for player in list(host.players):
                if isinstance(player, Remote) and record.find(player.contestant.id) == entrant:
                    player.dismiss("the organiser removed it")
                    host.left(player)

    def let_go(self) -> None:
        for host in self._games.values():
            host.reserve(set())

    async def launched(self, host: GameHost) -> None:
        await host.changes.until(lambda: not self._launcher.is_launching(host), _LAUNCH_SECONDS)

    def free(self, record: CupRecord, host: GameHost) -> dict[int, Remote[Any]]:
        """Those that a match could seat now, by entrant."""
        bots = (each for each in host.players if isinstance(each, Remote) and host.is_ready(each))
        free = (bot for bot in bots if not launch_of(bot) or bot in host.lobby)
        found = ((record.find(bot.contestant.id), bot) for bot in free)
        return {n: bot for n, bot in found if n is not None and not record.plan.entrants[n].has_left}

    @property
    def _folders(self) -> dict[Contestant, str]:
        launches = (each.launch for each in self._launcher.lobby_bots.values())
        return {launch.contestant: str(launch.folder.path) for launch in launches}

    def _contestants(self, host: GameHost) -> list[Contestant]:
        launches = (each.launch for each in self._launcher.lobby_bots.values())
        bots = (each for each in host.players if isinstance(each, Remote) and not launch_of(each))
        return list(
            dict.fromkeys(
                [launch.contestant for launch in launches if launch.host is host and not launch.is_broken]
                + [
                    bot.contestant
                    for bot in bots
                    if bot.is_named and (bot.is_admitted or not host.lobby.locked)
                ]
            )
        )

    def _is_in(self, record: CupRecord, contestant: Contestant) -> bool:
        number = record.find(contestant.id)
        return number is not None and not record.plan.entrants[number].has_left
