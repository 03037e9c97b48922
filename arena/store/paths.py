"""Where Arena's own files are, and where the user's go."""

from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries them inside the package; a checkout and the frozen app have them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
LEVELS = _ROOT / "levels"
WEB = _PACKAGE / "web"


def default_data_dir() -> Path:
    return platformdirs.user_data_path("Arena", appauthor=False)
