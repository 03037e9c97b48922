"""The end of a match: a podium, and how each score came about."""

from functools import partial

from arena import link
from arena.engine.palette import GOLD, MIST, NIGHT, PANEL
from arena.window.devices import Press
from arena.window.pages.league.player import ReplayPlayer
from arena.window.pages.match_page import MatchPage
from arena.window.pages.podium import MEDALS, Confetti, risen
from arena.window.paint.colours import mixed
from arena.window.shell import Shell
from arena.window.ui import FOOTER, PAGE, Box, Ui, centred, columns, inset, split_x, split_y

# For each step of the podium: its name, colour and height.
STEPS = tuple(zip(("1st", "2nd", "3rd"), MEDALS, (264, 216, 176), strict=True))
STAGE = Box(32, 140, 1216, 484)
STEP_WIDTH = 290
ROW_HEIGHT = 64
DEAF_SECONDS = 0.8  # the players were still steering and firing a moment ago
TOURNAMENT_SECONDS = 4  # after which, left alone, it gives way to the board


def verdict(match: link.MatchInfo) -> str:
    winners = [match.players[placing.seat].name for placing in match.podium if placing.rank == 1]
    if len(match.podium) == 1:
        return f"{winners[0]} scores {score_text(match.podium[0].score)}"
    if len(winners) == 1:
        return f"{winners[0]} wins"
    return "A draw" if len(winners) == len(match.podium) else f"{len(winners)} share the win"


def score_text(score: float) -> str:
    return f"{score:,.1f}".removesuffix(".0")


class Results(MatchPage):
    title = "Results"

    def __init__(self, shell: Shell, match: link.MatchInfo, now: float, *, dropping_in: bool) -> None:
        super().__init__(shell, match, "again", dropping_in=dropping_in)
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
        if self.in_tournament and now - max(self._began, self.shell.last_input) > TOURNAMENT_SECONDS:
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
        rise = 1 if calm else risen(age)
        if len(match.podium) > len(STEPS):
            podium, standings = split_x(STAGE, 600, 32)
            self._draw_podium(ui, podium, rise, reasons=False)
            self._draw_standings(ui, standings)
        else:
            podium = centred(STEP_WIDTH * len(match.podium), STAGE.height, STAGE)
            self._draw_podium(ui, podium, rise, reasons=True)
        ui.name(verdict(match), (PAGE.centerx, 58), 48, STAGE.width, GOLD, "center")
        about = f"{self.session.welcome.games[match.game].title}  ·  {match.level}"
        if not self.in_tournament:  # which may play the same seed again
            about += f"  ·  seed {match.seed}"
        ui.text(about, (PAGE.centerx, 108), 17, MIST, anchor="center", width=STAGE.width)
        replay, back, again = columns(split_x(FOOTER, -816)[1], 3)
        if self.session.organiser:
            replay = replay if self.can_play_again else back
            last_moments = partial(ReplayPlayer.open_last_moments, self.shell, match.id)
            ui.button("instant replay", replay, "Instant replay", last_moments, icon="film")
        if self.can_play_again:
            ui.button("again", again, "Play again", self.restart, icon="restart", primary=True, size=20)
        label = "Back" if self.dropping_in else "Back to the lobby"
        ui.button("back", back if self.can_play_again else again, label, self.close, icon="left")
        self.hints(ui)

    def _draw_podium(self, ui: Ui, box: Box, rise: float, *, reasons: bool) -> None:
        best = self.match.podium[: len(STEPS)]
        for placing, step in zip([*best[1:2], *best[:1], *best[2:]], columns(box, len(best)), strict=True):
            player = self.match.players[placing.seat]
            place, medal, height = STEPS[min(placing.rank, len(STEPS)) - 1]
            block = Box(step.left, box.bottom - height * rise, step.width, height)
            middle, top = block.midtop
            if placing.rank == 1:
                ui.halo((middle, top - 92), 150, mixed(player.colour, NIGHT, 0.3))
                ui.icon("crown", (middle, top - 166), 64, GOLD)
            # The seat's number would read as a place.
            ui.badge(placing.seat, player.colour, (middle, top - 92), 80, numbered=False)
            ui.icon(player.kind, (middle, top - 92), 38, NIGHT)
            ui.name(player.name, (middle, top - 26), 22, block.width, anchor="center")
            ui.surface.set_clip(ui.area(box.inflate(4, 0)))
            ui.fill(block, PANEL, mixed(PANEL, medal, 0.55), 14)
            head, rest = split_y(block, 56, 0)
            ui.fill(head, medal, radius=14)
            ui.text(place, head.center, 32, NIGHT, bold=True, anchor="center")
            score = score_text(placing.score)
            ui.text(score, (middle, rest.top + 32), 34, bold=True, anchor="center", width=block.width - 16)
            for n, line in enumerate(ui.lines(placing.reason, 17, block.width - 28)[:3] if reasons else ()):
                ui.text(line, (middle, rest.top + 66 + 20 * n), 17, MIST, anchor="center")
            ui.surface.set_clip(None)

    def _draw_standings(self, ui: Ui, box: Box) -> None:
        podium = self.match.podium
        box = split_y(box, -min(box.height, len(podium) * ROW_HEIGHT + 30))[1]
        ui.panel(box)
        for n, row in ui.list_rows("standings", inset(box, 16), len(podium), ROW_HEIGHT):
            placing = podium[n]
            player = self.match.players[placing.seat]
            ui.row(("standings", n), row)
            medal = STEPS[placing.rank - 1][1] if placing.rank <= len(STEPS) else MIST
            ui.text(f"{placing.rank}.", (row.left + 28, row.centery), 19, medal, bold=True, anchor="center")
            ui.badge(placing.seat, player.colour, (row.left + 72, row.centery), 32)
            at = row.right - 16, row.centery
            score = ui.text(score_text(placing.score), at, 23, bold=True, anchor="midright")
            room = score.left - row.left - 112
            ui.name(player.name, (row.left + 100, row.centery - 11), 18, room)
            ui.text(placing.reason, (row.left + 100, row.centery + 13), 14, MIST, width=room)
