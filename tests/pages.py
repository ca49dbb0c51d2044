"""Ways to use the workbench's page, for that package's tests."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_play(page, cards, held=""):
    page.get_by_label("Held cards").fill(held)
    page.get_by_label("Played cards").fill(cards)


def scores(page, score):
    expect(page.locator("#verdict strong")).to_have_text(score)


def paste(page, toml):
    button(page, "cardscore.toml").click()
    # As one event, like a real paste. `fill` gives one for each line.
    page.locator("#toml-text").evaluate(
        "(box, text) => { box.value = text; box.dispatchEvent(new Event('input')); }", toml
    )
    button(page, "Use this text").click()
    expect(page.locator("#toml")).to_be_hidden()


def custom(*rules):
    return "classifiers = [" + ", ".join(f'{{name = "custom", {rule}}}' for rule in rules) + "]"


def go(page, screen):
    page.get_by_role("tab", name=screen).click()


def ask(page, question, **fields):
    """A field's label has spaces for the underscores."""
    go(page, "Balance")
    page.get_by_label(question).check()
    for label, text in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(text)
    button(page, "Ask").click()


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text)


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_text("utf-8")


def play_first_card(page):
    page.locator("#hand .card").first.click()
    button(page, "Play cards").click()
    expect(page.locator(".card.chosen")).to_have_count(0)
