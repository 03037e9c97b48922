import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.host import PATIENCE, serving
from tests.web.party import Party
from tests.web.tabs import Tabs

QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)


@pytest.fixture(scope="module")
def browser():
    """Ends with its module: while Playwright is open, no other test can run an event loop."""
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield Tabs(playwright.chromium.launch(executable_path=chromium, args=QUIET))


@pytest.fixture
def tabs(browser):
    """Opens pages. None may have logged an error by the end of the test."""
    yield browser
    assert browser.close() == []


@pytest.fixture(scope="module")
def shared_host(browser, tmp_path_factory):
    yield from serving(tmp_path_factory.mktemp("host"))


@pytest.fixture
def own_host(tmp_path, tabs):
    for host in serving(tmp_path):
        yield host
        assert tabs.close() == []  # first, or they would log that the host is out of reach


@pytest.fixture
def party(shared_host):
    party = Party(shared_host)
    yield party
    party.clear()
