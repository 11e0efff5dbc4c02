"""Serves a site, and works its pages and explorers as a reader would."""

import json
import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
_PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")
_PATIENCE = 60_000


class _UnderCourse(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix("/course") if path.startswith("/course/") else "/nowhere")

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_UnderCourse, directory=folder)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/"
        server.shutdown()


def page_with(course, explorer):
    """Its path in the student's edition."""
    pages = sorted((course.root / "results/site/en").glob("*.html"))
    return next(f"en/{page.name}" for page in pages if f'data-explorer="{explorer}"' in page.read_text("utf-8"))


class Visit:
    def __init__(self, chromium, root, **options):
        self.root, self.faults, self.requests = root, [], []
        self.page = page = chromium.new_context(**DESKTOP | options).new_page()
        page.set_default_timeout(_PATIENCE)
        page.on("console", lambda message: message.type == "error" and self._fault(message.text))
        page.on("pageerror", lambda error: self._fault(error.stack))
        page.on("response", lambda response: response.status >= 400 and self._fault(f"missing {response.url}"))
        page.on("request", lambda request: self.requests.append(request.url))
        page.route(re.compile(f"^(?!{re.escape(root)})"), self._refuse)

    def _fault(self, what):
        self.faults.append(f"{self.page.url}: {what}")

    def _refuse(self, route):
        self._fault(f"request outside the site, for {route.request.url}")
        route.abort()

    def go(self, path):
        if self.page.url != self.root + path:
            self.page.goto(self.root + path)
        return self

    def explorer(self, name):
        return Explorer(self.page, name)

    def too_wide_by(self):
        # A phone's browser widens its window to fit the page, so the window is no measure.
        return self.page.evaluate("document.documentElement.scrollWidth") - self.page.viewport_size["width"]

    def barriers(self):
        """The serious and critical violations that axe-core finds."""
        violations = (
            Axe().run(self.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        )
        grave = [violation for violation in violations if violation["impact"] in ("serious", "critical")]
        return [f"{violation['id']} at {node['target']}" for violation in grave for node in violation["nodes"]]

    def swipe(self, start, end):
        """With one finger, which rests before it lifts, so that nothing glides on."""
        session = self.page.context.new_cdp_session(self.page)
        path = [{"x": x, "y": y} for x, y in np.linspace(start, end, 5).tolist()]
        for kind, point in [("touchStart", path[0]), *(("touchMove", point) for point in path[1:])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self.page.wait_for_timeout(120)
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        session.detach()

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()


class Explorer:
    def __init__(self, page, name):
        self.page, self.box = page, page.locator(f'[data-explorer="{name}"]')
        self.box.locator(".plots").evaluate("plots => plots.scrollIntoView()")
        self.drawn()

    def drawn(self):
        expect(self.box.locator("[aria-busy=true]")).to_have_count(0, timeout=_PATIENCE)

    def slider(self, label):
        return self.box.get_by_role("slider", name=label, exact=True)

    def button(self, label):
        return self.box.get_by_role("button", name=label, exact=True)

    def setting(self, label):
        """The number that a slider announces."""
        return float(_numerals(self.slider(label).get_attribute("aria-valuetext"))[0])

    def press(self, label, key, times=1):
        self.slider(label).focus()
        for _ in range(times):
            self.page.keyboard.press(key)

    def text(self, label):
        return self.box.locator(f'dt:text-is("{label}") + dd').inner_text()

    def shows(self, label, *values):
        """Each number of a read-out must be the true value, rounded to the digits that it has."""
        for numeral, value in zip(_numerals(self.text(label)), values, strict=True):
            mantissa, _, exponent = numeral.partition("e")
            last_place = 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
            assert float(numeral) == pytest.approx(value, rel=1e-9, abs=0.501 * last_place), label

    def traces(self, plot=0):
        return self._of_plot(plot, "data")

    def layout(self, plot=0):
        return self._of_plot(plot, "layout")

    def pixel(self, plot, x, y):
        """Where a point of a plot is on the screen, measured from the rectangle that Plotly drew."""
        layout, area = self.layout(plot), self.box.locator(".nsewdrag").nth(plot).bounding_box()
        (left, right), (bottom, top) = layout["xaxis"]["range"], layout["yaxis"]["range"]
        return area["x"] + area["width"] * (x - left) / (right - left), area["y"] + area["height"] * (top - y) / (
            top - bottom
        )

    def _of_plot(self, plot, part):
        self.drawn()
        return json.loads(self.box.locator(".paper").nth(plot).evaluate(f"paper => JSON.stringify(paper.{part})"))


def along(locator, share=0.5):
    """A point on the screen, so far along an element from its left."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def _numerals(text):
    return re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text.replace("×10", "e").translate(_PLAIN))
