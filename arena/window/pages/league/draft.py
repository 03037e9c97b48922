"""A tournament while it is being set up."""

import re
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

from arena.engine.errors import Refusal
from arena.engine.guide import SKILLS
from arena.engine.looks import screen_name
from arena.engine.text import MAX_NAME_LENGTH, is_blank, printable, unused_name
from arena.league.plan import MAX_ENTRANTS, Entrant, Format, Plan, Source
from arena.link.league import Candidate

PENTATHLON: Format = "pentathlon"
SEED_BYTES = 8  # too many to find by trying them all
_SEPARATORS = re.compile("[,;，、،]")


def fresh_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


@dataclass
class Draft:
    levels: dict[str, str]  # for every game
    game: str = PENTATHLON
    format: Format = "knockout"
    name: str = ""  # empty names it after its game
    games: int = 1
    patience: int = 60
    unseen: bool = False
    seed: str = field(default_factory=fresh_seed)
    entrants: list[Entrant] = field(default_factory=list)

    @property
    def played(self) -> list[str]:
        return list(self.levels) if self.game == PENTATHLON else [self.game]

    @property
    def room(self) -> int:
        return MAX_ENTRANTS - len(self.entrants)

    def gaps(self, entrant: Entrant) -> list[str]:
        """The games in which it has nobody to play."""
        return [game for game in self.played if game not in entrant.sources]

    def title(self, taken: Collection[str]) -> str:
        usual = "Pentathlon" if self.game == PENTATHLON else f"{self.game.capitalize()} cup"
        names = (f"{usual} {n}" if n > 1 else usual for n in count(1))
        return self.name or next(name for name in names if name not in taken)

    def add_people(self, typed: str) -> None:
        names = [name for part in _SEPARATORS.split(typed) if (name := printable(part, len(part)))]
        if long := next((name for name in names if len(name) > MAX_NAME_LENGTH), None):
            raise Refusal(f"A name has at most {MAX_NAME_LENGTH} characters: {long}")
        if any(map(is_blank, names)):
            raise Refusal("One of those names is only invisible characters.")
        self._check_room(len(names))
        self._check_unused(names)
        self.entrants += [Entrant(name, dict.fromkeys(self.levels, Source("person"))) for name in names]

    def add_house_bots(self, number: int, skills: Sequence[str] = SKILLS[::-1]) -> None:
        """In equal shares of the skills, the first of them seeded highest."""
        self._check_room(number)
        for n in range(number):
            skill = skills[n * len(skills) // number]
            self._add(f"house:{skill}", dict.fromkeys(self.levels, Source("house", skill)))

    def add_bots(self, bots: Sequence[Entrant]) -> None:
        self._check_room(len(bots))
        for bot in bots:
            self._add(bot.name, dict(bot.sources))

    def bots_on_offer(self, candidates: Sequence[Candidate]) -> list[Entrant]:
        """Those not yet entered. Bots of one name in different games make a team."""
        entered = {(game, source) for entrant in self.entrants for game, source in entrant.sources.items()}
        teams: list[Entrant] = []
        for bot in candidates:
            if (bot.game, bot.source) not in entered:
                mates = [team for team in teams if team.name == bot.name and bot.game not in team.sources]
                if mates:
                    mates[0].sources[bot.game] = bot.source
                else:
                    teams.append(Entrant(bot.name, {bot.game: bot.source}))
        return [team for team in teams if self.gaps(team) != self.played]

    def rename(self, place: int, typed: str) -> None:
        entrant, name = self.entrants[place], printable(typed)
        if name and name != screen_name(entrant.name):
            self._check_unused([name])
            self.entrants[place] = Entrant(name, entrant.sources)

    def plan(self, taken: Collection[str]) -> Plan:
        return Plan(
            name=self.title(taken),
            format=PENTATHLON if self.game == PENTATHLON else self.format,
            levels={game: self.levels[game] for game in self.played},
            entrants=[
                Entrant(entrant.name, {game: entrant.sources[game] for game in self.played})
                for entrant in self.entrants
            ],
            games=self.games,
            seed=self.seed,
            unseen=self.unseen,
            patience=self.patience,
        )

    def _add(self, name: str, sources: dict[str, Source]) -> None:
        taken = {entrant.name for entrant in self.entrants}
        self.entrants.append(Entrant(unused_name(printable(name) or "Bot", taken), sources))

    def _check_room(self, number: int) -> None:
        if number > self.room:
            raise Refusal(
                f"A tournament takes {MAX_ENTRANTS} entrants, so there is room for {self.room} more."
            )

    def _check_unused(self, names: list[str]) -> None:
        entered = (screen_name(entrant.name) for entrant in self.entrants)
        everyone = [name.casefold() for name in (*names, *entered)]
        if twice := next((name for name in names if everyone.count(name.casefold()) > 1), None):
            raise Refusal(f"Two entrants cannot both be called {twice}.")
