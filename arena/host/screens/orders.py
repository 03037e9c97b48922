"""What the organiser can tell the host to do."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

from arena import link
from arena.engine.errors import Refusal
from arena.engine.players import HouseBot, Player, Remote
from arena.engine.setup import MAX_SEED_LENGTH
from arena.engine.text import printable
from arena.host.launching.launch import launch_of
from arena.host.net.addresses import LOOPBACK
from arena.host.screens import league, workshop
from arena.host.showing import address_of
from arena.host.venue import GameVenue

if TYPE_CHECKING:
    from arena.host.host import Host
    from arena.host.screens.screen import Screen


Handlers = dict[type[link.Order], Callable[["Screen", Any], Awaitable[None] | None]]

_LAUNCH_CHECK_SECONDS = 0.02


def obey(screen: Screen, order: link.Order) -> None:
    async def follow(rest: Awaitable[None]) -> None:
        try:
            await rest
        except Refusal as refusal:
            screen.tell(link.Notice(str(refusal)))

    if rest := _HANDLERS[type(order)](screen, order):
        screen.host.spawn(follow(rest))
    screen.host.changed()


def _add_house_bot(screen: Screen, order: link.AddHouseBot) -> None:
    lobby = screen.host.venue(order.game).lobby
    full = len(lobby.seats) >= lobby.capacity
    if order.stand_in and (full or len(lobby.seats) != 1):
        return
    if full:
        raise Refusal(f"This level has only {lobby.capacity} seats.")
    lobby.admit([HouseBot(order.skill, lobby.everyone, stand_in=order.stand_in)])


def _set_skill(screen: Screen, order: link.SetSkill) -> None:
    venue, bot = _find(screen.host, order.player)
    if not isinstance(bot, HouseBot) or bot.match:
        raise Refusal("Only a house bot in a lobby can change its skill.")
    bot.retrain(order.skill, venue.lobby.everyone)


def _remove(screen: Screen, order: link.Remove) -> None:
    host = screen.host
    venue, player = _find(host, order.player)
    if isinstance(player, Remote):
        if launch := launch_of(player):
            host.launcher.drop(launch.id)
        player.dismiss("the organiser removed it")
    venue.leave(player)
    if order.ban and (address := address_of(player)):
        if address in (LOOPBACK, "::1"):
            raise Refusal(
                f"{printable(player.name)} is removed but not banned: its address is this PC's own."
            )
        host.audience.send_away("The host has banned this PC.", address)
        host.network.gate.ban(address)


def _choose_seed(screen: Screen, order: link.ChooseSeed) -> None:
    host = screen.host
    if len(order.seed) > MAX_SEED_LENGTH:
        raise Refusal(f"A seed may have at most {MAX_SEED_LENGTH} characters.")
    host.venue(order.game).lobby.seed = order.seed


def _lock(screen: Screen, order: link.Lock) -> None:
    screen.host.venue(order.game).lobby.locked = order.locked


def _start(screen: Screen, venue: GameVenue, seed: str = "") -> Awaitable[None] | None:
    host = screen.host

    async def once_launched() -> None:
        while host.launcher.is_launching(venue):
            await asyncio.sleep(_LAUNCH_CHECK_SECONDS)
        if venue.start_is_waiting:
            _start(screen, venue, seed)

    venue.start_is_waiting = host.launcher.is_launching(venue)
    if venue.start_is_waiting:
        screen.tell(link.Notice("The match starts when the launched bots have joined.", problem=False))
        return once_launched()
    if not venue.lobby.seats:
        raise Refusal("Nobody is seated yet.")
    host.floor.feature(venue.tables[venue.start(seed)])
    return None


def _restart(screen: Screen, order: link.Restart) -> Awaitable[None] | None:
    """If a launched bot has been saved or has crashed, by way of the lobby, where it is launched afresh."""
    host = screen.host
    table = host.floor.table(order.match)
    venue, runs = host.venue(table.match.game.name), host.launcher.runs_of(table.match.players)

    async def with_fresh_bots() -> None:
        if not any([run.state == "gone" or await run.was_saved_since() for run in runs]):
            table.stop(restart=True)
        elif not table.over:
            table.stop()
            venue.start_is_waiting = True
            joined = await host.launcher.relaunched(runs)
            if joined and venue.start_is_waiting and (rest := _start(screen, venue, table.match.setup.seed)):
                await rest

    if runs and table.from_lobby:
        return with_fresh_bots()
    table.stop(restart=True)
    return None


def _find(host: Host, player_id: int) -> tuple[GameVenue, Player]:
    for venue in host.venues.values():
        playing = (player for match in venue.tables for player in match.players if player.match is match)
        for player in (*venue.lobby.everyone, *playing):
            if player.id == player_id:
                return venue, player
    raise Refusal("That player has already gone.")


_HANDLERS: Handlers = {
    **workshop.HANDLERS,
    **league.HANDLERS,
    link.AddHouseBot: _add_house_bot,
    link.SetSkill: _set_skill,
    link.Remove: _remove,
    link.ChooseLevel: lambda screen, order: screen.host.venue(order.game).choose_level(order.level),
    link.ChooseSeed: _choose_seed,
    link.Lock: _lock,
    link.Start: lambda screen, order: _start(screen, screen.host.venue(order.game)),
    link.Pause: lambda screen, order: screen.host.floor.table(order.match).pause(order.paused),
    link.Restart: _restart,
    link.Stop: lambda screen, order: screen.host.floor.table(order.match).stop(),
    link.Feature: lambda screen, order: screen.host.floor.feature(screen.host.floor.table(order.match)),
    link.OpenLan: lambda screen, order: screen.host.switch_lan(order.open),
}
