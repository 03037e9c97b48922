"""Setting up a tournament, or resuming a saved one."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import TypeVar
from weakref import WeakKeyDictionary

from arena.engine.looks import screen_name
from arena.engine.palette import ALARM, GOLD
from arena.engine.text import minutes_and_seconds
from arena.league.heats import MIN_SEATS
from arena.league.plan import Format
from arena.link import LevelInfo, league
from arena.link.wording import FORMAT_TITLES
from arena.window.inbox import News
from arena.window.pages.dialogs import Choice, Option
from arena.window.pages.league.board import LiveBoard
from arena.window.pages.league.draft import PENTATHLON, Draft, fresh_seed
from arena.window.pages.league.entry_list import EntryList
from arena.window.pages.league.parts import BELOW_TABS, TROPHY, Tab, draw_stepper, draw_tabs, game_tab
from arena.window.pages.page import Page
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell
from arena.window.ui import FOOTER, Box, Ui, inset, rows, split_x, split_y

T = TypeVar("T")

ASK_SECONDS = 2.0  # so that bots which connect meanwhile are on offer
MAX_TEXT = 40
GAMES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 50, 99)
PATIENCES = (10, 20, 30, 60, 120, 300, 600)
# What the number of games is called, and how the format goes.
ABOUT = {
    "knockout": ("Best of", "Lose a pairing and you are out. The top seeds get any byes, and meet last."),
    "round-robin": ("Games a pairing", "Everyone meets everyone. A win is one point, and a draw is a half."),
    "heats": ("Games a heat", "Up to eight play at once, and the best of each heat go on to the final."),
    PENTATHLON: (
        "Games a bout",
        "All five games, as heats or a knockout. Each earns a point for every team that you finish above.",
    ),
}

# Leaving the page must not lose what was typed.
_drafts: WeakKeyDictionary[Shell, Draft] = WeakKeyDictionary()


def tournament_page(shell: Shell) -> Page:
    return LiveBoard(shell) if shell.session.tournament.plan else Setup(shell)


class Setup(Page):
    title = "New tournament"
    accent = GOLD

    def __init__(self, shell: Shell) -> None:
        levels = {lobby.game: lobby.level for lobby in shell.session.overview.lobbies}
        self.draft = _drafts.setdefault(shell, Draft(levels))
        super().__init__(shell, f"tab {self.draft.game}")
        self._list = EntryList(shell, self.draft, self.focus)
        self._saved: list[str] = []
        self._asked_at = -inf

    def hear(self, news: News) -> None:
        if isinstance(news, league.Entrants):
            self._list.candidates, self._saved = news.candidates, news.saved

    def update(self, now: float) -> None:
        if self.session.tournament.plan:
            self.draft.name, self.draft.seed = "", fresh_seed()
            self.close()
            self.shell.open(LiveBoard(self.shell))
        elif now - self._asked_at > ASK_SECONDS:
            self._asked_at = now
            self.shell.send(league.AskEntrants())

    def draw(self, ui: Ui) -> None:
        self.header(ui, art=TROPHY)
        games = [game_tab(*each) for each in self.session.welcome.games.items()]
        draw_tabs(ui, [Tab(PENTATHLON, "Pentathlon"), *games], self.draft.game, self._choose_game)
        rules, entrants = split_x(BELOW_TABS, 440)
        self._draw_rules(ui, rules)
        self._list.draw(ui, entrants)
        rest, start = split_x(FOOTER, -300)
        words, resume = split_x(rest, -260)
        ui.button(
            "resume", resume, "Resume a saved one", self._ask_saved if self._saved else None, icon="restart"
        )
        lacking = next((entrant for entrant in self.draft.entrants if self.draft.gaps(entrant)), None)
        begin = self._begin if len(self.draft.entrants) > 1 and not lacking else None
        ui.button("start", start, "Start", begin, icon="play", primary=True, size=23)
        if lacking:
            game = self.draft.gaps(lacking)[0].capitalize()
            problem = f"{screen_name(lacking.name)} has nobody to play {game}."
            ui.text(problem, words.midleft, 17, ALARM, width=words.width)
        else:
            self.hints(ui)

    def _draw_rules(self, ui: Ui, box: Box) -> None:
        draft = self.draft
        form = PENTATHLON if draft.game == PENTATHLON else draft.format
        games_label, about = ABOUT[form]
        ui.panel(box)
        controls, words = split_y(inset(box, 14), -66, 12)
        name, form_row, level, games, patience, seed, unseen = rows(controls, 7, 8)
        ui.field("name", name, "Name", draft.title(self._saved), partial(self._ask_text, "name"))
        if form == PENTATHLON:
            ui.field("format", form_row, "Format", "A points cup over five events", None)
            titles = dict.fromkeys(map(self._level_title, draft.played))
            ui.field("level", level, "Levels", ", ".join(titles), self._ask_whose_level)
        else:
            step = partial(self._step, "format", self._formats)
            draw_stepper(ui, "format", form_row, "Format", FORMAT_TITLES[form], step)
            ui.field(
                "level", level, "Level", self._level_title(draft.game), partial(self._ask_level, draft.game)
            )
        draw_stepper(ui, "games", games, games_label, str(draft.games), partial(self._step, "games", GAMES))
        step = partial(self._step, "patience", PATIENCES)
        draw_stepper(ui, "patience", patience, "Forfeit after", minutes_and_seconds(draft.patience), step)
        ui.field("seed", seed, "Seed", draft.seed, partial(self._ask_text, "seed"))
        switch = partial(self._step, "unseen", (False, True), 1)
        ui.toggle("unseen", unseen, "Bots' games unseen, off the screen", draft.unseen, switch)
        ui.paragraph(about, inset(words, 6, 0), 16)

    @property
    def _formats(self) -> list[Format]:
        lobby = self.session.lobby(self.draft.game)
        too_few = lobby.level == self.draft.levels[lobby.game] and lobby.max_seats < MIN_SEATS
        return ["knockout", "round-robin"] if too_few else ["knockout", "round-robin", "heats"]

    def _choose_game(self, game: str) -> None:
        self.draft.game = game
        if game != PENTATHLON and self.draft.format not in self._formats:
            self.draft.format = self._formats[0]

    def _step(self, setting: str, values: Sequence[T], step: int) -> None:
        value = getattr(self.draft, setting)
        place = values.index(value) + step if value in values else 0
        setattr(self.draft, setting, values[place % len(values)])

    def _ask_text(self, setting: str) -> None:
        def change(text: str) -> None:
            setattr(self.draft, setting, text or getattr(self.draft, setting))

        shown = self.draft.title(self._saved) if setting == "name" else self.draft.seed
        self.shell.open(TextEntry(self.shell, setting.capitalize(), shown, change, limit=MAX_TEXT))

    def _levels(self, game: str) -> list[LevelInfo]:
        return [level for level in self.session.lobby(game).levels if not level.problem]

    def _level_title(self, game: str) -> str:
        name = self.draft.levels[game]
        return next((level.title for level in self._levels(game) if level.name == name), name)

    def _ask_whose_level(self) -> None:
        options = [
            Option(f"{game.capitalize()}: {self._level_title(game)}", partial(self._ask_level, game), "edit")
            for game in self.draft.played
        ]
        self.shell.open(Choice(self.shell, "Levels", options))

    def _ask_level(self, game: str) -> None:
        levels = self.draft.levels
        options = [
            Option(
                each.title,
                partial(levels.update, {game: each.name}),
                "check" * (each.name == levels[game]),
                each.about,
            )
            for each in self._levels(game)
        ]
        self.shell.open(Choice(self.shell, "Level", options))

    def _ask_saved(self) -> None:
        send = self.shell.send
        options = [
            Option(name, partial(send, league.ResumeTournament(name)), "trophy") for name in self._saved
        ]
        self.shell.open(Choice(self.shell, "Resume a tournament", options))

    def _begin(self) -> None:
        self.shell.send(league.BeginTournament(self.draft.plan(self._saved)))
