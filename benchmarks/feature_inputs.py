"""The files that `features.py` times: a text in every layout, a suite, rules and questions."""

import csv
import html
import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import accumulate, islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple

SEMANTICS = [sys.executable, "-m", "semantics"]
RULE = '[[rule]]\nname = "{}"\nwhen = {{ {} }}\nrole = "beneficiary"\n'
MANY_RULES = 600
FAILING = 50  # one example in so many
WORDS_A_QUESTION = 125


class Phrase(NamedTuple):
    """An argument of a verb, in the words that suites and rules use."""

    verb: str
    role: str
    head: str
    marker: str  # its preposition, if it has one


def opening(path: Path, words: int) -> str:
    """The first lines of the file, with about so many words."""
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    totals = accumulate(len(line.split()) for line in lines)
    return "".join(lines[: sum(1 for _ in takewhile(words.__ge__, totals))])


def write_inputs(folder: Path, text: str) -> None:
    folder.mkdir(exist_ok=True)
    (folder / "text.txt").write_text(text, encoding="utf-8")
    stories = [story.splitlines() for story in text.strip().split("\n\n")]
    sentences = {
        " ".join(record["plain_text"].split()): list(_phrases(record))
        for record in map(json.loads, _analysed(folder, "json"))
    }
    asked = ((p, text) for text, phrases in sentences.items() for p in phrases[1:2])
    questions = (f"Who would {phrase.verb} the {phrase.head}?\n" for phrase, _ in asked)
    files = {
        "lines.txt": "".join(f"{sentence}\n" for sentence in sentences),
        "text.md": "\n\n".join(_page(stories, "## {}", "{}", "**{}**", "[{}](#top)")),
        "text.html": "\n".join(
            _page(stories, "<h2>{}</h2>", "<p>{}</p>", "<b>{}</b>", '<a href="#top">{}</a>')
        ),
        "text.jsonl": "".join(json.dumps({"text": "\n".join(s)}) + "\n" for s in stories),
        "text.conllu": "".join(_analysed(folder, "conllu")),
        "suite.toml": "".join(_examples(sentences)),
        "rule.toml": RULE.format("with", 'marker = "with"'),
        "questions.txt": "".join(islice(questions, len(text.split()) // WORDS_A_QUESTION)),
    }
    for name, content in files.items():
        (folder / name).write_text(content, encoding="utf-8")
    with (folder / "text.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["text"], *(["\n".join(story)] for story in stories)])
    rules = dict.fromkeys(_rules(sentences))
    (folder / "rules.toml").write_text("".join(islice(rules, MANY_RULES)), encoding="utf-8")


def _analysed(folder: Path, format_name: str) -> Iterator[str]:
    command = [*SEMANTICS, "analyze", "--file", "text.txt", "--format", format_name]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield from process.stdout


def _page(
    stories: list[list[str]], heading: str, paragraph: str, bold: str, link: str
) -> Iterator[str]:
    """A story's first line is its heading. Each other line has a word in bold, and a link."""
    marks = {2: bold, 6: link}
    for title, *lines in filter(None, stories):
        yield heading.format(html.escape(title))
        for line in lines:
            words = enumerate(html.escape(line).split())
            yield paragraph.format(" ".join(marks.get(n, "{}").format(word) for n, word in words))


def _phrases(sentence: dict[str, Any]) -> Iterator[Phrase]:
    for reading in sentence["readings"][:1]:
        markers = {w["head"]: w["lemma"] for w in reading["words"] if w["pos"] == "ADP"}
        verbs = [frame for frame in reading["frames"] if frame["kind"] == "verb"]
        for frame in verbs:
            for argument in frame["arguments"]:
                head = sentence["tokens"][argument["head"]]["text"]
                marker = markers.get(argument["head"], "")
                if f"{frame['lemma']}{head}{marker}".isalpha() and frame["lemma"].isascii():
                    yield Phrase(frame["lemma"], argument["role"], head, marker)


def _examples(sentences: dict[str, list[Phrase]]) -> Iterator[str]:
    """Each states one role as the engine has it, but a few state another."""
    stated = [(text, phrases[-1]) for text, phrases in sentences.items() if phrases]
    for number, (text, phrase) in enumerate(stated, 1):
        role = phrase.role if number % FAILING else "beneficiary"
        yield f"[[example]]\ntext = {json.dumps(text, ensure_ascii=False)}\n"
        yield f'frames.{phrase.verb}.{role} = "{phrase.head}"\n'


def _rules(sentences: dict[str, list[Phrase]]) -> Iterator[str]:
    """Each changes the role that one verb of the text gives to one preposition."""
    for phrases in sentences.values():
        for verb, _, _, marker in phrases:
            if marker:
                yield RULE.format(f"{verb}-{marker}", f'verb = "{verb}", marker = "{marker}"')
