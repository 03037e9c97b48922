"""The party, on a member's phone and in a browser that only watches."""

import pytest
from playwright.sync_api import expect

from tests.support.host import Host, eventually
from tests.support.party import organiser, phone
from tests.web.sizes import expect_fit_for_a_phone
from tests.web.tabs import PHONE, expect_channel, join_code, leave

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def window(own_host):
    """The organiser, with the party open."""
    window = organiser(own_host).tell("OpenParty")
    window.reaches("gathering")
    return window


def join(tabs, host, name):
    page = tabs.open(host, f"/?code={join_code(host)}", PHONE)
    expect(page.locator("#seat-title")).to_have_text("Join the party")
    page.locator("#name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#member .name")).to_have_text(name)
    return page


def hurry_to(window, stage):
    """Plays the matches out at once, and holds the party at that stage."""
    for match in eventually(lambda: window.party["stage"] == "playing" and window.party["matches"]):
        window.tell("SetSpeed", match=match, speed=500)
    window.reaches(stage)
    return window.tell("PauseParty", paused=True).party


def test_a_phone_plays_a_cup_from_its_name_to_the_champion(tabs, own_host, window):
    page = join(tabs, own_host, "Ann")
    window.tell("JoinParty", slot=0, name="Bo")
    expect(page.locator("#party-call h3")).to_have_text("You\u2019re in!")
    expect_fit_for_a_phone(page, "#scoreboard .you")

    window.tell("StartCup", rounds=2).reaches("playing")
    window.tell("SetReady", slot=0)
    page.locator("#ready").tap()
    expect(page.locator("#me .name")).to_have_text("Ann")
    expect(page.locator("#stick")).to_be_visible()

    hurry_to(window, "podium")
    expect(page.locator("#podium .own")).to_contain_text(f"+{window.members['Ann']['gained']} points")
    page.reload()
    expect_fit_for_a_phone(page, "#podium .you")

    vote = window.tell("PauseParty", paused=False).reaches("voting")
    window.tell("PauseParty", paused=True)
    ann, game = window.members["Ann"], vote["choices"][2]["game"]
    expect(page.locator(".own-card")).to_contain_text(f"{ann['place']} · {ann['points']} points")
    page.locator(f"[data-game={game}]").tap()
    expect_fit_for_a_phone(page, f"[data-game={game}][aria-pressed=true] .portrait")
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator(".choice").last).to_be_in_viewport(ratio=0.99)
    window.tell("Vote", slot=0, game=game).tell("PauseParty", paused=False)
    assert window.reaches("playing")["games"][-1] == game

    end = hurry_to(window, "champion")
    expect(page.locator("#party-call h3")).to_have_text(end["headline"])
    expect_fit_for_a_phone(page, ".champions")
    expect(page.locator("#notice")).to_be_empty()


def test_a_latecomer_is_told_their_turn_and_presses_ready_for_a_drawn_game(tabs, own_host, window):
    window.tell("JoinParty", slot=0, name="Bo")
    eventually(lambda: "Bo" in window.members)
    (match,) = window.tell("StartCup", rounds=2, voting=False).reaches("playing")["matches"]
    window.tell("PauseParty", paused=True)
    page = join(tabs, own_host, "Ann")
    expect(page.locator("#party-call h3")).to_have_text("You join the next round")
    expect_fit_for_a_phone(page, "#party-call h3")
    page.get_by_role("button", name="Show game").tap()
    expect_channel(page, f"match:{match}")
    expect_fit_for_a_phone(page, "#turn")

    hurry_to(window.tell("PauseParty", paused=False), "voting")
    page.locator("#ready").tap()
    eventually(lambda: window.members["Ann"]["vote"])
    expect(page.locator("#ready")).to_contain_text("Waiting for Bo")
    expect_fit_for_a_phone(page, "#ready")


def test_a_member_renames_leaves_and_joins_again(tabs, own_host, window):
    page = join(tabs, own_host, "Ann")
    page.get_by_role("button", name="Change your name").tap()
    page.locator("#name").fill(" ")
    page.keyboard.press("Enter")
    expect_fit_for_a_phone(page, "#seat-form .refusal")
    page.locator("#name").fill("<b>x</b>")
    page.keyboard.press("Enter")
    expect(page.locator("#join")).to_be_hidden()
    expect(page.locator("#scoreboard .name")).to_have_text(["<b>x</b>"])

    leave(page)
    eventually(lambda: not window.members)
    expect(page.locator("#notice")).to_be_empty()
    page.locator("#play").tap()
    page.locator("#name-done").tap()
    expect(page.locator("#member .name")).to_have_text("<b>x</b>")


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_member_has_their_place_back_on_the_next_host(tabs, own_host, window, ending):
    page = join(tabs, own_host, "Ann")
    window.tell("JoinParty", slot=0, name="Bo").tell("StartCup")
    hurry_to(window, "podium")
    getattr(own_host.process, ending)()
    own_host.process.wait()
    host = Host(own_host.folder, offset=own_host.offset)
    try:
        expect(page.locator("#notice")).to_contain_text("The party is closed")
        organiser(host).tell("OpenParty")
        expect(page.locator(".own-card")).to_contain_text(f"{window.members['Ann']['points']} points")
        expect(page.locator("#notice")).to_be_empty()
        tabs.close_despite_outage()
    finally:
        host.stop()


def test_a_projector_shows_sixteen_people_their_match_their_vote_and_their_champion(tabs, own_host, window):
    names = [f"Guest number {number}" for number in range(16)]
    guests = [phone(own_host, name).tell("JoinParty", slot=0, name=name) for name in names]
    page = tabs.open(own_host, device=PROJECTOR)

    def expect_whole(landmark):
        expect(page.locator("#scoreboard li")).to_have_count(16)
        for part in [*page.locator("#scoreboard li").all(), page.locator(landmark).last]:
            expect(part).to_be_in_viewport(ratio=0.99)

    expect_whole("#party .address")
    playing = window.tell("StartCup", rounds=2).reaches("playing")
    expect_channel(page, f"match:{playing['matches'][0]}")

    game = hurry_to(window, "voting")["choices"][2]["game"]
    for guest in guests:
        guest.tell("Vote", slot=0, game=game)
    expect(page.locator(f"[data-game={game}] .portrait")).to_have_count(16)
    expect_whole(".choice")

    end = hurry_to(window.tell("PauseParty", paused=False), "champion")
    expect(page.locator("#party-call h3")).to_have_text(end["headline"])
    expect(page.locator("#scoreboard .points")).to_have_text([str(each["points"]) for each in end["members"]])
    expect_whole(".champions")
