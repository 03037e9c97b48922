"""The organiser's word on a game, an entrant or the whole tournament."""

from functools import partial

from arena.league.board import BoardMatch, Standing
from arena.league.wording import ordinal
from arena.link.league import CloseTournament, CorrectGame, Disqualify
from arena.window.pages.dialogs import Choice, Option, dialog_frame
from arena.window.pages.league.parts import draw_stepper
from arena.window.pages.league.sheets import BoardLayout, Card
from arena.window.pages.page import Page
from arena.window.shell import Shell
from arena.window.ui import Ui, centred, columns, rows, split_y

ROW_HEIGHT = 50
_CANCEL = Option("Cancel", lambda: None, "left")


def rule_on_bout(shell: Shell, layout: BoardLayout, card: Card) -> None:
    matches = card.bout.matches
    if len(matches) == 1:
        shell.open(Correction(shell, layout, card.title, matches[0]))
    elif matches:
        options = [
            Option(
                f"Game {n}",
                partial(shell.open, Correction(shell, layout, f"{card.title}, game {n}", match)),
                "edit",
                _outcome(layout, match),
            )
            for n, match in enumerate(matches, 1)
        ]
        shell.open(Choice(shell, card.title, options))


def rule_on_entrant(shell: Shell, layout: BoardLayout, standing: Standing) -> None:
    send = partial(shell.send, Disqualify(standing.entrant, not standing.disqualified))
    if standing.disqualified:
        ruling = Option("Reinstate", send, "check")
    else:
        ruling = Option("Disqualify", send, "cross", grave=True)
    shell.open(Choice(shell, layout.name(standing.entrant), [_CANCEL, ruling]))


def ask_to_close(shell: Shell) -> None:
    close = Option("Close it; it can be resumed", partial(shell.send, CloseTournament()), "exit", grave=True)
    shell.open(Choice(shell, "Close the tournament?", [_CANCEL, close]))


class Correction(Page):
    dialog = True

    def __init__(self, shell: Shell, layout: BoardLayout, title: str, match: BoardMatch) -> None:
        super().__init__(shell, "place 0")
        self.title = title
        self._match = match
        self._names = [layout.name(entrant) for entrant in match.seats]
        self._ranks = list(match.ranks or [1] * len(match.seats))

    def draw(self, ui: Ui) -> None:
        body = dialog_frame(ui, centred(680, 160 + ROW_HEIGHT * len(self._names)), self)
        places, buttons = split_y(body, -48, 16)
        for seat, row in enumerate(rows(places, len(self._names), 4)):
            rank = self._ranks[seat]
            place = ordinal(rank) if rank else "Forfeit"
            draw_stepper(ui, f"place {seat}", row, self._names[seat], place, partial(self._step, seat))
        again, save = columns(buttons, 2)
        replay = None if self._match.ranks is None else partial(self._rule, None)
        ui.button("again", again, "Have it played again", replay, icon="restart")
        ui.button(
            "save",
            save,
            "Set this result",
            lambda: self._rule(tuple(self._ranks)),
            icon="check",
            primary=True,
        )

    def _step(self, seat: int, step: int) -> None:
        self._ranks[seat] = ((self._ranks[seat] or 0) + step) % (len(self._ranks) + 1) or None

    def _rule(self, ranks: tuple[int | None, ...] | None) -> None:
        self.shell.send(CorrectGame(self._match.key, ranks))
        self.close()


def _outcome(layout: BoardLayout, match: BoardMatch) -> str:
    if match.ranks is None:
        return "Not played yet"
    return ",  ".join(
        f"{layout.name(entrant)} {ordinal(rank) if rank else 'forfeited'}"
        for entrant, rank in zip(match.seats, match.ranks, strict=True)
    )
