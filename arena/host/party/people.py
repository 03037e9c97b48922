"""A party's people, and the screens that they play from."""

from collections.abc import Sequence
from hashlib import sha256

from arena.engine.clock import Clock
from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.host.game_host import GameHost
from arena.host.party.cup_record import CupRecord
from arena.host.screens.screen import Screen
from arena.host.screens.screens import Screens
from arena.league.own_looks import OwnLooks
from arena.league.plan import Controller, Entrant, Source
from arena.league.roster import Roster
from arena.link.party import MAX_PEOPLE
from arena.link.showing import Guest

_RELOAD_SECONDS = 15  # someone who has been away for less is still dealt a match
_HOST = "host"


class People:
    def __init__(
        self, games: Sequence[str], roster: Roster, looks: OwnLooks, screens: Screens, clock: Clock
    ) -> None:
        self.playing: dict[Guest, int] = {}  # those in the party's matches, and their entrants
        self._games, self._roster, self._looks, self._screens = games, roster, looks, screens
        self._now = clock.now
        self._by_key: dict[str, Screen] = {}
        self._seated_at: dict[Guest, Screen] = {}

    def open(self, record: CupRecord) -> None:
        self._record = record
        for entrant in self._entrants.values():
            self._looks.give(self._contestant(entrant), entrant.look)
        self.find_screens()

    @property
    def controllers(self) -> dict[int, Controller]:
        """Of all who have not left, by entrant."""
        entrants = enumerate(self._record.plan.entrants)
        return {n: each.controller for n, each in entrants if each.controller and not each.has_left}

    @property
    def here(self) -> dict[int, Controller]:
        return {n: controller for n, controller in self.controllers.items() if self._is_here(controller)}

    def at(self, screen: Screen, slot: int) -> list[int]:
        wanted = Controller(_key(screen), slot)
        return [number for number, controller in self.controllers.items() if controller == wanted]

    def screen_of(self, number: int) -> Screen | None:
        controller = self.controllers.get(number)
        return self._by_key.get(controller.screen) if controller else None

    def find_screens(self) -> None:
        """A device that has joined needs no join code to come back, even to a host that has restarted."""
        wanted = {controller.screen for controller in self.controllers.values()}
        self._by_key = {key: screen for key, screen in self._by_key.items() if key in wanted}
        for screen in self._screens.connected:
            known = self._by_key.get(key := _key(screen))
            if key in wanted and not (known and known.connection):
                self._by_key[key] = screen
                self._screens.make_guest(screen)

    def join(self, screen: Screen, slot: int, name: str, share: bool) -> None:
        there = self.at(screen, slot)
        if screen.people.get(slot, (None, None))[1] not in self.playing:
            screen.stand(slot)
        contestant = self._identify(screen, slot, name, is_further=bool(there) and (share or len(there) > 1))
        number, controller = self._record.find(contestant.id), Controller(_key(screen), slot)
        earlier = self.here.get(-1 if number is None else number, controller)
        if (earlier.screen == _HOST) != (controller.screen == _HOST):
            raise Refusal(f"{contestant.name} is in the party already, on another device.")
        replaced = there if len(there) == 1 and not share and there != [number] else []
        others = {n: each for n, each in self._entrants.items() if n != number and n not in replaced}
        if len(others) >= MAX_PEOPLE and not self._make_room(others):
            raise Refusal(f"The party is full: it takes {MAX_PEOPLE} people.")
        for each in replaced:
            if each not in self._record.cup.played:  # they are only choosing their name
                self._looks.hand_over(self._contestant(self._entrants[each]), contestant)
            self.leave(each)
        (contestant,) = self._roster.keep([contestant])
        look = self._looks.of(contestant, {each.look for each in others.values()})
        sources = dict.fromkeys(self._games, Source("person", contestant.id))
        self._by_key[controller.screen] = screen
        self._record.enter(Entrant(contestant.name, sources, look, controller))

    def leave(self, number: int) -> None:
        for person in [person for person, entrant in self.playing.items() if entrant == number]:
            self.stand(person)
        self._record.mark_left(number)

    def player(self, number: int) -> Guest:
        entrant, screen = self._record.plan.entrants[number], self.screen_of(number)
        contestant, slot = self._contestant(entrant), entrant.controller.slot if entrant.controller else 0
        person = Guest(contestant.name, screen.id if screen else 0, slot, screen.address if screen else "")
        person.contestant, person.look = contestant, entrant.look
        person.present = bool(screen and screen.connection)
        return person

    def seat(self, number: int, screen: Screen, host: GameHost) -> Guest:
        person = self.player(number)
        screen.seat(host, person)
        self.playing[person], self._seated_at[person] = number, screen
        return person

    def stand(self, person: Guest) -> None:
        self.playing.pop(person, None)
        screen = self._seated_at.pop(person, None)
        if screen and screen.people.get(person.slot, (None, None))[1] is person:
            screen.stand(person.slot)

    @property
    def _entrants(self) -> dict[int, Entrant]:
        return {number: self._record.plan.entrants[number] for number in self.controllers}

    def _is_here(self, controller: Controller) -> bool:
        screen = self._by_key.get(controller.screen)
        if screen is None or not (screen.connection or self._now() < screen.parted_at + _RELOAD_SECONDS):
            return False
        # They may have gone to a lobby.
        return controller.slot not in screen.people or screen.people[controller.slot][1] in self.playing

    def _make_room(self, others: dict[int, Entrant]) -> bool:
        """People go home without saying so."""
        here = self.here
        away = next((number for number in others if number not in here), None)
        if away is not None:
            self.leave(away)
            del others[away]
        return away is not None

    def _identify(self, screen: Screen, slot: int, name: str, *, is_further: bool) -> Contestant:
        person = Guest(name, screen.id, slot, screen.address)
        if screen.role == "organiser":
            self._roster.identify_at_host(person)
        else:
            device = f"{screen.device}/{slot}" + (f"/{name.casefold()}" if is_further else "")
            self._roster.identify_guest(person, device, f"Joined from {screen.address}")
        self._roster.release(person)
        return person.contestant

    def _contestant(self, entrant: Entrant) -> Contestant:
        known = self._roster.find(entrant.source.value)
        return known or self._roster.keep([Contestant(entrant.source.value, entrant.name, "person")])[0]


def _key(screen: Screen) -> str:
    """It is stored, so it must not give the device's secret away."""
    if screen.role == "organiser":
        return _HOST
    return sha256(ascii((screen.device, screen.address)).encode()).hexdigest()[:32]
