"""Plays a replay's match again over the real protocol, so that a bot gets what one seat got."""

from collections.abc import Callable
from pathlib import Path

from arena.engine.errors import Refusal
from arena.engine.players import Player
from arena.host.options import HostOptions
from arena.host.referee import flat_out, referee
from arena.host.table import Table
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
    names = [player.name for player in replay.players]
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
    options = HostOptions(
        data_dir=data_dir, lockstep=True, deadline=deadline, keeps_results=False, keeps_replays=False
    )

    def prepare(table: Table) -> None:
        def stop_at_the_cut(_: object) -> None:
            if table.match.ticks >= replay.ticks:
                table.stop()

        table.match.script, table.match.on_tick = replay.turns(), stop_at_the_cut

    async with private_host([game.name], options) as host:
        venue = host.venue(game.name)
        venue.settings = setup.settings
        venue.lobby.choose("replay", setup.level)
        players: list[Player] = [_Absent(player.name) for player in replay.players]
        venue.lobby.admit(players[:seat])
        async with host.launcher.visit(venue, bot, bot.name) as launch:
            launch.echo = echo
            await launch.build()
            players[seat] = await launch.start()
            table = await referee(
                venue, players, ("replay", setup.level), setup.seed, flat_out(deadline), prepare
            )
            if launch.state == "gone" and table.match.forfeits:
                raise Refusal(f"{bot.name} stopped playing: {launch.why}")
            return table.match.ticks
