"""The page, in real Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

HAMMER = "The child broke the window with a hammer."
RULE = '[[rule]]\nname = "mine"\nwhen = { marker = "with" }\nrole = "beneficiary"\n'

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, url):
    """Fails the test on a script error, a dialog, a breach of policy or a request elsewhere."""
    faults = []
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        page.goto(url)
        settle(page)
        yield page
    assert faults == []


def settle(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def enter(page, text):
    page.get_by_label("Sentence", exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def roles(page):
    return page.locator(".reading").first.locator(".role small")


def test_it_opens_on_rival_readings_side_by_side_with_trees_and_senses(page):
    first, second = (page.locator(".reading").nth(n).bounding_box() for n in range(2))
    assert first["y"] == second["y"] and first["x"] + first["width"] <= second["x"]
    for part in (".trees svg", ".senses meter", "#questions textarea"):
        expect(page.locator(part).first).to_be_visible()


def test_every_example_and_template_works_and_back_returns(page):
    for link in page.locator("#examples a").all():
        link.click()
        expect(page.locator("#results h2")).to_have_text(link.get_attribute("title"))
        expect(page.locator(".reading .role").first).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Your rules")).to_be_empty()
    for button in page.locator("#templates button").all():
        button.click()
        settle(page)
        expect(page.locator("#rules-error")).to_be_empty()


def test_switching_restrictions_off_brings_a_dropped_reading_back(page):
    enter(page, "I eat beans with rice.")
    expect(page.locator(".dropped .path").first).to_contain_text("rice.n.01")
    page.get_by_label("restrictions").uncheck()
    expect(page.locator(".dropped")).to_have_count(0)
    expect(page.locator("#changes del").first).to_be_visible()


def test_a_rule_applies_as_it_is_typed_and_a_fault_is_shown_beside_it(page):
    enter(page, HAMMER)
    page.get_by_label("Your rules").fill(RULE.replace("marker", "markr"))
    expect(page.locator("#rules-error")).to_contain_text("Line 3: unknown key 'markr'")
    page.get_by_label("Your rules").fill(RULE)
    expect(roles(page)).to_have_text(["agent", "predicate", "patient", "beneficiary"])
    expect(page.locator("#changes")).to_contain_text("by mine")
    expect(page.locator("#rules-error")).to_be_empty()


def test_a_link_carries_the_text_rules_and_cues(page):
    enter(page, HAMMER)
    page.get_by_label("lesk").uncheck()
    page.get_by_label("Your rules").fill(RULE)
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#share")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(link)
    expect(roles(page).last).to_have_text("beneficiary")
    expect(page.get_by_label("lesk")).not_to_be_checked()


def test_markup_in_a_sentence_or_a_rule_stays_text(page):
    markup = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    page.get_by_label("Your rules").fill(RULE.replace("mine", markup))
    enter(page, f"{HAMMER}\n\nThe child broke the {markup} toy.")
    for part in ("#results article >> nth=0", "#results h2 >> nth=1", "#changes"):
        expect(page.locator(part)).to_contain_text(markup)
    page.get_by_label("Your rules").fill(f'"{markup}" = 1')
    expect(page.locator("#rules-error")).to_contain_text(markup)
    expect(page.locator("main script, main img")).to_have_count(0)


def test_the_keyboard_alone_is_enough(page):
    keys = page.keyboard
    keys.press("ControlOrMeta+A")
    keys.insert_text("I eat beans with rice.")
    keys.press("Enter")
    expect(page.locator(".dropped").first).to_be_visible()
    for _ in range(30):
        if page.evaluate("document.activeElement.value") != "restrictions":
            keys.press("Tab")
    keys.press("Space")
    expect(page.locator(".dropped")).to_have_count(0)


def test_nothing_overflows_a_narrow_screen(page):
    page.set_viewport_size({"width": 340, "height": 700})
    enter(page, f"I saw the man with the telescope. I eat beans with rice. See {'x' * 80}.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_it_says_when_the_server_is_gone(page):
    page.route("**/api/view", lambda route: route.abort())
    enter(page, HAMMER)
    expect(page.locator("#error")).to_contain_text("does not answer")
