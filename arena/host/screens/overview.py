"""The state of the whole host, as screens are told it."""

from dataclasses import dataclass
from pathlib import PurePath

from msgspec.structs import replace

from arena import link
from arena.engine.looks import dealt_looks
from arena.engine.text import distinct_names
from arena.host.folders import BotFolders
from arena.host.game_host import GameHost, Games
from arena.host.launching.launcher import Launcher
from arena.host.live_match import LiveMatch
from arena.host.matches import Matches
from arena.host.net.network import Network
from arena.host.party.parties import Parties
from arena.host.screens.inspector import launch_info
from arena.host.tournament.tournaments import Tournaments
from arena.league.tournament_match import PartyMatch, TournamentMatch
from arena.link.big_screen import BigScreen
from arena.link.showing import player_info, seat_infos
from arena.link.wording import worded_overview

_ABANDONED = "Left in its first second: not counted"


@dataclass
class Overviews:
    games: Games
    matches: Matches
    launcher: Launcher
    network: Network
    folders: BotFolders
    tournaments: Tournaments
    parties: Parties
    big_screen: BigScreen
    join_code: str

    def overview(self, private: bool) -> link.Overview:
        """The `private` one, for the organiser, has the addresses and the join code."""
        network, matches, code = self.network, self.matches, self.join_code if private else ""
        join_url = code and network.page_url(network.address, code=code)
        problem = network.listeners["web"].problem
        listed = [self._match(live, private) for live in matches.listed.values()]
        overview = link.Overview(
            lobbies=[self._lobby(host, private) for host in self.games.values()],
            matches=listed,
            featured=matches.featured,
            network=link.Network(network.lan, network.address, network.web_port, problem, code, join_url),
            lockstep=matches.pace.lockstep,
            deadline=matches.pace.deadline,
            on_show=self.big_screen.choose(
                listed, matches.featured, self.tournaments.news, self.parties.news
            ),
        )
        return worded_overview(overview)

    def _lobby(self, host: GameHost, private: bool) -> link.LobbyInfo:
        game, lobby, listener = host.game, host.lobby, self.network.listeners[host.game.name]
        names = distinct_names([player.contestant.name for player in lobby.everyone])
        seats = [*sorted(lobby.seats), *[None] * len(lobby.queue)]
        numbers = [*sorted(lobby.seats), *range(lobby.capacity, lobby.capacity + len(lobby.queue))]
        looks = dealt_looks([player.look for player in lobby.everyone], numbers)
        places = zip(lobby.everyone, names, seats, looks, strict=True)
        levels, chosen = host.levels.infos, lobby.level_name
        if not private:
            chosen = PurePath(chosen).name  # it can be a path on the organiser's PC
            levels = [link.LevelInfo(chosen, lobby.level.title, lobby.level.about)]
        return link.LobbyInfo(
            game=game.name,
            ports=listener.ports,
            problem=listener.problem,
            levels=levels,
            level=chosen,
            briefing=game.briefing(lobby.level, host.settings),
            starts_on_ready=not host.is_attended,
            seed=lobby.seed,
            locked=lobby.locked,
            min_seats=lobby.level.seats[0],
            max_seats=lobby.capacity,
            players=[player_info(game, *place, private=private) for place in places],
            folders=self.folders.by_game[game.name] if private else [],
            launches=[
                launch_info(bot.launch, bot.earlier) for bot in self.launcher.unseated(host) if private
            ],
        )

    def _match(self, live: LiveMatch, private: bool) -> link.MatchInfo:
        match, request = live.match, live.request
        outcomes = (live.result and match.result) or []
        placings = [
            link.Placing(seat, each.rank, each.score, each.reason) for seat, each in enumerate(outcomes)
        ]
        players = seat_infos(match, private=private)
        for seat, player in enumerate(match.players):
            if player.match is not match and seat in match.gone_at and not live.result:
                players[seat] = replace(players[seat], present=False)
        is_briefed = not live.result and any(player.kind == "person" for player in match.players)
        return link.MatchInfo(
            id=live.id,
            number=live.id - self.matches.first_id,
            game=match.game.name,
            level=request.level.title,
            seed="" if isinstance(request.purpose, TournamentMatch) and not private else request.seed,
            phase=live.phase,
            from_lobby=self.games[match.game.name].is_from_lobby(live),
            players=players,
            podium=sorted(placings, key=lambda placing: placing.rank),
            speed=1.0 if live.pace.is_flat_out else live.pace.speed,
            unseen=live.pace.is_flat_out,
            briefing=match.game.briefing(request.level, request.settings) if is_briefed else None,
            in_party=isinstance(request.purpose, PartyMatch),
            remark=_ABANDONED if outcomes and match.was_abandoned else request.purpose.remark,
        )
