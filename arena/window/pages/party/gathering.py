"""Before a cup: who is in, how to join, and the cup's rules."""

from functools import partial

from arena.engine.palette import GOLD, MIST
from arena.link.party import MAX_PEOPLE, MAX_ROUNDS, StartCup
from arena.link.workshop import LaunchBot
from arena.window.devices import Press
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.league.parts import draw_stepper
from arena.window.pages.party.invitation import draw_invitation, draw_join_keys
from arena.window.pages.party.member_cards import MemberCards
from arena.window.pages.party.people import People
from arena.window.pages.party.view import View
from arena.window.pages.workshop.new_bot import NewBotForm
from arena.window.shell import Shell
from arena.window.ui import BODY, FOOTER, Box, Ui, split_x, split_y

SIDE_WIDTH = 332


class Gathering(View):
    def __init__(self, shell: Shell, people: People) -> None:
        super().__init__(shell, people)
        self._cards = MemberCards(shell, people)
        self._rounds, self._voting = self.party.rounds, self.party.voting

    @property
    def summary(self) -> str:
        party = self.party
        if party.seconds_left is not None:
            return f"The cup goes on in {party.seconds_left} s"
        if party.unfinished:
            away = sum(not (each.player.present or each.has_left) for each in party.members)
            return f"A cup is unfinished  ·  {party.title}" + (f"  ·  {away} away" if away else "")
        count = sum(each.player.kind == "person" and not each.has_left for each in party.members)
        return f"{count} of {MAX_PEOPLE} people are in. Everyone plays every round."

    def handle(self, press: Press) -> bool:
        if press.action == "pause" and press.on_gamepad and self.session.organiser:
            self.start()
            return True
        return super().handle(press)

    def start(self, *, afresh: bool = False) -> None:
        self.shell.send(StartCup(self._rounds, self._voting, afresh))

    def draw(self, ui: Ui) -> None:
        main, side = split_x(BODY, -SIDE_WIDTH, 20)
        cards, keys = split_y(main, -34, 12)
        self._cards.draw(ui, cards)
        draw_join_keys(ui, keys, self.shell.preferences)
        draw_invitation(ui, side, self.session)
        options, start = split_x(FOOTER, -SIDE_WIDTH, 20)
        person, options = split_x(options, 176, 8)
        ui.button("add person", person, "Add a player", self.people.add, icon="keyboard")
        if self.session.organiser:
            self._draw_rules(ui, options)
            self._draw_start(ui, start)
        elif self.people.here:
            ui.text("Waiting for the host to start", start.center, 20, MIST, bold=True, anchor="center")
        else:
            join = partial(self.people.join, self.shell.slot)
            ui.button("start", start, "Join the party", join, primary=True, size=23)

    def _draw_rules(self, ui: Ui, box: Box) -> None:
        bot, rest = split_x(box, 150, 8)
        rounds, choosing = split_x(rest, 232, 8)
        ui.button("add bot", bot, "Add a bot", self._offer_bots, icon="bot")
        draw_stepper(ui, "rounds", rounds, "Rounds", str(self._rounds), self._step_rounds)
        ui.toggle("voting", choosing, "Vote for each game", self._voting, self._switch_voting)

    def _draw_start(self, ui: Ui, box: Box) -> None:
        label = "Start the cup"
        if self.party.unfinished:
            (afresh, box), label = split_x(box, 150, 8), "Go on"
            ui.button("afresh", afresh, "Start afresh", self._ask_afresh, ink=GOLD)
        ui.button("start", box, label, self.start, icon="play", primary=True, size=23)

    def _step_rounds(self, step: int) -> None:
        self._rounds = (self._rounds - 1 + step) % MAX_ROUNDS + 1

    def _switch_voting(self) -> None:
        self._voting = not self._voting

    def _ask_afresh(self) -> None:
        options = [
            Option("Keep it", lambda: None, "left"),
            Option("Start afresh, from no points", partial(self.start, afresh=True), "restart", grave=True),
        ]
        self.shell.open(Choice(self.shell, "Give up the unfinished cup?", options))

    def _offer_bots(self) -> None:
        shell, games = self.shell, self.session.welcome.games
        options = [
            Option(
                f"{folder.name}  ·  {games[lobby.game].title}",
                partial(shell.send, LaunchBot(lobby.game, folder.folder)),
                "warning" if folder.problem else "bot",
            )
            for lobby in self.session.overview.lobbies
            for folder in lobby.folders
        ]
        for game, guide in games.items():
            options.append(Option(f"Make a new {guide.title} bot", partial(self._make_bot, game), "plus"))
        shell.open(Choice(shell, "Which bot joins?", options))

    def _make_bot(self, game: str) -> None:
        self.shell.open(NewBotForm(self.shell, game))
