"""Every seat of a lobby, and what can be done with each."""

from collections.abc import Callable
from functools import partial

from arena import link
from arena.engine.guide import SKILLS
from arena.engine.palette import ALARM, GOLD, MIST, WHITE
from arena.link.workshop import BotInfo
from arena.store.preferences import KEYBOARDS
from arena.window.devices import device_name
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.questions import ask_name
from arena.window.pages.workshop.inspector import Inspector
from arena.window.pages.workshop.words import state_of, story_of
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.widgets import FAINT, ROW_GAP, SUNKEN, Action

SHORTEST_ROW = 41
TALLEST_ROW = 64


class SeatList:
    def __init__(
        self, shell: Shell, lobby: link.LobbyInfo, sit: Callable[[int], None], stand: Callable[[int], None]
    ) -> None:
        self._shell, self._lobby, self._sit, self._stand = shell, lobby, sit, stand
        self._organiser = shell.session.organiser
        self._here = shell.session.people(lobby.players)

    def draw(self, ui: Ui, box: Box) -> None:
        lobby = self._lobby
        seats = {player.seat: player for player in lobby.players if player.seat is not None}
        queue = [player for player in lobby.players if player.seat is None]
        ui.panel(box, lobby.heading)
        head, rest = split_y(inset(box, 14, 10), 32, 8)
        body, buttons = split_y(rest, -48, 8)
        label, ink = ("Locked", GOLD) if lobby.locked else ("Lock", MIST)
        if self._organiser or lobby.locked:
            lock = self._order(link.Lock(lobby.game, not lobby.locked))
            ui.button("lock", split_x(head, -108)[1], label, lock, icon="lock", ink=ink, size=15)
        places: list[link.PlayerInfo | BotInfo | int] = [seats.get(n, n) for n in range(lobby.max_seats)]
        taken = max(seats, default=-1) + 1
        places = [*places[:taken], *lobby.launches, *places[taken:], *queue]
        height = max(SHORTEST_ROW, min(TALLEST_ROW, (body.height + ROW_GAP) // len(places)))
        for n, row in ui.list_rows("seats", body, len(places), height):
            match places[n]:
                case link.PlayerInfo() as player:
                    self._draw_player(ui, n, row, player)
                case BotInfo() as launch:
                    self._draw_launch(ui, n, row, launch)
                case int(seat):
                    needed = seat - sum(other < seat for other in seats) < lobby.min_seats - len(seats)
                    self._draw_empty(ui, n, row, seat, needed=needed)
        person, bot = columns(buttons.move_to(height=44), 2, 8)
        ui.button("add person", person, "Add a player", self._add_person, icon="keyboard", size=16)
        add_bot = self._order(link.AddHouseBot(lobby.game))
        ui.button("add bot", bot, "Add a house bot", add_bot, icon="house", size=16)

    @property
    def _add_person(self) -> Action | None:
        free = [slot for slot in range(KEYBOARDS) if slot not in self._here]
        return partial(self._sit, free[0]) if free else None

    def _order(self, order: link.ToHost) -> Action | None:
        return partial(self._shell.send, order) if self._organiser else None

    def _draw_empty(self, ui: Ui, n: int, row: Box, seat: int, *, needed: bool) -> None:
        ui.row(("seats", n), row, self._offer_seat, SUNKEN)
        ui.text(str(seat + 1), (row.left + 26, row.centery), 15, FAINT, bold=True, anchor="center")
        ui.text(
            "Empty: a house bot will fill in" if needed else "Empty", (row.left + 52, row.centery), 16, FAINT
        )

    def _draw_launch(self, ui: Ui, n: int, row: Box, launch: BotInfo) -> None:
        ui.row(("seats", n), row, partial(self._inspect, launch), SUNKEN)
        state, colour = state_of(launch)
        ui.icon("warning" if launch.state == "gone" else "bot", (row.left + 26, row.centery), 20, colour)
        end = ui.text(state, (row.right - 14, row.centery - 8), 13, colour, bold=True, anchor="midright").left
        ui.name(launch.name, (row.left + 52, row.centery - 8), 15, end - row.left - 60)
        story, colour = story_of(launch)
        ui.text(story, (row.left + 52, row.centery + 9), 13, colour, width=row.width - 66)

    def _draw_player(self, ui: Ui, n: int, row: Box, player: link.PlayerInfo) -> None:
        ui.row(("seats", n), row, partial(self._manage, player))
        if player.seat is not None:
            ui.badge(player.seat, player.colour, (row.left + 26, row.centery), min(34, row.height - 10))
        icon, kind = self._describe(player)
        ink, bot = MIST, self._shell.session.inspector.bot_of(player)
        if bot and bot.fault:
            icon, kind, ink = "warning", "Failed in its last match", ALARM
        elif bot and bot.problems:
            icon, kind, ink = "warning", "Has problems", GOLD
        ui.icon(icon, (row.right - 24, row.centery), 20, ink)
        end = ui.text(kind, (row.right - 42, row.centery), 13, ink, anchor="midright").left
        colour = WHITE if player.present else FAINT
        ui.name(player.name, (row.left + 52, row.centery), 17, end - row.left - 60, colour)

    def _describe(self, player: link.PlayerInfo) -> tuple[str, str]:
        slot = self._slot_of(player)
        if slot is None:
            return player.kind, player.note or ("Guest" if self._organiser else "Person")
        return "keyboard" if slot < KEYBOARDS else "gamepad", player.note or device_name(slot)

    def _slot_of(self, player: link.PlayerInfo) -> int | None:
        return player.slot if player in self._here.values() else None

    def _offer_seat(self) -> None:
        options = [Option("A keyboard player", add, "keyboard")] if (add := self._add_person) else []
        for skill in SKILLS:
            if add := self._order(link.AddHouseBot(self._lobby.game, skill)):
                options.append(Option(f"House bot: {skill}", add, "house"))
        self._ask("Who takes a seat?", options)

    def _manage(self, player: link.PlayerInfo) -> None:
        shell, slot = self._shell, self._slot_of(player)
        if slot is not None:
            rename = Option("Change name", partial(ask_name, shell, slot, partial(self._sit, slot)), "edit")
            self._ask(player.name, [rename, Option("Leave the seat", partial(self._stand, slot), "exit")])
        elif self._organiser:
            self._ask(f"{player.name}  {player.address}".strip(), self._orders_for(player))

    def _orders_for(self, player: link.PlayerInfo) -> list[Option]:
        send = self._shell.send
        remove = partial(send, link.Remove(player.id))
        bot = self._shell.session.inspector.bot_of(player)
        inspect = [Option("Inspect", partial(self._inspect, bot), "search")] if bot else []
        if bot and bot.launched:
            return [*inspect, Option("Remove", remove, "cross", grave=True)]
        if player.kind != "house":
            ban = partial(send, link.Remove(player.id, ban=True))
            return [
                Option("Kick", remove, "exit"),
                Option("Kick, and ban its address", ban, "cross", grave=True),
                *inspect,
            ]
        skills = [
            Option(
                skill.capitalize(),
                partial(send, link.SetSkill(player.id, skill)),
                "check" * (skill == player.skill),
            )
            for skill in SKILLS
        ]
        return [*skills, Option("Remove", remove, "cross", grave=True)]

    def _inspect(self, bot: BotInfo) -> None:
        self._shell.open(Inspector(self._shell, bot.id))

    def _ask(self, title: str, options: list[Option]) -> None:
        if options:
            self._shell.open(Choice(self._shell, title, options))
