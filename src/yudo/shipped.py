"""Where the files that come with yudo are: inside an installed package, or at the top of a checkout."""

import importlib.util
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
SHIPPED = PACKAGE / "_shipped" if (PACKAGE / "_shipped").is_dir() else PACKAGE.parents[1]
ASSETS = PACKAGE / "publishing" / "assets"


def package_folder(name: str) -> Path:
    """Of an installed package, without the cost and the side effects of importing it."""
    spec = importlib.util.find_spec(name)
    assert spec is not None and spec.origin is not None, f"{name} is not installed"
    return Path(spec.origin).parent


def japanese_font() -> Path:
    return package_folder("matplotlib_fontja") / "fonts" / "ipaexg.ttf"
