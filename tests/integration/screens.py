"""The screens on which the replay page and the review page are tried."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESK = {"width": 1280, "height": 720}
SIDEWAYS = [{"width": w, "height": h} for w, h in [(568, 320), (667, 375), (736, 414), (844, 390)]]


def watched_page(browser):
    """A page for all tests of a module, since a new one costs far more than a test does.

    Its ``trouble`` lists the errors, and whatever it has loaded beyond the files that it opened.
    """
    page = browser.new_page()
    page.trouble = []

    def check(request):
        if not (request.is_navigation_request() and request.url.startswith("file:")):
            page.trouble.append(request.url)

    page.on("request", check)
    page.on("console", lambda message: page.trouble.append(message.text))
    page.on("pageerror", lambda error: page.trouble.append(error))
    return page


def assert_no_trouble(page):
    trouble, page.trouble = page.trouble, []
    assert trouble == []


def boxes(page, selector):
    """Where each of these elements lies. One question is much quicker than one for each."""
    where = "(elements) => elements.map((element) => element.getBoundingClientRect().toJSON())"
    return page.locator(selector).evaluate_all(where)


def assert_whole_table_in_sight(page):
    """No edge of the screen or of its box cuts the picture, and the controls do not cover it."""
    picture = page.locator("#table svg")
    expect(picture).to_be_in_viewport(ratio=0.99)
    table, player = boxes(page, "#table svg, #player")
    assert table["right"] <= player["left"] or table["bottom"] <= player["top"]
