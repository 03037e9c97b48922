"""Bot folders for Orbit, each with one habit."""

import json
import subprocess
import textwrap

import psutil

from tests.support.host import ARENA

_BOT = """
import json, os, socket, subprocess, sys, time
{before}
link = socket.create_connection(("127.0.0.1", {port}))
link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
link.sendall(b"NAME impostor\\n")
states = 0
for line in link.makefile():
    if "stateupdate" in line:
        states += 1
        move = "PASS"
{each_state}
        if move:
            link.sendall(move.encode() + b"\\n")
"""


def orbit_bot(parent, name, each_state="", before="", port="int(sys.argv[1])", manifest=""):
    folder = parent / name
    folder.mkdir(parents=True, exist_ok=True)
    code = _BOT.format(before=before, port=port, each_state=textwrap.indent(each_state, " " * 8))
    (folder / "bot.py").write_text(code, encoding="utf-8")
    command = "{python} bot.py {port}" if "argv" in str(port) else "{python} bot.py"
    toml = f'name = "{name}"\ngame = "orbit"\ncommand = "{command}"\n{manifest}'
    (folder / "bot.toml").write_text(toml, encoding="utf-8")
    return folder


def processes_in(folder):
    """Those whose working directory is under it."""
    found = psutil.process_iter(["cwd", "status"])
    return [p for p in found if str(folder) in (p.info["cwd"] or "") and p.info["status"] != "zombie"]


def arena(folder, *arguments, code=0):
    """Runs a command with a data folder under `folder`."""
    command = [*ARENA, *map(str, arguments), "--data-dir", str(folder / "data")]
    done = subprocess.run(
        command, capture_output=True, stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace"
    )
    assert done.returncode == code, done.stderr
    return done


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
