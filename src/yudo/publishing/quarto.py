"""One Quarto call for many executed notebooks, in a private folder."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from yudo.errors import YudoError
from yudo.shipped import ASSETS

_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def shared_options(language: str, labels: dict[str, str], filter_path: str) -> dict[str, Any]:
    """For the pipeline, and for authors who run Quarto themselves."""
    words = {
        kind: labels[name]
        for kind, name in (("fig", "figure"), ("tbl", "table"), ("eq", "equation"), ("sec", "section"))
    }
    prefixes = {f"{kind}-prefix": word for kind, word in words.items()}
    return {
        "lang": language,
        "yudo-labels": {name: labels[name] for name in ("goals", "exercise", "solution", "premise_gone")},
        "filters": [{"at": "pre-ast", "path": filter_path}],
        "callout-icon": False,
        "crossref": {"fig-title": words["fig"], "tbl-title": words["tbl"], **prefixes},
    }


def render(folder: Path, language: str, labels: dict[str, str]) -> None:
    """Each notebook in the folder becomes an HTML fragment and a Typst file."""
    for name in ("blocks.lua", "for-typst.lua", "fragment.html", "fragment.typ"):
        shutil.copyfile(ASSETS / name, folder / name)
    options = shared_options(language, labels, "blocks.lua")
    options["filters"].append({"at": "post-render", "path": "for-typst.lua"})
    html = {"minimal": True, "theme": "none", "html-math-method": "mathml", "template": "fragment.html", "wrap": "none"}
    typst = {"output-ext": "typ", "template": "fragment.typ", "syntax-highlighting": "idiomatic", "wrap": "none"}
    # Pandoc takes a long line of a table for a wish to fill the page. Only a table's own tbl-colwidths should count.
    options["tbl-colwidths"] = False
    project = {"project": {"type": "default", "render": ["*.ipynb"]}, "yudo-house-style": True}
    project |= options | {"format": {"html": html, "typst": typst | {"shift-heading-level-by": 0}}}
    (folder / "_quarto.yml").write_text(json.dumps(project, ensure_ascii=False), encoding="utf-8")
    environment = _environment(folder)
    done = subprocess.run(
        ["quarto", "render", "--no-execute"], cwd=folder, env=environment, capture_output=True, text=True, check=False
    )
    log = _COLOUR.sub("", done.stdout + done.stderr)
    if done.returncode:
        own = re.search(r"yudo: (.*)", log)
        raise YudoError(
            own[1] if own else "Quarto failed:\n" + log[log.rfind("ERROR") if "ERROR" in log else -2000 :][:3000]
        )
    for warning in sorted(set(re.findall(r"^.*WARN.*$", log, re.MULTILINE))):
        print(warning)


def _environment(folder: Path) -> dict[str, str]:
    quicker = {
        # Deno's compiled code is safe to share, and saves half a second at each start.
        "DENO_DIR": str(Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "deno")),
        # Pandoc ends so soon that it need hardly collect its garbage.
        "GHCRTS": "-F6 -O64m",
    }
    # Quarto's own cache is a database that parallel calls would fight over.
    return quicker | dict(os.environ) | {"XDG_CACHE_HOME": str(folder / ".cache"), "NO_COLOR": "1"}


def typst_packages() -> Path:
    """Quarto's own copies, for theorem blocks and callouts, so that no build needs the network."""
    paths = subprocess.run(["quarto", "--paths"], capture_output=True, text=True, check=True).stdout.splitlines()
    return Path(paths[1]) / "formats" / "typst" / "packages"
