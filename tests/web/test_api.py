import json
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from semantics import Engine
from semantics.web import api, schemas, work
from semantics.web.guards import MAX_BODY

HAMMER = "The child broke the window with a hammer."
RULE = '[[rule]]\nname = "mine"\nwhen = { marker = "with" }\nrole = "beneficiary"\n'
JSON = {"Content-Type": "application/json"}


def roles(response):
    frame = response.json()["sentences"][0]["readings"][0]["frames"][0]
    return [argument["role"] for argument in frame["arguments"]]


def test_the_api_gives_what_the_command_line_does(client, cli):
    text = "I eat beans with rice. He ate glass. Dogs barks."
    lines = cli("analyze", text, "--format", "json", "--explain").out.splitlines()
    response = client.post("/api/analyze", json={"text": text, "explain": True})
    assert response.json() == {"sentences": list(map(json.loads, lines))}


def test_openapi_types_every_field_of_every_answer(visitor):
    text = "I eat beans with rice. He ate glass. Dogs barks. Acme paid Ann $5, she said."
    visitor.post("/api/tell", json={"text": text})
    answers = [
        (schemas.Analysis, visitor.post("/api/analyze", json={"text": text, "explain": True}).text),
        (schemas.Fact, visitor.get("/api/facts").text.splitlines()[0]),
    ]
    for model, answer in answers:
        typed = model.model_validate_json(answer).model_dump(mode="json", exclude_unset=True)
        assert typed == json.loads(answer)
    for methods in visitor.get("/openapi.json").json()["paths"].values():
        for method, operation in methods.items():
            statuses = operation["responses"]
            assert {"421"} | ({"403", "413", "415"} if method != "get" else set()) <= set(statuses)
            for status in statuses.keys() - {"204"}:
                assert all(kind["schema"] for kind in statuses[status]["content"].values())


def test_one_requests_rules_and_cues_reach_no_other(client):
    usual = client.post("/api/analyze", json={"text": HAMMER})
    assert "beneficiary" in roles(client.post("/api/analyze", json={"text": HAMMER, "rules": RULE}))
    without = client.post("/api/analyze", json={"text": HAMMER, "without": ["case"]})
    assert without.content != usual.content
    assert client.post("/api/analyze", json={"text": HAMMER}).content == usual.content
    assert "instrument" in roles(usual)


def test_a_view_says_what_the_rules_changed(client):
    assert client.post("/api/view", json={"text": HAMMER}).json()["changes"] is None
    view = schemas.View(**client.post("/api/view", json={"text": HAMMER, "rules": RULE}).json())
    assert (view.changes[0].kind, view.changes[0].rules) == ("frame", ["mine"])


def test_lookup_gives_what_the_command_line_does(client, cli):
    entry = json.loads(cli("lookup", "bank", "--format", "json").out)
    assert client.get("/api/lookup", params={"word": "bank"}).json() == entry


def test_a_request_cannot_name_a_file(client, tmp_path):
    (path := tmp_path / "rules.toml").write_text(RULE)
    response = client.post("/api/analyze", json={"text": HAMMER, "rules": str(path)})
    assert response.status_code == 400 and "not valid TOML" in response.text
    for field in ("grammar", "tables", "file"):
        assert client.post("/api/analyze", json={"text": "", field: str(path)}).status_code == 422
    for address in ("/static/..%2Fapp.py", "/static/%2E%2E", "/docs", "/redoc"):
        assert client.get(address).status_code == 404


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{\n "text": oops}', 422, "not valid JSON at line 2, column 10"),
        ('{"txt": "a"}', 422, "unknown field 'txt'; the fields are lang, rules"),
        ('{"text": "a", "id_field": "n"}', 400, "`id_field` need `input` jsonl"),
        ("[]", 422, "body"),
        ("{}", 422, "text: Field required"),
        ('{"text": "\\ud800"}', 422, "text"),
        ('{"text": "a\\u0000"}', 400, "NUL"),
        ('{"text": "a", "without": ["cas"]}', 400, "did you mean 'case'"),
        ('{"text": "a", "lang": "xx"}', 400, "unknown language"),
        ('{"text": "a", "readings": 0}', 422, "readings"),
        ('{"text": "a", "rules": "\\n[[rulle]]"}', 400, "rules, line 2: unknown key"),
        pytest.param(json.dumps({"text": "a" * 20_001}), 422, "limit is 20,000", id="long"),
        pytest.param(json.dumps({"text": "Go. " * 21}), 400, "at most 20", id="many"),
        pytest.param(" " * (MAX_BODY + 1), 413, "256,000 bytes", id="large"),
    ],
)
def test_bad_input_gets_one_message(client, body, status, message):
    response = client.post("/api/view", content=body, headers=JSON)
    assert response.status_code == status and message in response.json()["detail"]


def test_a_body_of_no_declared_length_is_limited_too(client):
    chunks = iter([b" " * (MAX_BODY // 2)] * 3)
    assert client.post("/api/analyze", content=chunks, headers=JSON).status_code == 413


@given(text=st.text(max_size=40))
def test_any_text_is_answered_or_refused(client, text):
    assert client.post("/api/view", json={"text": text}).status_code == (
        400 if "\0" in text else 200
    )


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.test"}, 421),
        ({"Host": "localhost.other.test:8000"}, 421),
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Host": "LAB.test", "Origin": "https://lab.test"}, 200),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_other_names_and_other_sites_are_refused(client, headers, status):
    response = client.post("/api/analyze", content='{"text": "Go."}', headers=JSON | headers)
    assert response.status_code == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_twenty_clients_each_get_their_own_answers(url):
    benchmark = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "server.py"))
    load = benchmark["hold"](url, clients=20, seconds=2)
    assert len(load.latencies) >= 20 and load.faults == []


NAMES, VERBS = "Ann, Tom, Bob, Sue, " * 12, "washed, cut, sold, " * 16
CROWDED = f"{NAMES}and Max {VERBS}and took {'figs, nuts, ' * 24}and milk. "


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("analyze", {"text": CROWDED * 20, "readings": 10, "explain": True}),
        ("view", {"text": CROWDED * 20}),
        ("tell", {"text": CROWDED * 200}),
    ],
)
def test_too_much_work_is_refused_before_it_is_done(client, monkeypatch, path, query):
    monkeypatch.delattr(Engine, "map")
    response = client.post(f"/api/{path}", json=query)
    assert response.status_code == 400 and "too much work" in response.text


def test_thousands_of_roles_are_not_explained(client):
    response = client.post("/api/analyze", json={"text": CROWDED * 3, "explain": True})
    assert response.status_code == 400 and "too much work" in response.text


def test_an_answer_that_grows_too_large_is_refused(client, monkeypatch):
    monkeypatch.setattr(work, "MAX_ANSWER", 10_000)
    assert "over the limit" in client.post("/api/analyze", json={"text": HAMMER * 20}).text


def test_a_small_request_is_served_while_a_large_one_runs(client, monkeypatch):
    started, may_end, record = Event(), Event(), api.record

    def held(sentence, explain):
        if sentence.text == HAMMER:
            started.set()
            may_end.wait(60)
        return record(sentence, explain)

    monkeypatch.setattr(api, "record", held)
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(client.post, "/api/analyze", json={"text": f"{HAMMER} " * 30})
        assert started.wait(60)
        small = client.post("/api/analyze", json={"text": "Ann sang."}, timeout=30)
        assert small.is_success and not large.done()
        may_end.set()
    assert large.result().is_success


def test_a_search_for_causes_that_runs_out_of_time_names_none(client, monkeypatch):
    query = {"text": HAMMER, "rules": RULE + RULE.replace("mine", "idle").replace("with", "via")}
    view = client.post("/api/view", json=query).json()
    assert (view["changes"][0]["rules"], view["unfired"][0]["name"]) == (["mine"], "idle")
    monkeypatch.setattr(work, "SEARCH_SECONDS", -1)
    view = client.post("/api/view", json=query).json()
    assert (view["changes"][0]["rules"], view["unfired"]) == ([], None)
