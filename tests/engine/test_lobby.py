from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.engine.lobby import Lobby
from arena.engine.players import HouseBot, Person
from arena.engine.setup import Level


class Room(Level, frozen=True, kw_only=True):
    fewest: int
    most: int

    @property
    def seats(self):
        return range(self.fewest, self.most + 1)


def room(fewest, most):
    return Room(version=1, title="Room", fewest=fewest, most=most)


def lobby_of(names, fewest=1, most=3):
    lobby = Lobby(lambda players: ("room", room(fewest, most)), lambda: None)
    for name in names:
        lobby.add(Person(name))
    return lobby


def take(lobby):
    return lobby.take(lobby.everyone)[1]


def names(lobby):
    return {seat: player.name for seat, player in lobby.seats.items()}, [
        player.name for player in lobby.queue
    ]


def test_a_newcomer_takes_the_lowest_free_seat_and_nobody_else_moves():
    lobby = lobby_of("abc")
    lobby.remove(lobby.seats[0])
    assert names(lobby) == ({1: "b", 2: "c"}, [])
    lobby.add(Person("d"))
    assert names(lobby) == ({0: "d", 1: "b", 2: "c"}, [])


def test_those_who_queued_fill_the_next_match():
    lobby = lobby_of("abcde")
    assert [player.name for player in take(lobby)] == ["a", "b", "c"]
    assert names(lobby) == ({0: "d", 1: "e"}, [])


@given(st.integers(1, 30), st.integers(1, 10))
def test_over_many_matches_nobody_plays_twice_more_than_another(players, seats):
    lobby, played = lobby_of(map(str, range(players)), most=seats), Counter()
    for _ in range(12):
        seated = take(lobby)
        played.update(seated)
        lobby.take_back(seated)
        turns = [played[player] for player in lobby.everyone]
        assert len(turns) == players and max(turns) - min(turns) <= 1


def test_a_smaller_level_puts_the_last_seats_at_the_head_of_the_queue():
    lobby = lobby_of("abcd")
    lobby.level_rule = lambda players: ("small", room(1, 1))
    lobby.settle()
    assert names(lobby) == ({0: "a"}, ["b", "c", "d"])


def test_house_bots_make_up_the_number_without_moving_anyone():
    lobby = lobby_of("ab", fewest=3)
    lobby.remove(lobby.seats[0])
    assert [player.name for player in take(lobby)] == ["house:easy", "b", "house:easy"]


def test_a_stand_in_makes_way_but_a_chosen_house_bot_stays():
    lobby = lobby_of("a")
    lobby.add(HouseBot("easy"))
    lobby.add(HouseBot("hard", stand_in=True))
    assert lobby.has_room
    lobby.add(Person("b"))
    assert names(lobby) == ({0: "a", 1: "house:easy", 2: "b"}, [])
    assert not lobby.has_room


def test_a_lock_refuses_newcomers_but_not_those_back_from_a_match():
    lobby = lobby_of("a")
    lobby.locked = True
    with pytest.raises(Refusal, match="locked"):
        lobby.add(Person("b"))
    lobby.take_back(take(lobby))
    assert names(lobby) == ({0: "a"}, [])


@pytest.mark.parametrize("most", [1, 3])
def test_a_lone_stand_in_keeps_a_person_company_if_there_is_room(most):
    lobby = lobby_of("", most=most)
    lobby.add(HouseBot("hard", stand_in=True))
    lobby.add(Person("a"))
    assert names(lobby) == ({0: "a"} if most == 1 else {0: "house:easy", 1: "a"}, [])
