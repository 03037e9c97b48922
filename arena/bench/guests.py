"""Phones that sit down, get ready and play, as guests do."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from time import perf_counter

from arena import link
from arena.bench.phone import Phone, connected, pressing
from arena.bench.rig import Rig, until
from arena.engine.pad import Button

_READY_GAP = 0.2  # seconds between people, each of whom makes a new Overview for all
_LOOK_SECONDS = 0.05


def guest_name(number: int) -> str:
    return f"Guest {number + 1}"


@asynccontextmanager
async def seated(host: Rig, game: str, level: str, most: int) -> AsyncIterator[list[Phone]]:
    """As many phones as the level seats."""
    await host.tell(link.ChooseLevel(game, level))
    await until(lambda: host.lobby(game).level == level)
    async with connected(host.web_port, min(most, host.lobby(game).max_seats)) as players:
        for number, phone in enumerate(players):
            phone.tell(link.Hello(code=host.overview.network.join_code))
            phone.tell(link.Sit(game, 0, guest_name(number)))
        await until(lambda: sum(each.kind == "person" for each in host.lobby(game).players) == len(players))
        yield players


async def start(host: Rig, game: str, players: Sequence[Phone], watchers: dict[Phone, link.Detail]) -> int:
    """Returns the match's id, once it is in play."""
    earlier = {match.id for match in host.overview.matches}
    await host.tell(link.Start(game))
    await until(lambda: any(match.id not in earlier for match in host.overview.matches))
    match = host.overview.matches[-1].id
    for phone, detail in watchers.items():
        phone.tell(link.Watch([match], detail=detail))
    await get_ready(players)
    await until(lambda: host.overview.matches[-1].phase not in ("warm-up", "countdown"))
    return match


async def get_ready(players: Sequence[Phone]) -> None:
    for phone in players:
        await asyncio.sleep(_READY_GAP)
        phone.tell(link.SetReady(0))


def is_over(host: Rig) -> bool:
    return host.overview.matches[-1].phase != "playing"


async def play(
    players: Sequence[Phone], buttons: Sequence[Button], seconds: float, has_ended: Callable[[], bool]
) -> float:
    """Returns for how long they played."""
    began = perf_counter()
    with pressing(players, buttons):
        while perf_counter() < began + seconds and not has_ended():
            await asyncio.sleep(_LOOK_SECONDS)
    return perf_counter() - began
