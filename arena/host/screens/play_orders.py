"""The organiser's orders about lobbies and matches."""

from collections.abc import Awaitable
from dataclasses import dataclass, field

from arena import link
from arena.engine.errors import Refusal
from arena.engine.lobby import skill_for
from arena.engine.match import AnyMatch, Player
from arena.engine.players import HouseBot
from arena.engine.remote import Remote
from arena.engine.setup import MAX_SEED_LENGTH
from arena.host.game_host import GameHost, Games
from arena.host.launching.launcher import Launcher, LobbyBot
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches
from arena.host.net.addresses import LOOPBACK
from arena.host.net.contact import launch_of
from arena.host.net.network import Network
from arena.host.screens.screen import Handlers, Screen
from arena.host.screens.screens import Screens
from arena.link.showing import address_of


@dataclass
class PlayOrders:
    games: Games
    matches: Matches
    launcher: Launcher
    network: Network
    screens: Screens
    _starting: set[GameHost] = field(default_factory=set)  # once their launched bots have joined

    def handlers(self) -> Handlers:
        games, find = self.games, self.matches.find
        return {
            link.AddHouseBot: self._add_house_bot,
            link.SetSkill: self._set_skill,
            link.Remove: self._remove,
            link.ChooseLevel: lambda _, order: games[order.game].choose_level(order.level),
            link.ChooseSeed: self._choose_seed,
            link.Lock: lambda _, order: games[order.game].lock(order.locked),
            link.Start: lambda screen, order: self._start(screen, games[order.game]),
            link.Rematch: self._rematch,
            link.Pause: lambda _, order: find(order.match).pause(order.paused),
            link.Restart: self._restart,
            link.Stop: lambda _, order: find(order.match).stop(),
            link.Feature: lambda _, order: self.matches.feature(find(order.match)),
            link.OpenLan: self._open_lan,
        }

    def _add_house_bot(self, _: Screen, order: link.AddHouseBot) -> None:
        lobby = self.games[order.game].lobby
        full = len(lobby.seats) >= lobby.capacity
        if order.stand_in and (full or len(lobby.seats) != 1):
            return
        if full:
            raise Refusal(f"This level has only {lobby.capacity} seats.")
        bot = HouseBot(order.skill or skill_for(lobby.everyone), stand_in=order.stand_in)
        bot.suits_rivals &= not order.skill
        lobby.add(bot, chosen=True)

    def _set_skill(self, _: Screen, order: link.SetSkill) -> None:
        bot = self._find(order.player)[1]
        if not isinstance(bot, HouseBot) or bot.match:
            raise Refusal("Only a house bot in a lobby can change its skill.")
        bot.set_skill(order.skill)
        bot.suits_rivals = False

    def _remove(self, _: Screen, order: link.Remove) -> None:
        host, player = self._find(order.player)
        if launch := launch_of(player):
            self.launcher.drop(launch.id)
        if isinstance(player, Remote):
            player.dismiss("the organiser removed it")
        host.left(player)
        if order.ban and (address := address_of(player)):
            if address in (LOOPBACK, "::1"):
                raise Refusal(
                    f"{player.contestant.name} is removed but not banned: its address is this PC's own."
                )
            self.screens.send_away("The host has banned this PC.", address)
            self.network.connections.ban(address)

    def _choose_seed(self, _: Screen, order: link.ChooseSeed) -> None:
        if len(order.seed) > MAX_SEED_LENGTH:
            raise Refusal(f"A seed may have at most {MAX_SEED_LENGTH} characters.")
        self.games[order.game].lobby.seed = order.seed

    def _rematch(self, screen: Screen, order: link.Rematch) -> Awaitable[None] | None:
        live = self.matches.find(order.match)
        if any(player.match for player in live.match.players):
            raise Refusal("They are playing already.")
        return self._start(screen, self.games[live.match.game.name], earlier=live.match)

    def _start(
        self, screen: Screen, host: GameHost, seed: str = "", earlier: AnyMatch | None = None
    ) -> Awaitable[None] | None:
        """With the players of an `earlier` match, or else with whoever is next in the lobby."""
        if self.launcher.is_launching(host):
            screen.tell(link.Notice("The match starts when the launched bots have joined.", problem=False))
            return self._start_once_launched(screen, host, seed, [], earlier)
        self._starting.discard(host)
        players = [player for player in host.lobby.everyone if player.present]
        if earlier:
            players = _same_players(earlier, players)
        if not players:
            raise Refusal("Its players have all gone." if earlier else "Nobody is seated yet.")
        self.matches.feature(host.start(seed, players=players))
        return None

    async def _start_once_launched(
        self, screen: Screen, host: GameHost, seed: str, needed: list[LobbyBot], earlier: AnyMatch | None
    ) -> None:
        self._starting.add(host)
        await host.changes.until(lambda: not self.launcher.is_launching(host))
        if host in self._starting and not any(bot.launch.is_broken for bot in needed):
            self._start(screen, host, seed, earlier)

    def _restart(self, screen: Screen, order: link.Restart) -> Awaitable[None] | None:
        live = self.matches.find(order.match)
        launches = [launch for launch in map(launch_of, live.match.players) if launch]
        if bots := [
            bot for bot in self.launcher.lobby_bots.values() if any(bot.id == each.id for each in launches)
        ]:
            return self._restart_launched(screen, live, bots)
        live.stop(restart=True)
        return None

    async def _restart_launched(self, screen: Screen, live: LiveMatch, bots: list[LobbyBot]) -> None:
        """If one has been saved or has crashed, by way of the lobby, where they are launched afresh."""
        for bot in bots:
            await bot.check_saves()
        if all(bot.launch.bot and bot.launch.bot.match is live.match and not bot.is_outdated for bot in bots):
            live.stop(restart=True)
        elif not live.over:
            live.stop()
            await live
            host = self.games[live.match.game.name]
            await self._start_once_launched(screen, host, live.request.seed, bots, live.match)

    async def _open_lan(self, _: Screen, order: link.OpenLan) -> None:
        await self.network.open(lan=order.open)
        self.screens.changed("overview")

    def _find(self, player_id: int) -> tuple[GameHost, Player]:
        for host in self.games.values():
            playing = (player for match in host.matches for player in match.players if player.match is match)
            for player in (*host.lobby.everyone, *playing):
                if player.id == player_id:
                    return host, player
        raise Refusal("That player has already gone.")


def _same_players(match: AnyMatch, waiting: list[Player]) -> list[Player]:
    """Those of them who are there. A launched bot is another player by now, but the same contestant."""
    house = [player for player in match.players if player.kind == "house"]
    wanted = {player.contestant.id for player in match.players if player.kind != "house"}
    found = [player for player in waiting if player.contestant.id in wanted]
    return found + house if found or not wanted else []
