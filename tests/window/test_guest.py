"""A window as the guest of another host."""

import socket
import threading
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.engine.errors import Refusal
from arena.window.connection import host_address
from tests.support.host import free_offset


class Cable:
    """Relays connections to a port, and can be pulled out."""

    def __init__(self, port):
        self.plugged = True
        self._ends = []
        self._server = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._server.getsockname()[1]}"
        threading.Thread(target=self._accept, args=(port,), daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while near := self._server.accept()[0]:
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", port))
                self._ends += near, far
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink):
        with suppress(OSError), source:
            while data := source.recv(65536):
                sink.sendall(data)

    def pull(self):
        self.plugged = False
        while self._ends:
            with suppress(OSError):
                self._ends.pop().shutdown(socket.SHUT_RDWR)

    def close(self):
        self.pull()
        self._server.close()


@pytest.fixture
def cable(host):
    cable = Cable(8080 + host.offset)
    yield cable
    cable.close()


@pytest.fixture
def code(host):
    return host.organiser().next("Overview")["network"]["join_code"]


def type_in(window, text):
    window.type(text)
    window.keys("return")


def test_a_guest_watches_until_it_has_the_code_and_gives_no_orders(open_window, cable, code):
    window = open_window(None)
    window.choose_by_keys("address")
    type_in(window, cable.address)
    type_in(window, "WRONG")
    window.until(lambda: window.page.title == "Menu" and "not the join code" in window.notices)
    window.choose_by_keys("orbit", "start")
    assert window.page.title == "Join code"
    type_in(window, code.lower())
    window.wait_for_seats("orbit", "Player 1")
    usable = {key for key, control in window.page.focus.controls.items() if control.press}
    assert {key for key in usable if isinstance(key, str)} == {
        "back",
        "join 1",
        "join 2",
        "join 3",
        "Tips",
        "Invite",
    }
    assert window.shell.preferences.last_host == cable.address


def test_without_an_organiser_a_guests_main_button_is_ready(open_window, serve):
    host = serve()
    organiser = host.organiser()
    code = organiser.next("Overview")["network"]["join_code"]
    organiser.close()
    window = open_window(None)
    window.visit(f"127.0.0.1:{8080 + host.offset}", code)
    window.click("orbit")
    window.pad("a")
    window.wait_for_seats("orbit", "Player 1", "Pad 1")
    session = window.shell.session
    window.until(lambda: session.lobby("orbit").starts_on_ready)
    for expected in ([True, False], [False, False], [True, False]):
        window.keys("return")
        window.until(lambda now=expected: [each.ready for each in session.lobby("orbit").players] == now)
    window.pad("start")
    window.wait_for("Orbit match")


def test_a_guest_who_drops_out_gets_the_same_seat_back(open_window, host, cable, code):
    window, organiser = open_window(None), host.organiser()
    window.visit(cable.address, code)
    window.click("boids")
    window.wait_for_seats("boids", "Player 1")
    organiser.tell("Start", game="boids")
    window.wait_for("Boids match")
    person = window.page.match.players[0]
    cable.pull()
    window.until(lambda: not window.shell.session.online)
    organiser.match("boids", lambda t: t["id"] == window.page.match.id and not t["players"][0]["present"])
    window.shell.session.pictures.clear()
    cable.plugged = True
    window.until(lambda: window.shell.session.pictures and window.page.match.players[0] == person)
    window.keys("escape")
    window.choose_by_keys("Leave the match")
    assert window.page.title == "Boids"


def test_a_guest_is_the_same_contestant_at_each_visit_for_as_long_as_it_keeps_its_secret(
    open_window, cable, code, tmp_path
):
    window = open_window(None)

    def contestant():
        window.visit(cable.address)
        window.wait_for("Menu")
        window.choose_by_keys("lander", "start")
        type_in(window, code)
        session = window.shell.session
        return window.until(lambda: session.people(session.lobby("lander").players))[0].contestant

    first = contestant()
    assert contestant() == first
    (tmp_path / "device-secret").write_bytes(b"\xff")
    assert contestant() != first


def test_an_organiser_visits_another_host_and_comes_home(window, cable, code):
    window.click("Join another PC", "address")
    type_in(window, f"http://{cable.address}/")
    type_in(window, code)
    window.until(lambda: window.shell.session.welcome.role == "guest" and window.page.title == "Menu")
    window.click("Leave", ("options", 1))
    window.until(lambda: window.shell.session.organiser and window.page.title == "Menu")


def test_a_host_that_is_not_there_is_named(open_window):
    window, address = open_window(None), f"127.0.0.1:{8080 + free_offset()}"
    window.visit(address)
    window.until(lambda: f"Could not join {address}" in window.notices)
    assert window.page.title == "Join another PC"


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", "192.168.1.20:8080"),
        (" Party-PC:9000 ", "party-pc:9000"),
        ("http://10.0.0.2:8081/?code=ABCDE", "10.0.0.2:8081"),
        ("[::1]", "[::1]:8080"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, address):
    assert host_address(typed) == address


@pytest.mark.parametrize("typed", ["", "pc:port", "pc:99999", "my pc", "a..b", "[::1", ":80"])
def test_what_is_not_an_address_is_refused(typed):
    with pytest.raises(Refusal, match="is not an address"):
        host_address(typed)


@given(st.text())
def test_any_text_is_an_address_or_is_refused(typed):
    with suppress(Refusal):
        assert host_address(typed).rpartition(":")[2].isdigit()
