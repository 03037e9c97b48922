"""A party, as screens are told of it."""

from msgspec.structs import replace

from arena.engine.match import Player
from arena.engine.players import HouseBot
from arena.host.party.choices import choice
from arena.host.party.cup_record import HOUSE_ENTRANT, CupRecord
from arena.host.party.runner import CupRunner
from arena.host.party.turn import Turns
from arena.league.cup import Cup
from arena.league.plan import looks_of
from arena.league.roster import Roster
from arena.league.wording import ordinal
from arena.link import PlayerInfo
from arena.link.party import Member, Party
from arena.link.showing import ShownBot, player_info
from arena.link.wording import listed

_NAMED_UP_NEXT = 6
_NAMED_CHAMPIONS = 4
_UP_NEXT, _LATER, _NEXT_ROUND = "Up next", "Plays later this round", "Joins the next round"
_TURNS = {
    _UP_NEXT: "You\u2019re up next",
    _LATER: "You play later this round",
    _NEXT_ROUND: "You join the next round",
}


def party_news(runner: CupRunner, turns: Turns, roster: Roster) -> Party:
    record, stage = runner.record, runner.stage
    plan, cup, tally = record.plan, record.cup, record.cup.tally()
    up_next = turns.up_next(record) if stage in ("playing", "podium") else []
    members = _members(runner, turns, roster, up_next)
    coming = [member.player.name for member in members if member.entrant in up_next]
    return Party(
        stage=stage,
        title=_title(cup, is_between=stage in ("gathering", "voting")),
        members=members,
        games=[round_.game for round_ in plan.rounds],
        rounds=plan.games,
        voting=plan.voting,
        unfinished=bool(plan.rounds) and not cup.is_over,
        paused=runner.paused,
        matches=[live.id for live in turns.live] if stage in ("playing", "podium") else [],
        choices=[choice(turns.games, plan, game) for game in runner.offered],
        seconds_left=runner.seconds_left,
        up_next=f"Up next: {listed(coming, _NAMED_UP_NEXT)}" if coming else "",
        tally="People {} : {} Bots".format(*tally) if tally else "",
        headline=_headline(members) if stage == "champion" else "",
    )


def _members(runner: CupRunner, turns: Turns, roster: Roster, up_next: list[int]) -> list[Member]:
    record = runner.record
    plan, cup, played = record.plan, record.cup, record.cup.dealt
    shown = [n for n, each in enumerate(plan.entrants) if n in played or not each.has_left]
    # The house bot is on the scoreboard only as a lone person's rival.
    if HOUSE_ENTRANT not in played or sum(bool(plan.entrants[n].controller) for n in shown) > 1:
        shown.remove(HOUSE_ENTRANT)
    gains = next(filter(None, map(cup.gains, reversed(range(len(plan.rounds))))), {})
    looks, members = looks_of(plan), []
    for row in cup.standings(shown):
        info = _info(record, turns, roster, row.entrant, looks[row.entrant])
        note = _note(runner, turns, row.entrant, info, up_next)
        # Whoever joins after the end has no place in the cup.
        rank = row.rank if gains and (row.entrant in played or not cup.is_over) else 0
        members.append(
            Member(
                entrant=row.entrant,
                player=replace(info, note=note),
                turn=_TURNS.get(note, ""),
                rank=rank,
                place=ordinal(rank) if rank else "",
                points=int(row.points),
                gained=gains.get(row.entrant, 0),
                has_left=plan.entrants[row.entrant].has_left,
                vote=runner.votes.get(row.entrant, ""),
            )
        )
    return members


def _info(record: CupRecord, turns: Turns, roster: Roster, number: int, look: int) -> PlayerInfo:
    entrant, screen = record.plan.entrants[number], turns.people.screen_of(number)
    if entrant.controller:
        player: Player = turns.people.player(number)
    else:
        player = HouseBot("easy") if number == HOUSE_ENTRANT else ShownBot(entrant.name)
        player.contestant = roster.find(entrant.source.value) or player.contestant
    info = player_info(None, player, player.contestant.name, None, look)
    present = (
        not entrant.has_left and (number in turns.people.here or not entrant.controller) and player.present
    )
    return replace(info, id=number, present=present, screen=screen.id if screen else None)


def _note(runner: CupRunner, turns: Turns, number: int, info: PlayerInfo, up_next: list[int]) -> str:
    plan = runner.record.plan
    entrant = plan.entrants[number]
    if not info.present:
        return "Left" if entrant.has_left and entrant.controller else "Away"
    if info.kind == "bot":
        return f"Plays {listed([turns.games[game].game.guide.title for game in entrant.sources], 2)}"
    if info.kind == "house" or runner.stage not in ("playing", "podium"):
        return ""
    if number in turns.people.playing.values():
        return "Playing"
    if number in up_next:
        return _UP_NEXT
    if number in turns.waiting(runner.record):
        return _LATER
    return "" if number in plan.rounds[-1].people else _NEXT_ROUND


def _title(cup: Cup, *, is_between: bool) -> str:
    rounds = cup.plan.rounds
    if not rounds or (cup.is_over and is_between):
        return ""
    number = len(rounds) - 1 + (is_between and rounds[-1].over)
    return "Final round: double points" if cup.is_final(number) else f"Round {number + 1} of {cup.plan.games}"


def _headline(members: list[Member]) -> str:
    names = [member.player.name for member in members if member.rank == 1]
    if len(names) > 1:
        return f"{listed(names, _NAMED_CHAMPIONS)} share the cup"
    is_level = any(member.points == members[0].points for member in members[1:])
    return f"{members[0].player.name} is the champion{' on the tie-break' if is_level else ''}"
