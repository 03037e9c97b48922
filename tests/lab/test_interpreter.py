import subprocess

from tests.support.host import ARENA


def test_a_script_gets_its_arguments_and_a_crash_shows_only_its_own_lines(tmp_path):
    (tmp_path / "bot.py").write_text("import sys\nraise ValueError(sys.argv[1])\n", encoding="utf-8")
    command = [*ARENA, "python", "bot.py", "my bug"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert done.stderr.count("File ") == 1 and done.stderr.endswith("ValueError: my bug\n")
