"""The example game as an exported site, in Chromium."""

import functools
import http.server
import shutil
import tempfile
import threading
import time
import tomllib
from pathlib import Path

from cardscore import Engine

TIME_A_PLAY = """() => new Promise((resolve) => {
    const start = performance.now();
    const look = () => document.querySelector(".chosen") || resolve(performance.now() - start);
    new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
    [...document.querySelectorAll("button")].find((b) => b.textContent === "Play cards").click();
})"""


def reading(key):
    from playwright.sync_api import sync_playwright

    from cardscore_runs import EXAMPLE
    from cardscore_workbench import export

    sizes = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source, output):
            sizes.append(Path(source.name).stat().st_size)
            super().copyfile(source, output)

        def log_message(self, *arguments):
            pass

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = export(Engine.from_config(tomllib.loads(EXAMPLE)), Path(folder, "site"))
        handler = functools.partial(Handler, directory=site)
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program).new_page(reduced_motion="reduce")
        start = time.monotonic()
        page.goto(f"http://127.0.0.1:{server.server_port}/#seed=1")
        page.wait_for_selector("#hand .card")
        found = {"seconds": time.monotonic() - start, "megabytes": sum(sizes) / 1e6}
        page.get_by_role("button", name="Play", exact=True).click()
        plays = []
        for _ in range(3):
            page.locator("#hand .card").first.click()
            page.wait_for_selector("#preview strong")
            plays.append(page.evaluate(TIME_A_PLAY))
        server.shutdown()
    return (found | {"milliseconds": max(plays)})[key]
