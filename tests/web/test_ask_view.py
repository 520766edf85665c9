"""The Ask view and the page of the HTTP API, in real Chromium."""

import json
import shlex

import pytest
from playwright.sync_api import expect

BRIDGE = "Lena designed the bridge."
TOWER = "Omar built the tower."


@pytest.fixture
def page(tab, visitor):
    tab.goto("/ask")
    expect(tab.locator("#store")).to_be_visible()
    return tab


def ask(page, question):
    page.get_by_label("Question", exact=True).fill(question)
    page.keyboard.press("Enter")


def add(page, text, name):
    page.locator("#story").fill(text)
    page.get_by_label("The text’s name").fill(name)
    page.get_by_role("button", name="Add to the store").click()


def stored(visitor):
    names = visitor.get("/api/sources").json()["sources"]
    return {name: visitor.get("/api/text", params={"name": name}).json()["text"] for name in names}


def test_evidence_is_marked_in_the_text_itself_and_text_stays_text(page):
    page.set_viewport_size({"width": 360, "height": 500})
    page.locator("#story").fill(
        "Good news 😀. " + "It rained. " * 200 + "Ann put the book in the bag (see <b>)."
    )
    ask(page, "Where is the book?")
    expect(page.locator("#story-marks mark")).to_have_text("in the bag")
    expect(page.locator("#answers strong")).to_be_in_viewport()
    expect(page.locator("#answers blockquote")).to_contain_text("<b>")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="in the text").click()
    expect(page.locator("#story-marks mark")).to_be_in_viewport()


def test_a_negation_is_marked(page):
    ask(page, "Did Mary read the book?")
    expect(page.locator("#answers strong")).to_have_text("no")
    expect(page.locator("#story-marks mark", has_text="not")).to_have_count(1)


def test_a_follow_up_is_understood_and_no_answer_offers_the_nearest_sentence(page):
    page.locator("#story").fill("Lena designed the bridge. Lena lives in Oslo. Ann lives in Rome.")
    ask(page, "Who designed the bridge?")
    expect(page.locator("#answers strong").first).to_have_text("Lena")
    ask(page, "Where does she live?")
    expect(page.locator("#answers strong").first).to_contain_text("Oslo")
    ask(page, "When did Omar demolish the bridge?")
    expect(page.locator("#nearest blockquote")).to_contain_text(BRIDGE)


def test_the_name_is_cleared_and_replacing_asks_first(page, visitor):
    add(page, BRIDGE, "bridge")
    expect(page.get_by_label("The text’s name")).to_be_empty()
    page.once("dialog", lambda dialog: dialog.dismiss())
    add(page, TOWER, "bridge")
    expect(page.locator("#store-status")).to_have_text("Nothing was stored.")
    assert stored(visitor) == {"bridge": BRIDGE}
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Add to the store").click()
    expect(page.locator("#store-status")).to_have_text("Replaced “bridge”.")


def test_a_double_click_stores_once_with_progress(page, visitor):
    held = []
    page.route("**/api/tell", held.append)
    page.get_by_role("button", name="Add to the store").dblclick()
    expect(page.locator("#store-status")).to_have_text("Adding…")
    page.unroute("**/api/tell")
    expect(page.locator("#sources li")).to_have_count(1)
    page.get_by_role("button", name="Add to the store").click()
    expect(page.locator("#store-status")).to_contain_text("Added as")
    assert len(held) == len(stored(visitor)) == 1


def test_a_text_outlasts_a_reload_and_going_back(page):
    page.locator("#story").fill(BRIDGE)
    page.reload()
    page.get_by_role("link", name="HTTP API").click()
    page.go_back()
    expect(page.locator("#story")).to_have_value(BRIDGE)


def test_a_pasted_text_is_the_one_asked_and_the_list_follows_other_visitors(page, visitor):
    visitor.post("/api/tell", json={"text": "Omar designed the bridge.", "source": "rumour"})
    expect(page.locator("#sources")).to_contain_text("rumour")
    page.locator("#story").fill(BRIDGE)
    ask(page, "Who designed the bridge?")
    expect(page.locator("#answers strong")).to_have_text("Lena")
    page.get_by_label("Answer from").select_option("store")
    ask(page, "Who designed the bridge?")
    expect(page.locator("#stored mark")).to_have_text("Omar")
    visitor.delete("/api/sources", params={"name": "rumour"})
    expect(page.locator("#sources li, #answers li")).to_have_count(0)


def test_a_stored_text_can_be_opened_and_corrected_and_its_old_answer_goes(page, visitor):
    visitor.post("/api/tell", json={"text": BRIDGE, "source": "bridge"})
    page.get_by_label("Open bridge").click()
    expect(page.locator("#story")).to_have_value(BRIDGE)
    ask(page, "Who designed the bridge?")
    expect(page.locator("#answers strong")).to_have_text("Lena")
    page.locator("#story").fill(BRIDGE.replace("Lena", "Omar"))
    expect(page.locator("#answers li, mark")).to_have_count(0)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Add to the store").click()
    expect(page.locator("#store-status")).to_have_text("Replaced “bridge”.")
    assert stored(visitor) == {"bridge": "Omar designed the bridge."}


def test_the_theme_follows_the_system(page):
    colours = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        colours.append(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert colours == ["rgb(244, 245, 248)", "rgb(17, 21, 28)"]


def test_each_endpoint_has_a_call_to_copy_that_works(tab, visitor):
    tab.goto("/http-api")
    paths = visitor.get("/openapi.json").json()["paths"]
    expect(tab.locator(".call")).to_have_count(sum(map(len, paths.values())))
    tab.get_by_role("button", name="Copy").first.click()
    assert tab.evaluate("navigator.clipboard.readText()") == tab.locator("pre").first.inner_text()
    calls = [shlex.split(call)[1:] for call in tab.locator(".call pre").all_inner_texts()]
    for words in sorted(calls, key=lambda words: "DELETE" in words):
        if "-d" in words:
            assert visitor.post(words[0], json=json.loads(words[-1])).is_success
        else:
            assert visitor.request("DELETE" if "-X" in words else "GET", words[-1]).is_success
