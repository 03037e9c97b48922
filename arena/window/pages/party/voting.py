"""Between rounds: the scoreboard, and the vote for the next game."""

from functools import partial

from arena import link
from arena.engine.pad import Button
from arena.engine.palette import ALARM, GOLD, MIST, NIGHT, PANEL, WHITE
from arena.link.party import Choice, Vote
from arena.window.devices import Press
from arena.window.pages.party.grid import cells
from arena.window.pages.party.invitation import draw_corner_invitation, draw_join_keys
from arena.window.pages.party.scoreboard import draw_scoreboard
from arena.window.pages.party.view import View
from arena.window.session import still_channel
from arena.window.ui import Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.canvas import PANEL_RADIUS
from arena.window.ui.focus import Control

HEAD = Box(32, 12, 1216, 64)
BOARD = Box(32, 84, 1216, 324)
CHOICES = Box(32, 420, 1000, 252)
KEYS = Box(32, 680, 1000, 32)
CORNER = Box(1044, 420, 204, 288)
HURRY_SECONDS = 3
# By how many choices there are.
BUTTONS: tuple[tuple[Button, ...], ...] = ((), ("a",), ("left", "right"), ("left", "up", "right"))


class Voting(View):
    title = "Party vote"
    sound = "score"
    deaf_seconds = 0.4

    def watch(self) -> link.Watch:
        return link.Watch(stills=[_still(choice) for choice in self.party.choices])

    def handle(self, press: Press) -> bool:
        choices, here = self.party.choices, self.people.here
        chosen = dict(zip(BUTTONS[len(choices)], choices, strict=True))
        if press.slot in here and press.button in chosen:
            self._vote([press.slot], chosen[press.button])
        elif press.action == "confirm" and not press.on_gamepad and len(choices) == 1:
            self._vote(list(here), choices[0])
        else:
            return super().handle(press)
        return True

    def draw(self, ui: Ui) -> None:
        party = self.party
        ui.backdrop(ui.accent)
        self._draw_head(ui)
        draw_scoreboard(ui, BOARD, party.members, self.age(ui))
        if party.choices:
            boxes = columns(CHOICES, len(party.choices))
            for choice, button, box in zip(party.choices, BUTTONS[len(boxes)], boxes, strict=True):
                self._draw_choice(ui, box, choice, button)
        draw_join_keys(ui, KEYS, self.shell.preferences)
        draw_corner_invitation(ui, CORNER, self.session)

    def _draw_head(self, ui: Ui) -> None:
        party, y = self.party, HEAD.centery
        final = len(party.games) + 1 >= party.rounds
        title = ui.name(
            party.title if final else f"Next: {party.title}", HEAD.midleft, 40, 600, GOLD if final else WHITE
        )
        left = HEAD.right
        if party.seconds_left is not None:
            clock = Box(HEAD.right - 60, y - 30, 60, 60)
            ui.fill(clock, ALARM if party.seconds_left <= HURRY_SECONDS else GOLD, radius=30)
            ui.text(str(party.seconds_left), clock.center, 34, NIGHT, bold=True, anchor="center")
            deed = "Vote!" if len(party.choices) > 1 else "Ready?"
            left = ui.text(deed, (clock.left - 12, y), 30, GOLD, bold=True, anchor="midright").left
        middle = (title.right + left) / 2
        ui.name(party.tally, (middle, y), 30, left - title.right - 40, WHITE, "center")

    def _draw_choice(self, ui: Ui, box: Box, choice: Choice, button: Button) -> None:
        guide = self.session.welcome.games[choice.game]
        ui.add(Control(choice.game, box, partial(self._click, choice), focusable=False))
        ui.fill(box, PANEL, guide.accent, PANEL_RADIUS)
        if button == "a":
            view, words = split_x(inset(box, 8), 420, 20)
            words, faces = split_y(words, 144, 0)
            ui.name(
                "Press your action button when you are ready",
                (words.left, words.top + 124),
                20,
                words.width,
                GOLD,
            )
            zoom = 1.3
        else:
            view, words = split_y(inset(box, 8), -76, 2)
            key, words = split_x(words, 60, 10)
            faces, zoom = split_y(inset(view, 4), -84)[1], 1
            ui.fill(key := inset(key, 0, 8), guide.accent)
            ui.icon(button, key.center, 38, NIGHT)
        ui.thumbnail(self.session.pictures.get(still_channel(_still(choice))), view)
        name = ui.text(guide.title, (words.left, words.top + 20 * zoom), 28 * zoom, guide.accent, bold=True)
        room = words.right - name.right - 10
        ui.text(choice.title, (name.right + 10, name.centery + 4), 16 * zoom, MIST, width=room)
        ui.paragraph(
            choice.goal, Box(words.left, words.top + 37 * zoom, words.width, 41 * zoom), 15 * zoom, WHITE
        )
        voters = [member.player for member in self.party.members if member.vote == choice.game]
        for voter, cell in zip(voters, cells(faces, len(voters), (1, 1), 2, 56), strict=True):
            ui.portrait(voter, cell.center, cell.height)

    def _click(self, choice: Choice) -> None:
        """The mouse votes for whoever here has not, or else for all of them."""
        here = self.people.here
        undecided = [slot for slot, members in here.items() if not members[0].vote]
        self._vote(undecided[:1] or list(here), choice)

    def _vote(self, slots: list[int], choice: Choice) -> None:
        for slot in slots:
            self.shell.send(Vote(slot, choice.game))


def _still(choice: Choice) -> str:
    return f"{choice.game}/{choice.level}"
