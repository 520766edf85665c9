"""The endpoint that suggests rules, and the example that the page starts from."""

import json

from fastapi import APIRouter

from semantics.knowledge.sources import Source
from semantics.results import Sentence
from semantics.text.layouts import Layout
from semantics.web import queries, schemas, work
from semantics.web.engines import Engines
from semantics.web.failures import statuses
from semantics.workbench import Bench, read_suites, suggest

MOST_TRIALS = 60  # sets of rules that one request may run


def router(engines: Engines, in_turn: work.Turns) -> APIRouter:
    api = APIRouter(prefix="/api", tags=["analysis"])

    @api.post("/suggest", responses=statuses("POST"))
    @in_turn
    def suggest_rules(query: queries.SuiteQuery) -> schemas.Suggestions:
        """Run a suite of examples, and suggest rules that mend those that fail."""
        engine = engines(query)
        budget = work.Budget("send fewer examples, or use `semantics check --suggest`")
        budget.read(engine, query.examples, Layout("lines"), MOST_TRIALS)
        lang = None if query.lang == "auto" else query.lang
        examples = read_suites(Source("examples", query.examples), lang=lang)
        failures = [
            schemas.Failure(text=outcome.example.text, expected=fault.expected, found=fault.found)
            for outcome in Bench(engine).run(examples)
            for fault in outcome.failures
        ]
        suggestions = [
            schemas.Suggestion(
                toml=suggestion.toml,
                fixes=[example.text for example in suggestion.fixes],
                breaks=[example.text for example in suggestion.breaks],
                needs=list(suggestion.needs),
                replaces=list(suggestion.replaces),
            )
            for suggestion in suggest(examples, engine, most_trials=MOST_TRIALS)
        ]
        return schemas.Suggestions(failures=failures, suggestions=suggestions)

    return api


def as_example(sentence: Sentence) -> str:
    """A suite's example that states the sentence's frames as they are, for the user to correct."""
    lines = ["[[example]]", f"text = {_quoted(' '.join(sentence.plain_text.split()))}"]
    if sentence.readings and sentence.lang != "en":
        lines.append(f"lang = {_quoted(sentence.lang)}")
    frames = {f.lemma: f for f in sentence.best.frames} if sentence.readings else {}
    for lemma, frame in frames.items():
        heads = {argument.role: sentence.tokens[argument.head].text for argument in frame}
        roles = ", ".join(f"{role} = {_quoted(head)}" for role, head in heads.items())
        key = lemma if lemma.isascii() and lemma.isidentifier() else _quoted(lemma)
        lines.append(f"frames.{key} = {{ {roles} }}")
    return "\n".join(lines) + "\n"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
