"""A card for everyone in a lobby, as large as their number allows."""

from functools import partial
from math import ceil

from arena import link
from arena.engine.palette import ALARM, GOLD, GOOD, MIST, NIGHT, PANEL, WHITE
from arena.link.workshop import BotInfo
from arena.window.pages.keys import controls_name
from arena.window.pages.lobby.seating import Seating
from arena.window.pages.warm_up import draw_ready_portrait
from arena.window.pages.workshop.words import state_of, story_of
from arena.window.paint.colours import mixed
from arena.window.ui import Box, Ui, centred, inset, split_y
from arena.window.ui.widgets import FAINT, GRID_GAP, SUNKEN

GRIDS = ((4, 1), (4, 2), (6, 2), (6, 3))  # across and down; the last one scrolls
WIDEST_CARD = 260
TALL_CARD = 200


def draw_player_cards(ui: Ui, box: Box, seating: Seating) -> None:
    lobby = seating.lobby
    seated = sorted(
        (each for each in lobby.players if each.seat is not None), key=lambda each: each.seat or 0
    )
    queue = [each for each in lobby.players if each.seat is None]
    lacking = [None] * (lobby.min_seats - len(seated))
    places: list[link.PlayerInfo | BotInfo | None] = [*seated, *lobby.launches, *lacking, *queue]
    if not places:
        return
    across, down = next((grid for grid in GRIDS if grid[0] * grid[1] >= len(places)), GRIDS[-1])
    across = min(across, ceil(len(places) / down))
    box = centred(min(box.width, across * WIDEST_CARD), box.height, box)
    for n, card in ui.grid_cells("seats", box, len(places), (box.height + GRID_GAP) // down, across):
        match places[n]:
            case link.PlayerInfo() as player:
                colour = SUNKEN if player.seat is None else mixed(PANEL, player.colour, 0.16)
                ui.row(("seats", n), card, partial(seating.manage, player), colour)
                _draw_player(ui, card, seating, player)
            case BotInfo() as launch:
                ui.row(("seats", n), card, partial(seating.inspect, launch), SUNKEN)
                _draw_launch(ui, card, launch)
            case None:
                ui.row(("seats", n), card, seating.offer_house_bot, SUNKEN)
                face = _draw_words(ui, card, ("Empty", FAINT), ("A house bot fills in", FAINT))
                ui.icon("house", face.center, face.width / 2, FAINT)


def _draw_words(ui: Ui, card: Box, name: tuple[str, str], note: tuple[str, str]) -> Box:
    """Each is a text and its colour. Returns the square above them."""
    size = min(30, max(16, card.height / 8), card.width / 7)
    small = max(13, size * 0.62)
    margin = 28 if card.height > TALL_CARD else 6
    face, words = split_y(inset(card, 6, margin), -1.25 * (size + small), 2)
    ui.name(name[0], (card.centerx, words.top + size * 0.62), size, words.width, name[1], "center")
    ui.text(note[0], words.move(0, 2).midbottom, small, note[1], anchor="midbottom", width=words.width)
    side = min(face.width - 2 * margin, face.height)
    return centred(side, side, face)


def _draw_player(ui: Ui, card: Box, seating: Seating, player: link.PlayerInfo) -> None:
    note = ("Ready", GOOD) if player.ready else (_note(seating, player), MIST)
    face = _draw_words(ui, card, (player.name, WHITE if player.present else FAINT), note)
    if card.height > TALL_CARD and player.seat is not None:
        ui.halo(face.center, face.width * 0.62, mixed(player.colour, NIGHT, 0.6))
    draw_ready_portrait(ui, player, face.center, face.width)
    bot = seating.shell.session.inspector.bot_of(player)
    if bot and (bot.fault or bot.problems):
        ui.icon("warning", (card.right - 18, card.top + 18), 18, ALARM if bot.fault else GOLD)


def _note(seating: Seating, player: link.PlayerInfo) -> str:
    if player.skill and player.seat is not None:
        return player.skill.capitalize() + " · stand-in" * player.stand_in
    slot = seating.slot_of(player)
    return player.note or ("On another screen" if slot is None else controls_name(seating.shell, slot))


def _draw_launch(ui: Ui, card: Box, launch: BotInfo) -> None:
    """A bot of the user's that is on its way to a seat, or has failed to get there."""
    state, colour = state_of(launch)
    face = _draw_words(ui, card, (launch.name, WHITE), (state, colour))
    room = inset(face.inflate(card.width - face.width, 0), 10, 2)
    if card.height > TALL_CARD:
        icon, room = split_y(room, 64, 8)
        ui.icon("warning" if launch.state == "gone" else "bot", icon.center, 48, colour)
    story, colour = story_of(launch)
    ui.paragraph(story, room, 14, colour)
