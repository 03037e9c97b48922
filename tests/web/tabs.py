"""The browser view, open in Chromium."""

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1000, "height": 600}}
PHONE = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}


class Tabs:
    def __init__(self, browser):
        self.errors = []
        self._browser = browser
        self._contexts = []

    def blank(self, device=LAPTOP):
        context = self._browser.new_context(**device)
        context.on("weberror", lambda failure: self.errors.append(failure.error.stack))
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self._contexts.append(context)
        return context.new_page()

    def open(self, host, path="/", device=LAPTOP, port=8080):
        page = self.blank(device)
        page.goto(address(host, path, port))
        return page

    def close(self):
        for context in self._contexts:
            context.close()


def address(host, path="/", port=8080):
    return f"http://127.0.0.1:{port + host.offset}{path}"


def expect_channel(page, channel):
    expect(page.locator("#stage")).to_have_attribute("data-channel", channel)


def take_seat(page, name, game):
    page.get_by_label("Your name").fill(name)
    page.locator(f"#games [value={game}]").click()
    expect(page.locator("#leave")).to_be_visible()
