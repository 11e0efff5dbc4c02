"""Executes a page once, and writes two notebooks from that run: one with its solutions, and one that never had them."""

import contextlib
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from yudo.errors import YudoError
from yudo.files import appearing_whole
from yudo.publishing import explorers, results
from yudo.publishing.notebook import notebook_of
from yudo.publishing.shell import Output, Shell
from yudo.publishing.source import FILE_KEYS, LOCAL_FILE, Line, Piece, Source, read_source
from yudo.publishing.text import NO_VALUE, escaped

_INLINE = re.compile(r"`\{python\}\s+([^`]+)`")
# Expressions may touch each other. After any other backtick, one is being quoted.
_INLINE_RUN = re.compile(rf"(?<!`)(?:{_INLINE.pattern})+")
_CONDITION = re.compile(r'holds="`\{python\}\s+([^`]+)`"')
# Keys of the front matter that yudo sets itself, or that would make Quarto run code or embed the source.
_OWN_KEYS = ("title", "uses", "numbered", "jupyter", "engine", "format", "code-tools", "keep-source", "output-file")


@dataclass(frozen=True)
class _Done:
    """A line of Markdown, or with `outputs` a code cell. `programs` are what it shows to students."""

    text: str
    in_solution: bool
    outputs: list[Output] | None = None
    programs: tuple[str, ...] = ()


def execute(settings: dict[str, Any], output: Path) -> None:
    source, root = read_source(Path(settings["path"])), Path.cwd()
    page = results.Context(
        root, settings["language"], settings["results"], settings["labels"], settings["subject"], settings["files"]
    )
    results.activate(page)
    # Found before leaving the course's folder. In the private one, no undeclared file is within reach.
    local = {target: root / path for target in source.link_targets if (path := source.local_file(target))}
    with appearing_whole(root / output) as folder:
        folder.mkdir()
        with contextlib.chdir(folder):
            done = _Execution(page, local).run(source)
            front = {key: value for key, value in source.front.items() if key not in _OWN_KEYS}
            front |= {key: results.asset(local[front[key]]) for key in FILE_KEYS if str(front.get(key)) in local}
        title = _title(source, page, done)
        for name, kept in (("with-solutions", done), ("without-solutions", _without_solutions(done))):
            colophon = _Done(_colophon(settings["provenance"][name], page.labels), in_solution=False)
            notebook = _notebook([*kept, colophon], title, front)
            (folder / f"{name}.ipynb").write_text(json.dumps(notebook, indent=1), encoding="utf-8")


class _Execution:
    def __init__(self, page: results.Context, local: dict[str, Path]) -> None:
        self.page, self.local, self.shell = page, local, Shell()

    def run(self, source: Source) -> list[_Done]:
        done, skipping = [], 0
        runs = (source.front.get("execute") or {}).get("eval", source.front.get("eval", True))
        for piece in source.pieces:
            if skipping:
                skipping += {"open": 1, "close": -1}.get(piece.kind, 0)
                if skipping:
                    continue
            self.page.in_solution, line = piece.in_solution, piece.lines[0]
            if piece.kind == "cell":
                done.append(self._cell(piece, runs, source.front))
            elif piece.kind == "literal":
                done.append(_Done(line.text, piece.in_solution))
            elif piece.kind == "open" and (condition := _CONDITION.search(line.text)):
                holds = bool(self.shell.evaluate(condition[1], line))
                done.append(_Done(line.text.replace(condition[0], f'holds="{holds}"'), piece.in_solution))
                skipping = int(not holds)
            elif piece.kind == "open" and explorers.opens_one(line):
                fence = explorers.placed(line)
                done.append(_Done(fence or line.text, piece.in_solution))
                skipping = int(not fence)
            else:
                done.append(_Done(self._filled(line), piece.in_solution, programs=self._new_listings()))
        return done

    def _cell(self, piece: Piece, runs: bool, front: dict[str, Any]) -> _Done:
        code, outputs = self.shell.run(piece.lines) if runs else ("\n".join(line.text for line in piece.lines), [])
        _refuse_gaps(json.dumps(outputs, ensure_ascii=False), piece.lines[0])
        options = dict(re.findall(r"^#\|\s*(echo|include):\s*(\w+)", code, re.MULTILINE))
        echo = options.get("echo", str((front.get("execute") or {}).get("echo", True)).lower())
        shown = (
            (re.sub(r"^#\|.*\n", "", code, flags=re.MULTILINE),)
            if "false" not in (echo, options.get("include"))
            else ()
        )
        return _Done(code, piece.in_solution, outputs, shown + self._new_listings())

    def _new_listings(self) -> tuple[str, ...]:
        listings, self.page.listings = tuple(self.page.listings), []
        return listings

    def _filled(self, line: Line) -> str:
        def copied(match: re.Match[str]) -> str:
            return match[1] + results.asset(self.local[match[2]]) if match[2] in self.local else match[0]

        def value(match: re.Match[str]) -> str:
            text = escaped(self.shell.evaluate(match[1], line))
            _refuse_gaps(text, line, f"`{match[1]}`")
            return text

        return _INLINE_RUN.sub(lambda run: _INLINE.sub(value, run[0]), LOCAL_FILE.sub(copied, line.text))


def _refuse_gaps(text: str, line: Line, what: str = "this cell") -> None:
    if NO_VALUE in text:
        raise YudoError(f"{line}: with these data, {what} has no value. Put it in a block that says when it holds.")


def _title(source: Source, page: results.Context, done: list[_Done]) -> str:
    if page.subject:
        return escaped(page.results[page.subject]["about"]["title"])
    if "title" in source.front:
        return " ".join(str(source.front["title"]).split())
    first = next((index for index, each in enumerate(done) if each.outputs is None and each.text.strip()), None)
    if first is not None and done[first].text.startswith("# "):
        return done.pop(first).text[2:]
    return escaped(source.path.stem)


def _without_solutions(done: list[_Done]) -> list[_Done]:
    """One blank line stands in for each solution, however long, so that its neighbours do not run together."""
    kept: list[_Done] = []
    for before, each in zip([None, *done], done, strict=False):
        if not each.in_solution:
            kept.append(each)
        elif before is None or not before.in_solution:
            kept.append(_Done("", in_solution=False))
    return kept


def _colophon(provenance: dict[str, Any], labels: dict[str, str]) -> str:
    data = ", ".join(f"{escaped(Path(path).name)} ({hashed[:12]})" for path, hashed in provenance["data"].items())
    versions = ", ".join(f"{name} {version}" for name, version in provenance["versions"].items())
    facts = {"made_from": data, "made_with_seed": ", ".join(map(str, provenance["seed"])), "made_with": versions}
    return "\n::: {.colophon}\n" + " ".join(labels[key].format(fact) for key, fact in facts.items() if fact) + "\n:::\n"


def _notebook(done: list[_Done], title: str, front: dict[str, Any]) -> dict[str, Any]:
    cells: list[dict[str, Any]] = []
    for each in done:
        if each.outputs is not None:
            cells.append({"cell_type": "code", "execution_count": 1, "source": each.text, "outputs": each.outputs})
        elif cells and cells[-1]["cell_type"] == "markdown":
            cells[-1]["source"] += each.text + "\n"
        else:
            cells.append({"cell_type": "markdown", "source": each.text + "\n"})
    about = {"title": title, "front": front, "programs": [program for each in done for program in each.programs]}
    return notebook_of(cells, {"yudo": about})
