"""The main path in Firefox: write a rule, score it, and play a game through its shop."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from processes import PATIENCE

pytestmark = pytest.mark.exhaustive


@pytest.fixture
def firefox():
    program, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (program and driver):
        give_up = pytest.fail if os.environ.get("CARDSCORE_NEEDS_BROWSER") else pytest.skip
        give_up("needs firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


def test_the_main_path(firefox, server):
    wait = WebDriverWait(firefox, PATIENCE, 0.1, [StaleElementReferenceException])

    def find(selector, text=""):
        def found(browser):
            parts = browser.find_elements(By.CSS_SELECTOR, selector)
            return next((part for part in parts if text in part.text and part.is_enabled()), None)

        try:
            return wait.until(found)
        except TimeoutException:
            pytest.fail(f"no {selector} {text} in: {firefox.find_element(By.ID, 'page').text}")

    def click(text):
        firefox.execute_script("arguments[0].click()", find("button", text))

    firefox.get(f"{server.address}/#play=7H+7D")
    click("Write a rule")
    find("#clause-0-points").send_keys(" * rank")
    assert find("#verdict strong", "104")
    click("Game")
    click("Make this ruleset a game")
    find("#run-targets-0").send_keys(2 * Keys.BACKSPACE)
    click("Write an item")
    find("#items li")
    find("#tab-play").click()
    find("#hand .card").click()
    click("Play cards")
    click("Buy $4")
    find("#held-items .tile", "My Rule 2")
    click("Next round")
    find("#standing", "2 of 3")
    firefox.refresh()
    assert find("#standing", "2 of 3")
