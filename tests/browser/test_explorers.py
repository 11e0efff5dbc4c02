"""Each explorer of the shipped course shows the right values, by mouse, by touch and by keyboard."""

import numpy as np
import pytest
from browser import truth
from browser.driving import DESKTOP, PHONE, Visit, along, page_with
from scipy import stats

CARIES = [4, 9, 16, 13, 9, 7, 5, 4, 3]


class Reader:
    """The same acts, with a mouse at a desk or a finger on a phone."""

    def __init__(self, visit, touch):
        self.visit, self.page = visit, visit.page
        self.drag = visit.swipe if touch else visit.drag
        self.point = self.page.touchscreen.tap if touch else self.page.mouse.click

    def push(self, button, times=1):
        for _ in range(times):
            self.point(*along(button))

    def slide_to_end(self, slider):
        low, high, value = (float(slider.evaluate(f"input => input.{name}")) for name in ("min", "max", "value"))
        self.drag(along(slider, 0.03 + 0.94 * (value - low) / (high - low)), along(slider, 1))


@pytest.fixture(scope="module")
def tab(chromium, site):
    """One for all tests, because Plotly is slow to load. So plots must also follow a window that changes size."""
    tab = Visit(chromium, site, has_touch=True)
    yield tab
    tab.page.context.close()


@pytest.fixture(params=["mouse", "touch"])
def explore(request, tab, shipped):
    def opened(name):
        touch = request.param == "touch"
        tab.page.set_viewport_size((PHONE if touch else DESKTOP)["viewport"])
        tab.go(page_with(shipped, name)).page.locator(f'[data-explorer="{name}"]').get_by_text("Start again").click()
        return Reader(tab, touch), tab.explorer(name)

    tab.faults.clear()
    yield opened
    assert tab.faults == []


def test_bulbs(explore):
    reader, bulbs = explore("bulbs")
    truth.check_bulbs(bulbs, 3, 1)
    assert bulbs.text("Likelihood at the estimate") == "0.1481"
    reader.slide_to_end(bulbs.slider("Bulbs drawn"))
    reader.push(bulbs.button("Increase: Defective"), 2)
    truth.check_bulbs(bulbs, 100, 3)
    bulbs.press("Defective", "End")
    truth.check_bulbs(bulbs, 100, 100)
    bulbs.press("Bulbs drawn", "ArrowLeft")
    truth.check_bulbs(bulbs, 99, 99)
    reader.push(bulbs.button("Start again"))
    truth.check_bulbs(bulbs, 3, 1)


def test_two_points(explore):
    reader, points = explore("two_points")
    truth.check_two_points(points, [37, 67], 50, 10)
    assert [points.text(f"Density at {x}") for x in (37, 67)] == ["0.01714", "0.009405"]
    reader.drag(points.pixel(0, 67, 0), points.pixel(0, 87, 0))
    truth.check_two_points(points, [37, 87], 50, 10)
    reader.drag(points.pixel(0, 50, stats.norm.pdf(0, 0, 10)), points.pixel(0, 30, stats.norm.pdf(0, 0, 10)))
    reader.drag(points.pixel(0, 40, stats.norm.pdf(10, 0, 10)), points.pixel(0, 55, stats.norm.pdf(10, 0, 10)))
    truth.check_two_points(points, [37, 87], 30, 25)
    reader.drag(points.pixel(1, 30, 25), points.pixel(1, 70, 35))
    truth.check_two_points(points, [37, 87], 70, 35)
    reader.point(*points.pixel(1, 20, 12))
    points.press("Mean μ", "ArrowRight", 3)
    points.press("Observation 1", "ArrowLeft", 2)
    truth.check_two_points(points, [35, 87], 23, 12)
    reader.push(points.button("Go to the maximum"))
    truth.check_two_points(points, [35, 87], 61, 26)

    for label in ("Observation 1", "Observation 2"):
        points.press(label, "End")
    assert points.text("Maximum at") == "none"
    assert points.button("Go to the maximum").is_disabled()


def test_surface(explore):
    reader, surface = explore("surface")
    truth.check_surface(surface, 40, 25)
    x, y = along(surface.box.locator(".plot"))
    reader.drag((x, y), (x + 60, y))
    truth.check_surface(surface, 10, 25)
    surface.press("Tilt", "ArrowRight")
    surface.press("Clip this far below the maximum", "ArrowRight")
    truth.check_surface(surface, 10, 30)
    surface.shows("Maximum at", 52, 15)
    surface.shows("Clipped at", -8.253977 - 10)

    # The axes run from 0 to 1, so the surface is read back through their labels.
    drawn, scene = surface.traces()[0], surface.layout()["scene"]

    def labelled(name):
        ticks = scene[f"{name}axis"]
        values = [float(text.replace("−", "-")) for text in ticks["ticktext"]]
        return np.polyval(np.polyfit(ticks["tickvals"], values, 1), np.array(drawn[name]))

    heights = sum(stats.norm.logpdf(x, labelled("x"), labelled("y")[:, None]) for x in (37, 67))
    assert labelled("z") == pytest.approx(np.maximum(heights, -18.253977), abs=1e-3)


def test_information(explore):
    reader, information = explore("information")
    truth.check_information(information, 3)
    information.press("Sample size n", "ArrowRight", 6)
    truth.check_information(information, 12)
    reader.slide_to_end(information.slider("Sample size n"))
    truth.check_information(information, 400)


def test_outliers(explore, shipped):
    (reader, outliers), lesson = explore("outliers"), shipped.result("lessons/contamination")
    truth.check_outliers(outliers, lesson, 20, 0)
    outliers.shows("Var(median) ÷ Var(mean)", 1.4687)
    outliers.press("Share of outliers", "ArrowRight", 2)
    truth.check_outliers(outliers, lesson, 20, 2)
    reader.push(outliers.button("Increase: Share of outliers"))
    reader.slide_to_end(outliers.slider("Sample size n"))
    truth.check_outliers(outliers, lesson, 100, 3)


def test_caries(explore):
    reader, caries = explore("caries")
    caries.shows("Log-likelihood", -144.900526)
    reader.point(*caries.pixel(0, 0.6, 6))
    assert [caries.setting("p"), caries.setting("Size k")] == pytest.approx([0.6, 6], rel=0.02)
    truth.check_caries(caries, CARIES, caries.setting("Size k"), caries.setting("p"))
    reader.drag(caries.pixel(0, 0.6, 6), caries.pixel(0, 0.91, 2))
    truth.check_caries(caries, CARIES, 3, 0.9)
    caries.press("Size k", "End")
    caries.press("p", "Home")
    truth.check_caries(caries, CARIES, 15, 0.5)
    reader.push(caries.button("Go to the maximum"))
    caries.shows("Log-likelihood", -144.765524)
    assert caries.text("Below the maximum by") == "0.000"


def test_optimisers(explore, shipped):
    (reader, optimisers), runs = explore("optimisers"), shipped.result("lessons/caries_search")["search"]["runs"]
    truth.check_optimisers(optimisers, runs["nelder_mead"], 0)
    optimisers.press("Step", "ArrowRight", 5)
    reader.push(optimisers.button("Increase: Step"))
    truth.check_optimisers(optimisers, runs["nelder_mead"], 6)
    for name, run in runs.items():
        optimisers.box.get_by_label("Method", exact=True).select_option(name)
        reader.slide_to_end(optimisers.slider("Step"))
        truth.check_optimisers(optimisers, run, run["steps"])
    optimisers.shows("p", 0.703661)


@pytest.mark.parametrize("explore", ["touch"], indirect=True)
@pytest.mark.parametrize("name", ["two_points", "surface"])
def test_a_finger_on_a_plot_still_scrolls_the_page(explore, name):
    phone, explorer = explore(name)
    sliders = explorer.box.locator(".slider .value")
    settings = sliders.all_inner_texts()
    for plot in explorer.box.locator(".plot").all():
        (x, y), before = along(plot, 0.85), phone.page.evaluate("scrollY")
        phone.drag((x, y), (x, y + 100))
        assert phone.page.evaluate("scrollY") < before - 50
    assert sliders.all_inner_texts() == settings
