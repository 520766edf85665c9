from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

NAMES = ("person", "organisation", "place", "other")


@pytest.fixture(scope="module")
def values(engine):
    def of(text):
        (sentence,) = engine.analyze(text, "lines")
        assert "error" not in [problem.kind for problem in sentence.problems]
        return [(e.text, e.kind, e.value, e.unit) for e in sentence.entities if e.kind not in NAMES]

    return of


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$4.5 million", 4_500_000, "USD"),
        ("£5m", 5_000_000, "GBP"),
        ("€2.5bn", 2_500_000_000, "EUR"),
        ("US$300", 300, "USD"),
        ("C$4", 4, "CAD"),
        ("Rs500", 500, "INR"),
        ("₹1,20,000", 120_000, "INR"),
        ("20 lakh rupees", 2_000_000, "INR"),
        ("USD 40", 40, "USD"),
        ("25 mln dlrs", 25_000_000, "USD"),
        ("630 mln stg", 630_000_000, "GBP"),
        ("10 million Swiss francs", 10_000_000, "CHF"),
        ("300 pesos", 300, None),
        ("50 cents", 0.5, "USD"),
        ("five dollars and twenty cents", 5.2, "USD"),
        ("$2019", 2019, "USD"),
    ],
)
def test_money(values, text, value, unit):
    assert values(f"They paid {text} for it.") == [(text, "money", value, unit)]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("12 percent", "percent", 12),
        ("3.5%", "percent", 3.5),
        ("nine per cent", "percent", 9),
        ("7-1/2 pct", "percent", 7.5),
        ("two hundred", "number", 200),
        ("twenty-five", "number", 25),
        ("one thousand two hundred and thirty", "number", 1230),
        ("two and a half million", "number", 2_500_000),
        ("half a million", "number", 500_000),
        ("a dozen", "number", 12),
        ("-5", "number", -5),
        ("1.1 billion", "number", 1_100_000_000),
    ],
)
def test_numbers(values, text, kind, value):
    assert values(f"The total rose to {text} at last.") == [(text, kind, value, None)]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3 March 2019", "2019-03-03"),
        ("March 3rd, 2019", "2019-03-03"),
        ("Sept. 11, 2001", "2001-09-11"),
        ("25/12/2019", "2019-12-25"),
        ("March 2020", "2020-03"),
        ("2021", "2021"),
        ("April 30", "--04-30"),
        ("1998-99", "1998/1999"),
        ("November 6–24, 1962", "1962-11-06/1962-11-24"),
        ("1500 BC", "-1499"),
        ("476 AD", "0476"),
        ("03/04/2019", None),
        ("Monday", None),
    ],
)
def test_dates(values, text, value):
    assert values(f"The mill closed before {text}.") == [(text, "date", value, None)]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("We may march, and no one knows.", []),
        ("They hired 2000 workers.", [2000]),
        ("It weighs 20 pounds.", [20]),
        ("It cost 5 to 10 million euros.", [5_000_000, 10_000_000]),
        ("It rose from 900 to 2 million.", [900, 2_000_000]),
        ("It ran from 1939 to 1945.", ["1939", "1945"]),
        ("We left on the third of May at 5 pm.", ["--05-03", "17:00"]),
    ],
)
def test_context_decides(values, text, wanted):
    assert [value for _, _, value, _ in values(text)] == wanted


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.dates(date(1000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["{0.day} {0:%B %Y}", "{0:%B} {0.day}, {0.year}", "{0:%Y-%m-%d}"]),
    st.integers(0, 10**12),
)
def test_what_is_written_is_read_back(values, day, style, sum_paid):
    said = values(f"They paid ${sum_paid:,} on {style.format(day)}.")
    assert [value for _, _, value, _ in said] == [sum_paid, day.isoformat()]


PIECES = "$ US 5 5m - and a half of May 31 million Corp & Ann 1/2 ² 9e999 pm % cents to 2019 , ٣"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=8).map(" ".join))
def test_entities_are_in_order_and_apart(engine, text):
    (sentence,) = engine.analyze(f"It is {text}", "lines")
    assert "error" not in [problem.kind for problem in sentence.problems]
    reached = 0
    for entity in sentence.entities:
        first, end = entity.span
        assert reached <= first <= entity.head < end <= len(sentence.tokens)
        reached = end
