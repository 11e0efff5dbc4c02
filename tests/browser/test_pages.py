"""Every page of the shipped course, in every language, as a reader's browser finds it."""

from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
import yaml
from browser import truth
from browser.driving import PHONE, page_with, served
from courses import REPOSITORY
from lxml import html
from playwright.sync_api import expect

LANGUAGES = yaml.safe_load((REPOSITORY / "config/course.yaml").read_text(encoding="utf-8"))["languages"]
LIKELIHOOD = {"en": "likelihood", "ja": "尤度"}


def pages_in(folder, language):
    return sorted(path.relative_to(folder).as_posix() for path in (folder / language).rglob("*.html"))


def faults_of(phone, path):
    phone.go(path)
    for box in phone.page.locator("[data-explorer]").all():
        phone.explorer(box.get_attribute("data-explorer"))
    too_wide = ["wider than the screen"] if phone.too_wide_by() > 0 else []
    return [f"{path}: {fault}" for fault in too_wide + phone.barriers()]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_a_phone_and_is_accessible(visit, site, shipped, language):
    phone = visit(site, "index.html", **PHONE)
    phone.page.wait_for_url(site + ("index.html" if LANGUAGES[1:] else f"{language}/index.html"))
    pages = pages_in(shipped.root / "results/site", language) + ["index.html"] * (len(LANGUAGES) > 1)
    assert len(pages) > 9
    assert [fault for path in pages for fault in faults_of(phone, path)] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_solutions_fit_a_phone_too(visit, shipped, language):
    folder = shipped.root / "results/instructor"
    pages = [path for path in pages_in(folder, language) if "box-solution" in (folder / path).read_text("utf-8")]
    with served(folder) as address:
        phone = visit(address, pages[0], **PHONE)
        assert phone.barriers() == []
        assert [path for path in pages if phone.go(path).too_wide_by() > 0] == []


@pytest.mark.parametrize("edition", ["site", "instructor"])
def test_every_link_is_relative_and_leads_somewhere(shipped, edition):
    folder = (shipped.root / "results" / edition).resolve()
    parsed = cache(lambda path: html.fromstring(path.read_text(encoding="utf-8")))
    broken, checked = [], 0
    for page in folder.rglob("*.html"):
        for element, _, link, _ in parsed(page).iterlinks():
            parts = urlsplit(link)
            # A link that a reader may follow to a source is no request.
            if parts.scheme == "data" or (element.tag == "a" and parts.scheme in ("http", "https", "mailto")):
                continue
            target, checked = (page.parent / unquote(parts.path)).resolve() if parts.path else page, checked + 1
            there = not parts.netloc and target.is_relative_to(folder) and target.is_file()
            if not there or (parts.fragment and not parsed(target).xpath("//*[@id=$id]", id=unquote(parts.fragment))):
                broken.append(f"{page.relative_to(folder)}: {link}")
    assert checked > 100
    assert broken == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("protocol", ["http", "file"])
def test_search_leads_to_a_section_with_the_word(visit, site, shipped, language, protocol):
    root = site if protocol == "http" else (shipped.root / "results/site").as_uri() + "/"
    deepest = max(pages_in(shipped.root / "results/site", language), key=lambda path: path.count("/"))
    phone = visit(root, deepest, **PHONE)
    box, matches = phone.page.get_by_role("searchbox"), phone.page.locator(".matches a")
    box.fill("zzzz")
    expect(phone.page.locator(".matches p")).to_be_visible()
    box.fill(LIKELIHOOD[language].upper())
    expect(matches.first).to_be_visible()
    assert phone.too_wide_by() <= 0
    target = matches.first.evaluate("link => link.href")
    box.press("Enter")
    phone.page.wait_for_url(target)
    expect(phone.page.locator("main")).to_contain_text(LIKELIHOOD[language])


def test_text_maths_links_and_explorers_work_from_a_file(visit, shipped):
    desk = visit((shipped.root / "results/site").as_uri() + "/", "en/index.html")
    desk.page.locator(f'main a[href="{page_with(shipped, "bulbs").removeprefix("en/")}"]').click()
    truth.check_bulbs(desk.explorer("bulbs"), 3, 1)
    fonts = desk.page.evaluate("document.fonts.ready.then(fonts => [...fonts].map(font => [font.family, font.status]))")
    assert dict(fonts)["STIX Two Math"] == "loaded"
    assert desk.page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert desk.barriers() == []


def test_a_numbered_formula_wraps_on_a_phone_and_keeps_its_number(visit, site):
    page = visit(site, "en/maximum-likelihood.html").page
    formula, height = page.locator("#eq-normal .scrolls"), "box => box.clientHeight"
    on_one_line = formula.evaluate(height)
    page.set_viewport_size(PHONE["viewport"])
    assert formula.evaluate(height) > 1.5 * on_one_line
    assert formula.evaluate("box => box.scrollWidth <= box.clientWidth")
    number = page.locator("#eq-normal .equation-number").inner_text().strip("()")
    assert number[0].isdigit() and number in page.locator('a[href="#eq-normal"]').first.inner_text()


def test_without_scripts_the_figure_stays_and_the_explorer_is_hidden(visit, site, shipped):
    page = visit(site, page_with(shipped, "bulbs"), java_script_enabled=False, **PHONE).page
    for shown in ("#fig-bulbs img", "math", ".sidebar summary"):
        expect(page.locator(shown).first).to_be_visible()
    for hidden in ('[data-explorer="bulbs"]', "[role=search]"):
        expect(page.locator(hidden)).to_have_count(1)
        expect(page.locator(hidden)).to_be_hidden()


def test_plotly_is_loaded_only_when_an_explorer_comes_near(visit, site, shipped):
    phone = visit(site, "en/glossary.html", **PHONE)
    assert not [url for url in phone.requests if "explorer" in url]
    phone.go(page_with(shipped, "surface")).page.wait_for_timeout(200)
    assert not [url for url in phone.requests if "plotly" in url]
    for name in ("two_points", "surface"):
        phone.explorer(name)
    assert len([url for url in phone.requests if "plotly" in url]) == 1


def test_the_checks_can_fail(visit, site):
    phone = visit(site, "en/index.html", **PHONE)
    phone.page.evaluate(
        """document.body.insertAdjacentHTML("beforeend", '<img src="/top.png"><p style="width: 500px">a')"""
    )
    assert phone.too_wide_by() == 125
    assert any("image-alt" in barrier for barrier in phone.barriers())
    assert any("outside the site" in fault for fault in phone.faults)
    phone.faults.clear()


def test_japanese_text_has_a_font_on_any_machine(visit, site):
    """Chromium draws a box for a missing glyph, and that box is narrower than a Japanese character."""
    page = visit(site, "ja/likelihood.html").page
    page.evaluate("document.fonts.ready")
    widths = page.evaluate("""() => {
        const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), widths = [];
        for (let text; (text = texts.nextNode()); ) {
            const at = text.data.search(/[一-龯]/);
            if (at < 0 || !text.parentElement.checkVisibility()) continue;
            range.setStart(text, at);
            range.setEnd(text, at + 1);
            const size = parseFloat(getComputedStyle(text.parentElement).fontSize);
            widths.push(range.getBoundingClientRect().width / size);
        }
        return widths;
    }""")
    assert len(widths) > 100
    assert min(widths) > 0.9
