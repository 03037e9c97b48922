"""The organiser's orders about bots and debugging."""

from collections.abc import Awaitable
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from arena.engine.clock import Clock
from arena.host.folders import BotFolders
from arena.host.game_host import Games
from arena.host.launching.launcher import Launcher
from arena.host.matches import Matches
from arena.host.net.network import Network
from arena.host.screens.inspector import inspection
from arena.host.screens.screen import Handlers, Screen
from arena.link import Notice, workshop
from arena.store.bots import bots_dir, find_bot
from arena.store.starters import write_starter

_INSPECTION_SECONDS = 0.25


@dataclass
class WorkshopOrders:
    games: Games
    matches: Matches
    launcher: Launcher
    network: Network
    folders: BotFolders
    data_dir: Path
    clock: Clock

    def handlers(self) -> Handlers:
        return {
            workshop.NewBot: self._new_bot,
            workshop.LaunchBot: self._launch,
            workshop.DropBot: lambda _, order: self.launcher.drop(order.bot),
            workshop.Inspect: self._inspect,
            workshop.Step: lambda _, order: self.matches.find(order.match).step(),
            workshop.SetSpeed: self._set_speed,
            workshop.SetLockstep: self._set_lockstep,
        }

    def _new_bot(self, screen: Screen, order: workshop.NewBot) -> Awaitable[None]:
        folder = write_starter(
            self.games[order.game].game.name, order.name, order.language, bots_dir(self.data_dir)
        )
        screen.tell(Notice(f"Your new bot is in {folder}", problem=False))
        return self.folders.refresh()

    def _launch(self, _: Screen, order: workshop.LaunchBot) -> None:
        host = self.games[order.game]
        self.launcher.seat(
            host, find_bot(str(bots_dir(self.data_dir) / order.folder), order.game, self.data_dir)
        )

    def _inspect(self, screen: Screen, order: workshop.Inspect) -> None:
        screen.inspecting.cancel()
        if order.on and screen.connection:
            seen = inspection(self.launcher, self.network, bots_dir(self.data_dir), order.bot)
            screen.connection.send_state(msgspec.json.encode(seen))
            screen.inspecting.set(
                self.clock.now() + _INSPECTION_SECONDS, lambda: self._inspect(screen, order)
            )

    def _set_speed(self, _: Screen, order: workshop.SetSpeed) -> None:
        live = self.matches.find(order.match)
        if not live.pace.is_flat_out:
            live.set_pace(replace(live.pace, speed=order.speed))

    def _set_lockstep(self, _: Screen, order: workshop.SetLockstep) -> None:
        self.matches.pace = replace(self.matches.pace, lockstep=order.lockstep, deadline=order.deadline)
        for live in self.matches.running():
            if not live.pace.is_flat_out:
                live.set_pace(replace(self.matches.pace, speed=live.pace.speed))
