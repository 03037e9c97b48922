"""A party on a real host, whose people press nothing."""

import threading
from collections import Counter
from contextlib import closing, suppress

from arena.games import NAMES, find_game
from arena.league.results import Results
from tests.support.host import eventually
from tests.support.party import Attender, organiser, phone

QUICK = "--speed", "60"


def opened(host, *names):
    """The organiser, with those people on its key sets in turn."""
    window = organiser(host).tell("OpenParty")
    for number, name in enumerate(names):
        window.tell("JoinParty", slot=number % 4, name=name, share=number >= 4)
    eventually(lambda: window.party["stage"] == "gathering" and set(names) <= window.members.keys())
    return window


def joined(host, name):
    guest = phone(host, f"{name}'s phone").tell("JoinParty", slot=0, name=name)
    eventually(lambda: name in guest.members)
    return guest


def scored(window):
    return eventually(lambda: window.members["Ann"]["points"] and window.party, 80)


def records(host):
    with closing(Results(host.folder / "data")) as results:
        return list(results.records())


def look(player):
    return player["colour"], player["badge"], player["face"]


def test_a_cup_gives_everyone_every_game_once_and_its_points_follow_from_the_stored_results(serve):
    host = serve(*QUICK)
    window = opened(host, "Ann", "Bo", "Cy", "Di", "Ed")
    joined(host, "Flo")
    eventually(lambda: len(window.members) == 6)
    looks = {name: look(member["player"]) for name, member in window.members.items()}
    assert all(len(set(parts)) == 6 for parts in zip(*looks.values(), strict=True))

    end = window.tell("StartCup").reaches("champion")

    assert sorted(end["games"]) == sorted(NAMES)
    played, points = Counter(), Counter()
    for record in records(host):
        assert record.purpose == "party"
        assert not {"Ann", "Ed"} <= {entry.name for entry in record.entries}, "they share their keys"
        for entry in (each for each in record.entries if each.kind == "person"):
            rivals = [each.rank for each in record.entries if each is not entry]
            beaten = sum(rank > entry.rank for rank in rivals) + rivals.count(entry.rank) / 2
            played[entry.name, record.game] += 1
            points[entry.name] += (2 + int(8 * beaten / len(rivals))) * (
                1 + (record.game == end["games"][-1])
            )
    assert played == {(name, game): 1 for name in looks for game in NAMES}
    assert {each["player"]["name"]: each["points"] for each in end["members"]} == points
    assert end["members"][0]["points"] == max(points.values())
    assert end["members"][0]["player"]["name"] in end["headline"]
    for player in (each for match in window.matches for each in match["players"] if each["kind"] == "person"):
        assert look(player) == looks[player["name"]]


def test_the_vote_chooses_the_next_game(serve):
    window = opened(serve("--speed", "2"), "Ann", "Bo", "Cy").tell("StartCup", rounds=2)
    for match in window.reaches("playing")["matches"]:
        window.tell("SetSpeed", match=match, speed=500)
    vote = window.reaches("voting")
    window.tell("PauseParty", paused=True)
    games = [each["game"] for each in vote["choices"]]
    assert len({*games, *vote["games"]}) == 4 and vote["title"] == "Final round: double points"
    for slot, game in enumerate([games[0], games[2], games[2]]):
        window.tell("Vote", slot=slot, game=game)
    assert window.tell("PauseParty", paused=False).reaches("playing")["games"][-1] == games[2]


def test_those_who_share_keys_are_told_who_is_next(serve):
    host = serve()
    window = opened(host, "Ann", "Bo", "Cy", "Di", "Ed").tell("StartCup")
    party = window.reaches("playing")
    notes = {each["player"]["name"]: each["player"]["note"] for each in party["members"]}
    assert {notes["Ann"], notes["Ed"]} == {"Playing", "Up next"}
    assert all((name in party["up_next"]) == (note == "Up next") for name, note in notes.items())
    assert joined(host, "Late").members["Late"]["player"]["note"] == "Joins the next round"


def test_whoever_leaves_and_comes_back_keeps_their_points_and_look(serve):
    host = serve(*QUICK)
    window, guest = opened(host, "Ann"), joined(host, "Bo")
    scored(window.tell("StartCup", rounds=15))
    window.tell("StopCup")
    eventually(lambda: window.party["stage"] == "gathering")
    before = window.members["Bo"]
    guest.tell("LeaveParty", entrant=window.members["Ann"]["entrant"]).is_told("Only the host")
    guest.tell("LeaveParty", entrant=before["entrant"])
    eventually(lambda: window.members["Bo"]["player"]["note"] == "Left")
    guest.tell("JoinParty", slot=0, name="Bob")
    after = eventually(lambda: window.members.get("Bob"))
    assert after["points"] == before["points"] > 0 and look(after["player"]) == look(before["player"])
    assert len(window.members) == 2


def test_after_a_crash_the_cup_goes_on_and_a_phone_needs_no_code(serve):
    host = serve(*QUICK)
    window = opened(host, "Ann")
    joined(host, "Bo")
    before = scored(window.tell("StartCup", rounds=3))
    host.stop()

    host = serve(*QUICK, offset=host.offset)
    guest, stranger = Attender(host, device="Bo's phone"), Attender(host, device="another")
    window = organiser(host).tell("OpenParty", go_on=True)
    end = window.reaches("champion")

    assert [each.latest["Welcome"]["role"] for each in (guest, stranger)] == ["guest", "watcher"]
    earlier = {each["player"]["name"]: each for each in before["members"]}
    for member in end["members"]:
        was = earlier.pop(member["player"]["name"])
        assert member["points"] >= was["points"] > 0 and look(member["player"]) == look(was["player"])
    assert not earlier
    assert [record.game for record in records(host)] == end["games"]
    assert end["games"][0] == before["games"][0]
    assert all({entry.name for entry in record.entries} == {"Ann", "Bo"} for record in records(host))


def test_a_stopped_round_is_played_again_and_counts_once(serve):
    host = serve()
    window = opened(host, "Ann", "Bo").tell("StartCup").tell("StartCup")
    first = window.reaches("playing")
    window.tell("StopCup").reaches("gathering")
    second = window.tell("StartCup", rounds=3).reaches("playing")
    assert second["title"] == "Round 1 of 3"
    assert first["games"] == second["games"] and first["matches"] != second["matches"]
    eventually(lambda: [match["phase"] for match in window.matches] == ["stopped", "warm-up"])


def test_connected_and_launched_bots_play_their_games_with_the_people(serve):
    host = serve(*QUICK)
    window = opened(host, "Ann", "Bo", "Cy")
    bot = host.tcp(9090)
    bot.send({"msgType": "join", "data": "paddler"})

    def listen():
        with suppress(EOFError, OSError, ValueError):
            while bot.line():
                pass

    threading.Thread(target=listen, daemon=True).start()
    window.tell("NewBot", game="orbit", name="ace", language="python").is_told("ace")
    window.tell("LaunchBot", game="orbit", folder="ace")
    eventually(lambda: "paddler" in window.members and window.lobby("orbit")["players"])
    assert window.members["ace"]["player"]["note"] == "Plays Orbit"

    end = window.tell("StartCup").reaches("champion")

    mixed = [each for each in records(host) if any(entry.kind == "bot" for entry in each.entries)]
    assert sorted(each.game for each in mixed) == ["orbit", "pong"]
    wins = Counter()
    for record in mixed:
        levels = {each["name"]: each["title"] for each in window.lobby(record.game)["levels"]}
        assert (record.purpose, record.level) == ("party", levels[find_game(record.game).mixed_level])
        best = {
            kind: min(each.rank for each in record.entries if each.kind == kind) for kind in ("person", "bot")
        }
        wins.update(kind for kind in best if best[kind] < max(best.values()))
    assert end["tally"] == f"People {wins['person']} : {wins['bot']} Bots"


def test_a_party_takes_sixteen_and_makes_room_when_one_has_gone(serve):
    host = serve()
    window = opened(host, *(f"Number {number}" for number in range(16)))
    assert len({each["player"]["face"] for each in window.members.values()}) == 16
    guest = phone(host, "late").tell("JoinParty", slot=0, name="Late")
    guest.is_told("The party is full")
    window.tell("LeaveParty", entrant=window.members["Number 3"]["entrant"])
    eventually(lambda: len(window.members) == 15)
    guest.tell("JoinParty", slot=0, name="Late")
    eventually(lambda: "Late" in window.members)
    assert len({each["player"]["face"] for each in window.members.values()}) == 16


def test_picking_a_name_keeps_the_face_and_cannot_take_a_phones_player(serve):
    host = serve()
    window = opened(host, "Player 1")
    face = window.members["Player 1"]["player"]["face"]
    joined(host, "Bo")
    window.tell("JoinParty", slot=0, name="bo").is_told("Bo is in the party already")
    window.tell("JoinParty", slot=1, name="Player 1").is_told("Player 1 is in the party already")
    window.tell("JoinParty", slot=0, name="\u200b \u3164").is_told("A name needs")
    window.tell("JoinParty", slot=0, name="Ann")
    eventually(lambda: window.members.keys() == {"Ann", "Bo"})
    assert window.members["Ann"]["player"]["face"] == face


def test_a_party_is_no_saved_tournament(serve):
    window = opened(serve(), "Ann").tell("AskEntrants")
    assert eventually(lambda: window.latest.get("Entrants"))["saved"] == []


def test_guests_who_share_keys_come_back_as_themselves_and_cannot_fill_the_party(serve):
    host = serve()
    window, guest = opened(host, "Host"), joined(host, "Ann")
    guest.tell("JoinParty", slot=0, name="Bo", share=True)
    ids = eventually(lambda: "Bo" in window.members and window.members)
    guest.tell("JoinParty", slot=0, name="ann", share=True)
    guest.tell("LeaveParty", entrant=ids["Ann"]["entrant"]).tell("LeaveParty", entrant=ids["Bo"]["entrant"])
    eventually(lambda: window.members.keys() == {"Host"})
    guest.tell("JoinParty", slot=0, name="Bo")
    again = eventually(lambda: window.members.get("Bo"))
    assert again["player"]["contestant"] == ids["Bo"]["player"]["contestant"]
    for number in range(8):
        guest.tell("JoinParty", slot=0, name=f"Friend {number}", share=True)
    guest.is_told("At most 8")
    eventually(lambda: len(window.members) == 9)
    window.tell("CloseParty").tell("AskRoster")
    listed = eventually(lambda: window.latest.get("Listing"))["contestants"]
    assert {each["kind"] for each in listed} == {"house"}, "none of them has played"


def test_someone_who_returns_on_another_phone_gets_their_points_by_a_merge(serve):
    host = serve(*QUICK)
    window, first = opened(host, "Ann"), joined(host, "Bo")
    scored(window.tell("StartCup", rounds=15))
    window.tell("StopCup")
    eventually(lambda: window.party["stage"] == "gathering")
    before = window.members["Bo"]
    first.screen.close()
    second = joined(host, "Bob").members["Bob"]
    window.tell("Merge", contestant=second["player"]["contestant"], into=before["player"]["contestant"])
    window.is_told("is now part of")
    eventually(lambda: window.party["stage"] == "closed")
    window.tell("OpenParty")
    eventually(lambda: window.party["stage"] == "gathering")
    assert len(window.party["members"]) == 2
    assert window.members["Bo"]["points"] == before["points"] > 0
    assert window.members["Bo"]["player"]["present"]


def test_a_lobbys_seat_is_given_up_when_the_party_opens_again(serve):
    window = opened(serve(), "Ann").tell("CloseParty").tell("Sit", game="pong", slot=0, name="Ann")
    window.tell("OpenParty").tell("StartCup").reaches("playing")


def test_a_second_tab_takes_over_in_mid_match_once_the_first_has_gone(serve):
    host = serve()
    window, first = opened(host, "Ann"), joined(host, "Bo")
    window.tell("StartCup").reaches("playing")
    second = Attender(host, device="Bo's phone")
    first.screen.close()
    wanted = "Bo", True, second.screen.welcome["screen"]
    eventually(
        lambda: wanted in [(p["name"], p["present"], p["screen"]) for p in window.matches[0]["players"]]
    )


def test_a_launched_bot_is_launched_again_after_a_crash(serve):
    host = serve()
    window = opened(host, "Ann").tell("NewBot", game="orbit", name="ace", language="python")
    window.is_told("ace")
    window.tell("LaunchBot", game="orbit", folder="ace")
    eventually(lambda: "ace" in window.members)
    window.tell("CloseParty").tell("OpenParty").tell("StartCup").reaches("playing")
    assert len(window.lobby("orbit")["players"] + window.lobby("orbit")["launches"]) <= 1
    host.stop()
    window = organiser(serve()).tell("OpenParty")
    eventually(lambda: [each["name"] for each in window.lobby("orbit")["players"]] == ["ace"])
    eventually(lambda: window.members["ace"]["player"]["present"])


def test_whoever_leaves_in_mid_match_gets_nothing(serve):
    host = serve("--speed", "2")
    window, guest = opened(host, "Ann"), joined(host, "Bo")
    (match,) = window.tell("StartCup", rounds=1).reaches("playing")["matches"]
    window.tell("SetReady", slot=0).tell("Watch", matches=[match])
    guest.tell("SetReady", slot=0)
    eventually(
        lambda: (frame := window.latest.get("Frame")) and frame["tick"] > 60 and not frame.get("warm_up")
    )
    guest.tell("LeaveParty", entrant=window.members["Bo"]["entrant"])
    eventually(lambda: window.members["Bo"]["has_left"])
    end = window.tell("SetSpeed", match=match, speed=500).reaches("champion")
    assert [(each["player"]["name"], each["points"]) for each in end["members"]] == [("Ann", 10), ("Bo", 0)]
