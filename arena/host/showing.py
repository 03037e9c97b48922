"""Matches and players, as screens are told of them."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from arena.engine.game import AnyGame
from arena.engine.match import AnyMatch
from arena.engine.palette import seat_colour
from arena.engine.players import HouseBot, Person, Player, Remote, printable
from arena.engine.scene import Cue
from arena.engine.world import Event
from arena.link import Frame, Opening, PlayerInfo

MAX_CUES_A_FRAME = 48

shown_name = lru_cache(4096)(printable)


class Guest(Person):
    """A person at one of the host's screens, the organiser's included."""

    def __init__(self, name: str, screen: int, slot: int, address: str) -> None:
        super().__init__(name)
        self.screen = screen
        self.slot = slot
        self.address = address


def address_of(player: Player) -> str:
    if isinstance(player, Remote):
        return player.contact.address
    return player.address if isinstance(player, Guest) else ""


def player_info(game: AnyGame, player: Player, seat: int | None, *, private: bool = False) -> PlayerInfo:
    guest = player if isinstance(player, Guest) else None
    house = player if isinstance(player, HouseBot) else None
    return PlayerInfo(
        id=player.id,
        seat=seat,
        name=shown_name(player.name),
        kind=player.kind,
        colour=game.colour_of(player.name) or seat_colour(seat or 0),
        present=player.present,
        screen=guest.screen if guest else None,
        slot=guest.slot if guest else None,
        skill=house.skill if house else None,
        stand_in=house.stand_in if house else False,
        address=address_of(player) if private else "",
    )


def opening(channel: str, match: AnyMatch) -> Opening:
    players = [player_info(match.game, player, seat) for seat, player in enumerate(match.players)]
    return Opening(channel, match.game.stage(match.setup), players)


def frame(channel: str, match: AnyMatch, events: Iterable[Event], seconds: float, countdown: int) -> Frame:
    cues = list(islice(_cues(match, events), MAX_CUES_A_FRAME))
    return Frame(
        channel, match.ticks, seconds, countdown, match.game.scene(match.setup, match.snapshot), cues
    )


def _cues(match: AnyMatch, events: Iterable[Event]) -> Iterator[Cue]:
    def name(seat: int | None) -> str:
        return "" if seat is None else shown_name(match.players[seat].name)

    for event in events:
        if cue := match.game.cue(event):
            yield (
                replace(cue, text=cue.text.format(seat=name(event.seat), other=name(event.other)))
                if cue.text
                else cue
            )
