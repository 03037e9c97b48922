"""The words in the host's messages. Windows and browsers print them, and make up none of their own."""

from msgspec.structs import replace

from arena.engine.looks import screen_name
from arena.engine.text import minutes_and_seconds
from arena.league.board import Board, Event, Standing
from arena.league.plan import Plan
from arena.league.wording import ordinal, points_text
from arena.link import LobbyInfo, MatchInfo, Overview, PlayerInfo
from arena.link.league import Champions, EventWords, RunnersUp, Tournament, UpNext

FORMAT_TITLES = {
    "round-robin": "Round robin", "knockout": "Knockout", "heats": "Heats", "pentathlon": "Pentathlon",
}  # fmt: skip
_STATES = {
    "countdown": "Starting", "playing": "Live", "paused": "Paused", "finished": "Finished",
    "stopped": "Stopped", "warm-up": "Warming up",
}  # fmt: skip
_URGENT_SECONDS = 10
_RUNNERS_UP_NAMED = 2
_NEXT_NAMED = 3


def counted(number: float, noun: str) -> str:
    return f"{number:,.12g} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], most: int) -> str:
    if len(names) > most:
        return f"{', '.join(names[: most - 1])} and {len(names) - most + 1} more"
    return ", ".join(names)


def worded_overview(overview: Overview) -> Overview:
    lobbies = {lobby.game: lobby for lobby in overview.lobbies}
    return replace(
        overview,
        lobbies=[_lobby(lobby) for lobby in overview.lobbies],
        matches=[_match(match, lobbies.get(match.game)) for match in overview.matches],
    )


def worded_tournament(news: Tournament) -> Tournament:
    """It words no bout: there can be thousands, so each is worded once, as it is worked out."""
    plan, board, seconds = news.plan, news.board, news.seconds_left
    if not (plan and board):
        return news
    coming = _up_next(news, plan, board)
    return replace(
        news,
        subtitle=f"{FORMAT_TITLES[plan.format]} · {counted(len(plan.entrants), 'entrant')}",
        events=[_event(plan, event, coming) for event in board.events],
        next=coming,
        countdown="" if seconds is None else minutes_and_seconds(seconds),
        urgent=seconds is not None and seconds <= _URGENT_SECONDS,
        champions=_champions(plan, board) if board.over else None,
    )


def _lobby(lobby: LobbyInfo) -> LobbyInfo:
    in_line = sum(player.seat is None for player in lobby.players)
    waiting = sum(player.kind != "house" for player in lobby.players)
    heading = f"Players · {len(lobby.players) - in_line} of {lobby.max_seats}"
    return replace(
        lobby,
        players=[replace(player, note=_note(player)) for player in lobby.players],
        heading=f"{heading} · {in_line} in line" if in_line else heading,
        waiting=f"{waiting} waiting" if waiting else "",
    )


def _note(player: PlayerInfo) -> str:
    if not player.present:
        return "Away"
    if player.seat is None:
        return "In line"
    if player.skill:
        return f"{player.skill.title()} {'stand-in' if player.stand_in else 'house bot'}"
    return "Bot" if player.kind == "bot" else ""


def _match(match: MatchInfo, lobby: LobbyInfo | None) -> MatchInfo:
    if not match.podium:
        return replace(match, state=_STATES[match.phase])
    podium = [
        replace(placing, place=ordinal(placing.rank), score_text=_score(placing.score))
        for placing in match.podium
    ]
    next_up = _next_up(match, lobby) if lobby and match.from_lobby else ""
    return replace(
        match, podium=podium, state=_STATES[match.phase], headline=_headline(match), next_up=next_up
    )


def _next_up(match: MatchInfo, lobby: LobbyInfo) -> str:
    seated = [player for player in lobby.players if player.present][: lobby.max_seats]
    earlier = {player.contestant for player in match.players}
    if all(player.kind == "house" or player.contestant in earlier for player in seated):
        return ""
    names = [player.name for player in seated]
    return " v ".join(names) if len(names) == 2 else listed(names, _NEXT_NAMED)


def _score(score: float) -> str:
    return f"{round(score, 2) or 0:,.12g}"  # `or 0` turns -0.0 into 0


def _headline(match: MatchInfo) -> str:
    winners = [match.players[placing.seat].name for placing in match.podium if placing.rank == 1]
    if len(match.podium) == 1:
        return f"{winners[0]} scores {_score(match.podium[0].score)}"
    if len(winners) == 1:
        return f"{winners[0]} wins"
    return "A draw" if len(winners) == len(match.podium) else f"{len(winners)} share the win"


def _up_next(news: Tournament, plan: Plan, board: Board) -> UpNext | None:
    """The game that is gathering or in play, or else the first that is still to be played."""
    state = "Paused" if news.paused else "Playing now" if news.up_next and not news.awaited else "Up next"
    for event in board.events:
        for round_number, round_ in enumerate(event.rounds):
            for bout_number, bout in enumerate(round_.bouts):
                for number, match in enumerate(bout.matches, 1):
                    if (match.key == news.up_next) if news.up_next else (match.ranks is None):
                        stage = bout.title or round_.title
                        occasion = f"{stage}, game {number}" if number > 1 or plan.games > 1 else stage
                        return UpNext(match, round_number, bout_number, state, occasion)
    return None


def _event(plan: Plan, event: Event, coming: UpNext | None) -> EventWords:
    winners = " & ".join(_ranked(plan, event.standings, 1)) if event.over else ""
    title = FORMAT_TITLES[event.format]
    on_now = coming and coming.match.game == event.game
    return EventWords(winners, f"★ {winners}" if winners else f"{title}: on now" if on_now else title)


def _champions(plan: Plan, board: Board) -> Champions:
    names = _ranked(plan, board.standings, 1)
    runners_up = []
    for rank in (2, 3):
        tied = _ranked(plan, board.standings, rank)
        if len(tied) > _RUNNERS_UP_NAMED:
            tied[1:] = [f"and {len(tied) - 1} more"]
        if tied:
            runners_up.append(RunnersUp(rank, ordinal(rank), tied))
    if not names:
        return Champions("No champion", "", "", [])
    caption = "Champion" if len(names) == 1 else "Joint champions"
    return Champions(caption, " & ".join(names), _feat(plan, board.standings), runners_up)


def _feat(plan: Plan, standings: list[Standing]) -> str:
    feat, points = f"The best of {len(plan.entrants)}", standings[0].points
    if plan.format not in ("round-robin", "pentathlon"):
        return feat
    level = any(row.rank > 1 and row.points == points and not row.disqualified for row in standings)
    noun = "point" if 0 < points <= 1 else "points"
    return f"{feat}, with {points_text(points)} {noun}" + " and the tie-break" * level


def _ranked(plan: Plan, standings: list[Standing], rank: int) -> list[str]:
    ranked = (row for row in standings if row.rank == rank and not row.disqualified)
    return [screen_name(plan.entrants[row.entrant].name) for row in ranked]
