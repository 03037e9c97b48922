"""Who is who. An id is a hash of how its contestant is known, so every host and command agrees on it."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from arena.engine.contestant import HOUSE, Contestant, Kind, allowed_name
from arena.engine.errors import Refusal
from arena.engine.match import Player
from arena.engine.text import MAX_NAME_LENGTH, is_blank, numbered_names, printable

_MAX_ORIGIN_LENGTH = 1000
_ID_LENGTH = 16
VERSION_1_PREFIX = "v1-"  # of the ids of those who were known only by name
_AT_HOST = "Named at the host's keyboard"
_PEOPLE = ""  # in place of a game: a bot may be in every game at once, but a person is in one
_PARTY = "party"  # likewise


@lru_cache(maxsize=2048)  # each of many connections of one name tries those of all the earlier ones
def connected_id(salt: str, address: str, claim: str, copy: int) -> str:
    """The salt keeps the address from being guessed from the id, which every screen is told."""
    return _id("connected", salt, address, claim, copy)


def guest_id(device: str, copy: int = 1) -> str:
    return _id("guest", device, copy)


def folder_id(folder: Path) -> str:
    return _id("folder", folder)


def _id(*facts: object) -> str:
    return sha256(ascii(list(map(str, facts))).encode()).hexdigest()[:_ID_LENGTH]


class Roster:
    """Those with stored results, and those who are here. The rest are forgotten as they leave."""

    def __init__(self) -> None:
        self._salt = ""
        self._by_id: dict[str, Contestant] = {}  # aliases too
        # Without regard to letter case. Only those from version 1 can share one.
        self._by_name: dict[str, list[Contestant]] = {}
        self._renamed: dict[str, Contestant] = {}  # by their own claims, and not saved yet
        self._kept: set[str] = set()
        self._here: set[tuple[str, str]] = set()  # the game and id of each who has a player
        self._games: dict[Player, str] = {}
        self.keep(HOUSE.values())

    @property
    def contestants(self) -> list[Contestant]:
        return list(dict.fromkeys(self._by_id.values()))

    def find(self, contestant_id: str) -> Contestant | None:
        return self._by_id.get(contestant_id)

    def named(self, name: str, kind: Kind) -> Contestant | None:
        alike = [each for each in self._by_name.get(name.casefold(), ()) if each.kind == kind]
        return min(alike, key=lambda each: each.name != name, default=None)

    def identify_bot(self, bot: Player, game: str, address: str, claim: str) -> None:
        """A further connection of one name and address is a further contestant, for as long as it lasts."""
        self._salt = self._salt or secrets.token_hex()
        origin = f"Connects from {address} as {bot.name}"
        if bot in self._games and bot.contestant.origin == origin:
            return
        self.release(bot)
        ids = (connected_id(self._salt, address, claim, copy) for copy in count(1))
        free = next(each for each in ids if not self._is_held(game, each))
        self._hold(bot, game, self.find(free) or self._add(free, "bot", claim, [bot.name], origin))
        bot.contestant.origin = origin

    def identify_guest(self, person: Player, device: str, origin: str) -> None:
        """A new name renames its contestant. The one it gave before does not undo the organiser's choice."""
        self.release(person)
        ids = (guest_id(device, copy) for copy in count(1))
        free = next(each for each in ids if not self._is_held(_PEOPLE, each))
        answered = self.find(_id("answered", device, person.name.casefold()))
        if answered and not (self.find(free) or self._is_held(_PEOPLE, answered.id)):
            self._alias(answered, free)
        contestant = self.find(free) or self._add(free, "person", person.name, [person.name], origin)
        self._follow_claim(contestant, free, person.name, [person.name])
        self._hold(person, _PEOPLE, contestant)

    def identify_at_host(self, person: Player) -> None:
        """Whoever has the name that was picked at the host's keyboard, unless they are seated elsewhere."""
        self.release(person)
        self._hold(person, _PEOPLE, self._person(person.name, lambda each: self._is_held(_PEOPLE, each.id)))

    def answer_for(self, contestant_id: str, name: str, device: str) -> Contestant:
        """An entrant, whose name was picked at the host. A new guest who gives it later is them."""
        (contestant,) = self.keep([self.find(contestant_id) or self._person(name, lambda _: False)])
        if not self.find(alias := _id("answered", device, name.casefold())):
            self._alias(contestant, alias)
        return contestant

    def entered(self, contestant_id: str, name: str) -> Contestant:
        """A connected bot that is a tournament's entrant, which may be away and have no results yet."""
        return self.find(contestant_id) or self._add(
            contestant_id, "bot", name, [name], "Entered in a tournament"
        )

    def folder(self, path: Path, claim: str, names: Sequence[str]) -> Contestant:
        """It takes the first of the `names` that is free, when it is new and when its `claim` changes."""
        own_id, origin = folder_id(path), printable(f"Launched from {path}", _MAX_ORIGIN_LENGTH)
        contestant = self.find(own_id) or self._add(own_id, "bot", claim, names, origin)
        self._kept.add(contestant.id)
        self._follow_claim(contestant, own_id, claim, names)
        return contestant

    def hold_in_party(self, person: Player) -> None:
        """Its contestant stays on the roster until it is released, and is free to take any seat meanwhile."""
        self._hold(person, _PARTY, self._known(person.contestant))

    def take_renamed(self) -> list[Contestant]:
        renamed, self._renamed = self._renamed, {}
        return list(renamed.values())

    def release(self, player: Player) -> None:
        if (game := self._games.pop(player, None)) is not None:
            contestant = player.contestant
            self._here.discard((game, contestant.id))
            is_elsewhere = any((other, contestant.id) in self._here for other in set(self._games.values()))
            if contestant.id not in self._kept and not is_elsewhere:
                self._forget(contestant)

    def keep(self, contestants: Iterable[Contestant]) -> list[Contestant]:
        """From now on, even those who have left already. Gives each as the roster has it."""
        kept = []
        for contestant in contestants:
            kept.append(self._known(contestant))
            self._kept.add(kept[-1].id)
        return kept

    def check_name(self, contestant: Contestant, name: str) -> None:
        if is_blank(name) or name != allowed_name(name):
            raise Refusal("A name needs some letters, and only a house bot's may begin with house:")
        if not self._is_free_for(contestant, name):
            advice = " If they are the same, merge them." if self.named(name, contestant.kind) else ""
            raise Refusal(f"There is already a contestant called {name}.{advice}")

    def load(self, salt: str, stored: Iterable[Contestant]) -> None:
        """Follow the database, which has every rename and merge, and what other commands have added."""
        self._salt = self._salt or salt
        for each in stored:
            known = self._by_id.get(each.id, each)
            if known.claim is None:
                known.claim, known.origin = each.claim, each.origin
            name = each.name if each.claim in (None, known.claim) else known.name
            for merged in {self._by_id.get(alias, known) for alias in each.aliases} - {known}:
                self._forget(merged)
                merged.id, merged.name = each.id, name  # for the players and matches that still have it
            known.aliases |= each.aliases
            self._by_id |= dict.fromkeys(known.ids, known)
            self._kept.add(known.id)
            self._give_name(known, name)
        self._here = {(game, player.contestant.id) for player, game in self._games.items()}
        for player in self._games:
            player.contestant = self._by_id[player.contestant.id]

    def _known(self, contestant: Contestant) -> Contestant:
        if contestant.id not in self._by_id:
            self._by_id[contestant.id] = contestant
            self._set_name(contestant, contestant.name)
        return self._by_id[contestant.id]

    def _is_held(self, game: str, contestant_id: str) -> bool:
        contestant = self.find(contestant_id)
        return contestant is not None and (game, contestant.id) in self._here

    def _hold(self, player: Player, game: str, contestant: Contestant) -> None:
        player.contestant, self._games[player] = contestant, game
        self._here.add((game, contestant.id))

    def _person(self, name: str, is_busy: Callable[[Contestant], bool]) -> Contestant:
        if (named := self.named(name, "person")) and not is_busy(named):
            if named.claim is None:
                named.claim, named.origin = name, _AT_HOST
            return named
        # One whose name got a number is still meant. One that the organiser has renamed is not.
        stem = allowed_name(name)[: MAX_NAME_LENGTH - len("-999")].casefold()
        ids = (_id("host", name.casefold(), copy) for copy in count(1))
        while contestant := self.find(free := next(ids)):
            if contestant.name.casefold().startswith(stem) and not is_busy(contestant):
                return contestant
        return self._add(free, "person", name, [name], _AT_HOST)

    def _add(self, new_id: str, kind: Kind, claim: str, names: Sequence[str], origin: str) -> Contestant:
        contestant = self.named(names[0], kind)
        if contestant and contestant.claim is None and contestant.name == names[0]:
            # Version 1 knew only names, so its results go to the first who comes under that name.
            contestant.claim, contestant.origin = claim, origin
            self._alias(contestant, new_id)
        else:
            contestant = self._by_id[new_id] = Contestant(new_id, "", kind, origin, claim)
            self._set_name(contestant, *names)
        return contestant

    def _alias(self, contestant: Contestant, alias: str) -> None:
        contestant.aliases |= {alias}
        self._by_id[alias] = contestant

    def _follow_claim(self, contestant: Contestant, known_by: str, claim: str, names: Sequence[str]) -> None:
        """Unless it was merged into another, whose name is not its to change."""
        is_heir = contestant.id.startswith(VERSION_1_PREFIX) and contestant.aliases == {known_by}
        if contestant.claim != claim and (known_by == contestant.id or is_heir):
            contestant.claim = claim
            self._set_name(contestant, *names)
            if contestant.id in self._kept:
                self._renamed[contestant.id] = contestant

    def _set_name(self, contestant: Contestant, *wanted: str) -> None:
        """The first that is free, or else the first with a number."""
        choices = wanted if contestant.kind == "house" else tuple(map(allowed_name, wanted))
        names = chain(choices, numbered_names(choices[0]))
        self._give_name(contestant, next(name for name in names if self._is_free_for(contestant, name)))

    def _is_free_for(self, contestant: Contestant, name: str) -> bool:
        return all(each is contestant for each in self._by_name.get(name.casefold(), ()))

    def _give_name(self, contestant: Contestant, name: str) -> None:
        self._drop_name(contestant)
        others = self._by_name.get(name.casefold(), [])
        contestant.name, self._by_name[name.casefold()] = name, [*others, contestant]
        for other in others:
            if other.name == name:  # one that is not stored yet gives way
                self._set_name(other, name)

    def _drop_name(self, contestant: Contestant) -> None:
        key = contestant.name.casefold()
        if others := [each for each in self._by_name.pop(key, []) if each is not contestant]:
            self._by_name[key] = others

    def _forget(self, contestant: Contestant) -> None:
        self._drop_name(contestant)
        for each in contestant.ids:
            self._by_id.pop(each, None)
