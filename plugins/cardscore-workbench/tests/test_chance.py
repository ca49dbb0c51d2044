"""The best play goes by the mean over chance, unless a luck is chosen."""

from playwright.sync_api import expect

from pages import button, custom, paste, type_play

CLUBS = {"name": "custom", "id": "clubs", "suits": ["clubs"], "chance": "9/10", "times": 10}


def test_the_server_pins_no_luck(server):
    body = {"config": {"classifiers": [CLUBS]}, "play": "AH 9C"}
    assert server.answer("best", body)["cards"] == ["9C"]
    assert server.answer("best", body | {"luck": "worst"})["cards"] == ["AH"]


def test_the_page_pins_no_luck(page):
    paste(page, custom('id = "clubs", suits = ["clubs"], chance = "9/10", times = 10'))
    type_play(page, "AH 9C")
    button(page, "Best play").click()
    expect(page.get_by_label("Played cards", exact=True)).to_have_value("9C")
    page.get_by_label("Luck").select_option("worst")
    button(page, "Best play").click()
    expect(page.get_by_label("Played cards", exact=True)).to_have_value("AH")
