"""The built manual in a browser, at the size of a phone."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 720}


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=PHONE) as context:
        yield context.new_page()


def copied(page, site, name, words):
    """What the copy button of the example with these words takes."""
    page.goto((site / f"{name}.html").as_uri())
    page.evaluate("document.addEventListener('copy', () => window.copied = `${getSelection()}`)")
    page.locator("div.highlight", has_text=words).first.locator(".copybtn").click()
    return page.evaluate("window.copied")


def test_the_copy_button_leaves_out_prompts_and_output(page, site):
    assert copied(page, site, "tutorial", "rng = random") == (
        "import random\n"
        "rng = random.Random(1)\n"
        "while pr.result(state) is None:\n"
        "    state, _ = pr.apply(state, rng.choice(pr.legal_actions(state)))\n"
        "\n"
        "pr.result(state)"
    )
    assert copied(page, site, "variants", "check typo.yaml") == "piggyrules check typo.yaml"
    assert copied(page, site, "variants", "apples_to_wim") == "game: whistle\napples_to_wim: 3"


@pytest.mark.parametrize(
    ("query", "heading"),
    [("W11", "W11. Jumping"), ("p1", "P1. Tiles and cards"), ("illegal move", "Illegal moves")],
)
def test_the_first_result_of_a_search_leads_to_the_answer(page, site, query, heading):
    page.goto(f"{(site / 'search.html').as_uri()}?q={query}")
    page.locator("ul.search a").first.click()
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport(timeout=60_000)


def test_no_table_or_list_of_keys_is_cut_off(page, site):
    too_wide = """[...document.querySelectorAll("article :is(td, dd:has(.facts))")]
        .filter((cell) => cell.getBoundingClientRect().right > innerWidth)
        .map((cell) => cell.textContent)"""
    for path in sorted(site.glob("*.html")):
        if path.stem != "genindex":
            page.goto(path.as_uri())
            assert page.evaluate(too_wide) == [], path.name
