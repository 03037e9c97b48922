"""Who is up next, and how the people among them say that they are ready."""

from collections import defaultdict
from functools import partial

from arena import link
from arena.engine.palette import ALARM, GOLD, GOOD, MIST, NIGHT, PANEL, WHITE
from arena.link.league import Awaited, Ready, UpNext
from arena.store.preferences import KEYBOARDS
from arena.window.devices import GAMEPAD_KEYS, device_name
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.league.parts import source_icon
from arena.window.pages.league.sheets import BoardLayout
from arena.window.pages.questions import ask_code
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, rows, split_y
from arena.window.ui.focus import ControlId
from arena.window.ui.widgets import RAISED

TALLEST_ROW = 96
ARROWS = {"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"}


def _ready_button(entrant: int) -> str:
    return f"ready {entrant}"


class UpNextPanel:
    def __init__(self, shell: Shell, layout: BoardLayout, coming: UpNext) -> None:
        self.match, self._coming = coming.match, coming
        self._shell, self._layout = shell, layout
        self._news = shell.session.tournament
        self.people = [each for each in self._news.awaited if each.person]
        self.missing = [each.entrant for each in self.people if not each.ready]
        self.buttons: list[ControlId] = [_ready_button(entrant) for entrant in self.missing]

    @property
    def slots(self) -> dict[int, int]:
        """By entrant, of those who are ready at this window."""
        session = self._shell.session
        here = {player.id: slot for slot, player in session.people(session.ready_people).items()}
        return {
            each.entrant: here[each.player.id]
            for each in self.people
            if each.player and each.player.id in here
        }

    def answer(self, slot: int) -> None:
        """Someone has pressed their action button. It asks who they are unless that is plain."""
        if slot in self.slots.values() or not self.missing:
            return
        name = self._shell.preferences.names[slot].casefold()
        likely = [each for each in self.missing if self._layout.name(each).casefold() == name] or self.missing
        if len(likely) == 1:
            self._confirm(slot, likely[0])
        else:
            options = [
                Option(self._layout.name(each), partial(self._confirm, slot, each), "person")
                for each in likely
            ]
            self._shell.open(Choice(self._shell, f"{device_name(slot)}: who are you?", options))

    def withdraw(self, slot: int) -> None:
        if slot in self.slots.values():
            self._shell.send(link.Stand(slot))

    def draw(self, ui: Ui, box: Box) -> None:
        match, news, coming = self.match, self._news, self._coming
        guide = self._shell.session.welcome.games[match.game]
        ui.panel(box)
        head, rest = split_y(inset(box, 14), 58, 8)
        ui.art(f"{match.game}/icon", (head.left + 27, head.centery), 52, guide.accent)
        ui.text(coming.state, (head.left + 66, head.top + 17), 27, GOLD if news.paused else WHITE, bold=True)
        ui.name(coming.occasion, (head.left + 66, head.top + 46), 17, head.width - 66, guide.accent)
        seats, foot = split_y(rest, -(130 if self.missing else 66), 6)
        seats.height = min(seats.height, TALLEST_ROW * len(match.seats))
        awaited, slots = {each.entrant: each for each in news.awaited}, self.slots
        for seat, (entrant, row) in enumerate(
            zip(match.seats, rows(seats, len(match.seats), 3), strict=True)
        ):
            self._draw_seat(ui, row, seat, entrant, awaited.get(entrant), slots.get(entrant))
        if self.missing:
            keys, foot = split_y(foot, 58, 6)
            self._draw_keys(ui, keys)
        if news.seconds_left is not None:
            self._draw_countdown(ui, foot, news.seconds_left)

    def key_hints(self) -> list[tuple[str, str]]:
        """What the buttons do in the coming game."""
        shell = self._shell
        keys = GAMEPAD_KEYS if shell.on_gamepad else shell.preferences.keys[0].by_button()
        uses: dict[str, list[str]] = defaultdict(list)
        for button, use in shell.session.welcome.games[self.match.game].buttons.items():
            uses[use[:1].upper() + use[1:]].append(ARROWS.get(keys[button], keys[button]))
        return [(" ".join(labels), use) for use, labels in uses.items()]

    def _draw_seat(
        self, ui: Ui, row: Box, seat: int, entrant: int, awaited: Awaited | None, slot: int | None
    ) -> None:
        late = awaited is not None and not awaited.ready
        if entrant in self.missing:
            ui.row(
                _ready_button(entrant),
                row,
                partial(self._confirm_at_keyboard, entrant),
                mixed(PANEL, GOLD, 0.18),
            )
        else:
            ui.fill(row, RAISED, radius=8)
        side = min(40, row.height - 6)
        at = row.left + 6 + side / 2, row.centery
        if awaited and awaited.player:
            ui.portrait(awaited.player, at, side)
        else:  # colours are dealt only as the match starts
            ui.text(str(seat + 1), at, side / 2, MIST, bold=True, anchor="center")
        source = self._layout.plan.entrants[entrant].sources[self.match.game]
        icon, colour = (
            ("check", GOOD) if awaited and awaited.ready else (source_icon(source), GOLD if late else MIST)
        )
        ui.icon(icon, (row.right - 19, row.centery), 20, colour)
        end = row.right - 36
        if slot is not None:
            end = ui.text(device_name(slot), (end, row.centery), 13, GOOD, anchor="midright").left - 4
        left = row.left + side + 14
        name, size = self._layout.name(entrant), min(24, row.height * 0.62)
        lines = ui.lines(name, size, end - left)
        if len(lines) != 2 or row.height < 3 * size:
            lines = (name,)
        for n, line in enumerate(lines):
            ui.name(line, (left, row.centery + 1.2 * size * (n - (len(lines) - 1) / 2)), size, end - left)

    def _draw_keys(self, ui: Ui, box: Box) -> None:
        words, caps = split_y(box, 26, 2)
        ui.name("Ready? Press your action button", words.center, 17, words.width, GOLD, "center")
        keys = [keys.a for keys in self._shell.preferences.keys]
        *cells, pad = columns(caps, len(keys) + 1, 6)
        for key, cell in zip(keys, cells, strict=True):
            ui.keycap(key, cell)
        ui.keycap("", pad)
        ui.icon("gamepad", (pad.centerx - 9, pad.centery), 20)
        ui.text(GAMEPAD_KEYS["a"], (pad.centerx + 7, pad.centery), 14, bold=True)

    def _draw_countdown(self, ui: Ui, box: Box, seconds: int) -> None:
        colour = ALARM if self._news.urgent else WHITE
        words, bar = split_y(box, -8, 4)
        ui.text("Forfeit in", (words.left + 4, words.centery + 4), 20, MIST, bold=True)
        ui.text(self._news.countdown, words.midright, 46, colour, bold=True, anchor="midright")
        ui.fill(bar, NIGHT)
        ui.fill(bar.move_to(width=bar.width * seconds / self._layout.plan.patience), colour)

    def _confirm_at_keyboard(self, entrant: int) -> None:
        free = [slot for slot in range(KEYBOARDS) if slot not in self.slots.values()]
        if free:
            self._confirm(free[0], entrant)

    def _confirm(self, slot: int, entrant: int) -> None:
        shell = self._shell

        def with_code(code: str) -> None:
            shell.session.offer_code(code)
            shell.send(Ready(slot, entrant))

        if shell.session.welcome.role == "watcher":
            ask_code(shell, with_code)
        else:
            shell.send(Ready(slot, entrant))
