"""PDFs from Quarto's Typst, with the fonts that come with yudo's packages and no others."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

import typst

from yudo.errors import YudoError
from yudo.publishing.quarto import typst_packages
from yudo.shipped import japanese_font

_LABEL = re.compile(r"(?<!\\)<([\w.:-]+)>")


class Press:
    """Compiles in `folder`, which has the pages' Typst files and their images."""

    def __init__(self, folder: Path, theme: Path, course: dict[str, Any]) -> None:
        self.folder = folder
        shutil.copyfile(theme, folder / "style.typ")
        # Read as data, so that no title can be taken for Typst code.
        (folder / "course.json").write_text(json.dumps(course), encoding="utf-8")
        fonts = typst.Fonts(include_system_fonts=False, font_paths=[japanese_font().parent])
        self.compiler = typst.Compiler(root=folder, font_paths=fonts, package_path=typst_packages())

    def handout(self, file: str, title: str, number: int | None, name: str) -> bytes:
        settings = f"title: json(bytes({_string(json.dumps(title))}))"
        return self._compile(f"#show: handout.with({settings})\n{_chapter(file, number)}", name)

    def course(self, chapters: list[tuple[str, int | None]]) -> bytes:
        return self._compile("#show: book\n" + "".join(_chapter(*chapter) for chapter in chapters), "course.pdf")

    def _compile(self, text: str, name: str) -> bytes:
        main = self.folder / "main.typ"
        main.write_text(f'#import "style.typ": *\n{text}', encoding="utf-8")
        try:
            pdf = self.compiler.compile(main, pdf_standards="ua-1")
        except typst.TypstError as refusal:
            try:
                pdf = self.compiler.compile(main)
            except typst.TypstError as error:
                diagnostic = re.sub(rf"\S*{re.escape(self.folder.name)}/", "", error.diagnostic)
                raise YudoError(f"Typst cannot set {name}: {diagnostic}") from None
            print(f"{name} is tagged, but does not claim PDF/UA-1: {refusal.message}")
        assert isinstance(pdf, bytes)
        return pdf


def _string(ascii_text: str) -> str:
    return '"' + ascii_text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _chapter(file: str, number: int | None) -> str:
    return f'#chapter({number or "none"}, include "{file}")\n'


def with_own_labels(source: str, prefix: str) -> str:
    """Two chapters may use one label, such as fig-data. In course.pdf they must differ."""
    defined = set(re.findall(r"(?:^|[\])] ?)<([\w.:-]+)>", source, re.MULTILINE))
    pieces = re.split(r"(^(`{3,}).*?^\2$|`[^`\n]*`)", source, flags=re.MULTILINE | re.DOTALL)
    for index in range(0, len(pieces), 3):
        pieces[index] = _LABEL.sub(
            lambda match: f"<{prefix}:{match[1]}>" if match[1] in defined else match[0], pieces[index]
        )
    return "".join(piece for index, piece in enumerate(pieces) if index % 3 != 2)
