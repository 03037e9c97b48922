# One folder with a windowed program and a console one. `python dev.py build` runs this and zips the result.
import sys
from pathlib import Path

ROOT = Path(SPECPATH)
sys.path.insert(0, str(ROOT))

from arena.games import NAMES
from tools import bundle

loaded_by_name = [*(f"arena.games.{name}.reception" for name in NAMES), "arena.host.launching.keeper"]
analysis = Analysis(
    [str(ROOT / "main.py")],
    datas=bundle.data(ROOT),
    hiddenimports=[*loaded_by_name, *bundle.compiled_modules(), *bundle.standard_library()],
    excludes=bundle.EXCLUDED_MODULES,
)
code = PYZ(analysis.pure)
identity = bundle.windows_identity(Path(workpath)) if sys.platform == "win32" else {}
options = [("X utf8", None, "OPTION")]
programs = [
    EXE(code, analysis.scripts, options, exclude_binaries=True, name=name, console=console, upx=False, **identity)
    for name, console in (("Arena", False), ("arena-cli", True))
]
folder = COLLECT(*programs, bundle.needed(analysis.binaries), bundle.needed(analysis.datas), name="Arena", upx=False)
bundle.add_papers(ROOT, Path(folder.name))
