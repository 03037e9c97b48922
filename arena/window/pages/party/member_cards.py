"""A card for everyone in the party, and what can be done with each."""

from functools import partial

from arena.engine.palette import GOLD, MIST, PANEL, WHITE
from arena.link.party import Member
from arena.link.workshop import BotInfo
from arena.store.preferences import KEYBOARDS
from arena.window.devices import device_name
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.party.grid import cells
from arena.window.pages.party.people import People
from arena.window.pages.workshop.inspector import Inspector
from arena.window.pages.workshop.words import state_of
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui
from arena.window.ui.canvas import PANEL_RADIUS
from arena.window.ui.focus import Control, ControlId
from arena.window.ui.widgets import FAINT, SUNKEN, Action

ASPECTS = (1.1, 1.6)
FEW = 8  # up to which free key sets have a card that invites


class MemberCards:
    def __init__(self, shell: Shell, people: People) -> None:
        self._shell, self._people = shell, people

    def draw(self, ui: Ui, box: Box) -> None:
        session = self._shell.session
        members = [member for member in session.party.members if not member.has_left]
        members = [member for member in members if member.player.kind != "house"]
        members.sort(key=lambda member: (member.player.kind != "person", member.entrant))
        launches = [launch for lobby in session.overview.lobbies for launch in lobby.launches]
        free = [slot for slot in range(KEYBOARDS) if slot not in self._people.here]
        cards: list[Member | BotInfo | int] = [*members, *launches]
        cards += free[: max(0, FEW - len(cards))]
        for card, cell in zip(cards, cells(box, len(cards), ASPECTS, 10), strict=True):
            match card:
                case Member():
                    self._draw_member(ui, cell, card)
                case BotInfo():
                    self._draw_launch(ui, cell, card)
                case int():
                    self._draw_free_keys(ui, cell, card)

    def _draw_member(self, ui: Ui, box: Box, member: Member) -> None:
        player, options = member.player, self._options(member)
        press = partial(self._shell.open, Choice(self._shell, player.name, options)) if options else None
        colour = mixed(PANEL, player.colour, 0.2) if player.present else SUNKEN
        face = _draw_card(ui, f"member {member.entrant}", box, press, colour)
        ui.portrait(player, face.center, face.height)
        _draw_words(ui, box, player.name, self._note(member), WHITE if player.present else FAINT)
        if self._shell.session.party.unfinished and member.rank:
            ui.text(
                str(member.points), (box.right - 12, box.top + 20), 20, GOLD, bold=True, anchor="midright"
            )

    def _draw_launch(self, ui: Ui, box: Box, launch: BotInfo) -> None:
        shell, (state, ink) = self._shell, state_of(launch)
        face = _draw_card(ui, f"launch {launch.id}", box, lambda: shell.open(Inspector(shell, launch.id)))
        ui.icon("warning" if launch.state == "gone" else "bot", face.center, face.height * 0.6, ink)
        _draw_words(ui, box, launch.name, state, MIST)

    def _draw_free_keys(self, ui: Ui, box: Box, slot: int) -> None:
        keys = self._shell.preferences.keys[slot]
        face = _draw_card(ui, f"keys {slot}", box, partial(self._people.join, slot))
        cap = face.scale_by(0.62)
        ui.fill(cap, PANEL, FAINT, 14)
        ui.name(keys.a, cap.center, cap.height * 0.55, cap.width - 8, GOLD, "center")
        _draw_words(ui, box, "Press to join", device_name(slot), MIST)

    def _note(self, member: Member) -> str:
        """Whose keys they use, and with whom."""
        player, slot = member.player, self._people.slot_of(member)
        if slot is None:
            return player.note or ("Guest" if player.kind == "person" else "Bot")
        others = [each.player.name for each in self._people.here[slot] if each != member]
        return device_name(slot) + (f" with {', '.join(others)}" if others else "")

    def _options(self, member: Member) -> list[Option]:
        people, session, slot = self._people, self._shell.session, self._people.slot_of(member)
        if slot is not None:
            share = Option(f"Add a player to {device_name(slot)}", partial(people.add_at, slot), "plus")
            return [
                Option("Pick a name", partial(people.rename, slot, member), "edit"),
                share,
                Option("Leave the party", partial(people.remove, member), "exit"),
            ]
        remove = partial(people.remove, member)
        return [Option("Remove from the party", remove, "cross", grave=True)] if session.organiser else []


def _draw_card(ui: Ui, control_id: ControlId, box: Box, press: Action | None, colour: str = SUNKEN) -> Box:
    """Returns the square for its face."""
    ui.plate(Control(control_id, box, press, focusable=press is not None), colour, PANEL_RADIUS)
    room = box.height - 2.4 * _name_size(box) - 2
    side = min(room - 2, box.width * 0.74)
    return Box(0, 0, side, side).move_to(center=(box.centerx, box.top + 5 + room / 2))


def _draw_words(ui: Ui, box: Box, name: str, note: str, ink: str) -> None:
    size, width = _name_size(box), box.width - 14
    ui.name(name, (box.centerx, box.bottom - 1.8 * size), size, width, ink, "center")
    ui.text(
        note, (box.centerx, box.bottom - 0.7 * size), max(13, size * 0.64), MIST, anchor="center", width=width
    )


def _name_size(box: Box) -> float:
    return min(28, box.height * 0.17)
