import os
import shutil

import pytest

from processes import PATIENCE
from workbench import serving

BROWSERS = "chromium-headless-shell", "chromium", "chromium-browser"  # The quickest first.
CONFIG = 'classifiers = ["face-bonus", { name = "spade-bonus", points = 15 }]'
LOCAL = '''
from cardscore import Points, hookimpl

class Careless:
    """It has <b>a fault</b>."""
    @hookimpl
    def postprocess_hand(self):
        return 1 / 0

class Nosy:
    """It is slow, as it names `play`."""
    @hookimpl
    def postprocess_hand(self, play):
        return Points(len(play.cards))
'''


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbench")
    (folder / "cardscore.toml").write_text(CONFIG)
    (folder / "own_rules.py").write_text(LOCAL)
    with serving("--plugins=own_rules.py", folder=folder) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    """Set CARDSCORE_NEEDS_BROWSER to fail, rather than skip, without Chromium."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("CARDSCORE_NEEDS_BROWSER") else pytest.skip
        give_up("needs chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=1000 * PATIENCE)
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(
            executable_path=path, args=["--disable-quic"], timeout=1000 * PATIENCE
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser, server):
    """The first visit. No tab may raise an error, or call anything but this machine."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    tab, faults = context.new_page(), []
    context.on("weberror", lambda found: faults.append(found.error))
    context.on("request", lambda r: "http://127.0.0.1:" in r.url or faults.append(r.url))
    tab.goto(server.address)
    tab.wait_for_selector("#verdict strong")
    yield tab
    context.close()
    assert faults == []
