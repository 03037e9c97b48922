"""The entrants of a tournament that is being set up, and who plays for each."""

from collections.abc import Sequence
from functools import partial
from random import shuffle

from arena.engine.guide import SKILLS
from arena.engine.looks import screen_name
from arena.engine.palette import ALARM, MIST
from arena.engine.text import MAX_NAME_LENGTH
from arena.league.plan import MAX_ENTRANTS, Entrant, Source
from arena.link.league import Candidate
from arena.window.pages.dialogs import Choice, Option, character_option
from arena.window.pages.league.draft import Draft
from arena.window.pages.league.parts import source_icon
from arena.window.pages.text_entry import TextEntry
from arena.window.shell import Shell
from arena.window.ui import Box, Ui, columns, inset, split_x, split_y
from arena.window.ui.focus import Focus
from arena.window.ui.widgets import FAINT, Action

LIST = "entrants"
ROW_HEIGHT = 46
FULL_FIELDS = (4, 8, 16, 32, 64)
MAX_TYPED = MAX_ENTRANTS * (MAX_NAME_LENGTH + len(", "))
NO_BOTS = "Connect a bot to its game's port, or put its folder in the bots folder."


class EntryList:
    def __init__(self, shell: Shell, draft: Draft, focus: Focus) -> None:
        self.candidates: list[Candidate] = []
        self._shell, self._draft, self._focus = shell, draft, focus

    def draw(self, ui: Ui, box: Box) -> None:
        entrants = self._draft.entrants
        ui.panel(box, f"Entrants  {len(entrants)}" + "   ·   the top seed first" * bool(entrants))
        head, rest = split_y(inset(box, 14, 10), 32, 8)
        body, buttons = split_y(rest, -48, 8)
        mix, clear = columns(split_x(head, -236)[1], 2, 8)
        if len(entrants) > 1:
            ui.button(
                "shuffle", mix, "Shuffle", partial(shuffle, entrants), icon="shuffle", ink=MIST, size=15
            )
            ui.button("clear", clear, "Clear", self._ask_to_clear, icon="bin", ink=MIST, size=15)
        elif not entrants:
            ui.nothing(body, "person", "Who is playing?", "Add from 2 to 64 people and bots.")
        for n, row in ui.list_rows(LIST, body, len(entrants), ROW_HEIGHT):
            self._draw_entrant(ui, n, row)
        waiting = len(self._draft.bots_on_offer(self.candidates))
        adders = (
            ("add people", "Add people", "person", self._ask_for_people),
            ("add bots", f"Add bots ({waiting})", "bot", self._ask_for_bots),
            ("add house bots", "Add house bots", "house", self._ask_for_house_bots),
        )
        for (control_id, label, icon, ask), cell in zip(
            adders, columns(buttons.move_to(height=44), 3, 8), strict=True
        ):
            ui.button(control_id, cell, label, ask if self._draft.room else None, icon=icon)

    def _draw_entrant(self, ui: Ui, n: int, row: Box) -> None:
        entrant, played = self._draft.entrants[n], self._draft.played
        row, tools = split_x(row, -134, 4)
        ui.row((LIST, n), row, partial(self._manage, n))
        actions: dict[str, Action | None] = {
            "up": partial(self._move, n, n - 1, "up") if n else None,
            "down": partial(self._move, n, n + 1, "down") if n + 1 < len(self._draft.entrants) else None,
            "cross": partial(self._draft.entrants.pop, n),
        }
        for (icon, action), cell in zip(actions.items(), columns(tools, len(actions), 4), strict=True):
            ui.button((LIST, n, icon), cell, "", action, icon=icon, ink=MIST)
        ui.text(str(n + 1), (row.left + 24, row.centery), 16, FAINT, bold=True, anchor="center")
        x = row.right + 6
        for game in reversed(played):
            x -= 28
            source = entrant.sources.get(game)
            colour = self._shell.session.welcome.games[game].accent if source else ALARM
            ui.icon(source_icon(source) if source else "warning", (x, row.centery), 20, colour)
        sources = {entrant.sources.get(game) for game in played}
        words = (
            "Choose who plays" if None in sources else "A team" if len(sources) > 1 else _kind(sources.pop())
        )
        colour = ALARM if self._draft.gaps(entrant) else MIST
        end = ui.text(words, (x - 22, row.centery), 14, colour, anchor="midright").left
        ui.name(screen_name(entrant.name), (row.left + 48, row.centery), 19, end - row.left - 58)

    def _move(self, place: int, to: int, column: str = "") -> None:
        entrants = self._draft.entrants
        entrants.insert(to, entrants.pop(place))
        at_an_end = to in (0, len(entrants) - 1)
        self._focus.id = (LIST, to) if at_an_end else (LIST, to, column)

    def _ask(self, title: str, options: Sequence[Option], first: int = 0) -> None:
        self._shell.open(Choice(self._shell, title, options, first))

    def _ask_to_clear(self) -> None:
        clear = Option("Remove them all", self._draft.entrants.clear, "bin", grave=True)
        self._ask("Clear the list?", [Option("Keep them", lambda: None, "left"), clear])

    def _ask_for_people(self) -> None:
        hint = "One name, or many with commas between them."
        self._shell.open(
            TextEntry(self._shell, "People", "", self._draft.add_people, limit=MAX_TYPED, hint=hint)
        )

    def _ask_for_house_bots(self) -> None:
        draft = self._draft
        fill = [
            Option(
                f"Fill up to {size} entrants",
                partial(draft.add_house_bots, size - len(draft.entrants)),
                "house",
            )
            for size in FULL_FIELDS
            if size > len(draft.entrants)
        ]
        single = [character_option(skill, partial(draft.add_house_bots, 1, [skill])) for skill in SKILLS]
        self._ask("House bots", single + fill)

    def _ask_for_bots(self) -> None:
        draft = self._draft
        if not (bots := draft.bots_on_offer(self.candidates)):
            self._shell.notices.add(NO_BOTS, problem=False)
            return
        most = bots[: draft.room]
        options = [Option(f"All {len(most)}", partial(draft.add_bots, most), "check")] * (len(most) > 1)
        for bot in bots:
            sources = {game: source for game, source in bot.sources.items() if game in draft.played}
            detail = "; ".join(
                f"{game.capitalize()}: {self._whereabouts(each)}" for game, each in sources.items()
            )
            options.append(Option(bot.name, partial(draft.add_bots, [bot]), "bot", detail))
        self._ask("Bots", options)

    def _manage(self, place: int, first: int = 0) -> None:
        entrant = self._draft.entrants[place]
        options = []
        for n, game in enumerate(self._draft.played):
            source = entrant.sources.get(game)
            label = f"{game.capitalize()}: {self._who(source)}"
            ask = partial(self._ask_who_plays, place, game, n)
            options.append(Option(label, ask, source_icon(source) if source else "warning", grave=not source))
        options.append(Option("Rename", partial(self._ask_for_name, place), "edit"))
        options.append(Option("Make it the top seed", partial(self._move, place, 0), "crown"))
        self._ask(screen_name(entrant.name), options, first)

    def _ask_for_name(self, place: int) -> None:
        name, rename = self._draft.entrants[place].name, partial(self._draft.rename, place)
        self._shell.open(TextEntry(self._shell, "Name", screen_name(name), rename, limit=MAX_NAME_LENGTH))

    def _ask_who_plays(self, place: int, game: str, row: int) -> None:
        entrant: Entrant = self._draft.entrants[place]

        def field(source: Source) -> None:
            entrant.sources[game] = source
            if len(self._draft.played) > 1:
                self._manage(place, row + 1)

        bots = [bot.source for bot in self.candidates if bot.game == game]
        sources = [Source("person"), *bots, *(Source("house", skill) for skill in SKILLS)]
        options = [Option(self._who(each), partial(field, each), source_icon(each)) for each in sources]
        self._ask(f"Who plays {game.capitalize()}?", options)

    def _whereabouts(self, source: Source) -> str:
        address = next((bot.address for bot in self.candidates if bot.source == source), "")
        return f"connected from {address}" if address else "in the bots folder"

    def _who(self, source: Source | None) -> str:
        return next((bot.name for bot in self.candidates if bot.source == source), _kind(source))


def _kind(source: Source | None) -> str:
    if source is None:
        return "Nobody yet"
    kinds = {"person": "A person", "connected": "A connected bot", "folder": "A launched bot"}
    return kinds.get(source.kind) or f"House bot, {source.value}"
