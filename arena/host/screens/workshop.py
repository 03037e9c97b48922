"""The organiser's orders about bots and debugging."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from arena.engine.errors import Refusal
from arena.link import Notice, workshop
from arena.store.bots import bot_folders, bots_dir, find_bot, read_bot
from arena.store.starters import write_starter

if TYPE_CHECKING:
    from arena.host.screens.orders import Handlers
    from arena.host.screens.screen import Screen


def folders_by_game(data_dir: Path, games: list[str]) -> dict[str, list[workshop.FolderInfo]]:
    """A folder that does not say its game, or cannot be read, is listed under every one."""
    listed: dict[str, list[workshop.FolderInfo]] = {game: [] for game in games}
    for folder in bot_folders(data_dir):
        try:
            bot = read_bot(folder)
            info, wanted = workshop.FolderInfo(folder.name, bot.name), bot.game
        except Refusal as refusal:
            info, wanted = workshop.FolderInfo(folder.name, folder.name, str(refusal)), ""
        for game in games:
            if wanted in ("", game):
                listed[game].append(info)
    return listed


def _new_bot(screen: Screen, order: workshop.NewBot) -> None:
    host = screen.host
    folder = write_starter(
        host.venue(order.game).game.name, order.name, order.language, bots_dir(host.options.data_dir)
    )
    host.refresh_folders()
    screen.tell(Notice(f"Your new bot is in {folder}", problem=False))


def _launch(screen: Screen, order: workshop.LaunchBot) -> None:
    host, data_dir = screen.host, screen.host.options.data_dir
    venue = host.venue(order.game)
    host.launcher.seat(venue, find_bot(str(bots_dir(data_dir) / order.folder), venue.game.name, data_dir))


def _set_speed(screen: Screen, order: workshop.SetSpeed) -> None:
    table = screen.host.floor.table(order.match)
    table.set_pace(replace(table.pace, speed=order.speed))


def _set_lockstep(screen: Screen, order: workshop.SetLockstep) -> None:
    host = screen.host
    host.pace = replace(host.pace, lockstep=order.lockstep, deadline=order.deadline)
    for table in host.floor.tables.values():
        if not table.pace.forgiving:
            table.set_pace(replace(host.pace, speed=table.pace.speed))


HANDLERS: Handlers = {
    workshop.NewBot: _new_bot,
    workshop.LaunchBot: _launch,
    workshop.DropBot: lambda screen, order: screen.host.launcher.drop(order.bot),
    workshop.Inspect: lambda screen, order: screen.inspect(order),
    workshop.Step: lambda screen, order: screen.host.floor.table(order.match).step(),
    workshop.SetSpeed: _set_speed,
    workshop.SetLockstep: _set_lockstep,
}
