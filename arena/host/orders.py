"""What the organiser can tell the host to do."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from arena import link
from arena.engine.errors import Refusal
from arena.engine.players import HouseBot, Player, Remote, printable
from arena.engine.setup import MAX_SEED_LENGTH
from arena.host.addresses import LOOPBACK
from arena.host.showing import address_of
from arena.host.venue import GameVenue

if TYPE_CHECKING:
    from arena.host.host import Host


def obey(host: Host, order: link.Order) -> None:
    _HANDLERS[type(order)](host, order)
    host.changed()


def _add_house_bot(host: Host, order: link.AddHouseBot) -> None:
    lobby = host.venue(order.game).lobby
    full = len(lobby.seats) >= lobby.capacity
    if order.stand_in and (full or len(lobby.seats) != 1):
        return
    if full:
        raise Refusal(f"This level has only {lobby.capacity} seats.")
    lobby.admit([HouseBot(order.skill, lobby.everyone, stand_in=order.stand_in)])


def _set_skill(host: Host, order: link.SetSkill) -> None:
    venue, bot = _find(host, order.player)
    if not isinstance(bot, HouseBot) or bot.match:
        raise Refusal("Only a house bot in a lobby can change its skill.")
    bot.retrain(order.skill, venue.lobby.everyone)


def _remove(host: Host, order: link.Remove) -> None:
    venue, player = _find(host, order.player)
    if isinstance(player, Remote):
        player.dismiss("the organiser removed it")
    venue.leave(player)
    if order.ban and (address := address_of(player)):
        if address in (LOOPBACK, "::1"):
            raise Refusal(
                f"{printable(player.name)} is removed but not banned: its address is this PC's own."
            )
        host.audience.send_away("The host has banned this PC.", address)
        host.network.gate.ban(address)


def _choose_seed(host: Host, order: link.ChooseSeed) -> None:
    if len(order.seed) > MAX_SEED_LENGTH:
        raise Refusal(f"A seed may have at most {MAX_SEED_LENGTH} characters.")
    host.venue(order.game).lobby.seed = order.seed


def _lock(host: Host, order: link.Lock) -> None:
    host.venue(order.game).lobby.locked = order.locked


def _start(host: Host, order: link.Start) -> None:
    venue = host.venue(order.game)
    if not venue.lobby.seats:
        raise Refusal("Nobody is seated yet.")
    host.floor.feature(venue.tables[venue.start()])


def _find(host: Host, player_id: int) -> tuple[GameVenue, Player]:
    for venue in host.venues.values():
        playing = (player for match in venue.tables for player in match.players if player.match is match)
        for player in (*venue.lobby.everyone, *playing):
            if player.id == player_id:
                return venue, player
    raise Refusal("That player has already gone.")


_HANDLERS: dict[type[link.Order], Callable[[Host, Any], object]] = {
    link.AddHouseBot: _add_house_bot,
    link.SetSkill: _set_skill,
    link.Remove: _remove,
    link.ChooseLevel: lambda host, order: host.venue(order.game).choose_level(order.level),
    link.ChooseSeed: _choose_seed,
    link.Lock: _lock,
    link.Start: _start,
    link.Pause: lambda host, order: host.floor.table(order.table).pause(order.paused),
    link.Restart: lambda host, order: host.floor.table(order.table).stop(restart=True),
    link.Stop: lambda host, order: host.floor.table(order.table).stop(),
    link.Feature: lambda host, order: host.floor.feature(host.floor.table(order.table)),
    link.OpenLan: lambda host, order: host.switch_lan(order.open),
}
