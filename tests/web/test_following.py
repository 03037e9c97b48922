"""`/?player=` follows a contestant, and a browser is the same contestant each time it comes."""

import pytest
from playwright.sync_api import expect

from tests.support.host import Host, eventually
from tests.web.tabs import PHONE, expect_channel, leave, take_seat


def pong_bot(host, name):
    """It practises against a house bot at once. Returns it, and the address of its page."""
    bot = host.tcp(9090)
    bot.send({"msgType": "join", "data": name})
    return bot, bot.json()["data"]


def match_of(organiser, name, other_than=None):
    def wanted(match):
        names = [player["name"] for player in match["players"] if player["present"]]
        return name in names and match["phase"] in ("countdown", "playing") and match["id"] != other_than

    organiser.tell("Hello")  # for an overview, even if nothing changes
    return organiser.match("pong", wanted)["id"]


def test_the_page_follows_a_bot_that_is_restarted(party, tabs):
    bot, address = pong_bot(party.host, "phoenix")
    first = match_of(party.organiser, "phoenix")
    page = tabs.blank()
    page.goto(address)
    expect_channel(page, f"match:{first}")
    bot.close()
    party.organiser.match("pong", lambda match: match["id"] == first and match["phase"] != "playing")

    bot, again = pong_bot(party.host, "phoenix")
    second = match_of(party.organiser, "phoenix", other_than=first)
    party.organiser.tell("Pause", match=second, paused=True)
    assert again == address
    expect_channel(page, f"match:{second}")
    expect(page.locator("#podium")).to_be_hidden()
    bot.close()


def test_the_address_of_a_merged_bot_follows_the_one_that_it_became(party, tabs):
    organiser = party.organiser
    bot, address = pong_bot(party.host, "earlier")
    organiser.match("pong", lambda match: "earlier" in str(match) and match["podium"])
    bot.close()
    bot, later = pong_bot(party.host, "later")
    match = match_of(organiser, "later")
    organiser.tell("Pause", match=match, paused=True)
    organiser.tell("Merge", contestant=address.partition("=")[2], into=later.partition("=")[2])
    organiser.next("Listing")
    page = tabs.blank()
    page.goto(address)
    expect_channel(page, f"match:{match}")
    expect(page.locator("body")).not_to_contain_text("not playing now")
    bot.close()


def test_the_page_follows_a_player_into_the_second_game_of_a_pairing(party, tabs):
    organiser = party.organiser
    entrants = [{"name": name, "sources": {"pong": {"kind": "person"}}} for name in ("Ida", "Jo")]
    plan = {"name": "Two games", "format": "round-robin", "levels": {"pong": ""}, "entrants": entrants}
    organiser.tell("BeginTournament", plan=plan | {"games": 2, "patience": 600})

    def play(number):
        organiser.next("Tournament", lambda news: news["awaited"] and news["up_next"].endswith(str(number)))
        for slot in (0, 1):
            organiser.tell("Ready", slot=slot, entrant=slot)
        match = organiser.match("pong", lambda match: match["phase"] == "countdown")
        organiser.tell("Pause", match=match["id"], paused=True)
        return match

    first = play(0)
    ida = next(player for player in first["players"] if player["name"] == "Ida")
    page = tabs.open(party.host, f"/?player={ida['contestant']}")
    expect_channel(page, f"match:{first['id']}")
    organiser.tell("Pause", match=first["id"], paused=False)
    organiser.tell("Stand", slot=1)
    expect(page.locator("#podium h2")).to_have_text("Ida wins")

    expect_channel(page, f"match:{play(1)['id']}")
    expect(page.locator("#podium")).to_be_hidden()
    organiser.tell("CloseTournament")


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_the_page_follows_a_bot_to_the_next_host(tabs, tmp_path, ending):
    host = Host(tmp_path)
    try:
        _, address = pong_bot(host, "stayer")
        first = match_of(host.organiser(), "stayer")
        page = tabs.blank()
        page.goto(address)
        expect_channel(page, f"match:{first}")
        getattr(host.process, ending)()
        host.process.wait()
        expect(page.locator("#connection")).to_be_visible()
        host.stop()

        host = Host(tmp_path, offset=host.offset)
        pong_bot(host, "newcomer")  # who comes first, and so is on show
        pong_bot(host, "stayer")
        organiser = host.organiser()
        second = match_of(organiser, "stayer")
        organiser.tell("Pause", match=second, paused=True)
        assert second != first
        expect_channel(page, f"match:{second}")
        tabs.close_despite_outage()
    finally:
        host.stop()


def test_a_browser_is_the_same_contestant_in_a_new_tab_and_another_browser_is_not(party, tabs):
    def contestant(*device):
        page = tabs.open(party.host, f"/?code={party.code}", *device)
        take_seat(page, "Kim", "orbit")
        (player,) = party.lobby("orbit")["players"]
        leave(page)
        eventually(lambda: not party.lobby("orbit")["players"])
        page.close()
        return player["contestant"]

    first = contestant()
    assert contestant() == first != contestant(PHONE)
