import pytest
from playwright.sync_api import expect

from tests.support.host import eventually
from tests.web.guest import Guest
from tests.web.tabs import PHONE, address, join_code, leave, take_seat


def test_the_qr_code_leads_to_the_lobby_and_leaves_the_address_bar(party, tabs):
    page = Guest(party, tabs).page
    assert page.url == address(party.host)
    expect(page.locator("#lobby .name")).to_have_text(["Ann", "Bo"])
    briefing = party.lobby("bomber")["briefing"]
    expect(page.locator("#lobby .goal")).to_have_text(briefing["goal"])
    expect(page.locator("#lobby li")).to_have_text(briefing["tips"])

    leave(page)
    page.reload()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#name")).to_have_value("Ann")


def test_a_wrong_code_is_refused_and_the_right_one_works_in_any_case(party, tabs):
    page = tabs.open(party.host)
    page.get_by_role("button", name="Play").click()
    page.keyboard.type("wrong\n")
    expect(page.locator("#code-form .refusal")).to_contain_text("not the join code")
    expect(page.locator("#name")).to_be_hidden()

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
    labels = guest.match["briefing"]["buttons"]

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


def test_a_held_button_is_repeated_and_said_again_after_a_drop(party, tabs):
    guest = Guest(party, tabs)
    guest.start()
    guest.page.keyboard.down("a")
    eventually(lambda: [hold["buttons"] for hold in guest.all_of("Hold")][-3:] == [["left"]] * 3)
    guest.page.evaluate("sockets[0].close()")
    eventually(lambda: guest.page.evaluate("sockets.length") == 2)
    guest.sent.clear()
    guest.expect_held("left")


def test_a_phone_is_a_controller_until_it_asks_for_the_world_and_remembers_that(party, tabs):
    guest = Guest(party, tabs, PHONE)
    page = guest.page
    assert guest.all_of("Watch")[0]["detail"] == "phone"
    eventually(lambda: guest.last("Watch") == {"type": "Watch", "detail": "status"})
    guest.start()
    watch = {"type": "Watch", "matches": [guest.match["id"]]}
    assert guest.last("Watch") == watch | {"detail": "status"}
    expect(page.locator("#me .name")).to_have_text("Ann")
    expect(page.locator("#me-status")).not_to_be_empty()
    expect(page.locator("canvas")).to_be_hidden()

    page.get_by_role("button", name="Show game").tap()
    for _ in range(2):
        expect(page.locator(".card[data-mine=true] .name")).to_have_text("Ann")
        expect(page.locator("canvas")).to_be_visible()
        expect(page.locator("#stick")).to_be_visible()
        assert guest.last("Watch") == watch | {"detail": "phone"}
        page.reload()
    page.get_by_role("button", name="Hide game").tap()
    expect(page.locator("#me .name")).to_be_visible()


def test_a_warm_up_tells_this_levels_goal_lets_keys_be_tried_and_ends_with_enter(party, tabs):
    guest = Guest(party, tabs)
    page, match = guest.page, party.warm_up("bomber")
    expect(page.locator("#briefing .goal")).to_have_text(match["briefing"]["goal"])
    expect(page.locator("#briefing li")).to_have_text(match["briefing"]["tips"])
    expect(page.locator("#keys .key")).to_have_count(len(match["briefing"]["buttons"]))
    party.watch(match)
    party.organiser.next("Frame")
    page.keyboard.down("Space")
    party.hear("drop")

    page.keyboard.press("Enter")
    expect(page.locator("#ready")).to_contain_text("Waiting for Bo")
    party.get_ready(match)
    expect(page.locator("#briefing")).to_be_hidden()
    expect(page.locator("#ready")).to_be_hidden()


def test_a_podium_marks_you_and_the_result_survives_a_reload(party, tabs):
    guest = Guest(party, tabs, PHONE)
    guest.start()
    page = guest.page
    party.organiser.tell("Remove", player=guest.match["players"][1]["id"])
    expect(page.locator("#podium h2")).to_have_text("Ann wins")
    expect(page.locator(".step .portrait img[src]")).to_have_count(2)
    expect(page.locator(".step:has(.you) .name")).to_have_text("Ann")
    expect(page.locator("#lobby .result")).to_contain_text("Ann winsYou came 1st")
    page.reload()
    expect(page.locator("#lobby .result")).to_contain_text("Ann winsYou came 1st")


def test_without_an_organiser_guests_start_each_match_with_ready(tabs, own_host):
    pages = {"Ann": tabs.open(own_host, f"/?code={join_code(own_host)}", PHONE)}
    pages["Bo"] = tabs.open(own_host, f"/?code={join_code(own_host)}")
    for name, page in pages.items():
        take_seat(page, name, "bomber")
    ann, bo = pages.values()
    ann.locator("#ready").tap()
    expect(bo.locator("#lobby .player:has([data-note=Ready]) .name")).to_have_text(["Ann"])
    expect(ann.locator("#ready")).to_contain_text("Waiting for Bo")
    bo.keyboard.press("Enter")
    expect(ann.locator("#stick")).to_be_visible()

    leave(bo)
    expect(ann.locator("#podium h2")).to_have_text("Ann wins")
    ann.get_by_role("button", name="for another match").tap()
    expect(ann.locator("#stick")).to_be_visible()
