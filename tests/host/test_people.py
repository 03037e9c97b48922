"""What a host does for people: their level, their warm-up, their Ready, and their seat."""

import pytest

from arena.engine.players import HouseBot
from arena.games import NAMES, find_game
from arena.host.screens.screen import Screen
from arena.link import HOLD_REPEAT_SECONDS
from arena.link.showing import Guest
from tests.support.host import eventually
from tests.support.party import organiser, phone
from tests.support.socketless import Host


def sit(host, *names):
    people = [Guest(name, 1, slot, "") for slot, name in enumerate(names)]
    for person in people:
        host.game.players[person] = None
        host.lobby.add(person)
    return people


def ready(host, *people):
    for person in people:
        person.is_ready = True
    host.game.lobby_changed()
    host.clock.run(0.1)


def names(live):
    return [player.name for player in live.match.players]


@pytest.mark.parametrize("game", NAMES)
def test_people_get_the_friendly_level_and_easy(game):
    host, rules = Host(game, attended=True), find_game(game)
    assert host.lobby.level_name == rules.default_level
    sit(host, "Ann")
    host.lobby.add(HouseBot("medium", stand_in=True))
    assert host.lobby.level_name == host.game.levels.infos[0].name == rules.party_levels[0]
    assert names(host.game.start()) == ["Ann", "house:easy"]


def test_four_people_are_all_seated_and_a_bot_moves_them_to_a_level_that_it_can_play():
    host = Host("bomber", attended=True)
    people = sit(host, *"abcd")
    assert not host.lobby.queue
    host.connect().say("join ace")
    assert (host.lobby.level_name, host.lobby.queue) == (host.game.game.mixed_level, [])
    for person in people[1:]:
        host.game.left(person)
    assert host.lobby.level_name == "duel"


def test_the_organisers_level_stands(serve):
    window = organiser(serve("--set", "bomber.level=duel")).tell("ChooseLevel", game="orbit", level="classic")
    window.tell("Sit", game="bomber", slot=0, name="Ann").tell("Sit", game="orbit", slot=1, name="Bo")
    eventually(lambda: window.lobby("orbit")["players"])
    assert [window.lobby(game)["level"] for game in ("bomber", "orbit")] == ["duel", "classic"]


def test_a_bots_practice_stays_classic_while_people_wait_in_the_lobby():
    host = Host("pong", attended=True)
    sit(host, "Ann", "Bo")
    host.connect().say('{"msgType":"join","data":"ace"}')
    assert host.started[0].request.level.title == "Classic" != host.lobby.level.title


@pytest.mark.parametrize("game", NAMES)
def test_a_warm_up_ends_by_itself_and_leaves_the_match_untouched(game):
    host = Host(game, attended=True)
    ann, bo = sit(host, "Ann", "Bo")
    live = host.game.start()
    before = live.match.state_hash
    ann.hold(frozenset({"a", "up"}))
    ready(host, bo)
    host.clock.run(11)
    assert live.phase == "warm-up"
    host.clock.run(2)
    assert (live.phase, live.match.state_hash) == ("countdown", before)


def test_a_warm_up_ends_when_all_are_ready_and_a_rematch_has_none():
    host = Host("bomber", attended=True)
    people = sit(host, "Ann", "Bo")
    live = host.game.start()
    ready(host, *people)
    assert live.phase == "countdown"
    live.stop()
    host.clock.run(0.1)
    assert host.game.start().phase == "countdown"


@pytest.mark.parametrize("game", NAMES)
def test_without_an_organiser_ready_starts_one_match(game):
    host = Host(game)
    ann, bo = sit(host, "Ann", "Bo")
    host.clock.run(60)
    ready(host, ann)
    assert not host.started
    ready(host, bo)
    (live,) = host.started
    assert names(live) == ["Ann", "Bo"]
    ready(host, ann, bo)
    live.stop()
    host.clock.run(60)
    assert host.started == [live]


def test_whoever_is_ready_does_not_wait_long_for_an_idler_and_never_plays_one_who_has_gone():
    host = Host("bomber")
    ann, bo, cy = sit(host, "Ann", "Bo", "Cy")
    cy.present = False
    ready(host, ann, cy)
    host.clock.run(15)
    assert [names(live) for live in host.started] == [["Ann", "house:easy"]]
    assert host.lobby.everyone == [bo, cy]


def test_an_idle_guest_keeps_no_bots_from_their_match():
    host = Host("bomber")
    sit(host, "Ann")
    host.connect().say("join a"), host.connect().say("join b")
    host.clock.run(0.1)
    assert [(names(live), live.request.level.title) for live in host.started] == [
        (["b", "a"], host.game.levels.level("duel").title)
    ]


@pytest.mark.parametrize("game", ["bomber", "orbit", "lander"])
def test_once_only_house_bots_are_left_the_match_ends_within_three_seconds(game):
    host = Host(game, attended=True)
    (ann,) = sit(host, "Ann")
    host.lobby.add(HouseBot("medium"))
    host.lobby.add(HouseBot("medium"))
    live = host.game.start()
    ready(host, ann)
    host.clock.run(6)
    host.game.left(ann)
    host.clock.run(1)
    assert live.match.result and live.match.ticks * live.request.settings.tick_seconds > 8


def test_the_winner_stays_on_and_a_rematch_brings_the_loser_back(serve):
    window = organiser(serve("--speed", "50"))
    for slot, name in enumerate(["Ann", "Bo", "Cy", "Di"]):
        window.tell("Sit", game="pong", slot=slot, name=name)
    window.tell("Start", game="pong")
    first = eventually(lambda: next((each for each in window.matches if each["next_up"]), None))
    winners = [first["players"][each["seat"]]["name"] for each in first["podium"] if each["rank"] == 1]
    assert first["next_up"] == (f"{winners[0]} v Cy" if len(winners) == 1 else "Cy v Di")
    window.tell("Rematch", match=first["id"])
    second = eventually(lambda: window.matches[1:])[0]
    assert {(each["name"], each["colour"]) for each in second["players"]} == {
        (each["name"], each["colour"]) for each in first["players"]
    }


def test_a_replay_shows_people_as_they_looked(serve):
    window = organiser(serve("--speed", "50"))
    for slot, name in enumerate(["Ann", "Bo", "Cy"]):
        window.tell("Sit", game="pong" if slot else "orbit", slot=slot, name=name)
    window.tell("Start", game="pong")
    match = eventually(lambda: next((each for each in window.matches if each["podium"]), None))
    window.tell("OpenReplay", match=match["id"])
    replayed = eventually(lambda: window.latest.get("Opening"))["players"]
    assert [each["face"] for each in replayed] == [each["face"] for each in match["players"]]
    assert [each["badge"] for each in replayed] == [1, 2]


def test_a_person_keeps_their_look_from_game_to_game(serve):
    window = organiser(serve())

    def looks(game, *order):
        for name in order:
            window.tell("Sit", game=game, slot=["Ann", "Bo"].index(name), name=name)
        players = eventually(lambda: len(found := window.lobby(game)["players"]) == 2 and found)
        window.tell("Stand", slot=0).tell("Stand", slot=1)
        return {each["name"]: (each["colour"], each["badge"], each["face"]) for each in players}

    assert looks("orbit", "Ann", "Bo") == looks("boids", "Bo", "Ann")


def test_a_device_that_comes_back_without_its_ticket_has_its_seat(serve):
    host = serve()
    window, first = organiser(host), phone(host, "mine").tell("Sit", game="orbit", slot=0, name="Ann")
    eventually(lambda: window.lobby("orbit")["players"])
    first.screen.close()
    eventually(lambda: not window.lobby("orbit")["players"][0]["present"])
    assert host.screen(device="another").welcome["role"] == "watcher"
    assert host.screen(device="mine").welcome["screen"] == first.screen.welcome["screen"]
    eventually(lambda: [each["present"] for each in window.lobby("orbit")["players"]] == [True])


def test_a_name_that_does_not_show_is_refused(serve):
    window = serve().organiser()
    for name in ["   ", "\u200b\u200d", "\u3164", "\u2800\ufe0f", "\x07"]:
        window.tell("Sit", game="orbit", slot=0, name=name)
        assert window.next("Notice")["text"].startswith("A name needs")


def test_held_buttons_are_let_go_when_a_screen_falls_silent():
    host = Host("pong")
    screen, ann = Screen("127.0.0.1", "mine", host.clock), Guest("Ann", 1, 0, "")
    held = []
    ann.hold = held.append
    screen.seat(host.game, ann)
    for _ in range(10):
        screen.hold(0, frozenset({"up"}))
        host.clock.run(HOLD_REPEAT_SECONDS)
    assert all(held)
    host.clock.run(2 - HOLD_REPEAT_SECONDS)
    assert held[-1] == frozenset()


def test_a_bots_mistake_is_marked_as_no_news_for_a_banner(serve):
    host = serve()
    window = host.organiser()
    host.tcp(54321).send("FIER")
    assert window.next("Notice")["of_bot"]
