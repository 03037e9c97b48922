"""A board, cut into sheets that each fit the window at a size that a room can read."""

from dataclasses import dataclass, field
from typing import Literal

from arena.engine.looks import screen_name
from arena.league.board import Bout, Event, Standing
from arena.link.league import Tournament

STANDINGS = "standings"  # the whole tournament's tab; the others are named after their games
ROWS_A_COLUMN = 8
ROWS_A_SHEET = 2 * ROWS_A_COLUMN
BRACKET_ROUNDS = 4
CARDS_ACROSS = 4
LINES_DOWN = 14  # of names and titles, in a column of cards
_PARTS = {
    2: ("Top half", "Bottom half"),
    4: ("First quarter", "Second quarter", "Third quarter", "Last quarter"),
}


@dataclass(frozen=True)
class Card:
    title: str
    bout: Bout


@dataclass(frozen=True)
class Sheet:
    kind: Literal["bracket", "cards", "standings"]
    title: str
    columns: list[list[Card]] = field(default_factory=list)  # a bracket's rounds, or else one list
    standings: list[Standing] = field(default_factory=list)

    def has(self, bout: Bout) -> bool:
        return any(card.bout is bout for column in self.columns for card in column)


class BoardLayout:
    def __init__(self, news: Tournament) -> None:
        assert news.plan and news.board
        plan, board = self.plan, self.board = news.plan, news.board
        self.is_cup = plan.format == "pentathlon"
        self.tabs = {STANDINGS: _standings("The cup" if self.is_cup else "Standings", board.standings)}
        self.next_bout: Bout | None = None
        self.next_place = STANDINGS, 0  # its tab and sheet
        for event in board.events:
            sheets = _bracket(event) if event.format == "knockout" else _cards(event)
            if self.is_cup and event.over:
                sheets += _standings("Final places", event.standings)
            self.tabs[event.game] = sheets
            if news.next and news.next.match.game == event.game:
                self.next_bout = event.rounds[news.next.round].bouts[news.next.bout]
                holding = [n for n, sheet in enumerate(sheets) if sheet.has(self.next_bout)]
                self.next_place = event.game, holding[-1]

    def name(self, entrant: int) -> str:
        return screen_name(self.plan.entrants[entrant].name)


def _standings(title: str, standings: list[Standing]) -> list[Sheet]:
    starts = range(0, len(standings), ROWS_A_SHEET)
    return [Sheet("standings", title, standings=standings[n : n + ROWS_A_SHEET]) for n in starts]


def _bracket(event: Event) -> list[Sheet]:
    """A large one comes in parts of sixteen entrants, and then its last four rounds."""
    rounds = [[Card(each.title, bout) for bout in each.bouts] for each in event.rounds]
    if len(rounds) <= BRACKET_ROUNDS:
        return [Sheet("bracket", "Knockout", rounds)]
    count = len(rounds[BRACKET_ROUNDS - 1])
    parts = [
        Sheet(
            "bracket",
            title,
            [
                cards[n * len(cards) // count : (n + 1) * len(cards) // count]
                for cards in rounds[:BRACKET_ROUNDS]
            ],
        )
        for n, title in enumerate(_PARTS[count])
    ]
    return [*parts, Sheet("bracket", "The last sixteen", rounds[-BRACKET_ROUNDS:])]


def _cards(event: Event) -> list[Sheet]:
    cards = [Card(bout.title or each.title, bout) for each in event.rounds for bout in each.bouts]
    lines = 1 + max(len(card.bout.entrants) for card in cards)
    most = CARDS_ACROSS * (LINES_DOWN // lines)
    title = "Heats" if event.format == "heats" else "Pairings"
    return [Sheet("cards", title, [cards[n : n + most]]) for n in range(0, len(cards), most)]
