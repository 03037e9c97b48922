import json
import subprocess
import sys
import urllib.request
import venv

import pytest

from arena.games import NAMES
from tests.support.host import ROOT, free_offset

pytestmark = [pytest.mark.shipping, pytest.mark.timeout(900)]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    venv.create(folder, with_pip=True)
    return folder / ("Scripts" if sys.platform == "win32" else "bin")


@pytest.mark.parametrize("source", ["wheel", "folder", "git"])
def test_an_installed_arena_runs_outside_the_checkout(source, scripts, tmp_path):
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", ROOT, cwd=tmp_path)
    places = {"wheel": next(tmp_path.glob("*.whl"), None), "folder": ROOT, "git": f"git+{ROOT.as_uri()}"}
    run(*pip, "uninstall", "--yes", "arena", cwd=tmp_path)
    run(*pip, "install", places[source], cwd=tmp_path)

    for game in NAMES:
        line = run(
            scripts / "arena",
            "match",
            game,
            "house:easy",
            "house:easy",
            "--json",
            "--data-dir",
            "data",
            cwd=tmp_path,
        )
        assert json.loads(line)["ticks"] > 0

    offset = free_offset()
    serve = [scripts / "arena", "serve", "--port-offset", str(offset), "--data-dir", "data"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE) as host:
        try:
            assert host.stdout.readline().startswith(b"ready")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in ("/", "/arena/assets/icon.svg", "/arena/assets/sounds/go.wav"):
                assert direct.open(f"http://127.0.0.1:{8080 + offset}{path}").read()
        finally:
            host.kill()
