"""The example table, played in Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

import piggyrules as pr
from piggyrules import pearls, whistle
from tests.integration.table_server import collecting, serving
from tests.playing import play_out

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("table")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens pages, and checks that none has a script error or asks another site for anything."""
    context, faults = browser.new_context(), []

    def open_page(server, link, size=PHONE, relay=None):
        page, ours = context.new_page(), (server.url, "data:")
        page.set_viewport_size(size)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
        if relay:
            page.route_web_socket(re.compile("/play/"), relay)
        page.goto(server.url + link)
        return page

    yield open_page
    context.close()
    assert not faults


class SlowLine:
    """Holds back what a page sends, and from then on what it is sent, until ``release``."""

    def __init__(self):
        self.sent, self.received, self.slow = [], [], True

    def connect(self, page):
        self.page, self.server = page, page.connect_to_server()
        page.on_message(self.up)
        self.server.on_message(self.down)

    def up(self, message):
        (self.sent.append if self.slow else self.server.send)(message)

    def down(self, message):
        (self.received.append if self.slow and self.sent else self.page.send)(message)

    def release(self):
        self.slow = False
        for message in self.received:
            self.page.send(message)
        for message in self.sent:
            self.server.send(message)


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}\\b"))


def scores(page):
    return expect(page.locator("#seats .score"))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_from_the_lobby_through_a_turn_of_whistle_and_a_reload(server, visit):
    name = "<b id=bold>Ann&amp;"
    lobby = visit(server, "/")
    lobby.get_by_label("Game").select_option("whistle")
    lobby.get_by_label("Player 1").fill(name)
    lobby.get_by_label("Player 2").fill("Ben")
    button(lobby, "Lay the table").click()
    expect(lobby.get_by_role("link")).to_have_count(3)
    lobby.reload()
    expect(lobby.locator("#links b")).to_have_text([name, "Ben", "Spectators"])
    links = [link.get_attribute("href") for link in lobby.get_by_role("link").all()]

    ann, ben = visit(server, links[0]), visit(server, links[1], DESKTOP)
    button(ann, "lay 3").click()
    expect(ben.get_by_role("status")).to_have_text(f"Which card did {name} lay?")
    ben.reload()
    button(ben, "guess 6").press("Enter")
    scores(ann).to_have_text(["1 of 4 apples", "0 of 4 apples"])
    expect(ben.locator("#story")).to_contain_text(name)
    button(ann, "End turn").click()
    expect(ben.get_by_role("button")).to_have_count(6)
    expect(ann.get_by_role("button")).to_have_count(0)

    assert ann.locator("img").evaluate("img => img.decode().then(() => img.naturalWidth)") > 0
    assert all(fits(page) and page.locator("#bold").count() == 0 for page in (lobby, ann, ben))
    moves = whistle.Lay(0, 3), whistle.Guess(1, 6), whistle.EndTurn(0)
    assert server.log(links[0]).actions == moves


def test_two_players_race_for_one_card(server, visit):
    before = collecting(0, 1)
    links, line = server.new_game("pearls", actions=before[:-2]), SlowLine()
    ann, ben = visit(server, links[0], relay=line.connect), visit(server, links[1])
    button(ben, f"dig spot {before[-2].spot}").click()
    expect(button(ann, "Ben holds")).to_be_visible()
    button(ben, "Stow").click()
    expect(button(ann, "Ben holds")).to_have_count(0)

    button(ann, "claim slot 0").click()
    button(ben, "claim slot 0").click()
    expect(button(ben, "Ready")).to_be_enabled()
    line.release()
    expect(ann.get_by_role("alert")).to_contain_text("Too late")
    scores(ann).to_have_text(["0 cards, 0 points", "1 card"])

    expect(ann.get_by_role("status")).to_contain_text("Ben won a card.")
    expect(button(ben, "keep").first).to_be_disabled()
    button(ann, "keep").first.click()
    expect(ann.get_by_role("status")).to_have_text("Waiting for Ben.")
    button(ben, "Ready").click()
    expect(ann.get_by_role("status")).to_contain_text("Round 2")
    assert fits(ann)
    moves = (*before, pearls.Claim(1, 0), pearls.Ready(0, 0), pearls.Ready(1))
    assert server.log(links[0]).actions == moves


def test_a_tap_survives_another_players_move_and_swaps_the_held_tile(server, visit):
    links = server.new_game("pearls")
    ann = visit(server, links[0])
    button(ann, "dig spot 3").hover()
    ann.mouse.down()
    with server.client(links[1]) as ben:
        ben.send(pearls.Dig(1, 2))
        expect(button(ann, "Ben holds")).to_be_visible()
    ann.mouse.up()
    expect(button(ann, "Ann holds")).to_be_visible()
    button(ann, "dig spot 20").click()
    expect(button(ann, "dig spot 20")).to_have_count(0)
    moves = pearls.Dig(1, 2), pearls.Dig(0, 3), pearls.PutBack(0), pearls.Dig(0, 20)
    assert server.log(links[0]).actions == moves
    expect(ann.locator("#story li")).to_have_count(0)


def test_a_page_outlasts_a_restart_and_a_time_out(tmp_path, visit):
    before = [*collecting(0), pearls.Claim(0, 0), pearls.Ready(0), pearls.Ready(1)]
    with serving(tmp_path, timeout=0.5) as server:
        links, line = server.new_game("pearls", actions=before), SlowLine()
        ben = visit(server, links[1])
        expect(ben.get_by_role("status")).to_contain_text("Round 2")
        server.kill()
        expect(ben.get_by_role("status")).to_contain_text("Connection lost")
        expect(button(ben, "claim slot 0")).to_be_disabled()
        server.start()

        ann = visit(server, links[0], relay=line.connect)
        button(ann, "claim slot 0").click()  # Wrong, and she has a card to lose.
        button(ben, "claim slot 1").click()
        expect(ben.get_by_role("status")).to_contain_text("Round 3")
        assert [json.loads(message)["round"] for message in line.sent] == [2]
        line.release()
        expect(ann.get_by_role("alert")).to_contain_text("Too late")
        scores(ben).to_have_text(["1 card", "0 cards, 0 points"])


@pytest.mark.parametrize("variant", ["whistle-quick", "pearls-jokers"])
def test_a_spectator_sees_who_won(server, visit, variant):
    names = ["Ann", "Ben", "W" * 20, "Di"]
    played = play_out(pr.new_game(variant, 4, seed=1), 1, whim=0)
    page = visit(server, server.new_game(variant, names, played.actions)[-1])
    winners = " and ".join(names[seat] for seat in pr.result(played.states[-1]).winners)
    expect(page.get_by_role("status")).to_contain_text(f"{winners} win")
    expect(page.locator("button:enabled")).to_have_count(0)
    assert fits(page)


def test_a_wrong_link_says_so(server, visit):
    page = visit(server, server.new_game("whistle")[0] + "x")
    expect(page.get_by_role("status")).to_have_text("This link leads to no game.")
