"""Run, test or build Arena on a machine that has only Python. The first use makes `.venv`.

python dev.py run [ARGS]         start the app
python dev.py test [ARGS]        run the tests; ARGS go to pytest
python dev.py test --windows     the same under Wine's Python, from Linux
python dev.py check              run ruff, mypy and import-linter
python dev.py build              make this system's zip in dist/
python dev.py build --windows    make the Windows zip from Linux, through Wine
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / "python"


def call(*command: str | Path, cwd: Path | None = ROOT) -> None:
    if code := subprocess.call(command, cwd=cwd):
        sys.exit(code)


def install(*lists: str) -> None:
    """Install each list of requirements, unless it is unchanged since it last was."""
    if not (VENV / "pyvenv.cfg").exists() or not any(SCRIPTS.glob("pip*")):
        print(f"Making {VENV}", file=sys.stderr)
        venv.create(VENV, with_pip=True)
    for name in lists:
        wanted, stamp = (ROOT / name).read_bytes(), VENV / name
        if not stamp.exists() or stamp.read_bytes() != wanted:
            print(f"Installing {name}", file=sys.stderr)
            call(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", name)
            stamp.write_bytes(wanted)


def run(arguments: list[str]) -> None:
    install("requirements.txt")
    command = [str(PYTHON), str(ROOT / "main.py"), *arguments]
    if os.name == "posix":
        # Becoming the app leaves no process between it and a signal.
        os.execv(command[0], command)
    call(*command, cwd=None)


def test(arguments: list[str]) -> None:
    install("requirements.txt", "requirements-dev.txt")
    if arguments[:1] == ["--windows"]:
        call(PYTHON, "-m", "tools.wine", "-m", "pytest", *arguments[1:])
    else:
        call(PYTHON, "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", *arguments)


def check(_: list[str]) -> None:
    install("requirements.txt", "requirements-dev.txt")
    call(SCRIPTS / "ruff", "check")
    call(SCRIPTS / "ruff", "format", "--check")
    call(SCRIPTS / "mypy")
    call(SCRIPTS / "lint-imports")


def build(arguments: list[str]) -> None:
    install("requirements.txt", "requirements-dev.txt")
    call(PYTHON, "-m", "tools.build", *arguments)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Arena needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    commands = {command.__name__: command for command in (run, test, check, build)}
    name, *arguments = sys.argv[1:] or [""]
    if name not in commands:
        sys.exit(__doc__)
    try:
        commands[name](arguments)
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
