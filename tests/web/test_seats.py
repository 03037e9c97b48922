"""Names, leaving, and getting a seat back."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.host import Host, eventually
from tests.web.guest import Guest
from tests.web.tabs import PHONE, join_code, leave, take_seat


def reload(page):
    page.reload()
    return page


def drop(page):
    page.evaluate("sockets[0].close()")
    eventually(lambda: page.evaluate("sockets[1]?.readyState === WebSocket.OPEN"))
    return page


def fall_silent(page):
    page.evaluate("sockets[0].onmessage = null")
    eventually(lambda: page.evaluate("sockets[1]?.readyState === WebSocket.OPEN"))
    return page


def scan_again(page):
    again = page.context.new_page()
    again.goto(f"{page.url}?code=any")
    expect(page.locator("#connection")).to_contain_text("another window")
    return again


def type_the_address_again(page):
    again = page.context.new_page()
    again.goto(page.url)
    expect(page.get_by_role("button", name="Connect again")).to_be_visible()
    return again


def close_and_come_back(page):
    page.close()
    again = page.context.new_page()
    again.goto(page.url)
    return again


def press_play_in_a_watching_tab(page):
    again = page.context.new_page()
    again.goto(f"{page.url}?board")
    expect(again.locator("#play")).to_be_visible()
    expect(page.locator("#connection")).to_be_hidden()
    again.locator("#play").click()
    return again


@pytest.mark.parametrize(
    "mishap",
    [
        reload,
        drop,
        fall_silent,
        scan_again,
        type_the_address_again,
        close_and_come_back,
        press_play_in_a_watching_tab,
    ],
)
def test_a_guest_gets_their_seat_back(party, tabs, mishap):
    guest = Guest(party, tabs)
    guest.start()
    page = mishap(guest.page)
    expect(page.locator(".card[data-mine=true] .name")).to_have_text("Ann")
    expect(page.locator("#connection")).to_be_hidden()
    page.keyboard.down("d")
    guest.expect_to_walk_right()


def test_leave_asks_first_and_blames_nobody(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}")
    take_seat(page, "Ann", "orbit")
    party.start("orbit", house_bots=2, paused=True, pages=[page])
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Stay").click()
    expect(page.locator("#keys")).to_contain_text("Thrust")
    assert party.live_matches[0]["players"][0]["present"]

    leave(page)
    expect(page.locator("#keys")).to_be_hidden()
    expect(page.locator("#notice")).to_be_empty()


def test_a_guest_who_is_removed_is_told(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}")
    take_seat(page, "Ann", "orbit")
    party.organiser.tell("Remove", player=party.lobby("orbit")["players"][0]["id"])
    expect(page.locator("#notice")).to_contain_text("You are no longer in the lobby")


@pytest.mark.parametrize("name", ["   ", "\u200b\u3164"], ids=["spaces", "invisible"])
def test_a_name_that_cannot_be_seen_is_refused_beside_the_field(party, tabs, name):
    page = tabs.open(party.host, f"/?code={party.code}", PHONE)
    page.locator("#name").fill(name)
    page.locator("#games [value=pong]").tap()
    expect(page.locator("#seat-form .refusal")).to_contain_text("name")
    expect(page.locator("#name")).to_have_value(name)
    assert party.lobby("pong")["players"] == []


def test_the_name_field_follows_a_rename_by_its_owner_or_the_organiser(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}")
    take_seat(page, "Ann", "orbit")
    page.get_by_role("button", name="Change your name").click()
    page.locator("#name").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.locator("#join")).to_be_hidden()
    (player,) = party.lobby("orbit")["players"]
    assert player["name"] == "Anna"

    party.organiser.tell("Rename", contestant=player["contestant"], name="Annabel")
    expect(page.locator("#lobby .name")).to_have_text(["Annabel"])
    leave(page)
    page.reload()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#name")).to_have_value("Annabel")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_every_page_comes_back_after_the_host_is_stopped_and_started(tabs, own_host, ending):
    seated = tabs.open(own_host, f"/?code={join_code(own_host)}", PHONE)
    take_seat(seated, "Ann", "orbit")
    seated.locator("#ready").tap()
    expect(seated.locator("#stick")).to_be_visible()
    pages = [seated, *(tabs.open(own_host, port=port) for port in (8080, 4711, 2643))]
    for page in pages:
        expect(page.locator("#title")).not_to_be_empty()
    own_host.process.send_signal(ending)
    own_host.process.wait()
    for page in pages:
        expect(page.locator("#connection")).to_contain_text("The host has closed.")

    host = Host(own_host.folder, offset=own_host.offset)
    try:
        host.screen(code=join_code(host)).tell("Sit", game="lander", slot=0, name="Cy")
        for page in pages:
            expect(page.locator("#connection")).to_be_hidden()
        expect(pages[2].locator("#lobby .name")).to_have_text(["Cy"])
        expect(seated.locator("#stick")).to_be_hidden()
        tabs.close_despite_outage()
    finally:
        host.stop()
