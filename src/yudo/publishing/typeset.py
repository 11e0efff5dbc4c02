"""Typesets the pages of one language and edition. A page whose notebook is unchanged comes from the cache."""

import json
import shutil
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from yudo.files import appearing_whole, file_hash, key_of, write_whole
from yudo.publishing import quarto
from yudo.publishing.fragment import read_fragment
from yudo.publishing.notebook import notebook_of, students_notebook
from yudo.publishing.pdf import Press, with_own_labels
from yudo.publishing.results import GENERATED

CACHE = Path("results/pages")


@dataclass(frozen=True)
class _Page:
    name: str
    notebook: Path
    number: int | None
    solutions: bool
    look: str  # a hash of everything outside the notebook that shapes the page

    @cached_property
    def text(self) -> str:
        return (self.notebook / f"with{'' if self.solutions else 'out'}-solutions.ipynb").read_text(encoding="utf-8")

    @cached_property
    def stem(self) -> str:
        return "page-" + key_of([self.name, self.text, self.number, self.solutions, self.look])

    @property
    def cache(self) -> Path:
        return CACHE / self.stem

    @property
    def assets(self) -> list[Path]:
        """Only those that this edition mentions: a solution's figure is a solution too."""
        return sorted(path for path in (self.notebook / GENERATED).glob("*") if f"{GENERATED}/{path.name}" in self.text)


def typeset(settings: dict[str, Any], output: Path) -> None:
    course = {key: settings[key] for key in ("language", "edition", "title", "author", "paper", "labels")}
    look = key_of([course, settings["renderer"], file_hash(settings["theme"])])
    pages = [_Page(p["name"], Path(p["notebook"]), p["number"], p["solutions"], look) for p in settings["pages"]]
    book = CACHE / f"course-{key_of([page.stem for page in pages])}.pdf"
    with tempfile.TemporaryDirectory(prefix="yudo-") as private:
        folder = Path(private)
        press = Press(folder, Path(settings["theme"]), course)
        if changed := [page for page in pages if not page.cache.exists()]:
            for page in changed:
                _stage(page, folder, f"{settings['language']}/{page.name}")
            quarto.render(folder, settings["language"], settings["labels"])
            for page in changed:
                _finish(page, folder, press, f"{settings['language']}/{page.name}")
        if settings["course"] and not book.exists():
            for page in pages:
                shutil.copytree(page.cache / "files", folder, dirs_exist_ok=True)
                shutil.copyfile(page.cache / "page.typ", folder / f"{page.stem}.typ")
            with appearing_whole(book) as draft:
                draft.write_bytes(press.course([(f"{page.stem}.typ", page.number) for page in pages]))
    manifest = {
        "pages": {page.name: str(page.cache) for page in pages},
        "course": str(book) if settings["course"] else None,
    }
    write_whole(output, json.dumps(manifest | {"cached": [*manifest["pages"].values(), str(book)]}, indent=1))  # type: ignore[union-attr]


def _stage(page: _Page, folder: Path, name: str) -> None:
    notebook = json.loads(page.text)
    about = notebook["metadata"]["yudo"]
    front = about["front"] | {"yudo-page": name, "yudo-solutions": page.solutions, "number-sections": bool(page.number)}
    # Pandoc sets the citations, for Typst's own bibliography could not be repeated in course.pdf.
    front["citeproc"] = "bibliography" in front or "references" in front
    if page.number:
        front |= {"yudo-chapter": page.number, "number-offset": [page.number], "crossref": {"chapters": True}}
    # Quarto moves an opening heading into the metadata, where it expands even an escaped {{< shortcode >}}.
    before = "<!-- -->\n\n" if r"\{\{" in about["title"] else ""
    opening = [
        {"cell_type": "raw", "source": f"---\n{json.dumps(front, ensure_ascii=False)}\n---"},
        {"cell_type": "markdown", "source": f"{before}# {about['title']}\n"},
    ]
    (folder / f"{page.stem}.ipynb").write_text(
        json.dumps(notebook_of(opening + notebook["cells"], {})), encoding="utf-8"
    )
    _copy(page.assets, folder / GENERATED)


def _finish(page: _Page, folder: Path, press: Press, name: str) -> None:
    fragment = read_fragment((folder / f"{page.stem}.html").read_text(encoding="utf-8"), name)
    source = folder / f"{page.stem}.typ"
    source.write_text(with_own_labels(source.read_text(encoding="utf-8"), page.stem), encoding="utf-8")
    about = json.loads(page.text)["metadata"]["yudo"]
    with appearing_whole(page.cache) as draft:
        _copy(page.assets, draft / "files" / GENERATED)
        # Figures that the page's own cells drew.
        for drawn in (folder / f"{page.stem}_files").glob("figure-*"):
            shutil.copytree(drawn, draft / "files" / drawn.relative_to(folder))
        shutil.copyfile(source, draft / "page.typ")
        (draft / "page.json").write_text(json.dumps(fragment | {"number": page.number}), encoding="utf-8")
        (draft / "page.pdf").write_bytes(press.handout(source.name, fragment["title"], page.number, name))
        if about["programs"]:
            notebook = students_notebook(about["title"], about["programs"])
            (draft / "page.ipynb").write_text(json.dumps(notebook, indent=1, ensure_ascii=False), encoding="utf-8")


def _copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(file, folder / file.name)
