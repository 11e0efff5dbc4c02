"""Puts explorers on pages, and their scripts in the site. Each explorer's own script is in assets/explorers."""

import json
import re
import shutil
from collections.abc import Mapping
from importlib.metadata import distribution
from pathlib import Path

from yudo.errors import YudoError, did_you_mean
from yudo.files import key_of, write_whole
from yudo.publishing.explorer_values import EXPLORERS
from yudo.publishing.results import GENERATED, result
from yudo.publishing.source import Line
from yudo.shipped import ASSETS, package_folder

# In the HTML of a page that has an explorer.
MARK = ' data-explorer="'
_FENCE = re.compile(r":::\s*explorer[\s:]*$|[{\s]\.explorer[\s}]")
_NAME = re.compile(r"""(?<=[{\s])name=["']?([^\s"'}]*)["']?""")
_SHARED_SCRIPTS = ("numbers", "style", "plot", "contours", "panel")


def opens_one(fence: Line) -> bool:
    return bool(_FENCE.search(fence.text))


def placed(fence: Line) -> str | None:
    """Writes the explorer's values, and returns the fence with their path. None if these data leave nothing to show."""
    named = _NAME.search(fence.text)
    if not named:
        raise YudoError(f'{fence}: an explorer needs a name, as in ::: {{.explorer name="bulbs"}}.')
    if (name := named[1]) not in EXPLORERS:
        raise YudoError(f"{fence}: there is no explorer '{name}'. {did_you_mean(name, EXPLORERS)}")
    lesson, values_from = EXPLORERS[name]
    try:
        values = values_from(result(f"lessons/{lesson}"))
    except YudoError as error:
        raise YudoError(f"{fence}: {error}") from None
    if values is None:
        return None
    # A script, not JSON, because a page opened from a file may not fetch.
    text = json.dumps(values, separators=(",", ":"), default=lambda v: dict(v) if isinstance(v, Mapping) else None)
    path = GENERATED / f"explorer-{name}-{key_of(text)}.js"
    write_whole(path, f"(window.yudoExplorerValues ??= {{}}).{name} = {text};\n")
    return fence.text.replace(named[0], f'name="{name}" values="{path.as_posix()}"')


def install(assets: Path) -> None:
    """The scripts become one file, in one block, so that they share their names with each other and nobody else."""
    folder = ASSETS / "explorers"
    scripts = [(folder / f"{name}.js").read_text(encoding="utf-8") for name in (*_SHARED_SCRIPTS, *EXPLORERS)]
    write_whole(assets / "explorers.js", "\n".join(['"use strict";', "{", *scripts, "}\n"]))
    shutil.copyfile(folder / "explorers.css", assets / "explorers.css")
    shutil.copyfile(package_folder("plotly") / "package_data" / "plotly.min.js", assets / "plotly.min.js")
    write_whole(assets / "plotly-licence.txt", distribution("plotly").read_text("licenses/LICENSE.txt") or "MIT\n")
