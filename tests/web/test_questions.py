import json

import pytest
from fastapi.testclient import TestClient

from semantics import InputError
from semantics.web.app import create_app

STORY = "Mary gave John a book. He put it on the shelf."
WHERE = {"question": "Where is the book?"}


def client_of(engine, store=None):
    return TestClient(create_app(engine, store), base_url="http://localhost")


def test_without_a_store_nothing_is_kept(engine):
    client = client_of(engine)
    (answer,) = client.post("/api/ask", json=WHERE | {"text": STORY}).json()["answers"]
    assert STORY[slice(*answer["evidence"][0]["span"])] == answer["text"] == "on the shelf"
    assert client.post("/api/ask", json=WHERE | {"text": "Ann sang."}).json()["answers"] == []
    for refused in (
        client.post("/api/ask", json=WHERE),
        client.post("/api/tell", json={"text": STORY}),
        client.get("/api/facts"),
    ):
        assert refused.status_code == 400
        assert "--store" in refused.json()["detail"]
    assert client.get("/api/sources").json()["has_store"] is False


def test_a_store_is_told_asked_exported_and_made_to_forget(engine, tmp_path):
    client, name = client_of(engine, tmp_path / "facts.db"), "notes/a&b <1>.txt"
    assert client.post("/api/tell", json={"text": STORY, "source": name}).json()["sentences"] == 2
    client.post("/api/ask", json=WHERE | {"text": "Ann put the book in the bag."})
    assert client.get("/api/sources").json()["sources"] == [name]
    assert client.post("/api/ask", json=WHERE).json()["answers"][0]["text"] == "on the shelf"
    facts = map(json.loads, client.get("/api/facts").text.splitlines())
    assert [fact["predicate"] for fact in facts] == ["give", "put"]
    assert client.delete("/api/sources", params={"name": name}).status_code == 204
    assert client.delete("/api/sources", params={"name": name}).status_code == 400
    assert client.post("/api/ask", json=WHERE).json()["answers"] == []


@pytest.mark.parametrize(
    "body", [{}, {"question": "", "text": STORY}, {"question": "x" * 501}, WHERE | {"text": "\0"}]
)
def test_a_bad_question_gets_a_message(engine, body):
    response = client_of(engine).post("/api/ask", json=body)
    assert response.status_code in (400, 422)
    assert isinstance(response.json()["detail"], str)


def test_a_file_that_is_no_store_stops_the_server_from_starting(engine, tmp_path):
    (tmp_path / "notes.txt").write_text(STORY * 10)
    with pytest.raises(InputError, match="not a store"):
        create_app(engine, tmp_path / "notes.txt")


def test_a_name_that_is_taken_is_replaced_only_on_request(visitor):
    def tell(text, **more):
        return visitor.post("/api/tell", json={"text": text, "source": "bridge", **more})

    def stored():
        return visitor.get("/api/text", params={"name": "bridge"})

    assert stored().status_code == 404
    assert [tell(STORY).json()["status"] for _ in range(2)] == ["added", "unchanged"]
    assert tell("Ann sang.").status_code == 409 and stored().json()["text"] == STORY
    assert tell("Ann sang.", replace=True).json()["status"] == "replaced"
    assert stored().json() == {"source": "bridge", "text": "Ann sang."}


def test_unnamed_texts_of_different_requests_do_not_continue_one_another(visitor):
    for text in ("Mary entered the bank.", "She stole the money."):
        visitor.post("/api/tell", json={"text": text})
    assert "Mary" not in visitor.post("/api/ask", json={"question": "Who stole the money?"}).text


def test_a_text_is_read_in_the_layout_that_the_request_names(client):
    query = {"question": "Did Tom steal the ring?", "text": "<p>Tom didn&rsquo;t steal the ring."}
    answers = client.post("/api/ask", json=query | {"input": "html"}).json()["answers"]
    assert answers[0]["text"] == "no"


def test_one_source_can_be_asked_and_searched(visitor):
    for name in ("Lena", "Omar"):
        told = {"text": f"{name} designed the stadium.", "source": name, "date": "2024-03"}
        assert visitor.post("/api/tell", json=told).is_success
    query = {"question": "Who designed the stadium?", "source": "Lena"}
    assert [a["text"] for a in visitor.post("/api/ask", json=query).json()["answers"]] == ["Lena"]
    evidence = visitor.post("/api/search", json=query).json()["evidence"]
    assert [each["source"] for each in evidence] == ["Lena"]
    assert visitor.post("/api/ask", json=query | {"text": STORY}).status_code == 422
