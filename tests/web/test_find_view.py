"""The Find view and its endpoint."""

import csv

import pytest
from playwright.sync_api import expect

from semantics.web import finding, work

PATTERN = "buy(agent=?buyer, theme=?goods)"
DEALS = "Ann bought the café. Tom bought a <b> tag."


@pytest.fixture
def page(tab, visitor):
    tab.goto("/")
    tab.get_by_role("link", name="Find", exact=True).click()
    expect(tab.locator("#choice")).to_be_visible()
    return tab


def find(page, pattern):
    page.get_by_label("Pattern", exact=True).fill(pattern)
    page.keyboard.press("Enter")


def test_every_example_finds_something_in_the_sample(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for example in page.locator("#patterns button").all():
        example.click()
        expect(page.locator("#rows td").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_matches_in_a_pasted_text_make_a_table_to_download(page):
    page.locator("#corpus").fill(DEALS)
    page.reload()
    find(page, PATTERN)
    expect(page.locator("#rows td:first-child")).to_have_text(["Ann", "Tom"])
    expect(page.locator("#rows b")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines())
    assert "café" in next(rows)["goods"]


def test_one_stored_text_can_be_searched(page, visitor):
    for name in ("Ann", "Tom"):
        visitor.post("/api/tell", json={"text": f"{name} bought a car.", "source": name})
    page.locator("#scope").select_option(label="only “Tom”")
    find(page, PATTERN)
    expect(page.locator("#rows td:first-child")).to_have_text(["Tom"])


def test_a_fault_in_the_pattern_is_named_and_pointed_at(page):
    find(page, "buy(agnet=?who)")
    expect(page.locator("#error")).to_contain_text("did you mean 'agent'?")
    assert page.evaluate("document.activeElement.selectionStart") == 4


def test_too_many_rows_and_too_large_a_store_are_refused(visitor, monkeypatch):
    visitor.post("/api/tell", json={"text": DEALS})
    monkeypatch.setattr(finding, "MAX_ROWS", 1)
    assert "too many matches" in visitor.post("/api/find", json={"pattern": PATTERN}).text
    monkeypatch.setattr(work, "MAX_WORK", 6)
    assert "choose one stored text" in visitor.post("/api/find", json={"pattern": PATTERN}).text
