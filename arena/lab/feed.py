"""Plays a replay's match again over the real protocol, so that a bot gets what one seat got."""

from collections.abc import Callable
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.match import Player
from arena.engine.purpose import TRIAL
from arena.engine.request import MatchRequest, flat_out
from arena.host.options import HostOptions
from arena.lab.private_host import private_host
from arena.league.replay import Replay
from arena.store.bots import BotFolder


class _Absent(Player):
    """Fills a seat whose commands come from the replay."""

    kind = "house"

    def commands(self, match: object) -> tuple[()]:
        return ()


def seat_of(replay: Replay, wanted: str, bot: BotFolder) -> int:
    """By its number from 1 or its player's name; if none is given, the bot's own name or the first."""
    names = replay.names
    if (wanted or bot.name) in names:
        return names.index(wanted or bot.name)
    if not wanted:
        return 0
    if wanted in [str(number) for number in range(1, len(names) + 1)]:
        return int(wanted) - 1
    raise Refusal(f"there is no seat {wanted!r}; give a number from 1 to {len(names)}, or a player's name")


async def feed(
    replay: Replay,
    seat: int,
    bot: BotFolder,
    deadline: float,
    data_dir: Path,
    echo: Callable[[bytes], object],
) -> int:
    """How many ticks were played. What the bot sends is heard, and changes nothing."""
    game, setup = replay.game, replay.setup
    async with (
        private_host(
            [game.name], HostOptions(data_dir=data_dir, deadline=deadline, keeps_results=False)
        ) as host,
        host.launcher.running(host.games[game.name], bot, settings=setup.settings) as launch,
    ):
        launch.echo = echo
        await launch.build()
        players: list[Player] = list(map(_Absent, replay.names))
        players[seat] = await launch.start(deadline)
        if launch.state != "gone":
            pace = flat_out(deadline, lockstep=True)
            live = host.matches.play(
                MatchRequest(game, setup.level, setup.settings, setup.seed, tuple(players), pace, TRIAL)
            )
            live.match.script = replay.turns()
            live.match.on_tick = lambda _: live.stop() if live.match.ticks >= replay.ticks else None
            if not (await live).match.forfeits:
                return live.match.ticks
        raise Refusal(f"{bot.name} stopped playing: {launch.why}")
