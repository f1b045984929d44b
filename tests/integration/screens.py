"""The screens on which the replay page and the review page are tried."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
DESK = {"width": 1280, "height": 720}
SIDEWAYS = [{"width": w, "height": h} for w, h in [(568, 320), (667, 375), (736, 414), (844, 390)]]


def assert_whole_table_in_sight(page):
    """No edge of the screen or of its box cuts the picture, and the controls do not cover it."""
    picture = page.locator("#table svg")
    expect(picture).to_be_in_viewport(ratio=0.99)
    table, player = picture.bounding_box(), page.locator("#player").bounding_box()
    assert table["x"] + table["width"] <= player["x"] or table["y"] + table["height"] <= player["y"]
