"""Matches and players, as screens are told of them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from msgspec.structs import replace

from arena.engine.game import AnyGame
from arena.engine.looks import BOTS_FACE, CHARACTERS, PEOPLES_FACES, dealt_looks, screen_name
from arena.engine.match import AnyMatch, Player
from arena.engine.palette import seat_colour
from arena.engine.players import HouseBot, Person
from arena.engine.remote import Remote
from arena.engine.scene import Cue, Rect, Shape
from arena.engine.setup import Setup
from arena.engine.sketch import sketch_shapes
from arena.engine.world import Event
from arena.link import Frame, Opening, PlayerInfo

MAX_CUES_A_FRAME = 48
MAX_SKETCHED_SHAPES = 128


class Guest(Person):
    """A person at one of the host's screens, the organiser's included."""

    def __init__(self, name: str, screen: int, slot: int, address: str) -> None:
        super().__init__(name)
        self.screen, self.slot, self.address = screen, slot, address


class ShownBot(Player):
    """An external bot without its connection, as in a replay or on a scoreboard."""

    kind = "bot"

    def commands(self, match: AnyMatch) -> Sequence[Any]:
        return ()


class ReplayTick(NamedTuple):
    """As much of a match as is shown."""

    game: AnyGame
    setup: Setup[Any, Any]
    players: Sequence[Player]
    names: Sequence[str]
    ticks: int
    snapshot: Any


Shown = AnyMatch | ReplayTick


def address_of(player: Player) -> str:
    if isinstance(player, Remote):
        return player.contact.address
    return player.address if type(player) is Guest else ""


def player_info(
    game: AnyGame | None, player: Player, name: str, seat: int | None, look: int, *, private: bool = False
) -> PlayerInfo:
    guest = player if type(player) is Guest else None  # far quicker than `isinstance` on an abstract class
    house = player if type(player) is HouseBot else None
    asked_for = game and player.look is None and game.colour_of(player.name)
    return PlayerInfo(
        id=player.id,
        seat=seat,
        name=screen_name(name),
        kind=player.kind,
        colour=asked_for or seat_colour(look),
        badge=look,
        face=f"faces/{_face(player, look)}",
        present=player.present,
        screen=guest.screen if guest else None,
        slot=guest.slot if guest else None,
        skill=house.skill if house else None,
        stand_in=house.stand_in if house else False,
        sent_name=player.name,
        address=address_of(player) if private else "",
        contestant=player.contestant.id,
        aliases=player.contestant.aliases,
        ready=guest.is_ready if guest else False,
    )


def _face(player: Player, look: int) -> str:
    if type(player) is HouseBot:
        return CHARACTERS[player.skill].lower()
    return PEOPLES_FACES[look % len(PEOPLES_FACES)] if player.kind == "person" else BOTS_FACE


def seat_infos(match: Shown, *, private: bool = False) -> list[PlayerInfo]:
    looks = dealt_looks([player.look for player in match.players], range(len(match.players)))
    seats = enumerate(zip(match.players, match.names, looks, strict=True))
    return [
        player_info(match.game, player, name, seat, look, private=private)
        for seat, (player, name, look) in seats
    ]


def opening(channel: str, match: Shown) -> Opening:
    return Opening(channel, match.game.stage(match.setup), seat_infos(match))


def frame(
    channel: str,
    match: Shown,
    events: Iterable[Event],
    seconds: float,
    countdown: int,
    bounds: Rect | None = None,
    warm_up: int = 0,
) -> Frame:
    """With the stage's `bounds`, it has the bots' sketches too."""
    scene = match.game.scene(match.setup, match.snapshot)
    if scene.banner_seat is not None:
        scene = replace(scene, banner=scene.banner.format(seat=_name(match, scene.banner_seat)))
    if bounds and (sketches := _sketches(match, scene.camera or bounds)):
        scene = replace(scene, shapes=[*scene.shapes, *sketches])
    shown_cues = list(islice(cues(match, events), MAX_CUES_A_FRAME))
    return Frame(channel, match.ticks, seconds, countdown, scene, shown_cues, warm_up)


def _sketches(match: Shown, view: Rect) -> list[Shape]:
    game = match.game
    shapes = (
        shape
        for seat, bot in enumerate(match.players)
        if isinstance(bot, Remote) and bot.sketch and bot.match is match
        for shape in sketch_shapes(bot.sketch, seat, view, seat in game.mirrored_seats, game.y_up)
    )
    return list(islice(shapes, MAX_SKETCHED_SHAPES))


def _name(match: Shown, seat: int | None) -> str:
    return "" if seat is None else screen_name(match.names[seat])


def cues(match: Shown, events: Iterable[Event]) -> Iterator[Cue]:
    for event in events:
        cue = match.game.cue(event)
        if cue and cue.text:
            text = cue.text.format(seat=_name(match, event.seat), other=_name(match, event.other))
            yield replace(cue, text=text)
        elif cue:
            yield cue
