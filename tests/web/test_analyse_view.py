"""The Analyse view, in real Chromium."""

import pytest
from playwright.sync_api import expect

from semantics.knowledge import definitions

HAMMER = "The child broke the window with a hammer."
RICE = "I eat beans with rice."
RULE = '[[rule]]\nname = "mine"\nwhen = { marker = "with" }\nrole = "beneficiary"\n'
ARTICLE = "The old farmer sold two horses to a neighbour in the spring. " * 10 + HAMMER


@pytest.fixture
def page(tab):
    tab.goto("/")
    settle(tab)
    return tab


def settle(page):
    expect(page.locator("#results")).to_have_attribute("aria-busy", "false")


def enter(page, text):
    page.get_by_label("Sentences", exact=True).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def roles(page):
    return page.locator(".reading").first.locator(".role small")


def test_it_opens_on_rival_readings_side_by_side_with_trees_and_senses(page):
    first, second = (page.locator(".reading").nth(n).bounding_box() for n in range(2))
    assert first["y"] == second["y"] and first["x"] + first["width"] <= second["x"]
    for part in (".trees svg", ".senses meter"):
        expect(page.locator(part).first).to_be_visible()


def test_every_example_and_template_works_however_often_it_is_pressed(page):
    for link in page.locator("#examples a").all():
        link.click()
        expect(page.locator("#results")).to_contain_text(link.get_attribute("title")[:20])
        expect(page.locator(".reading .role, .sentence").first).to_be_visible()
    for button in page.locator("#templates button").all():
        button.dblclick()
    rules = page.get_by_label("Your rules")
    rules.fill(rules.input_value().replace("hand_tool", "knife").replace('"via"', '"per"'))
    for button in page.locator("#templates button").all():
        button.click()
    settle(page)
    expect(page.locator("#rules-error")).to_be_empty()


def test_switching_restrictions_off_brings_a_dropped_reading_back(page):
    enter(page, "I eat beans with rice.")
    expect(page.locator(".dropped .path").first).to_contain_text("rice.n.01")
    page.get_by_label("Selectional restrictions").uncheck()
    expect(page.locator(".dropped")).to_have_count(0)
    expect(page.locator("#changes del").first).to_be_visible()


def test_a_rule_applies_as_it_is_typed_and_a_fault_is_shown_beside_it(page):
    enter(page, HAMMER)
    page.get_by_label("Your rules").fill(RULE.replace("marker", "markr"))
    expect(page.locator("#rules-error")).to_contain_text("Line 3: unknown key 'markr'")
    expect(page.locator("#rule-lines .faulty")).to_contain_text("markr")
    page.get_by_label("Your rules").fill(RULE)
    expect(roles(page)).to_have_text(["agent", "predicate", "patient", "beneficiary"])
    expect(page.locator("#changes")).to_contain_text("by mine")
    expect(page.locator("#rules-error")).to_be_empty()


def test_a_link_carries_the_text_rules_and_cues(page):
    enter(page, HAMMER)
    page.get_by_label("Overlap with definitions").uncheck()
    page.get_by_label("Your rules").fill(RULE)
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#share")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto("about:blank")
    page.goto(link)
    expect(roles(page).last).to_have_text("beneficiary")
    expect(page.get_by_label("Overlap with definitions")).not_to_be_checked()


def test_markup_in_a_sentence_or_a_rule_stays_text(page):
    markup = "<script>alert(1)</script><img src=x onerror=alert(2)>"
    page.get_by_label("Your rules").fill(RULE.replace("mine", markup))
    enter(page, f"{HAMMER}\n\nThe child broke the {markup} toy.")
    page.locator(".sentence summary").first.click()
    for part in ("#results article", "#results .words >> nth=1", "#changes"):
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
    page.locator(".sentence summary").first.click()
    page.get_by_text("Tree", exact=True).click()
    page.locator(".arguments summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


def test_it_says_when_the_server_is_gone(page):
    page.route("**/api/view", lambda route: route.abort())
    enter(page, HAMMER)
    expect(page.locator("#error")).to_contain_text("does not answer")


def test_an_example_keeps_the_rules_cues_and_language_and_can_be_undone(page):
    enter(page, HAMMER)
    page.get_by_label("Your rules").fill(RULE)
    page.get_by_label("Animacy").uncheck()
    page.locator("#lang").select_option("en")
    page.get_by_role("link", name="metonymy").click()
    expect(page.locator("#results h2")).to_contain_text("bottle")
    expect(page.get_by_label("Your rules")).to_have_value(RULE)
    expect(page.get_by_label("Animacy")).not_to_be_checked()
    expect(page.locator("#lang")).to_have_value("en")
    page.locator("#text").press("ControlOrMeta+Z")
    expect(page.locator("#text")).to_have_value(HAMMER)


def test_back_returns_to_the_earlier_analysis(page):
    enter(page, HAMMER)
    page.locator("#text").clear()
    page.locator("#text").press_sequentially(RICE + "\n")
    expect(page.locator("#results h2")).to_have_text(RICE)
    page.go_back()
    expect(page.locator("#results h2")).to_have_text(HAMMER)
    page.go_forward()
    expect(page.locator("#results h2")).to_have_text(RICE)


def test_an_article_outlasts_a_reload_and_a_visit_to_another_view(page):
    page.locator("#text").fill(ARTICLE)
    page.reload()
    expect(page.locator("#text")).to_have_value(ARTICLE)
    page.get_by_role("link", name="HTTP API").click()
    page.get_by_role("link", name="Analyse", exact=True).click()
    expect(page.locator(".sentence")).to_have_count(11)


def test_a_paragraph_is_a_short_list_and_what_was_opened_stays_open(page):
    enter(page, ARTICLE)
    assert page.evaluate("document.documentElement.scrollHeight") < 1500
    page.locator(".sentence > summary").last.click()
    page.get_by_text("Senses", exact=True).last.click()
    page.get_by_label("Your rules").fill(RULE)
    expect(roles(page).last).to_have_text("beneficiary")
    expect(page.locator(".senses meter").first).to_be_visible()
    expect(page.locator("#changes")).to_contain_text(f"Sentence 11: {HAMMER}")
    expect(page.locator("#changes")).to_be_in_viewport()


def test_a_tree_fits_its_box_and_zooms(page):
    enter(
        page, "The old farmer who lives by the mill sold two horses to a neighbour in May and left."
    )
    figure = page.locator("figure").first
    fitted = figure.locator("svg").bounding_box()["width"]
    assert fitted <= figure.bounding_box()["width"]
    figure.get_by_label("Zoom in").click()
    page.get_by_label("Animacy").uncheck()
    settle(page)
    assert figure.locator("svg").bounding_box()["width"] > 1.3 * fitted


def test_every_sense_can_be_opened_and_the_parts_of_a_score_are_explained(page):
    enter(page, "She washed the dish at the bank.")
    assert page.locator(".word .ruled").count()
    for summary in page.locator(".word summary").all():
        summary.click()
    glosses = page.locator(".word", has=page.locator("h4", has_text="bank")).locator(
        ".gloss:visible"
    )
    expect(glosses).to_have_count(10)
    assert len(set(glosses.all_inner_texts())) == 10
    expect(page.locator(".legend")).to_contain_text("prior is how common the sense is")


def test_the_look_up_box_gives_the_names_of_senses(page):
    page.get_by_label("Look up a word").fill("bank")
    page.keyboard.press("Enter")
    expect(page.locator("#entry")).to_contain_text("depository_financial_institution.n.01")


@pytest.mark.parametrize("is_installed", [False, True])
def test_it_says_when_definitions_are_missing(tab, tmp_path, monkeypatch, is_installed):
    for name in ("noun", "verb"):
        (tmp_path / f"index.{name}").write_text("dog n 1 0 1 0 00000000\n")
        (tmp_path / f"data.{name}").write_text("00000000 00 n 01 dog 0 000 | a made-up animal\n")
    monkeypatch.setattr(definitions, "_wordnet", lambda: tmp_path if is_installed else None)
    tab.goto("/#text=The dog barked.")
    expect(tab.locator(".gloss").first).to_contain_text("made-up" if is_installed else "key words")
    expect(tab.get_by_text("semantics download")).to_be_visible(visible=not is_installed)


def test_rules_that_never_fired_are_listed(page):
    enter(page, HAMMER)
    page.get_by_label("Your rules").fill(RULE + RULE.replace("mine", "idle").replace("with", "via"))
    expect(page.locator("#unfired li")).to_have_text(["Line 5: idle never fired in this text."])
    page.get_by_label("Your rules").fill(
        '[[restriction]]\nverb = "eet"\nrole = "object"\nmust_be = ["food"]'
    )
    expect(page.locator("#unfired .warning")).to_contain_text("Line 2")


def test_messages_use_the_words_of_the_page(page):
    enter(page, "Das ist ein ganz gewöhnlicher Satz, den niemand hier verstehen kann.")
    expect(page.locator(".problem")).to_contain_text("choose that under Language")
    enter(page, "a " * 10_001)
    expect(page.locator("#error")).to_contain_text("The text has 20,002 characters, and the limit")


def test_a_corrected_example_gets_a_rule_that_can_be_added(page):
    enter(page, HAMMER)
    page.get_by_text("Suggest rules from examples").click()
    page.get_by_role("button", name="Add this sentence").click()
    page.locator("#suggest").click()
    expect(page.locator("#suggestions")).to_have_text("Every example passes.")
    examples = page.get_by_label("Your examples")
    examples.fill(examples.input_value().replace("instrument", "manner"))
    page.locator("#suggest").click()
    page.get_by_role("button", name="Add to your rules").click()
    expect(roles(page).last).to_have_text("manner")
