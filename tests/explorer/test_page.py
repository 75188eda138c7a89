"""The page in real Chromium."""

import shutil
import socket
from itertools import combinations
from urllib.parse import urlencode

import pytest
from graphs import tiny_wordnet
from playwright.sync_api import expect, sync_playwright

import lexspace
from lexspace.explorer.answers import Explorer
from lexspace.explorer.server import forwarding_page, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, address):
    """Fails the test on a script error, a blocked resource, a dialog or an outside request."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


def test_a_whole_visit_by_keyboard(page, address):
    page.goto(address)
    expect(page.locator("#word")).to_be_focused()
    page.keyboard.type("do")
    expect(page.locator("#word-options li")).to_have_text(["dog", "door"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("dog")

    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_text("leash")
    page.keyboard.press("l")
    expect(page.locator("#other")).to_have_value("leash")
    expect(page.locator(":focus")).to_have_text("leash")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#title")).to_have_text("Wolf")
    expect(page.locator("#title")).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type("canine\n")
    expect(page).to_have_url(f"{address}?word=canine")


def test_clicks_bookmarks_and_back(page, address):
    page.goto(f"{address}?word=dogs&other=wolf&glosses=no")
    expect(page.locator("#note")).to_contain_text("showing “dog”")
    expect(page.locator(".cosines .number")).to_have_text(["0.98", "0.50"])
    expect(page.locator(".path .relation")).to_have_text(
        ["", "sense", "hypernym", "narrower", "word"]
    )
    expect(page.locator(".column").nth(1).locator(".only .word")).to_have_text(["leash"])

    page.get_by_role("button", name="hypernym").click()
    expect(page.locator(".hierarchy a")).to_have_text(["canine", "animal"])
    page.locator("#map text", has_text="canine").click()
    expect(page).to_have_title("canine · lexspace")
    page.go_back()
    expect(page.locator("#other")).to_have_value("wolf")

    page.locator("#map-sets a").nth(1).click()
    page.reload()
    expect(page.locator("#map text")).to_have_text(["dog", "leash", "Wolf"])


def test_the_file_for_the_browser_leads_to_the_page_and_leaves_no_cookie(browser, address):
    with browser.new_page() as page, forwarding_page(address) as file:
        page.goto(file)
        expect(page.locator("#examples a").first).to_be_visible()
        page.locator(".brand").click()
        expect(page).to_have_url(address)
        assert page.context.cookies() == []


def test_an_unknown_word_gets_suggestions(page, address):
    page.goto(f"{address}?word=wofl")
    page.locator("#note").get_by_role("link", name="wolf").click()
    expect(page.locator("#title")).to_have_text("wolf")


def test_markup_stays_text(page, address, markup):
    page.goto(f"{address}?{urlencode({'word': markup[0], 'other': markup[1]})}")
    expect(page.locator("#title")).to_have_text(markup[0])
    expect(page.locator("#senses")).to_contain_text(f"the meaning of {markup[0]}")
    expect(page.locator("#paths")).to_contain_text(markup[1])
    expect(page.locator(".column h3").nth(1)).to_have_text("<i>text</i>")
    page.locator("#word").press_sequentially("<s")
    expect(page.locator("#word-options li")).to_have_text([markup[0]])
    assert page.locator("main script, main img, main i").count() == 0
    page.keyboard.press("Escape")
    page.locator("#neighbors .word", has_text=markup[2]).click()
    expect(page.locator("#title")).to_have_text(markup[2])


def test_a_phone_needs_no_sideways_scrolling_and_names_do_not_overlap(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{address}?word=dog")
    expect(page.locator("#map text")).to_have_count(7)
    assert page.locator("html").evaluate("page => page.scrollWidth") <= 360
    boxes = page.locator("#map text").evaluate_all(
        "all => all.map(text => text.getBoundingClientRect().toJSON())"
    )
    for a, b in combinations(boxes, 2):
        gap = max(
            a["left"] - b["right"],
            b["left"] - a["right"],
            a["top"] - b["bottom"],
            b["top"] - a["bottom"],
        )
        assert gap > -3  # a box includes the halo around its letters


@pytest.fixture(scope="module")
def dictionary():
    lexicon = tiny_wordnet(ambiguous=True)
    with serving(Explorer({"graph": lexspace.embed(lexicon)}, lexicon)) as address:
        yield address


def test_one_box_takes_a_word_a_description_and_a_sentence(browser, dictionary):
    with browser.new_page() as page:
        page.goto(dictionary)
        page.locator("#word").fill("chilly")
        page.keyboard.press("Enter")
        expect(page.locator("#by-sense .hint")).to_have_count(2)
        page.locator("#word").fill("a round frame")
        page.keyboard.press("Enter")
        expect(page.locator(".column .word").first).to_have_text("wheel")
        page.locator("#word").fill("The <b>Sweden</b> kingdom is chilly.")
        page.keyboard.press("Enter")
        expect(page.locator("#title a")).to_have_text(["Sweden", "chilly"])
        expect(page.locator("#title")).to_have_text("The <b>Sweden</b> kingdom is chilly.")
        page.locator("#title a").last.click()
        expect(page.locator("#by-sense .number")).to_have_count(2)
        page.locator("#by-sense .word").first.click()
        expect(page.locator("#senses details")).to_have_count(1)


def test_back_keeps_the_place_and_a_narrow_page_clips_nothing(page, address):
    page.set_viewport_size({"width": 380, "height": 300})
    page.goto(f"{address}?word=dog")
    link = page.locator(".column").last.get_by_text("leash")
    link.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    clipped = "all => all.filter(each => each.scrollWidth > each.clientWidth).length"
    assert place > 0 and page.locator("html, .word, .column h3").evaluate_all(clipped) == 0
    link.click()
    expect(page.locator("#title")).to_have_text("leash")
    page.go_back()
    expect(page.locator("#title")).to_have_text("dog")
    assert page.evaluate("scrollY") == place


def test_a_server_error_is_shown_in_its_panel(browser, address, explorer, monkeypatch):
    monkeypatch.setattr(explorer, "paths", lambda *_: 1 / 0)
    with browser.new_page() as page:
        page.goto(f"{address}?word=dog")
        expect(page.locator("#paths")).to_contain_text("ZeroDivisionError")
        expect(page.locator("#title")).to_have_text("dog")


def test_a_reload_after_a_restart_shows_the_new_vectors(browser, tmp_path, monkeypatch):
    monkeypatch.setattr("lexspace.explorer.server.user_cache_path", lambda name: tmp_path)
    vectors = lexspace.Vectors(["a", "b"], [[1, 0], [1, 1]])
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with browser.new_page() as page:
        with serving(Explorer({"old": vectors}), port) as old:
            page.goto(f"{old}?word=a")
            expect(page.locator(".column h3")).to_have_text("old")
        with serving(Explorer({"new": vectors}), port) as new:
            page.reload()
            expect(page.locator(".column h3")).to_have_text("new")
            assert new != old and page.request.get(f"{old}api/about").status == 403
