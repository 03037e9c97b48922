"""Every state of the page, on phones down to 320 px wide. The party's states are in `test_party.py`."""

import pytest

from arena.games import NAMES
from tests.web.sizes import expect_fit_for_a_phone
from tests.web.tabs import PHONE, join_code, take_seat

LONG_NAME = "Wilhelmina Wolkenkratzer"
PERSON = {"kind": "person"}


def test_watching(party, tabs):
    page = tabs.open(party.host, device=PHONE)
    expect_fit_for_a_phone(page, "#invitation strong")
    party.start("orbit", house_bots=8, paused=True)
    expect_fit_for_a_phone(page, ".card")
    page.locator("#list").tap()
    expect_fit_for_a_phone(page, ".match .name")
    for port in (4711, 2643):
        expect_fit_for_a_phone(tabs.open(party.host, device=PHONE, port=port), "#page-buttons form")


def test_joining_and_leaving(tabs, own_host):
    page = tabs.open(own_host, device=PHONE)
    page.locator("#play").tap()
    page.keyboard.type("wrong\n")
    expect_fit_for_a_phone(page, "#code-form .refusal")
    page.locator("#code").fill(join_code(own_host))
    page.keyboard.press("Enter")
    expect_fit_for_a_phone(page, "#games button")
    take_seat(page, LONG_NAME, "lander")
    expect_fit_for_a_phone(page, "#ready")
    page.locator("#leave").tap()
    expect_fit_for_a_phone(page, "#leaving")
    tabs.open(own_host, device=PHONE)
    expect_fit_for_a_phone(page, "#reconnect")


@pytest.mark.parametrize("game", NAMES)
def test_playing(party, tabs, game):
    page = tabs.open(party.host, f"/?code={party.code}", PHONE)
    take_seat(page, LONG_NAME, game)
    match = party.warm_up(game, house_bots=1)
    expect_fit_for_a_phone(page, "#briefing .goal")
    page.locator("#ready").tap()
    party.organiser.match(game, lambda match: match["phase"] in ("countdown", "playing"))
    party.organiser.tell("Pause", match=match["id"], paused=True)
    expect_fit_for_a_phone(page, "#me-banner span")
    page.locator("#world").tap()
    expect_fit_for_a_phone(page, ".card")


def test_a_warm_up_with_the_world_and_a_podium(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}", PHONE)
    take_seat(page, LONG_NAME, "bomber")
    party.seat("bomber", "Bo", "Cy", "Di", "Ed")
    match = party.warm_up("bomber")
    page.locator("#world").tap()
    expect_fit_for_a_phone(page, "#briefing .goal")
    party.get_ready(match)
    page.locator("#ready").tap()
    party.organiser.match("bomber", lambda match: match["phase"] == "playing")
    for player in match["players"][1:]:
        party.organiser.tell("Remove", player=player["id"])
    expect_fit_for_a_phone(page, "#podium .you")
    expect_fit_for_a_phone(page, "#lobby .result")


@pytest.mark.parametrize("form", ["knockout", "round-robin", "heats", "pentathlon"])
def test_a_tournament(party, tabs, form):
    games = NAMES if form == "pentathlon" else ["orbit" if form == "heats" else "pong"]
    entrants = [{"name": name, "sources": dict.fromkeys(games, PERSON)} for name in (LONG_NAME, "Bo")]
    plan = {"name": form, "format": form, "levels": dict.fromkeys(games, ""), "entrants": entrants}
    party.organiser.tell("BeginTournament", plan=plan | {"patience": 600})
    page = tabs.open(party.host, device=PHONE)
    expect_fit_for_a_phone(page, "#up-next button")
    if form == "knockout":
        key = party.organiser.next("Tournament", lambda news: news["up_next"])["up_next"]
        party.organiser.tell("CorrectGame", key=key, ranks=[1, 2])
        expect_fit_for_a_phone(page, "#champion .winners")
    party.organiser.tell("CloseTournament")
