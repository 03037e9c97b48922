"""Who is the same one as before."""

from contextlib import closing
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.contestant import Contestant
from arena.engine.errors import Refusal
from arena.engine.players import Person
from arena.league.results import Results
from arena.league.roster import Roster


def connect(roster, name, address="10.0.0.1", game="orbit"):
    bot = Person(name)  # any player will do
    roster.identify_bot(bot, game, address, name)
    return bot


def guest(roster, name, device):
    person = Person(name)
    roster.identify_guest(person, device, "")
    return person


def at_host(roster, name):
    person = Person(name)
    roster.identify_at_host(person)
    return person


def after_a_match(roster, player):
    roster.keep([player.contestant])
    roster.release(player)
    return player.contestant


def test_a_bot_is_its_name_and_address_in_every_game():
    roster = Roster()
    first = after_a_match(roster, connect(roster, "ace"))
    assert connect(roster, "ace").contestant is connect(roster, "ace", game="pong").contestant is first
    assert connect(roster, "ace", "10.0.0.2").contestant.name == "ace-2"


def test_two_at_once_never_change_places():
    roster = Roster()
    first, second = connect(roster, "ace"), connect(roster, "ace")
    was = after_a_match(roster, first), second.contestant
    roster.identify_bot(second, "orbit", "10.0.0.1", "ace")
    assert (connect(roster, "ace").contestant, second.contestant) == was


@pytest.mark.parametrize("claim", ["house:hard", "HOUSE:Hard", "house:hard-2", " house:new"])
def test_nobody_else_has_a_house_bots_name(claim):
    roster = Roster()
    players = connect(roster, claim), guest(roster, claim, "phone"), at_host(roster, claim)
    contestants = [*(player.contestant for player in players), roster.folder(Path("x"), claim, [claim])]
    assert all(each.name.startswith("not ") and each.kind != "house" for each in contestants)


def test_a_guest_is_its_device_and_the_hosts_keyboard_picks_a_person_by_name():
    roster = Roster()
    ann = after_a_match(roster, guest(roster, "Ann", "phone"))
    assert after_a_match(roster, guest(roster, "Anna", "phone")) is ann and ann.name == "Anna"
    assert after_a_match(roster, at_host(roster, "anna")) is ann
    assert guest(roster, "Anna", "tablet").contestant.name == "Anna-2"
    assert connect(roster, "Anna").contestant.name == "Anna-3"
    assert at_host(roster, "Anna").contestant is ann is not at_host(roster, "Anna").contestant


def test_the_organisers_rename_outlasts_the_host_and_the_guests_return(tmp_path):
    with closing(Results(tmp_path)) as results:
        roster = Roster()
        results.rename(deepcopy(guest(roster, "rude", "phone").contestant), "polite")
        for each in (roster, Roster()):
            each.load(*results.roster())
            assert "polite" in [contestant.name for contestant in each.contestants]
        assert guest(each, "rude", "phone").contestant.name == "polite"


def test_a_merged_bot_comes_back_as_the_one_that_it_became(tmp_path):
    with closing(Results(tmp_path)) as results:
        roster = Roster()
        roster.load(*results.roster())
        old, moved = after_a_match(roster, connect(roster, "ace")), connect(roster, "ace", "10.0.0.2")
        address = moved.contestant.id
        results.merge(deepcopy(moved.contestant), deepcopy(old))
        roster.load(*results.roster())
        assert moved.contestant is old is roster.find(address)
        later = Roster()
        later.load(*results.roster())
    assert connect(later, "ace", "10.0.0.2").contestant.id == old.id
    assert connect(later, "ace").contestant.name == "ace-2"


def test_a_folder_follows_the_name_in_its_manifest_and_a_clash_takes_the_folders():
    roster = Roster()
    ace, copy = (roster.folder(Path(folder), "ace", ["ace", folder]) for folder in ("ace", "ace2"))
    assert (ace.name, copy.name) == ("ace", "ace2")
    assert roster.folder(Path("ace2"), "better", ["better", "ace2"]) is copy and copy.name == "better"


def version_1(*contestants):
    roster = Roster()
    roster.load("salt", [Contestant(f"v1-{name}", name, kind, claim=None) for name, kind in contestants])
    return roster


def test_version_1_results_go_to_the_first_of_their_kind_under_their_very_name():
    roster = version_1(("Ace", "bot"), ("ace", "bot"), ("Ada", "person"), ("ada", "bot"), ("Bo", "person"))
    players = (
        connect(roster, "Ace"),
        connect(roster, "ace"),
        at_host(roster, "Ada"),
        guest(roster, "Bo", "phone"),
    )
    assert [player.contestant.id for player in players] == ["v1-Ace", "v1-ace", "v1-Ada", "v1-Bo"]
    assert connect(roster, "ace", "10.0.0.2").contestant.name == "ace-2"
    roster.release(players[-1])
    assert guest(roster, "Bob", "phone").contestant is roster.named("Bob", "person") is roster.find("v1-Bo")


def test_one_from_version_1_that_another_was_merged_into_is_no_longer_on_offer(tmp_path):
    with closing(Results(tmp_path)) as results:
        roster = version_1(("ace", "bot"))
        results.merge(deepcopy(connect(roster, "ace_v2").contestant), deepcopy(roster.find("v1-ace")))
        for each in (roster, Roster()):
            each.load(*results.roster())
            assert connect(each, "ace", "10.0.0.9").contestant.name == "ace-2"


def test_a_name_at_the_host_that_the_organiser_has_replaced_is_free_for_the_next_person():
    roster = Roster()
    sam = after_a_match(roster, at_host(roster, "Player 1"))
    roster.load("salt", [replace(sam, name="Sam")])
    assert at_host(roster, "Player 1").contestant is not sam is at_host(roster, "Sam").contestant


def test_a_person_whose_name_a_bot_has_is_the_same_each_time():
    roster = Roster()
    connect(roster, "Sam")
    assert after_a_match(roster, at_host(roster, "Sam")) is at_host(roster, "Sam").contestant


@pytest.mark.parametrize(("later", "is_the_same"), [("Ada", True), ("Bob", False)])
def test_a_new_guest_who_answered_for_an_entrant_is_that_entrant_only_under_its_name(later, is_the_same):
    roster = Roster()
    entrant = roster.answer_for("", "Ada", "phone")
    assert (guest(roster, later, "phone").contestant is entrant) == is_the_same
    assert entrant.name == "Ada"


@pytest.mark.parametrize("name", ["", "ACE", "house:me"])
def test_a_name_that_is_empty_taken_or_the_houses_is_refused(name):
    roster = Roster()
    connect(roster, "ace")
    with pytest.raises(Refusal):
        roster.check_name(connect(roster, "other").contestant, name)


NAMES = st.sampled_from(["a", "A", "a-2", "house:easy", "x" * 24])
STEPS = st.tuples(st.sampled_from(["bot", "guest", "host", "leave", "play"]), NAMES, st.sampled_from("12"))


@given(st.lists(STEPS, max_size=25))
def test_whatever_happens_no_two_have_one_name_and_those_without_results_are_forgotten(steps):
    roster, here, kept = Roster(), [], set()
    for step, name, where in steps:
        if step in ("bot", "guest"):
            here.append((connect if step == "bot" else guest)(roster, name, where))
        elif step == "host":
            here.append(at_host(roster, name))
        elif here:
            player = here.pop(0)
            roster.release(player)
            if step == "play":
                kept |= {each.id for each in roster.keep([player.contestant])}
        names = [each.name.casefold() for each in roster.contestants]
        assert len(set(names)) == len(names) and max(map(len, names)) <= 24
        ids = [player.contestant.id for player in here]
        assert len(set(ids)) == len(ids)
        assert {each.id for each in roster.contestants if each.kind != "house"} == {*ids, *kept}
