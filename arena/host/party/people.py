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
from arena.league.roster import Roster, guest_id
from arena.link import MAX_SLOTS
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
        self._held: dict[int, Guest] = {}  # by entrant, which keeps their names theirs

    def open(self, record: CupRecord) -> None:
        """With another cup. Any of its people who are waiting in a lobby give up that seat."""
        self.close()
        self._record = record
        for number, entrant in self._entrants.items():
            self._hold(number)
            self._looks.give(self._contestant(entrant), entrant.look)
        self.find_screens()
        for number, controller in self.controllers.items():
            screen = self.screen_of(number)
            if screen and (person := screen.person(controller.slot)) and not person.match:
                screen.stand(controller.slot)

    def close(self) -> None:
        while self._held:
            self._roster.release(self._held.popitem()[1])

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
                if known:
                    screen.take_people_of(known)
                self._by_key[key] = screen
                self._screens.make_guest(screen)

    def join(self, screen: Screen, slot: int, name: str, share: bool) -> None:
        there = self.at(screen, slot)
        if screen.person(slot) not in self.playing:
            screen.stand(slot)
        contestant = self._identify(screen, slot, name, shares=share and bool(there))
        number, controller = self._record.find(contestant.id), Controller(_key(screen), slot)
        earlier = self.here.get(-1 if number is None else number, controller)
        if earlier != controller and _HOST in (earlier.screen, controller.screen):
            raise Refusal(f"{contestant.name} is in the party already. Choose another name.")
        replaced = there if len(there) == 1 and not share and there != [number] else []
        others = {n: each for n, each in self._entrants.items() if n != number and n not in replaced}
        at_screen = sum(self.screen_of(each) is screen for each in others)
        if at_screen >= MAX_SLOTS and screen.role != "organiser":
            raise Refusal(f"At most {MAX_SLOTS} people can join from one guest's screen.")
        if len(others) >= MAX_PEOPLE and not self._make_room(others):
            raise Refusal(f"The party is full: it takes {MAX_PEOPLE} people.")
        for each in replaced:
            if each not in self._record.cup.dealt:  # they are only choosing their name
                self._looks.hand_over(self._contestant(self._entrants[each]), contestant)
            self.leave(each)
        look = self._looks.of(contestant, {each.look for each in others.values()})
        sources = dict.fromkeys(self._games, Source("person", contestant.id))
        self._by_key[controller.screen] = screen
        self._hold(self._record.enter(Entrant(contestant.name, sources, look, controller)), contestant)

    def leave(self, number: int) -> None:
        for person in [person for person, entrant in self.playing.items() if entrant == number]:
            if person.match and not (person.match.result or person.match.world.is_out(person.seat)):
                person.match.forfeit(person.seat, "left the party")
            self.stand(person)
        self._record.mark_left(number)
        self._roster.release(self._held.pop(number))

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
        self.playing[person] = number
        return person

    def stand(self, person: Guest) -> None:
        self.playing.pop(person, None)
        self._screens.stand(person)

    @property
    def _entrants(self) -> dict[int, Entrant]:
        return {number: self._record.plan.entrants[number] for number in self.controllers}

    def _is_here(self, controller: Controller) -> bool:
        screen = self._by_key.get(controller.screen)
        if screen is None or not (screen.connection or self._now() < screen.parted_at + _RELOAD_SECONDS):
            return False
        # They may have gone to a lobby.
        return screen.person(controller.slot) in (None, *self.playing)

    def _make_room(self, others: dict[int, Entrant]) -> bool:
        """People go home without saying so."""
        here = self.here
        away = next((number for number in others if number not in here), None)
        if away is not None:
            self.leave(away)
            del others[away]
        return away is not None

    def _identify(self, screen: Screen, slot: int, name: str, *, shares: bool) -> Contestant:
        person = Guest(name, screen.id, slot, screen.address)
        if screen.role == "organiser":
            self._roster.identify_at_host(person)
        else:
            device = screen.device_at(slot)
            if self._goes_by_name(screen, slot, name, shares=shares):
                device += f"/{name.casefold()}"
            self._roster.identify_guest(person, device, f"Joined from {screen.address}")
        self._roster.release(person)
        return person.contestant

    def _goes_by_name(self, screen: Screen, slot: int, name: str, *, shares: bool) -> bool:
        """A new name renames a guest. But where several have used one slot, it is someone else."""
        first_id, controller = guest_id(screen.device_at(slot)), Controller(_key(screen), slot)
        first, users = self._roster.find(first_id), enumerate(self._record.plan.entrants)
        if first and name.casefold() in (first.name.casefold(), (first.claim or "").casefold()):
            return False
        own = self._record.find(first_id)
        return shares or any(n != own and each.controller == controller for n, each in users)

    def _hold(self, number: int, contestant: Contestant | None = None) -> None:
        earlier, person = self._held.get(number), self.player(number)
        person.contestant = contestant or person.contestant
        if earlier:
            self._roster.release(earlier)
        self._roster.hold_in_party(person)
        self._held[number] = person

    def _contestant(self, entrant: Entrant) -> Contestant:
        """The roster forgets one who has no results when they leave, or when the host ends."""
        known = self._roster.find(entrant.source.value)
        return known or Contestant(
            entrant.source.value, entrant.name, "person", "Joined a party", entrant.name
        )


def _key(screen: Screen) -> str:
    """It is stored, so it must not give the device's secret away."""
    if screen.role == "organiser":
        return _HOST
    return sha256(ascii((screen.device, screen.address)).encode()).hexdigest()[:32]
