"""Tells a bot that has hung from one that speaks only when it wants something changed."""

import asyncio
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, cast

from arena.engine.remote import Remote
from arena.host.launching.tree import ProcessTree
from arena.host.net.connection import Connection
from arena.host.net.contact import KnownContact

HANG_SECONDS = 10  # of game time, so that neither a pause nor a stalled host counts
_LOOK_SECONDS = 1
_UNREAD_SHARE = 0.8

_KNOWS_UNREAD = sys.platform == "linux"


class _Look(NamedTuple):
    seconds: float
    bytes_sent: int
    wakings: int


async def has_hung(bot: Remote[Any], tree: ProcessTree) -> bool:
    """Returns once it has, or once it has left its match."""
    match, heard_at = bot.match, 0.0
    silence: deque[_Look] = deque()
    while match and bot.match is match:
        contact = cast(KnownContact, bot.contact)
        if contact.heard_at != heard_at or bot.has_planned_ahead or match.world.is_out(bot.seat):
            heard_at = contact.heard_at
            silence.clear()
        wakings = 0 if _KNOWS_UNREAD else await asyncio.to_thread(tree.wakings)
        sent = contact.bytes_sent if isinstance(contact, Connection) else 0
        silence.append(now := _Look(match.ticks * match.setup.settings.tick_seconds, sent, wakings))
        if now.seconds - silence[0].seconds >= HANG_SECONDS:
            then = silence.popleft()
            if bot.always_answers or contact.behind or 0 < now.wakings == then.wakings:
                return True
            if _KNOWS_UNREAD and isinstance(contact, Connection):
                unread = await asyncio.to_thread(_unread_bytes, contact)
                if unread > _UNREAD_SHARE * (now.bytes_sent - then.bytes_sent) > 0:
                    return bot.match is match
        await asyncio.sleep(_LOOK_SECONDS)
    return False


def _unread_bytes(connection: Connection) -> int:
    """In the bot's end of it, which Linux lists for anyone to see."""
    ports = f":{connection.port:04X}", f":{connection.own_port:04X}"
    for table in ("tcp", "tcp6"):
        with suppress(OSError):
            for row in Path("/proc/net", table).read_text(encoding="ascii").splitlines():
                _, near, far, _, queues, *_ = row.split()
                if near.endswith(ports[0]) and far.endswith(ports[1]):
                    return int(queues.partition(":")[2], 16)
    return 0
