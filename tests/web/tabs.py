"""The browser view, open in Chromium."""

import re

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1000, "height": 600}}
PHONE = {
    "viewport": {"width": 390, "height": 750},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
}


# Without a graphics card, sixty pictures a second would take most of these tests' time.
FEWER_PICTURES = """{
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 150);
}"""


class Tabs:
    """Keeps one browser profile for each device, because making one is slow."""

    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._profiles = {}

    def blank(self, device=LAPTOP):
        if str(device) not in self._profiles:
            profile = self._profiles[str(device)] = self._browser.new_context(**device)
            profile.add_init_script(FEWER_PICTURES)
            profile.on("weberror", lambda failure: self.errors.append(failure.error.stack))
            profile.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        return self._profiles[str(device)].new_page()

    def open(self, host, path="/", device=LAPTOP, port=8080):
        page = self.blank(device)
        page.goto(address(host, path, port))
        return page

    def close(self):
        """Closes the pages, forgets what they stored, and returns the errors that they logged."""
        for page in [page for profile in self._profiles.values() for page in profile.pages]:
            page.evaluate("location.protocol === 'http:' && localStorage.clear()")
            page.close()
        errors, self.errors = self.errors, []
        return errors

    def close_despite_outage(self):
        """Chromium logs each try to reach a host that is down."""
        self.errors = [
            error for error in self.close() if "net::ERR_" not in error and "WebSocket" not in error
        ]


def join_code(host):
    """Without an organiser, whose presence would change how the lobbies start."""
    return re.search(r"join code (\w+)", host.log)[1]


def leave(page):
    page.locator("#leave").click()
    page.get_by_role("button", name="Yes, leave").click()
    expect(page.locator("#play")).to_be_visible()


def address(host, path="/", port=8080):
    return f"http://127.0.0.1:{port + host.offset}{path}"


def expect_channel(page, channel):
    expect(page.locator("#stage")).to_have_attribute("data-channel", channel)


def take_seat(page, name, game):
    page.locator("#name").fill(name)
    page.locator(f"#games [value={game}]").click()
    expect(page.locator("#leave")).to_be_visible()
