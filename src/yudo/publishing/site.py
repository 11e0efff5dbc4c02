"""Assembles each edition's site from typeset pages: navigation, search, downloads and the language switch."""

import json
import re
import shutil
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import jinja2

from yudo.files import file_hash, key_of, remove, write_whole
from yudo.publishing import explorers, quarto
from yudo.publishing.results import AUTHORING
from yudo.publishing.swap import swap_in
from yudo.shipped import ASSETS, japanese_font

_FOLDERS = {"student": "site", "instructor": "instructor"}
_STATIC = ("site.js", "stix-two-math.woff2", "stix-two-math-licence.txt")
_PAGE_LINK = re.compile(r'<a class="page-link" href="([^"#]*)\.html[^"]*">(.*?)</a>', re.DOTALL)
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)


@dataclass(frozen=True)
class Page:
    name: str
    cache: Path

    @cached_property
    def content(self) -> dict[str, Any]:
        return json.loads((self.cache / "page.json").read_text(encoding="utf-8"))

    @property
    def kind(self) -> str:
        return self.name.rpartition("/")[0] or "chapters"

    @property
    def has_explorer(self) -> bool:
        return explorers.MARK in self.content["body"]

    @property
    def title(self) -> str:
        return " ".join(str(part) for part in (self.content["number"], self.content["title"]) if part)


def publish(settings: dict[str, Any], marker: Path) -> None:
    results = marker.parents[1]
    drafts = {edition: results / f".next-{folder}" for edition, folder in _FOLDERS.items()}
    for edition, draft in drafts.items():
        remove(draft)
        _Edition(edition, settings, draft).write()
        files = sorted(str(path.relative_to(draft)) for path in draft.rglob("*") if path.is_file())
        (draft / marker.name).write_text(json.dumps(files), encoding="utf-8")
    _write_authoring_files(settings)
    # Exports are of the old site, and may hold a solution that has since been withdrawn.
    remove(results / "exports")
    for edition, draft in drafts.items():
        swap_in(draft, results / _FOLDERS[edition])


class _Edition:
    def __init__(self, edition: str, settings: dict[str, Any], folder: Path) -> None:
        self.edition, self.settings, self.folder = edition, settings, folder
        self.languages: dict[str, Any] = settings["languages"]
        self.pages: dict[str, dict[str, Page]] = {}
        self.books: dict[str, str] = {}
        for code, language in self.languages.items():
            cached: dict[str, str] = {}
            for path in language["student"] + (language["instructor"] if edition == "instructor" else []):
                manifest = json.loads(Path(path).read_text(encoding="utf-8"))
                cached |= manifest["pages"]
                self.books |= {code: manifest["course"]} if manifest["course"] else {}
            self.pages[code] = {name: Page(name, Path(cached[name])) for name in language["order"] if name in cached}

    def write(self) -> None:
        assets = self.folder / "assets"
        assets.mkdir(parents=True)
        for name in _STATIC:
            shutil.copyfile(ASSETS / name, assets / name)
        # Whole and with its licence, which puts conditions on a font that is cut down.
        for file in (japanese_font(), *japanese_font().parent.glob("*License*")):
            shutil.copyfile(file, assets / file.name)
        shutil.copyfile(self.settings["style"], assets / "style.css")
        if any(page.has_explorer for pages in self.pages.values() for page in pages.values()):
            explorers.install(assets)
        # In the address of each script and style sheet, so that no browser keeps an old one.
        self.version = key_of([file_hash(path) for path in sorted(assets.iterdir())])
        for code in self.languages:
            self._write_language(code)
        self._render("languages.html", self.folder / "index.html", languages=self.languages, version=self.version)

    def _write_language(self, code: str) -> None:
        folder, pages = self.folder / code, self.pages[code]
        folder.mkdir()
        if code in self.books:
            shutil.copyfile(self.books[code], folder / "course.pdf")
        index = [
            {"page": page.title, "href": f"{page.name}.html#{section['id']}", **section}
            for page in pages.values()
            for section in page.content["sections"]
        ]
        # A script, not JSON, because a page opened from a file may not fetch.
        (folder / "search.js").write_text(
            f"window.yudoSearch = {json.dumps(index, ensure_ascii=False)};\n", encoding="utf-8"
        )
        search = file_hash(folder / "search.js")[:8]
        self._write_page(code, None, search, {"course_pdf": "course.pdf"} if code in self.books else {})
        for page in pages.values():
            self._write_page(code, page, search, self._copy_files(page, folder))

    def _copy_files(self, page: Page, folder: Path) -> dict[str, str]:
        """Returns the downloads, by their label."""
        here = (folder / page.name).parent
        shutil.copytree(page.cache / "files", here, dirs_exist_ok=True, ignore=shutil.ignore_patterns("figure-typst"))
        offered = {"pdf": page.cache / "page.pdf", "notebook": page.cache / "page.ipynb"}
        if page.name in self.settings["downloads"]:
            offered["data"] = Path(self.settings["downloads"][page.name])
        stem, downloads = Path(page.name).name, {}
        for kind, path in offered.items():
            if path.exists():
                name = f"{stem}{'-data' if kind == 'data' else ''}{path.suffix}"
                shutil.copyfile(path, here / name)
                downloads[kind] = name
        return downloads

    def _write_page(self, code: str, page: Page | None, search: str, downloads: dict[str, str]) -> None:
        name, pages = page.name if page else "index", self.pages[code]
        others = {
            other: (language["labels"]["language_name"], name if name in self.pages[other] else "index")
            for other, language in self.languages.items()
            if other != code
        }

        def if_in_the_course(link: re.Match[str]) -> str:
            return link[0] if unquote(link[1]).removeprefix("../") in pages else link[2]

        self._render(
            "page.html",
            self.folder / code / f"{name}.html",
            page=page,
            body=_PAGE_LINK.sub(if_in_the_course, page.content["body"]) if page else "",
            pages=list(pages.values()),
            up="../" * name.count("/"),
            code=code,
            course=self.languages[code],
            labels=self.languages[code]["labels"],
            others=others,
            downloads=downloads,
            search=search,
            version=self.version,
        )

    def _render(self, template: str, path: Path, **values: Any) -> None:
        path.write_text(_TEMPLATES.get_template(template).render(edition=self.edition, **values), encoding="utf-8")


def _write_authoring_files(settings: dict[str, Any]) -> None:
    """What `quarto render` and `quarto preview` need in reports/<language>."""
    remove(AUTHORING)
    write_whole(AUTHORING / "blocks.lua", (ASSETS / "blocks.lua").read_text(encoding="utf-8"))
    for code, index in settings["authoring"].items():
        options = quarto.shared_options(code, settings["languages"][code]["labels"], f"../../{AUTHORING}/blocks.lua")
        write_whole(AUTHORING / f"{code}.json", json.dumps(index, ensure_ascii=False))
        # Typst cannot refer to a section that has no number.
        options |= {"yudo-solutions": True, "number-sections": True}
        write_whole(AUTHORING / f"{code}.yml", json.dumps(options, ensure_ascii=False))
