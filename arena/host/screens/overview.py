"""The state of the whole host, as screens are told it."""

from __future__ import annotations

from pathlib import PurePath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from arena import link
from arena.host.screens.inspector import launch_info
from arena.host.showing import player_info
from arena.host.table import Table
from arena.host.venue import GameVenue
from arena.link.wording import worded_overview

if TYPE_CHECKING:
    from arena.host.host import Host


def overview(host: Host, *, private: bool) -> link.Overview:
    """The `private` one, for the organiser, has the addresses and the join code."""
    plain = link.Overview(
        lobbies=[_lobby(host, venue, private) for venue in host.venues.values()],
        matches=[_table(table, private) for table in host.floor.tables.values()],
        featured=host.floor.featured,
        network=_network(host, private),
        lockstep=host.pace.lockstep,
        deadline=host.pace.deadline,
    )
    news = host.director.news if host.director else link.league.Tournament()
    return replace(
        worded_overview(plain), on_show=host.audience.big_screen.choose(plain.matches, plain.featured, news)
    )


def _lobby(host: Host, venue: GameVenue, private: bool) -> link.LobbyInfo:
    lobby, listener = venue.lobby, host.network.listeners[venue.game.name]
    places = [*sorted(lobby.seats.items()), *((None, player) for player in lobby.queue)]
    levels, chosen = venue.shelf.infos, lobby.level_name
    if not private:
        # A problem names a path on the organiser's PC, and a name can be one.
        levels = [replace(level, name=PurePath(level.name).name) for level in levels if not level.problem]
        chosen = PurePath(chosen).name
    return link.LobbyInfo(
        game=venue.game.name,
        ports=listener.ports,
        problem=listener.problem,
        levels=levels,
        level=chosen,
        seed=lobby.seed,
        locked=lobby.locked,
        min_seats=lobby.level.seats[0],
        max_seats=lobby.capacity,
        players=[player_info(venue.game, player, seat, private=private) for seat, player in places],
        folders=host.folders[venue.game.name] if private else [],
        launches=[launch_info(each) for each in host.launcher.unseated(venue)] if private else [],
    )


def _table(table: Table, private: bool) -> link.MatchInfo:
    match = table.match
    result = match.result if table.concluded.is_set() else None
    placings = [link.Placing(seat, o.rank, o.score, o.reason) for seat, o in enumerate(result or [])]
    return link.MatchInfo(
        id=table.id,
        number=table.id,
        game=match.game.name,
        level=match.setup.level.title,
        seed=match.setup.seed if private or not table.ruling else "",
        phase=table.phase,
        from_lobby=table.from_lobby,
        players=[
            player_info(
                match.game, player, seat, private=private, left=not table.over and player.match is not match
            )
            for seat, player in enumerate(match.players)
        ],
        podium=sorted(placings, key=lambda placing: placing.rank),
        speed=1.0 if table.pace.forgiving else table.pace.speed,
        unseen=table.pace.forgiving,
    )


def _network(host: Host, private: bool) -> link.Network:
    network, code = host.network, host.audience.keys.join_code
    return link.Network(
        lan=network.lan,
        address=network.address,
        web_port=network.web_port,
        problem=host.web.problem,
        join_code=code if private else "",
        join_url=f"http://{network.address}:{network.web_port}/?code={code}" if private else "",
    )
