import pytest

from arena.window.pages import join
from tests.support.host import serving
from tests.window.driver import Driver, NoHosts, borrowed


@pytest.fixture(scope="module")
def shared_host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("window")
    broken = folder / "data" / "levels" / "orbit" / "broken.toml"
    broken.parent.mkdir(parents=True)
    broken.write_text('version = 1\ntitle = "Broken"\ngravty = 3\n', encoding="utf-8")
    yield from serving(folder, "--speed", "4")


@pytest.fixture
def host(shared_host):
    """A host that a file's tests share. Each leaves it without matches or players."""
    organiser = shared_host.organiser()
    yield shared_host
    organiser.tell("Hello")
    organiser.next("Welcome")
    # The window's last messages may seat someone after the first overview.
    while not _is_empty(overview := organiser.next("Overview")):
        for place in overview["matches"] + overview["lobbies"]:
            for player in place["players"]:
                organiser.tell("Remove", player=player["id"])
        for match in overview["matches"]:
            organiser.tell("Stop", match=match["id"])
    organiser.close()


def _is_empty(overview):
    playing = any(match["phase"] not in ("finished", "stopped") for match in overview["matches"])
    return not playing and not any(lobby["players"] for lobby in overview["lobbies"])


@pytest.fixture
def open_window(tmp_path, monkeypatch):
    """Opens the app without a display. It never searches the network."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(join, "Discovery", NoHosts)
    drivers = []

    def start(own_host):
        drivers.append(Driver(tmp_path, own_host))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()


@pytest.fixture
def window(host, open_window):
    """The organiser's window, on the menu."""
    driver = open_window(borrowed(host))
    driver.wait_for("Menu")
    return driver
