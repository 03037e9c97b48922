import json

import pytest
from playwright.sync_api import expect

from tests.support.host import eventually
from tests.web.tabs import LAPTOP, PHONE, address, expect_channel, take_seat

KEEP_SOCKETS = """
  window.sockets = [];
  window.WebSocket = class extends WebSocket {
    constructor(url) { super(url); sockets.push(this); }
  };"""


class Guest:
    """A browser in the first seat of a Bomber lobby, with a rival who stands still."""

    def __init__(self, party, tabs, device=LAPTOP):
        self.party = party
        self.page = tabs.blank(device)
        self._holds = [[]]
        self.page.add_init_script(KEEP_SOCKETS)
        self.page.on("websocket", lambda socket: socket.on("framesent", self._sent))
        self.page.goto(address(party.host, f"/?code={party.code}"))
        take_seat(self.page, "Ann", "bomber")
        party.seat("bomber", "Bo")

    def start(self):
        self.match = self.party.start("bomber")
        self.party.watch(self.match)
        expect_channel(self.page, f"match:{self.match['id']}")
        self.x, _ = self.party.place_of(0)

    def expect_held(self, *buttons):
        # Playwright hands over events only during a call.
        eventually(lambda: self.page.title() and self._holds[-1] == sorted(buttons))

    def expect_to_walk_right(self):
        self.party.place_of(0, lambda x, y: x > self.x + 0.5)

    def _sent(self, text):
        if (message := json.loads(text))["type"] == "Hold":
            self._holds.append(message["buttons"])


def test_the_qr_code_leads_to_the_lobby_and_leaves_the_address_bar(party, tabs):
    page = Guest(party, tabs).page
    assert page.url == address(party.host)
    expect(page.locator("#lobby .name")).to_have_text(["Ann", "Bo"])
    guide = party.organiser.welcome["games"]["bomber"]
    expect(page.locator("#lobby li")).to_have_text(guide["how_to_play"])

    page.get_by_role("button", name="Leave").click()
    page.reload()
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_label("Your name")).to_have_value("Ann")


def test_a_wrong_code_is_refused_and_the_right_one_works_in_any_case(party, tabs):
    page = tabs.open(party.host)
    page.get_by_role("button", name="Play").click()
    page.keyboard.type("wrong\n")
    expect(page.locator("#join-problem")).to_contain_text("not the join code")
    expect(page.get_by_label("Your name")).to_be_hidden()

    page.locator("#code").fill(party.code.lower())
    page.keyboard.press("Enter")
    take_seat(page, "Ann", "pong")


def test_a_locked_lobby_cannot_be_chosen(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}")
    party.organiser.tell("Lock", game="orbit", locked=True)
    expect(page.locator("#games [value=orbit]")).to_be_disabled()
    party.organiser.tell("Lock", game="orbit", locked=False)
    expect(page.locator("#games [value=orbit]")).to_be_enabled()


def test_a_laptop_plays_by_keyboard_and_lets_go_when_it_loses_the_focus(party, tabs):
    guest = Guest(party, tabs)
    guest.start()
    keyboard = guest.page.keyboard
    expect(guest.page.locator("#stick")).to_be_hidden()
    keyboard.down("ArrowRight")
    guest.expect_to_walk_right()
    keyboard.press("Space")
    party.hear("drop")

    keyboard.down("d")
    keyboard.up("ArrowRight")
    keyboard.down(",")
    keyboard.down(".")
    guest.expect_held("right", "b", "c")
    guest.page.evaluate("dispatchEvent(new Event('blur'))")
    guest.expect_held()


@pytest.mark.parametrize("size", [(390, 750), (750, 340)], ids=["portrait", "landscape"])
def test_a_phone_plays_with_two_thumbs_at_once(party, tabs, size):
    guest = Guest(party, tabs, PHONE)
    guest.page.set_viewport_size({"width": size[0], "height": size[1]})
    guest.start()
    page, glass = guest.page, guest.page.context.new_cdp_session(guest.page)
    labels = party.organiser.welcome["games"]["bomber"]["buttons"]

    def touch(action, *buttons):
        thumbs = []
        for button in buttons:
            control = page.locator(f"[data-button={button}]")
            expect(control).to_have_text(labels[button])
            expect(control).to_be_in_viewport(ratio=0.99)
            box = control.bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            thumbs.append({"id": len(thumbs), "x": x, "y": y})
        glass.send("Input.dispatchTouchEvent", {"type": action, "touchPoints": thumbs})
        guest.expect_held(*buttons)

    touch("touchStart", "right")
    guest.expect_to_walk_right()
    touch("touchStart", "right", "a")
    party.hear("drop")
    touch("touchMove", "left", "a")
    touch("touchEnd")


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


@pytest.mark.parametrize("mishap", [reload, drop, fall_silent, scan_again])
def test_a_guest_gets_their_seat_back(party, tabs, mishap):
    guest = Guest(party, tabs)
    guest.start()
    page = mishap(guest.page)
    expect(page.locator(".card[data-mine=true] .name")).to_have_text("Ann")
    expect(page.locator("#connection")).to_be_hidden()
    page.keyboard.down("d")
    guest.expect_to_walk_right()


def test_leaving_a_match_that_goes_on_puts_the_controls_away(party, tabs):
    page = tabs.open(party.host, f"/?code={party.code}")
    take_seat(page, "Ann", "orbit")
    party.start("orbit", house_bots=2, paused=True)
    expect(page.locator("#keys")).to_contain_text("Thrust")
    page.get_by_role("button", name="Leave").click()
    expect(page.locator("#keys")).to_be_hidden()
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_player_sees_the_podium_and_then_the_lobby(party, tabs):
    guest = Guest(party, tabs)
    guest.start()
    party.organiser.tell("Remove", player=guest.match["players"][1]["id"])
    expect(guest.page.locator("#podium h2")).to_have_text("Ann wins")
    expect(guest.page.locator("#lobby .name")).to_have_text(["Ann"])
