"""Paragraphs, tables and figures as Markdown."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from yudo.publishing.results import Result, context, label
from yudo.publishing.text import ABSENT, DASH, NO_VALUE, Markdown, joined, plain, rows

type Fields = dict[str, Any]


def unwrapped(value: Any) -> Any:
    """A result as plain dictionaries again, with None for what does not exist."""
    if isinstance(value, Mapping):
        return {key: unwrapped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [unwrapped(item) for item in value]
    return None if value is ABSENT else value


def paragraph(*sentences: str | None) -> Markdown:
    """A line for each sentence, which becomes a space in English and nothing in Japanese."""
    return Markdown("\n".join(sentence for sentence in sentences if sentence))


def blocks(*parts: str | None) -> Markdown:
    return Markdown("\n\n".join(part for part in parts if part))


def bullets(items: Iterable[str]) -> Markdown:
    return Markdown("\n".join("- " + item.replace("\n", "\n  ") for item in items))


def listed(items: Iterable[Any]) -> Markdown:
    return joined(items, label("list_between"), label("list_last"))


def code(name: str) -> Markdown:
    """One of yudo's own names, as it is typed in the config."""
    return Markdown(f"`{name}`")


def family_name(family: str) -> Markdown:
    return label(family) if family in context().labels else code(family)


def introduction(about: Fields) -> Markdown:
    source = about["source"] and label("example_source", source=plain(about["source"]))
    return blocks(plain(about["description"]), source)


def table(name: str, caption: str, headings: Sequence[Any], body: Iterable[Sequence[Any]], left: int = 1) -> Markdown:
    """The first `left` columns are of words, and the others of numbers. A column with nothing in it is left out."""
    body = list(body)
    columns = [index for index in range(len(headings)) if any(row[index] is not None for row in body)]
    lines = [
        rows([[headings[index] for index in columns]]),
        "|" + "".join(":--|" if index < left else "--:|" for index in columns),
        rows([row[index] for index in columns] for row in body),
    ]
    return blocks("\n".join(lines), f': {caption} {{#tbl-{name} tbl-colwidths="false"}}')


def figure(result: Result, name: str, caption: str, alt: str) -> Markdown:
    """Nothing, if the results leave nothing to draw. `alt` must hold no user's words."""
    if (path := result.figure(name)) == NO_VALUE:
        return Markdown()
    alt = " ".join(alt.replace("`", "").replace("\\", "").replace('"', "'").split())
    return Markdown(f'![{caption}]({path}){{#fig-{name.replace("_", "-")} fig-alt="{alt}"}}')


def span(low: str | None, high: str | None) -> Markdown:
    return label("span", low=low or DASH, high=high or DASH)
