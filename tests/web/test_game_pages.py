"""The pages that the games' own protocols lead to."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.support.host import eventually
from tests.web.tabs import expect_channel


def test_pongs_joined_url_follows_the_bot_from_match_to_match(party, tabs):
    bot = party.host.tcp(9090)
    bot.send({"msgType": "requestDuel", "data": ["<b>x</b>", "Ann"]})
    page = tabs.blank()
    page.goto(bot.json()["data"])
    expect(page.locator("#notice")).to_contain_text("not playing now")

    party.seat("pong", "Ann")
    expect(page.locator("#lobby .name")).to_have_text(["Ann", "<b>x</b>"])
    first = party.start("pong", paused=True)
    party.start("orbit", house_bots=2, paused=True)
    expect_channel(page, f"match:{first['id']}")

    party.organiser.tell("Restart", match=first["id"])
    second = party.organiser.match("pong", lambda match: match["id"] > first["id"])
    expect_channel(page, f"match:{second['id']}")
    bot.close()


def test_landers_page_starts_a_game_with_the_seed_and_shows_a_refusal(party, tabs):
    seed = "a/b $& ü?"
    party.seat("lander", "Ann")
    page = tabs.open(party.host, port=4711)
    expect(page.locator("#lobby .name")).to_have_text(["Ann"])
    page.get_by_label("Seed").fill(seed)
    page.get_by_role("button", name="Start game").click()
    [match] = eventually(lambda: party.live_matches)
    assert match["seed"] == seed
    expect_channel(page, f"match:{match['id']}")

    page.get_by_role("button", name="Start game").click()
    expect(page.locator("#notice")).to_have_text("Start game: a game is running")
    assert "409" in tabs.errors.pop()


class IdleBrain(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.send_response(204)
        self.end_headers()

    def do_POST(self):
        self.do_HEAD()

    def log_message(self, *_):
        pass


@pytest.fixture
def brain_port():
    with ThreadingHTTPServer(("127.0.0.1", 0), IdleBrain) as server:
        Thread(target=server.serve_forever).start()
        yield server.server_port
        server.shutdown()


def test_boids_page_spawns_boids_for_the_chosen_team(party, tabs, brain_port):
    team = '<b>"$&"</b>'
    page = tabs.open(party.host, port=2643)
    for name in ("other", team):
        registration = {"name": name, "ip_address": "127.0.0.1", "port": brain_port}
        assert party.host.http(2643, "POST", "/register", registration)[0] == 204
    viewer = party.host.websocket(3435)

    def expect_flocks(sizes):
        viewer.until(
            lambda state: {name: len(its["flock"]["boids"]) for name, its in state["teams"].items()} == sizes
        )

    expect_flocks({"other": 5, team: 5})
    (bot,) = [each for each in party.live_matches[0]["players"] if each["name"] == team]
    party.organiser.tell("Rename", contestant=bot["contestant"], name="Renamed")
    page.get_by_label("Player").select_option(label="Renamed")
    page.get_by_role("button", name="Spawn").click()
    expect_flocks({"other": 5, team: 10})
    expect(page.locator("#notice")).to_have_text("Spawn: sent")

    viewer.close()
    for name in ("other", team):
        party.host.http(2643, "DELETE", "/register", {"name": name})
