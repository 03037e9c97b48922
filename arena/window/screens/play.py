"""A match, over the whole window."""

from math import inf

from arena import link
from arena.window.devices import Press
from arena.window.screens.results import Results
from arena.window.screens.table_screen import TableScreen
from arena.window.session import table_channel
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, centred, columns, inset, rows, split_y
from arena.window.ui.widgets import Action

LAST_LOOK_SECONDS = 1.2  # at the end, before the results cover it


class Play(TableScreen):
    def __init__(self, shell: Shell, table: link.TableInfo, *, dropping_in: bool = False) -> None:
        super().__init__(shell, table, "Resume", dropping_in=dropping_in)
        self.title = f"{self.session.welcome.games[table.game].title} match"
        self.heard = table_channel(table.id)
        self._menu_open = False  # for those who cannot pause
        self._results_at = inf

    @classmethod
    def follow(cls, shell: Shell, table: link.TableInfo) -> None:
        """Turn to a match, in place of any other and of any dialog."""
        earlier = shell.main_screen
        dropping_in = isinstance(earlier, TableScreen) and earlier.dropping_in
        while shell.screens[-1].dialog or isinstance(shell.screens[-1], TableScreen):
            shell.screens[-1].close()
        shell.open(cls(shell, table, dropping_in=dropping_in))

    @property
    def _in_menu(self) -> bool:
        return self._menu_open or self.table.phase == "paused"

    def update(self, now: float) -> None:
        super().update(now)
        if not self._in_menu:
            self.focus.key = "Resume"
        if self.table.podium:
            self._results_at = min(self._results_at, now + LAST_LOOK_SECONDS)
        if now >= self._results_at:
            self.close()
            self.shell.open(Results(self.shell, self.table, now, dropping_in=self.dropping_in))
        elif not self.table.podium and self.table not in self.session.live_tables:
            self.close()

    def watch(self) -> link.Watch:
        return link.Watch(tables=[self.table.id])

    def handle(self, press: Press) -> bool:
        if press.action == "pause":
            self._switch_pause()
        elif press.action == "restart":
            self.restart()
        elif press.action == "back" and press.on_gamepad:  # in play, B is one of the game's buttons
            if self._in_menu:
                self._switch_pause()
        else:
            return not self._in_menu and press.action not in ("back", "fullscreen")
        return True

    def back(self) -> None:
        if self.table.phase == "finished":
            self._results_at = 0
        elif self.session.organiser and not self.dropping_in:
            self._stop()
        elif self.session.people(self.table.players):
            self._menu_open = not self._menu_open
        else:
            self.close()

    def draw(self, ui: Ui) -> None:
        if picture := self.session.pictures.get(self.heard):
            ui.picture(picture, ui.window)
        else:
            ui.backdrop(self.accent)
        if self._in_menu:
            self._draw_menu(ui)
        elif self.shell.pointing:
            tools = self._choices()[1:]
            if self.session.organiser:
                tools.insert(0, ("Pause", "pause", "", self._switch_pause))
            bar = Box(0, 0, 176 * len(tools), 44).move_to(
                midbottom=(ui.window.centerx, ui.window.bottom - 16)
            )
            for (label, icon, _, action), box in zip(tools, columns(bar, len(tools), 8), strict=True):
                ui.button(f"{label} tool", box, label, action, icon=icon, size=15, focusable=False)

    def _choices(self) -> list[tuple[str, str, str, Action | None]]:
        """Each one's label, icon, key and action."""
        organiser, playing = self.session.organiser, bool(self.session.people(self.table.players))
        can_resume = organiser or self.table.phase != "paused"
        choices: list[tuple[str, str, str, Action | None]] = [
            ("Resume", "play", "P", self._switch_pause if can_resume else None)
        ]
        if organiser:
            choices.append(("Restart", "restart", "F5", self.restart))
            choices.append(("Stop the match", "stop", "" if self.dropping_in else "Esc", self._stop))
        if not playing:
            choices.append(("Stop watching", "exit", "", self._look_away))
        elif not organiser:
            choices.append(("Leave the match", "exit", "", self._give_up))
        return choices

    def _draw_menu(self, ui: Ui) -> None:
        ui.dim(0.4)
        choices = self._choices()
        box = centred(400, 116 + 60 * len(choices))
        ui.panel(box)
        head, body = split_y(inset(box, 24), 60, 16)
        title = "Paused" if self.table.phase == "paused" else "Still playing"
        ui.text(title, head.center, 40, bold=True, anchor="center")
        for (label, icon, key, action), row in zip(choices, rows(body, len(choices), 8), strict=True):
            ui.button(label, row, label, action, icon=icon, size=19)
            if key and action and not self.shell.on_gamepad:
                ui.keycap(key, Box(row.right - 54, row.centery - 13, 42, 26))

    def _switch_pause(self) -> None:
        if not self.session.organiser:
            self._menu_open = not self._menu_open
        elif self.table.phase != "finished":
            self.shell.send(link.Pause(self.table.id, self.table.phase != "paused"))

    def _stop(self) -> None:
        self.shell.send(link.Stop(self.table.id))

    def _look_away(self) -> None:
        if self.session.organiser and self.table.phase == "paused":
            self._switch_pause()
        self.close()

    def _give_up(self) -> None:
        self.shell.stand_everyone()
        self.close()
