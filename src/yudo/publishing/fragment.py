"""Quarto's HTML for one page, made ready for the site: its body, its outline and its text for the search."""

import re
from typing import Any

from lxml import etree, html

from yudo.errors import YudoError
from yudo.publishing.maths import mend_maths


def read_fragment(markup: str, name: str) -> dict[str, Any]:
    body = html.document_fromstring(markup, parser=html.HTMLParser(remove_comments=True, huge_tree=True)).body
    _refuse_broken(body, name)
    etree.strip_elements(body, "annotation", with_tail=False)
    heading = body.find(".//h1")
    for number in heading.find_class("header-section-number"):
        number.drop_tree()
    title = " ".join(heading.text_content().split())
    heading_markup = _inside(heading).strip()
    heading.drop_tree()
    mend_maths(body)
    for table in body.xpath("//table"):
        _let_scroll(table)
    for link in body.xpath("//pre//a[@aria-hidden]"):
        link.drop_tag()
    for element in body.iter():
        # Quarto writes some attributes in an order that changes from run to run.
        attributes = sorted(element.attrib.items())
        element.attrib.clear()
        element.attrib.update(attributes)
    return {"title": title, "heading": heading_markup, "sections": _sections(body), "body": _inside(body)}


def _inside(element: html.HtmlElement) -> str:
    markup = html.tostring(element, encoding="unicode", with_tail=False)
    return markup[markup.index(">") + 1 : markup.rindex("<")]


def _refuse_broken(body: html.HtmlElement, name: str) -> None:
    for text in body.xpath("//strong[starts-with(., '?@')]/text()"):
        raise YudoError(
            f"{name}: nothing in this edition has the label {text[1:]}. Is it misspelt, or inside a solution?"
        )
    for span in body.xpath("//span[contains(concat(' ', @class, ' '), ' math ')][starts-with(., '$')]"):
        raise YudoError(
            f"{name}: this formula is not valid TeX, or uses a command that Pandoc lacks: {span.text_content()}"
        )


def _let_scroll(table: html.HtmlElement) -> None:
    wrapper = html.Element("div", {"class": "scrolls"})
    wrapper.tail, table.tail = table.tail, None
    table.addprevious(wrapper)
    wrapper.append(table)


def _sections(body: html.HtmlElement) -> list[dict[str, str]]:
    """The text under each second-level heading, and first the text above them all."""
    sections = [{"id": "", "title": "", "text": ""}]
    for node in body.xpath(
        "//h2 | //text()[not(ancestor::h2 or ancestor::script or ancestor::style or ancestor::*[@class='colophon'])]"
    ):
        if isinstance(node, str):
            sections[-1]["text"] += node
        else:
            sections.append({"id": node.get("id", ""), "title": " ".join(node.text_content().split()), "text": ""})
    return [section | {"text": re.sub(r"\s+", " ", section["text"]).strip()} for section in sections]
