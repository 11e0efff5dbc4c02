import os
import shutil

import pytest
from browser.driving import Visit, served
from playwright.sync_api import sync_playwright


def chromium_path():
    if named := os.environ.get("YUDO_BROWSER"):
        return shutil.which(named) or pytest.fail(f"YUDO_BROWSER is {named}, which is no program.")
    if found := next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None):
        return found
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up("No chromium, chromium-browser or google-chrome is on the PATH. Install one, or set YUDO_BROWSER.")


# Not for the session: Playwright keeps an event loop running, which would be in the way of other modules' kernels.
@pytest.fixture(scope="module")
def chromium():
    path = chromium_path()
    with sync_playwright() as playwright:
        # WebGL in software, for machines with no graphics card.
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture(scope="module")
def site(chromium, shipped):
    """The address of the student's edition, under a sub-path."""
    with served(shipped.root / "results/site") as address:
        yield address


@pytest.fixture
def visit(chromium):
    """Opens a page. A console error, a failed request or a request to anywhere else then fails the test."""
    visits = []

    def opened(root, page, **options):
        visits.append(Visit(chromium, root, **options))
        return visits[-1].go(page)

    yield opened
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []
