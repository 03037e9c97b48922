"""The original server's recordings, and one of our own, line for line."""

from itertools import groupby
from pathlib import Path

from arena.games.bomber.level import read_bmap
from tests.games.bomber.helpers import PORT, Host, Play
from tests.support.play import setup_for

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def lines_of(entries, direction, client):
    return [each["line"] for each in entries if each["dir"] == direction and each["client"] == client]


def by_tick(entries):
    return [(tick, list(group)) for tick, group in groupby(entries, lambda each: each["tick"])]


def test_recordings_replay_without_sockets(reference):
    for header, *entries in reference("bomber/*.jsonl.gz").values():
        host = Host(read_bmap("map", "\n".join(header["map"])), dialect="original")
        clients = [host.connect() for _ in header["players"]]
        for tick, group in by_tick(entries):
            for entry in group:
                if entry["dir"] == "send":
                    clients[entry["client"]].say(entry["line"])
            host.count_down() if tick is None else host.tick()
            for number, client in enumerate(clients):
                assert client.take() == lines_of(group, "recv", number), f"tick {tick}"
        assert host.started[0].match.result is not None


def test_recordings_replay_through_sockets(reference, serve, tmp_path):
    for name, (header, *entries) in reference("bomber/*.jsonl.gz").items():
        path = tmp_path / f"{name}.bmap"
        path.write_text("\n".join(header["map"]), encoding="utf-8")
        settings = "--set", "bomber.dialect=original", "--set", f"bomber.level={path}"
        host = serve("--lockstep", "--deadline", "0", *settings)
        clients = [host.tcp(PORT) for _ in header["players"]]
        (_, lobby), *ticks = by_tick(entries)
        countdown = next(n for n, entry in enumerate(lobby) if entry["line"].startswith("loading"))
        converse(clients, lobby[:countdown])
        # What tick 0 obeys is sent during the countdown.
        converse(clients, [entry for entry in ticks[0][1] if entry["dir"] == "send"] + lobby[countdown:])
        converse(clients, [entry for entry in ticks[0][1] if entry["dir"] == "recv"])
        for tick, group in ticks[1:]:
            for number, client in enumerate(clients):
                client.send("\n".join([*lines_of(group, "send", number), f"done {tick - 1}"]))
                if "drop" in " ".join(lines_of(group, "send", number)):
                    wait_until_read(host)
            converse(clients, [entry for entry in group if entry["dir"] == "recv"])


def converse(clients, entries):
    for entry in entries:
        client = clients[entry["client"]]
        if entry["dir"] == "send":
            client.send(entry["line"])
        else:
            assert client.line() == entry["line"], f"tick {entry['tick']}"


def wait_until_read(host):
    """Drops are announced in order of arrival, and two sockets have no order but that of a round trip."""
    host.http(8080, "GET", "/favicon.ico")


def test_our_playthrough_of_the_duel_is_unchanged():
    """In the file, "TICK > SEAT LINE" is sent before that tick, and "TICK < LINE" is heard in it.

    Places are listed only in ticks with a command, and a line that repeats from the tick before is left out.
    """
    stored = PLAYTHROUGH.read_text(encoding="utf-8").splitlines()
    assert playthrough([line for line in stored if " > " in line]) == stored


def playthrough(sent):
    play, scripts, story, before = Play(setup_for("bomber").level), [{}, {}], [], []
    for entry in sent:
        tick, _, seat, line = entry.split(" ", 3)
        scripts[int(seat)][int(tick)] = f"{scripts[int(seat)].get(int(tick), '')}, {line}"
    while play.world.result is None:
        tick = play.now.ticks
        play.lines.clear()
        play.run(tick + 1, *scripts)
        commands = [entry for entry in sent if entry.startswith(f"{tick} > ")]
        heard = [line for _, line in play.lines]
        places = [f"p {seat} {'/'.join(map(str, play.place(seat)))}" for seat in (0, 1) if commands]
        story += commands + [f"{tick} < {line!r}" for line in places + heard if line not in before]
        before = heard
    return [*story, *(f"rank {outcome.rank}: {outcome.reason}" for outcome in play.world.result)]
