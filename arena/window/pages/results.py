"""The end of a match: a podium, and how each score came about."""

from functools import partial

from arena import link
from arena.window.devices import Press
from arena.window.pages.league.player import ReplayPlayer
from arena.window.pages.match_page import MatchPage
from arena.window.pages.page import HINTS_WIDTH
from arena.window.pages.podium import Confetti, draw_podium, risen
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Ui, split_x
from arena.window.ui.widgets import Action

DEAF_SECONDS = 0.8  # the players were still steering and firing a moment ago
# After which, left alone, it gives way to the board; with people called, whatever is pressed.
TOURNAMENT_SECONDS = 4


class Results(MatchPage):
    title = "Results"

    def __init__(self, shell: Shell, match: link.MatchInfo, now: float, *, dropping_in: bool) -> None:
        super().__init__(shell, match, "next" if match.next_up else "again", dropping_in=dropping_in)
        if not self.can_play_again:
            self.focus.id = "back"
        self._began = now
        self._confetti = Confetti(match.id)
        shell.speaker.play("fanfare")

    def watch(self) -> link.Watch:
        """The host forgets a finished match that nobody watches, and its instant replay with it."""
        return link.Watch(matches=[self.match.id])

    def update(self, now: float) -> None:
        super().update(now)
        is_calling = any(each.person and not each.ready for each in self.session.tournament.awaited)
        since = self._began if is_calling else max(self._began, self.shell.last_input)
        if self.in_tournament and now - since > TOURNAMENT_SECONDS:
            self.close()

    def handle(self, press: Press) -> bool:
        if press.action == "restart":
            self.restart()
        from_play = press.on_gamepad or press.action not in ("confirm", "back", "fullscreen")
        return from_play and self.shell.last_input - self._began < DEAF_SECONDS

    def draw(self, ui: Ui) -> None:
        ui.backdrop(self.accent)
        match, calm, age = self.match, self.shell.preferences.reduced_motion, ui.now - self._began
        if not calm:
            self._confetti.draw(ui, age)
        about = f"{self.session.welcome.games[match.game].title}  ·  {match.level}"
        if not self.in_tournament:  # which may play the same seed again
            about += f"  ·  seed {match.seed}"
        draw_podium(ui, match, about, 1 if calm else risen(age))
        self._draw_buttons(ui)

    def _draw_buttons(self, ui: Ui) -> None:
        """From right to left, the likeliest first."""
        match = self.match
        buttons: list[tuple[str, str, str, Action, float]] = []
        if self.can_play_again and match.next_up:
            start = partial(self.shell.send, link.Start(match.game))
            buttons.append(("next", f"Next: {match.next_up}", "play", start, 480))
        if self.can_play_again:
            buttons.append(("again", "Play again", "restart", self.restart, 230))
        buttons.append(("back", "Back" if self.dropping_in else "Back to the lobby", "left", self.close, 230))
        if self.session.organiser:
            last_moments = partial(ReplayPlayer.open_last_moments, self.shell, match.id)
            buttons.append(("instant replay", "Instant replay", "film", last_moments, 230))
        room = FOOTER
        for n, (control, label, icon, action, width) in enumerate(buttons):
            room, box = split_x(room, -width)
            primary = n == 0 and self.can_play_again
            ui.button(control, box, label, action, icon=icon, primary=primary, size=20 if primary else 17)
        if room.width > HINTS_WIDTH:
            self.hints(ui)
