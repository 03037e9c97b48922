"""Plays one game between chosen players, for a batch or a tournament."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import Any

from arena.engine.players import Player, Remote
from arena.engine.setup import Level
from arena.host.answers import Silence
from arena.host.net.contact import KnownContact
from arena.host.table import Pace, Table
from arena.host.venue import GameVenue

HANG_SECONDS = 10
# A bot that answered this many states in a row is one that answers them all.
_HABIT = 20
_CHECK_SECONDS = 0.5


def flat_out(deadline: float) -> Pace:
    return Pace(speed=inf, lockstep=True, deadline=deadline, forgiving=True)


async def referee(
    venue: GameVenue,
    players: list[Player],
    level: tuple[str, Level],
    seed: str,
    pace: Pace,
    prepare: Callable[[Table], None],
) -> Table:
    """The table, once it is over and its result is safe. `prepare` sees it before its first tick."""
    venue.lobby.choose(*level)
    venue.lobby.put_first(players)
    # The protocol hears of the new seats first.
    await asyncio.sleep(0)
    table = venue.open(venue.lobby.take(players), level[1], seed, pace)
    table.from_lobby = True
    prepare(table)
    concluded = asyncio.create_task(table.concluded.wait())
    try:
        while not concluded.done():
            await asyncio.wait([concluded], timeout=_CHECK_SECONDS)
            for bot, silence in table.answers.quiet.items():
                _end_if_hung(table, bot, silence)
    finally:
        concluded.cancel()
        table.stop()
        for player in table.match.players:
            if not isinstance(player, Remote):
                venue.lobby.remove(player)
    return table


def _end_if_hung(table: Table, bot: Remote[Any], silence: Silence) -> None:
    """Silence alone is no proof: many bots speak only when they want something changed."""
    contact = bot.contact
    assert isinstance(contact, KnownContact)
    if not contact.launch or bot.match is not table.match or table.match.world.is_out(bot.seat):
        return
    broke_its_habit = silence.answered >= _HABIT and contact.heard_at < silence.since
    long_enough = perf_counter() - max(silence.since, contact.heard_at) > HANG_SECONDS
    if long_enough and not table.match.paused and (broke_its_habit or contact.behind):
        contact.launch.lose(f"it hung for {HANG_SECONDS} s")
