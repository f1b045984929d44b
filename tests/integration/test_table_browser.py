"""The example table, played in Chromium on small phones, each behind a relay that delays."""

import re
from contextlib import ExitStack
from datetime import datetime
from functools import cache

import pytest
from playwright.sync_api import expect

import piggyrules as pr
from piggyrules import pearls, render, whistle
from tests.integration.table_relay import relaying
from tests.integration.table_server import collecting, serving
from tests.playing import after, play_out

PHONE = {"width": 360, "height": 640}
GERMAN = "?language=de"
expect.set_options(timeout=30_000)

FIRST = pr.new_game("pearls", 2, seed=1)
TILES = [pr.apply(FIRST, pearls.Dig(0, spot))[1][0].tile for spot in pr.view(FIRST, None).heap]
MUD = [spot for spot, tile in enumerate(TILES) if not tile]
PEARLS = [spot for spot, tile in enumerate(TILES) if tile]
BEGUN = [pearls.Dig(1, 30), pearls.PutBack(1)]  # So that the search does not wait for Ben.
SMALL_SCREENS = [(667, 375), (360, 560), (320, 568)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table"), timeout=600) as server:
        yield server


@pytest.fixture(scope="module")
def phone(browser):
    """``phone(n, locale)`` is a page. Tests share them, since a new one costs seconds.

    Its ``faults`` are the scripts' errors, and whatever it has asked another site for.
    """

    @cache
    def phone(_, locale):
        page = browser.new_context(has_touch=True, locale=locale).new_page()
        page.faults = []

        def check(request):
            if not request.url.startswith((page.line.url, "data:")):
                page.faults.append(request.url)

        page.on("request", check)
        page.on("pageerror", lambda error: page.faults.append(error))
        page.on("dialog", lambda question: question.accept())
        page.clock.install()
        return page

    return phone


@pytest.fixture
def visit(phone):
    """Opens a page on a phone of its own, and closes the rules.

    Its relay is ``page.line``. That has a new port, so the browser remembers nothing of the site.
    """
    pages = []

    def open_page(server, link, *, start=True, locale="en-US", viewport=PHONE):
        pages.append(page := phone(len(pages), locale))
        page.line = relays.enter_context(relaying(server.port))
        page.set_viewport_size(viewport)
        page.goto(page.line.url + link)
        if start:
            page.locator("#rules .go").tap()
            page.clock.fast_forward(500)  # Until then, a tap would be the second of a double tap.
            expect(page.locator("[aria-disabled]")).to_have_count(0)
        return page

    with ExitStack() as relays:
        yield open_page
        for page in pages:
            page.clock.set_system_time(datetime.now())
            page.clock.resume()
            page.goto("about:blank")
    assert not [page.faults.pop() for page in pages if page.faults]


def stop_the_clock(page):
    """So that two taps are quick ones, however slow the machine is."""
    page.clock.set_fixed_time(now := datetime.fromtimestamp(page.evaluate("Date.now()") / 1000 + 1))
    page.clock.pause_at(now)


def tap_on(page, element):
    """A finger that comes down there each time that it is called, whatever lies there by then."""
    expect(element).to_be_enabled()
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return lambda: page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}(\\W|$)"))


def status(page):
    return expect(page.get_by_role("status"))


def notice(page):
    return expect(page.locator("#notice"))


def scores(page):
    return expect(page.locator("#seats .score"))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


FLAWS = """(root) => {
    const flaws = [], name = (element) => element.id || element.ariaLabel || element.textContent;
    for (const element of root.querySelectorAll("#status, #notice, .outcome, button, a, select")) {
        if (!element.checkVisibility()) continue;
        const { top, right, bottom, left, width, height } = element.getBoundingClientRect();
        if (top < 0 || left < 0 || bottom > innerHeight || right > innerWidth) {
            flaws.push(`off the screen: ${name(element)}`);
        }
        if (element.matches("button, a") && Math.min(width, height) < 36) {
            flaws.push(`${width} by ${height} pixels: ${name(element)}`);
        }
        if (element.matches("button:has(svg)")) continue;
        const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
        if (scrollHeight > clientHeight + 1 || scrollWidth > clientWidth) {
            flaws.push(`clipped: ${name(element)}`);
        }
    }
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const tops = new Set([...range.getClientRects()].map(({ top }) => top));
            if (tops.size > 1) flaws.push(`broken: ${word[0]}`);
        }
    }
    return flaws;
}"""


def assert_all_is_in_view(page, part=".table"):
    """On each small screen and without scrolling, with whole words and room for a finger."""
    for width, height in SMALL_SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0), dispatchEvent(new Event('resize'))")
        assert (width, page.locator(part).evaluate(FLAWS), fits(page)) == (width, [], True)


def finished(server, variant, names=("Ann", "Ben")):
    played = play_out(pr.new_game(variant, len(names), seed=1), 1, whim=0)
    return server.new_game(variant, names, played.actions), pr.result(played.states[-1])


def test_from_the_lobby_through_a_turn_of_whistle_and_a_reload(server, visit):
    name = "<b id=bold>Ann&amp;"
    lobby = visit(server, "/", start=False)
    lobby.get_by_label("Game").select_option("whistle")
    expect(lobby.locator("#summary")).to_have_text(render.summary("whistle"))
    lobby.get_by_label("Player 1").fill(name)
    lobby.get_by_label("Player 2").fill("Ben")
    lobby.get_by_label("Head start for seat 2").select_option(label="2 apples ahead")
    button(lobby, "Lay the table").tap()
    expect(lobby.locator("#links b")).to_have_text([name, "Ben", "Spectators"])
    links = [link.get_attribute("href") for link in lobby.get_by_role("link").all()]
    button(lobby, "Copy").nth(1).tap()
    lobby.context.grant_permissions(["clipboard-read"])
    assert lobby.evaluate("navigator.clipboard.readText()") == lobby.line.url + links[1]

    ann = visit(server, links[0], start=False)
    expect(ann.get_by_role("dialog")).to_contain_text("Ben has a head start of 2 apples.")
    button(ann, "Let.s play").tap()
    ben = visit(server, links[1], viewport={"width": 1280, "height": 800})
    button(ann, "lay 3").tap()
    status(ben).to_contain_text(f"Guess the number on {name}'s card.")
    ben.reload()
    expect(ben.locator("#story li")).to_have_text([f"{name} lays a card face down."])
    button(ben, "guess 6").press("Enter")
    scores(ann).to_have_text(["1 of 4 apples", "2 of 4 apples"])
    status(ann).to_contain_text("Whistling is a risk")
    button(ann, "Hint").tap()
    expect(ann.locator(".advised")).to_have_count(1)
    notice(ann).to_contain_text(ann.locator(".advised").inner_text())
    button(ann, "Stop").tap()
    notice(ann).to_be_empty()
    expect(button(ben, "lay")).to_have_count(6)
    expect(ann.locator("#board button")).to_have_count(0)

    expect(ann.locator("#board svg")).to_contain_text("<b id=bold>")
    assert all(fits(page) and page.locator("#bold").count() == 0 for page in (lobby, ann, ben))
    moves = whistle.Lay(0, 3), whistle.Guess(1, 6), whistle.EndTurn(0)
    assert server.log(links[0]).actions == moves


def test_a_link_is_shared_where_the_browser_can_and_copied_if_that_fails(server, visit):
    lobby = visit(server, "/" + GERMAN, start=False)
    lobby.evaluate(
        """window.shared = [];
        const endings = [null, "AbortError", "NotAllowedError"];
        navigator.share = async ({ url }) => {
            const ending = endings[shared.push(url) - 1];
            if (ending) throw new DOMException("", ending);
        }; null"""
    )
    lobby.get_by_label("Name 1").fill("Ann")
    lobby.get_by_label("Name 2").fill("Ben")
    button(lobby, "Spiel aufbauen").tap()
    for row in range(3):
        lobby.locator(".link button").nth(row).tap()
    expect(lobby.locator(".link button")).to_have_text(["Teilen", "Teilen", "Kopiert"])
    links = [link.get_attribute("href") for link in lobby.get_by_role("link").all()]
    assert lobby.evaluate("shared") == [lobby.line.url + link for link in links]
    assert "?" not in "".join(links)


def test_the_lobby_refuses_one_name_twice_makes_one_game_a_time_and_keeps_them_all(server, visit):
    lobby, games = visit(server, "/", start=False), set(server.games.glob("*.jsonl"))
    lobby.get_by_label("Player 1").fill("Ann")
    lobby.get_by_label("Player 2").fill("ann")
    button(lobby, "Lay the table").tap()
    notice(lobby).to_contain_text("same name")

    lobby.get_by_label("Player 2").fill("Ben")
    tap = tap_on(lobby, button(lobby, "Lay the table"))
    stop_the_clock(lobby)
    tap()
    tap()
    expect(lobby.get_by_role("link")).to_have_count(3)
    tap()
    first = lobby.get_by_role("link").all_inner_texts()
    lobby.clock.resume()

    button(lobby, "Lay the table").tap()
    expect(lobby.get_by_role("link")).to_have_count(6)
    lobby.reload()
    expect(lobby.locator("section").last.get_by_role("link")).to_have_text(first)
    assert len(set(server.games.glob("*.jsonl")) - games) == 2
    button(lobby, "Forget").first.tap()
    expect(lobby.get_by_role("link")).to_have_text(first)


def test_a_german_phone_gets_a_german_table_and_a_bot_to_play_with(server, visit):
    lobby = visit(server, "/", start=False)
    lobby.get_by_label("Game").select_option("pearls-turns")
    lobby.get_by_label("Player 1").fill("Mia")
    lobby.get_by_label("Head start for seat 1").select_option(label="5 points ahead")
    lobby.get_by_label("Who plays in seat 2").select_option("beginner")
    lobby.get_by_label("hints").uncheck()
    lobby.get_by_label("Language").select_option("de")  # The form stays as it is.
    expect(lobby.locator("#summary")).to_have_text(render.summary("pearls-turns", language="de"))
    button(lobby, "Spiel aufbauen").tap()
    expect(lobby.locator("#links b")).to_have_text(["Mia", "Zum Zuschauen"])

    link = lobby.get_by_role("link").first.get_attribute("href")
    log = server.log(link)
    assert (log.setup.variant.head_start, log.meta["levels"]) == ((5,), ["beginner"])
    assert "?" not in link
    mia = visit(server, link, locale="de-AT")
    expect(mia.locator("#hint")).to_be_hidden()
    button(mia, "an Stelle 0 wühlen").tap()
    expect(button(mia, "Mia hält")).to_be_visible()
    button(mia, "an Stelle 1 wühlen").tap()  # This must not cost her the turn.
    notice(mia).to_contain_text(re.compile("Plättchen.*zurück"))
    button(mia, "Zurücklegen").tap()
    expect(mia.locator("#seats small")).to_have_text(["du", "Bot"])
    with server.client(link) as client:
        client.catch_up(3)
    assert [action.player for action in server.log(link).actions[:3]] == [0, 0, 1]

    english = re.compile(r"\b(the|you|your|cards?|points?|slot|spot|mud|dig|red|blue|play)\b", re.I)
    for page in lobby, mia:
        assert not english.search(re.sub(r"/play/\S+", "", page.locator("body").aria_snapshot()))

    button(mia, "Menü").tap()
    mia.get_by_label("Sprache").select_option("en")
    expect(button(mia, "Menu")).to_be_visible()
    mia.goto(mia.line.url + link + GERMAN)  # As the first release wrote its links.
    expect(button(mia, "Menu")).to_be_visible()


def test_the_pages_have_all_their_words_in_each_of_their_languages(server, visit):
    catalogs = visit(server, "/", start=False).evaluate(
        """async () => {
            const shape = (words) => Object.fromEntries(Object.entries(words).map(([key, word]) =>
                [key, typeof word === "object" ? shape(word) : word.call ? word.length : "text"]));
            return shape((await import("/words.js")).catalogs);
        }"""
    )
    assert {"en", "de"} <= set(catalogs) <= set(render.languages())
    assert catalogs == dict.fromkeys(catalogs, catalogs["en"])
    ours = {name for name in pr.builtin_variants() if name.startswith(("pearls", "whistle"))}
    assert set(catalogs["en"]["variants"]) == ours


def test_a_dig_drops_no_pearl_and_a_wrong_claim_is_explained_on_the_screen(server, visit):
    links = server.new_game("pearls", actions=BEGUN)
    ann = visit(server, links[0])
    status(ann).to_contain_text("Tap a tile to dig")
    button(ann, f"dig spot {PEARLS[0]}").tap()
    status(ann).to_contain_text("Stow the tile")
    button(ann, f"dig spot {MUD[0]}").tap()
    notice(ann).to_have_text("You are holding a tile already. First stow it or put it back.")
    button(ann, "trough").tap()
    button(ann, "Claim slot 0").tap()
    expect(ann.locator(".outcome")).to_contain_text("but the trough lacks")
    expect(ann.locator(".countdown")).to_contain_text("left to get ready")
    expect(ann.locator(".outcome [data-slot='0']")).to_be_visible()
    moves = *BEGUN, pearls.Dig(0, PEARLS[0]), pearls.Stow(0), pearls.Claim(0, 0)
    assert server.log(links[0]).actions == moves

    button(ann, "Keep").tap()
    button(ann, "Let a bot play for Ben").tap()
    expect(ann.locator("#me")).to_contain_text("Round 2")
    expect(ann.locator("#story li").first).to_contain_text("A bot played for Ben.")


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("variant", ["whistle", "pearls-turns"])
def test_the_prompt_and_all_buttons_are_in_view_on_small_screens(server, visit, variant, language):
    names = ["Mia", "Maximilian-Alexander", "Oma", "Opa"]
    if variant == "whistle":
        before = [whistle.Lay(0, 3), whistle.Guess(1, 5)]
        moves = [whistle.Whistle(0), whistle.Lay(0, 4)]
    else:  # A full trough, and a tile in the hand.
        first = pr.new_game(variant, 4, seed=1)
        digs = [pearls.Dig(0, spot) for spot in pr.view(first, None).heap]
        *stowed, held = [dig for dig in digs if pr.apply(first, dig)[1][0].tile][:21]
        before = [action for dig in stowed for action in (dig, pearls.Stow(0))] + [held]
        moves = [pearls.PutBack(0), pearls.Claim(1, 0)]
    links = server.new_game(variant, names, before)
    mia = visit(server, f"{links[0]}?language={language}", start=False)
    expect(mia.locator("#rules")).to_be_visible()
    assert_all_is_in_view(mia, "#rules")
    mia.locator("#rules .go").tap()
    assert_all_is_in_view(mia)
    for action in moves:
        with server.client(links[action.player]) as client:
            client.send(action)
            client.catch_up(client.latest["moves"] + 1)
        view = pr.view(after(server.log(links[0]).setup.start(), *server.log(links[0]).actions), 0)
        status(mia).to_have_text(render.prompt(view, names=names, language=language))
        if view.legal_actions:
            mia.locator("#hint").tap()
            expect(mia.locator(".advised")).to_be_visible()
        assert_all_is_in_view(mia)
    expect(mia.locator("#offer")).to_contain_text(names[1])
    mia.locator("#help").tap()
    assert_all_is_in_view(mia, "#rules")
    mia.locator("#give-up").tap()
    expect(mia.locator("#end")).to_be_visible()
    assert_all_is_in_view(mia)


def test_a_hint_points_at_a_tile_and_goes_when_somebody_else_digs_there(server, visit):
    links = server.new_game("pearls", actions=BEGUN)
    ann = visit(server, links[0])
    stop_the_clock(ann)
    button(ann, "Hint").tap()
    spot = ann.locator(".advised [data-spot]").get_attribute("data-spot")
    notice(ann).not_to_be_empty()
    with server.client(links[1]) as ben:
        ben.send(pearls.Dig(1, int(spot)))
        notice(ann).to_be_empty()


def test_a_player_who_leaves_a_table_of_four_can_let_the_others_play_on(server, visit):
    links = server.new_game("whistle", ["Ann", "Ben", "Cleo", "Dan"])
    ann = visit(server, links[0], start=False)
    expect(ann.locator("#rules button:visible")).to_have_text(["Let\u2019s play"])
    button(ann, "Let.s play").tap()
    button(ann, "Menu").tap()
    ann.evaluate("window.confirm = (question) => { window.asked = question; return false; }; null")
    button(ann, "Give up").tap()
    assert re.search("ends for everybody.*Bot for me", ann.evaluate("asked"))
    button(ann, "Bot for me").tap()
    expect(ann.locator("#story")).to_contain_text("A bot played for Ann.")
    button(ann, "A bot plays for you").tap()
    button(ann, "Menu").tap()
    ann.keyboard.press("Escape")  # This must not choose the bot again.
    expect(button(ann, "Let a bot play for Ben")).to_be_visible()
    with server.client(links[1]) as ben:
        assert (ben.latest["bots"], ben.latest["to_act"]) == ([], [1])


def test_a_search_begins_when_everybody_has_read_the_rules(server, visit):
    links = server.new_game("pearls")
    ann, ben = visit(server, links[0]), visit(server, links[1], start=False)
    expect(ann.locator("#seats small")).to_have_text(["you", ""])
    status(ann).to_contain_text("Waiting for Ben")
    expect(button(ann, "dig spot 0")).to_be_disabled()
    button(ben, "Let.s play").tap()
    expect(button(ann, "dig spot 0")).to_be_enabled()


def test_a_piglet_hops_and_what_came_of_a_guess_stays_until_the_next_move(server, visit):
    links = server.new_game("whistle", actions=[whistle.Lay(0, 3)])
    ben = visit(server, links[1])
    ben.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            Element.prototype.animate = function (...how) {
                (window.hop = animate.apply(this, how)).pause();
            };
        }"""
    )
    piglet = ben.locator("#board [data-piglet='0']")
    button(ben, "guess 4").tap()
    expect(ben.locator(".latest")).to_contain_text("Ben guesses 4, but the card is the 3.")
    start, ring = piglet.bounding_box(), ben.locator("#board svg").bounding_box()
    ben.evaluate("hop.currentTime = hop.effect.getTiming().duration / 2")
    halfway = piglet.bounding_box()
    ben.evaluate("hop.finish()")
    middle, end = ring["x"] + ring["width"] / 2, piglet.bounding_box()
    assert abs(start["x"] + start["width"] / 2 - middle) < 30, "it sets out from the top"
    assert (end["x"] > middle + 50, end["y"] > start["y"]) == (True, True)
    assert start["x"] < halfway["x"] < end["x"]
    assert halfway["y"] < (start["y"] + end["y"]) / 2 - 5, "its way bends with the ring"

    with server.client(links[0]) as ann:
        ann.send(whistle.Whistle(0))
        ann.catch_up(3)
        ann.send(whistle.Lay(0, 5))
        expect(button(ben, "guess 5")).to_be_visible()
    expect(ben.locator(".latest")).to_contain_text("Ben guesses 4, but the card is the 3.")
    expect(ben.locator("#board svg")).to_contain_text("+4")


def test_two_players_race_for_one_card(server, visit):
    before = collecting(0, 1)
    links = server.new_game("pearls", actions=before)
    ann, ben = visit(server, links[0]), visit(server, links[1])
    stop_the_clock(ann)
    ann.line.drop()
    button(ann, "Claim slot 0").tap()
    button(ben, "Claim slot 0").tap()
    expect(button(ben, "Ready")).to_be_enabled()
    ann.line.mend()
    notice(ann).to_have_text("The round is over already.")
    scores(ann).to_have_text(["0 cards, 0 points", "1 card"])

    expect(button(ben, "Keep")).to_have_count(0)
    ann.clock.resume()
    button(ann, "Keep").first.tap()
    status(ann).to_have_text("You are ready. Waiting for Ben.")
    expect(ann.locator(".outcome")).to_contain_text("Ben wins the card")
    button(ben, "Ready").tap()
    expect(ann.locator("#me")).to_contain_text("Round 2")
    moves = (*before, pearls.Claim(1, 0), pearls.Ready(0, 0), pearls.Ready(1))
    assert server.log(links[0]).actions == moves


@pytest.mark.parametrize("variant", ["pearls", "pearls-turns"])
def test_a_double_tap_on_a_card_is_one_claim_and_gets_no_complaint(server, visit, variant):
    before = BEGUN if variant == "pearls" else []
    links = server.new_game(variant, actions=before)
    ann = visit(server, links[0])
    tap = tap_on(ann, button(ann, "Claim slot 0"))
    stop_the_clock(ann)
    ann.line.drop()
    tap()
    tap()
    ann.line.mend()
    expect(button(ann, "Ready")).to_be_enabled()
    ann.evaluate(
        """window.notices = [];
        new MutationObserver(() => notices.push(notice.textContent))
            .observe(notice, { childList: true })"""
    )
    notice(ann).to_be_empty()
    button(ann, "Ready").tap()
    status(ann).to_contain_text("You are ready")
    assert ann.evaluate("notices") == []
    assert server.log(links[0]).actions == (*before, pearls.Claim(0, 0), pearls.Ready(0))


def test_quick_digs_are_made_in_turn_and_a_double_tap_is_one_dig(server, visit):
    links = server.new_game("pearls", actions=BEGUN)
    ann = visit(server, links[0])
    first, second = (tap_on(ann, button(ann, f"dig spot {spot}")) for spot in MUD[:2])
    stop_the_clock(ann)
    ann.line.drop()
    first()
    second()
    ann.line.mend()
    expect(button(ann, f"dig spot {MUD[1]}")).to_have_count(0)
    second()
    button(ann, f"dig spot {PEARLS[0]}").tap()
    expect(button(ann, "Stow")).to_be_enabled()
    notice(ann).to_be_empty()
    digs = [pearls.Dig(0, spot) for spot in (*MUD[:2], PEARLS[0])]
    back = pearls.PutBack(0)
    assert server.log(links[0]).actions == (*BEGUN, digs[0], back, digs[1], back, digs[2])
    expect(ann.locator("#story li")).to_have_count(0)


@pytest.mark.parametrize("by", ["key", "finger"])
def test_a_right_guess_made_twice_lays_no_card(server, visit, by):
    links = server.new_game("whistle", actions=[whistle.Lay(0, 3)])
    ben = visit(server, links[1])
    button(ben, "guess 3").focus()
    tap = tap_on(ben, button(ben, "guess 3"))
    press = tap if by == "finger" else lambda: ben.keyboard.press("Enter")
    stop_the_clock(ben)
    press()
    expect(button(ben, "lay 3")).to_be_visible()
    if by == "key":  # However slowly it follows.
        ben.clock.run_for(600)
    press()
    ben.clock.resume()
    button(ben, "lay 5").tap()
    status(ben).to_have_text("Wait for Ann to guess.")
    assert server.log(links[0]).actions[1:] == (whistle.Guess(1, 3), whistle.Lay(1, 5))


def test_a_tap_survives_another_players_move(server, visit):
    links = server.new_game("pearls", actions=BEGUN)
    ann = visit(server, links[0])
    button(ann, "dig spot 3").hover()
    ann.mouse.down()
    with server.client(links[1]) as ben:
        ben.send(pearls.Dig(1, 2))
        expect(button(ann, "Ben holds")).to_be_visible()
    ann.mouse.up()
    expect(button(ann, "Ann holds")).to_be_visible()


def test_a_line_that_drops_without_closing_is_noticed_at_both_ends(server, visit):
    links = server.new_game("whistle")
    ann = visit(server, links[0])
    with server.client(links[1]) as ben:
        expect(ann.locator("#seats small")).to_have_text(["you", ""])
        stop_the_clock(ann)
        ann.line.drop()
        button(ann, "lay 3").tap()
        ann.clock.run_for(1100)
        notice(ann).to_contain_text("on its way")
        ann.clock.run_for(5000)
        status(ann).to_contain_text("Connection lost")
        expect(button(ann, "lay 3")).to_be_disabled()
        ben.until(lambda message: message["present"] == [False, True])

    ann.line.mend(lose=True)
    ann.clock.resume()
    notice(ann).to_contain_text("your last move may not have arrived")
    button(ann, "lay 4").tap()
    status(ann).to_have_text("Wait for Ben to guess.")
    assert server.log(links[0]).actions == (whistle.Lay(0, 4),)


def test_a_quiet_line_is_not_taken_for_a_dead_one(server, visit):
    ann = visit(server, server.new_game("whistle")[0], start=False)
    status(ann).to_contain_text("Lay a card")
    with ann.expect_websocket() as opened:
        ann.reload()
    status(ann).to_contain_text("Lay a card")
    stop_the_clock(ann)
    for _ in range(5):
        with opened.value.expect_event("framereceived"):
            ann.clock.run_for(2000)
    assert not opened.value.is_closed()


def test_a_page_outlasts_a_restart_and_a_time_out(tmp_path, visit):
    before = [*collecting(0), pearls.Claim(0, 0), pearls.Ready(0), pearls.Ready(1), *BEGUN]
    with serving(tmp_path, timeout=0.2) as server:
        links = server.new_game("pearls", actions=before)
        ann = visit(server, links[0])
        server.kill()
        status(ann).to_contain_text("Connection lost")
        server.start()
        expect(button(ann, "Claim slot 0")).to_be_enabled()
        expect(ann.locator("#story li")).to_have_count(3)

        stop_the_clock(ann)
        ann.line.drop()
        button(ann, "Claim slot 0").tap()  # Wrong, and she has a card to lose.
        with server.client(links[1]) as ben:
            ben.send(pearls.Claim(1, 1))
            ben.catch_up(len(before) + 3)
        ann.line.mend()
        notice(ann).to_contain_text("That came too late")
        scores(ann).to_have_text([re.compile("^1 card"), "0 cards"])
        expect(ann.locator("#story")).to_contain_text("Time ran out for Ann, which cost nothing.")


def test_a_bot_can_play_for_somebody_whose_page_stays_open(tmp_path, visit):
    with serving(tmp_path, timeout=0.2) as server:
        links = server.new_game("whistle", actions=[whistle.Lay(0, 3)])
        ben = visit(server, links[1])
        button(ben, "Hint").tap()
        notice(ben).not_to_be_empty()  # So the server has had his last sign of life.
        ann = visit(server, links[0])
        button(ann, "Let a bot play for Ben").tap()
        expect(ann.locator("#story")).to_contain_text("A bot played for Ben. Ben guesses")
        button(ben, "A bot plays for you").tap()
        expect(ann.locator("#seats small")).to_have_text(["you", ""])


def test_the_end_screen_offers_the_replay_and_a_new_game_for_all(server, visit):
    links, _ = finished(server, "whistle-quick")
    ann, ben = visit(server, links[0], start=False), visit(server, links[1] + GERMAN, start=False)
    button(ben, "Wiederholung").tap()
    expect(ben.frame_locator("iframe").locator("h1")).to_contain_text("Ann und Ben spielen")
    button(ben, "Zurück zum Tisch").tap()
    button(ben, "Noch einmal spielen").tap()
    status(ann).to_contain_text("Waiting in the next game: Ben.")
    button(ann, "Play again").tap()
    button(ann, "Let.s play").tap()
    button(ann, "lay 3").tap()
    expect(ben.locator("#story li")).to_have_text(re.compile("^Ann legt"))


def test_a_double_tap_on_the_last_card_does_not_leave_the_end_screen(server, visit):
    *actions, claim = play_out(FIRST, 1, whim=0).actions
    page = visit(server, server.new_game("pearls", actions=actions)[claim.player])
    tap, games = tap_on(page, button(page, f"Claim slot {claim.slot}")), [*server.games.iterdir()]
    stop_the_clock(page)
    tap()
    status(page).to_contain_text("win")
    tap()
    page.clock.resume()
    page.get_by_role("link", name="Another game").tap()
    expect(button(page, "Lay the table")).to_be_enabled()
    assert {*server.games.iterdir()} == {*games}


@pytest.mark.parametrize("variant", ["whistle-quick", "pearls-jokers"])
def test_a_spectator_sees_who_won(server, visit, variant):
    names = ["Ann", "Ben", "W" * 20, "Di"]
    links, result = finished(server, variant, names)
    page = visit(server, links[-1], start=False)
    status(page).to_contain_text(names[result.winners[0]])
    status(page).to_contain_text("win")
    expect(page.locator("#board button:enabled, #seats button")).to_have_count(0)
    assert fits(page)


def test_a_wrong_link_says_so(server, visit):
    page = visit(server, server.new_game("whistle")[0] + "x" + GERMAN, start=False)
    expect(page.locator("h1")).to_have_text("Dieser Link führt zu keinem Spiel.")
