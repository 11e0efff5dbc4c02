"""A chapter's text, with its includes expanded, cut into prose, code cells and the fences of its blocks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from os.path import normpath
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from yudo.errors import YudoError
from yudo.files import read_text
from yudo.yaml_file import parse_yaml

_INCLUDE = re.compile(r"""(\s*)\{\{<\s*include\s+["']?(.+?)["']?\s*>\}\}\s*""")
_CODE_FENCE = re.compile(r"(\s*)(`{3,}|~{3,})([^`]*)")
# A block may be indented, quoted, or the first thing in a list item.
_DIV_FENCE = re.compile(r"([\s>]*(?:(?:[-*+]|\(?\w{1,3}[.)])\s+)?):{3,}\s*(.*?)[\s:]*")
_SOLUTION = re.compile(
    r"""^solutions?$|[{\s]\.solutions?[\s}]|class=["']?[^"'=]*\bsolutions?\b|[{\s]#sol-""", re.IGNORECASE
)
_LISTING = re.compile(r"""\blisting\(\s*(?:["']([\w-]+)["']\s*[,)])?""")
# A path in a link, an image, a link definition or an HTML tag.
LOCAL_FILE = re.compile(r"""(\]\(<?|^\s*\[[^\]^]+\]:\s+|\b(?:src|href)=["'])((?:(?<=<)[^>]+|[^\s"')>#]+))""")
FILE_KEYS = ("bibliography", "csl")


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.number}"


@dataclass(frozen=True)
class Piece:
    """`prose` may hold inline code, and `literal` (shown code, a comment) does not. Only a `cell` has several lines."""

    kind: Literal["prose", "literal", "cell", "open", "close"]
    lines: list[Line]
    in_solution: bool


@dataclass
class Source:
    path: Path
    front: dict[str, Any]
    pieces: list[Piece] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)  # itself, and all that it includes or shows

    @property
    def uses(self) -> list[str]:
        uses = self.front.get("uses") or []
        return [str(name) for name in (uses if isinstance(uses, list) else [uses])]

    @property
    def has_solutions(self) -> bool:
        return any(piece.in_solution for piece in self.pieces)

    @property
    def link_targets(self) -> list[str]:
        """As they are written, in the prose and the front matter."""
        lines = (piece.lines[0].text for piece in self.pieces if piece.kind == "prose")
        named = [str(self.front[key]) for key in FILE_KEYS if key in self.front]
        return [*(match[2] for line in lines for match in LOCAL_FILE.finditer(line)), *named]

    def place_of(self, text: str) -> Line:
        lines = _numbered(self.path)
        return next((line for line in lines if text in line.text), lines[0])

    def local_file(self, target: str) -> Path | None:
        """As in Quarto, a path is relative to the chapter even in an included file."""
        if len(target) > 250 or "`" in target or target.endswith(".qmd") or target.startswith("/"):
            return None
        path = Path(normpath(self.path.parent / unquote(target)))
        return path if path.is_file() else None


def read_source(path: Path) -> Source:
    front, body = _split_front_matter(path)
    source = Source(path, front, files=[path])
    source.pieces = list(_pieces(_expanded(body, source, (path,))))
    targets = source.link_targets
    code = "\n".join(line.text for piece in source.pieces if piece.kind != "literal" for line in piece.lines)
    for name in _LISTING.findall(code):
        # A name that is computed could be any listing's.
        targets += [f"../listings/{file.name}" for file in sorted(path.parents[1].glob(f"listings/{name or '*'}.py"))]
    source.files = list(dict.fromkeys([*source.files, *filter(None, map(source.local_file, targets))]))
    return source


def _numbered(path: Path) -> list[Line]:
    return [Line(path, number, text) for number, text in enumerate(read_text(path).split("\n"), 1)]


def _split_front_matter(path: Path) -> tuple[dict[str, Any], list[Line]]:
    lines = _numbered(path)
    first = next((line.number for line in lines if line.text.strip()), 1)
    ends = [line.number for line in lines[first:] if line.text.rstrip() in ("---", "...")]
    if lines[first - 1].text.rstrip() != "---" or not ends:
        return {}, lines
    front = parse_yaml("\n".join(line.text for line in lines[first : ends[0] - 1]), path, first + 1) or {}
    if not isinstance(front, dict):
        raise YudoError(f"{lines[first]}: the front matter must have keys, such as title: My chapter.")
    return front, lines[ends[0] :]


def _expanded(lines: list[Line], source: Source, within: tuple[Path, ...]) -> Iterator[Line]:
    for line in lines:
        if "{{<" not in line.text or not (match := _INCLUDE.fullmatch(line.text)):
            yield line
            continue
        path = Path(normpath(source.path.parent / match[2].lstrip("/")))
        if not path.is_file() or path in within:
            raise YudoError(
                f"{line}: the included file {path} {'includes itself' if path in within else 'does not exist'}."
            )
        source.files.append(path)
        yield from _expanded(
            [Line(path, each.number, match[1] + each.text) for each in _numbered(path)], source, (*within, path)
        )


def _pieces(lines: Iterator[Line]) -> Iterator[Piece]:
    """Raises on a block that is not closed, or closed twice: either could move a solution's end."""
    blocks: list[tuple[Line, bool]] = []
    in_comment = False
    for line in lines:
        hidden = any(is_solution for _, is_solution in blocks)
        if in_comment or (line.text.lstrip().startswith("<!--") and not line.text.partition("-->")[2].strip()):
            in_comment = "-->" not in line.text
            yield Piece("literal", [line], hidden)
        elif fence := _CODE_FENCE.fullmatch(line.text):
            block = _fenced(line, fence[2], lines)
            if re.match(r"\s*\{python\b", fence[3]):
                marked = any(re.match(r"\s*#\s*\|\s*class(es)?:.*\bsolution\b", each.text) for each in block)
                yield Piece("cell", block[1:-1] or [Line(line.path, line.number, "")], hidden or marked)
            else:
                yield from (Piece("literal", [each], hidden or bool(_SOLUTION.search(fence[3]))) for each in block)
        elif ":::" in line.text and (div := _DIV_FENCE.fullmatch(line.text)):
            if div[2]:
                blocks.append((line, bool(_SOLUTION.search(div[2]))))
                yield Piece("open", [line], hidden or blocks[-1][1])
            elif blocks:
                blocks.pop()
                yield Piece("close", [line], hidden)
            else:
                raise YudoError(
                    f"{line}: this ::: closes nothing. A block above it, perhaps a solution, ends too early."
                )
        else:
            yield Piece("prose", [line], hidden)
    if blocks:
        opening, is_solution = next((block for block in blocks if block[1]), blocks[-1])
        raise YudoError(f"{opening}: this {'solution' if is_solution else 'block'} is never closed. End it with :::.")


def _fenced(opening: Line, fence: str, lines: Iterator[Line]) -> list[Line]:
    block = [opening]
    for line in lines:
        block.append(line)
        if line.text.strip().startswith(fence) and not line.text.strip().strip(fence[0]):
            return block
    raise YudoError(f"{opening}: this code block is never closed. End it with {fence}.")
