import re

import pytest
from playwright.sync_api import expect

from arena.games import NAMES
from tests.support.host import eventually
from tests.web.tabs import LAPTOP, PHONE, address, expect_channel

MARKUP = "<b>x</b>"

# The middle of the pixels that have nearly this colour, or null if hardly any do.
FIND_COLOUR = """colour => {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const wanted = colour.match(/\\w\\w/g).map((pair) => parseInt(pair, 16));
  let count = 0, x = 0, y = 0;
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const off = (part) => Math.abs(data[4 * pixel + part] - wanted[part]);
    if (off(0) + off(1) + off(2) > 40) continue;
    count++, (x += pixel % canvas.width), (y += pixel / canvas.width);
  }
  return count > 20 ? { x: x / count, y: y / count } : null;
}"""
RECORD_CANVAS_TEXT = """
  window.written = new Set();
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    written.add(text);
    fillText.call(this, text, ...place);
  };"""


@pytest.mark.parametrize("game", NAMES)
def test_a_match_opened_midway_is_whole_at_once_and_then_moves(party, tabs, game):
    match = party.start(game, house_bots=2, paused=True)
    page = tabs.open(party.host, f"/?match={match['id']}")
    expect(page.locator("#banner")).to_have_text("Paused")
    expect(page.locator(".card .name")).to_have_text([player["name"] for player in match["players"]])

    def places():
        return [page.evaluate(FIND_COLOUR, player["colour"]) for player in match["players"]]

    def moved():
        pairs = zip(places(), before, strict=True)
        return any(now and abs(now["x"] - then["x"]) + abs(now["y"] - then["y"]) > 10 for now, then in pairs)

    eventually(lambda: all(places()))
    before = places()
    party.organiser.tell("Pause", match=match["id"], paused=False)
    eventually(moved)


def test_the_front_page_goes_from_a_demo_to_the_featured_match_or_the_one_clicked(party, tabs):
    page = tabs.open(party.host)
    expect_channel(page, re.compile("demo:"))
    expect(page.locator("#invitation")).to_contain_text(f"Join at 127.0.0.1:{8080 + party.host.offset}")

    first = party.start("bomber", house_bots=2, paused=True)
    second = party.start("orbit", house_bots=2, paused=True)
    expect_channel(page, f"match:{second['id']}")
    party.organiser.tell("Feature", match=first["id"])
    expect_channel(page, f"match:{first['id']}")

    page.locator(f".match[href='/?match={second['id']}']").click()
    expect_channel(page, f"match:{second['id']}")
    page.go_back()
    expect_channel(page, f"match:{first['id']}")


def test_an_address_that_finds_nothing_says_so_and_shows_something_else(party, tabs):
    page = tabs.open(party.host, "/?match=999999")
    expect(page.locator("#notice")).to_have_text("That match is over.")
    expect_channel(page, re.compile("demo:"))


def test_a_name_shows_as_typed_everywhere(party, tabs):
    party.seat("lander", MARKUP, "東京")
    page = tabs.blank()
    page.add_init_script(RECORD_CANVAS_TEXT)
    page.goto(address(party.host, port=4711))
    expect(page.locator("#lobby .name")).to_have_text([MARKUP, "東京"])

    party.start("lander", paused=True)
    expect(page.locator(".card .name")).to_have_text([MARKUP, "東京"])
    expect(page.locator(".match .name").first).to_have_text(MARKUP)
    eventually(lambda: page.evaluate("text => written.has(text)", MARKUP))
    assert page.locator(".name *").count() == 0


def test_a_finished_match_shows_each_score_and_its_reason(party, tabs):
    party.seat("pong", MARKUP, "Zoë")
    match = party.start("pong")
    page = tabs.open(party.host, f"/?match={match['id']}")
    party.organiser.tell("Remove", player=match["players"][1]["id"])
    match = party.organiser.match("pong", lambda each: each["id"] == match["id"] and each["podium"])

    expect(page.locator("#podium h2")).to_have_text(f"{MARKUP} wins")
    expect(page.locator("#podium .reason")).to_have_text([placing["reason"] for placing in match["podium"]])
    expect(page.locator("#podium .score")).to_have_text([each["score_text"] for each in match["podium"]])


def test_the_podium_of_a_practice_game_says_that_it_is_not_rated(party, tabs):
    bot = party.host.tcp(9090)
    bot.send({"msgType": "join", "data": "learner"})
    match = party.organiser.match("pong", lambda match: match["phase"] == "playing")
    page = tabs.open(party.host, f"/?match={match['id']}")
    expect(page.locator("#podium .remark")).to_have_text("Practice: not rated")
    bot.close()


def test_sounds_play_only_once_asked_for(party, tabs):
    page = tabs.blank()
    page.add_init_script("""
      window.played = 0;
      AudioBufferSourceNode.prototype.start = function () { played += this.buffer.duration; };""")
    page.goto(address(party.host))
    party.seat("bomber", "Ann", "Bo")
    party.start("bomber")
    expect(page.locator("#banner")).to_be_visible()
    expect(page.locator("#banner")).to_be_hidden()
    assert page.evaluate("played") == 0

    page.get_by_role("button", name="Sound").click()
    party.organiser.tell("Hold", slot=0, buttons=["a"])
    eventually(lambda: page.evaluate("played"))
    expect(page.locator("#feed")).to_contain_text("Ann")


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_full_match_fits_the_screen_with_a_canvas_pixel_for_each_of_its_own(party, tabs, device):
    party.seat("orbit", "W" * 24, "東" * 24)
    match = party.start("orbit", house_bots=8, paused=True)
    page = tabs.open(party.host, f"/?match={match['id']}", device)
    expect(page.locator(".card")).to_have_count(6 if device is PHONE else 10)
    for part in page.locator(".card, #field, #bar button:visible").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    density = page.locator("canvas").evaluate("canvas => canvas.width / canvas.offsetWidth")
    assert density == device.get("device_scale_factor", 1)
