"""Time every feature through each interface, on a text and on one ten times as long.

python benchmarks/features.py PROSE HINDI [--words 2500] [--only PATTERN]

PROSE has stories with a blank line between them, as NLTK's abc/rural.txt does. Times are CPU time.
Each is also given as a multiple of plain analysis of the same text through the same interface.
It needs Linux.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from shlex import split
from typing import Any, NamedTuple

import httpx
from feature_inputs import RULE, SEMANTICS, opening, write_inputs
from server import peak_memory, serving

ANALYZE, AS_JSON = "analyze --file text.txt", "analyze --format json --file"
LAYOUTS = ("lines.txt --lines", "text.md", "text.html", "text.jsonl", "text.csv", "text.conllu")
FORMATS = ("table", "csv", "conllu", "tree", "logic", "svg", "html")
RARE, EVERY = "buy(agent=?who, theme=?what)", "*(agent=?who, *=?other)"

# In each table the first is the unit.
COMMANDS = [
    f"{AS_JSON} text.txt",
    *(f"{AS_JSON} {file}" for file in (*LAYOUTS, "hindi.txt")),
    *(f"{ANALYZE} --format {name}" for name in FORMATS),
    *(f"{ANALYZE} --format {name} --explain" for name in ("table", "json", "html")),
    f"{AS_JSON} text.txt --readings 5",
    f"{AS_JSON} text.txt --rules rules.toml",
    f"find '{RARE}' --file text.txt",
    f"find '{EVERY}' --file text.txt --format csv",
    f"find '{EVERY}' --file text.txt --format json",
    "check suite.toml",
    "check suite.toml --format json",
    "check suite.toml --rules rules.toml",
    "check suite.toml --suggest",
    "diff text.txt --rules rule.toml",
    "diff text.txt --rules rules.toml",
    "diff text.txt --rules rules.toml --summary",
    "diff text.txt --without restrictions",
    "tell --store new.db --file text.jsonl",
    "tell --store told.db --reanalyze",
    "tell --store told.db --export",
    f"find '{RARE}' --store told.db",
    "ask --store told.db",
    "ask --store told.db --search",
    "ask --file text.txt 'Who bought the wheat?'",
]
PRELUDE = """
from semantics import Engine, KnowledgeBase, Pattern, analyze
text, questions = open("text.txt").read(), open("questions.txt").readlines()
"""
PROGRAMS = [
    "[s.best.frames for s in analyze(text)]",
    "[d[0].best.frames for d in Engine().pipe(text.strip().split('\\n\\n'))]",
    "[s.readings for s in analyze(open('hindi.txt').read())]",
    "[s.readings for s in Engine().stream(open('text.md'), 'markdown')]",
    "[s.readings for s in Engine().stream(open('text.html'), 'html')]",
    "import semantics.workbench as w; w.Bench().run(w.read_suites('suite.toml'))",
    "[s.graph() for s in analyze(text)]",
    "[s.best.nltk_tree() for s in analyze(text)]",
    "[s.best.formulas for s in analyze(text)]",
    f"list(Pattern('{RARE}').find(text))",
    "KnowledgeBase().tell(text)",
    "list(map(KnowledgeBase('told.db').tell, open('lines.txt')))",
    "list(map(KnowledgeBase('told.db').ask, questions))",
    "list(map(KnowledgeBase('told.db').search, questions))",
    "KnowledgeBase('told.db').reanalyze()",
    "KnowledgeBase('told.db').forget('text.jsonl#1')",
    "KnowledgeBase('told.db').graph()",
]
QUESTION = {"question": "Who bought the wheat?"}
REQUESTS: list[tuple[str, str, dict[str, Any]]] = [
    ("/api/analyze", "text.txt", {}),
    ("/api/analyze", "hindi.txt", {}),
    ("/api/analyze", "text.md", {"input": "markdown"}),
    ("/api/analyze", "text.html", {"input": "html"}),
    ("/api/analyze", "text.txt", {"explain": True}),
    ("/api/analyze", "text.txt", {"rules": "new"}),
    ("/api/view", "text.txt", {"opened": [0]}),
    ("/api/view", "text.txt", {"opened": [0], "rules": "new"}),
    ("/api/find", "text.txt", {"pattern": RARE}),
    ("/api/find", "text.txt", {"pattern": EVERY}),
    ("/api/ask", "text.txt", QUESTION),
    ("/api/search", "text.txt", QUESTION),
    ("/api/tell", "text.txt", {}),
]
SUITE = '[[example]]\ntext = "She checked it via the gauge."\nframes.check.purpose = "gauge"'
OF_ONE_SIZE: dict[str, dict[str, Any] | None] = {  # a GET has no body; the store has what was told
    **dict.fromkeys(["/", "/find", "/ask", "/http-api", "/api/lookup?word=run", "/api/facts"]),
    "/api/ask": QUESTION,
    "/api/search": QUESTION,
    "/api/find": {"pattern": RARE},
    "/api/suggest": {"examples": SUITE},
}
REQUEST_WORDS, REPEATS = 150, 5


class Cost(NamedTuple):
    """What one run took."""

    seconds: float
    megabytes: float


def run(command: list[str], folder: Path) -> Cost:
    """In a new process, with the stores as they were made, and with questions on its input."""
    (folder / "new.db").unlink(missing_ok=True)
    shutil.copy(folder / "kept.db", folder / "told.db")
    with (folder / "questions.txt").open() as questions:
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, cwd=folder, stdin=questions, **quiet)
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, int("check" in command)):
        sys.exit(f"failed: {command}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def seconds_of(process: int, action: Callable[[], object]) -> float:
    """The CPU time that another process spends meanwhile, by the clock that Linux keeps for it."""
    clock = (~process << 3) | 2
    began = time.clock_gettime(clock)
    action()
    return time.clock_gettime(clock) - began


def show(title: str, cases: dict[str, list[Callable[[], Cost]]], only: str) -> None:
    """Each case has a small run and a large one. The first case is the unit."""
    unit = next(iter(cases))
    if not (chosen := [name for name in cases if re.search(only, name)]):
        return
    print(f"\n{title:72}{'small':>15}{'large':>15}  growth     MB")
    costs = {}
    for name in dict.fromkeys([unit, *chosen]):
        small, large = costs[name] = [measure() for measure in cases[name]]
        times = "".join(
            f"{cost.seconds:8.3f} {cost.seconds / plain.seconds:5.1f}x"
            for cost, plain in zip(costs[name], costs[unit], strict=True)
        )
        growth = f"{large.seconds / small.seconds:7.1f}x"
        print(f"{name:72}{times}{growth} {small.megabytes:4.0f} {large.megabytes:4.0f}", flush=True)


def time_processes(folders: list[Path], only: str) -> None:
    tables = {
        "Command line": {line: [*SEMANTICS, *split(line)] for line in COMMANDS},
        "Python": {code: [sys.executable, "-c", PRELUDE + code] for code in PROGRAMS},
    }
    for title, commands in tables.items():
        cases = {name: [partial(run, c, f) for f in folders] for name, c in commands.items()}
        show(title, cases, only)


def texts(path: Path, words: int) -> Iterator[str]:
    """Runs of the file's lines, each with about so many words."""
    lines = iter(path.read_text(encoding="utf-8").splitlines(keepends=True))
    for _ in range(REPEATS):
        text = ""
        while len(text.split()) < words:
            text += next(lines)
        yield text


def time_http(folder: Path, only: str) -> None:
    """The server is warm. Its memory is its peak so far."""
    with serving() as (url, pid), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:

        def median_seconds(path: str, bodies: Iterable[dict[str, Any] | None]) -> float:
            def send(body: dict[str, Any] | None) -> None:
                client.request("POST" if body else "GET", path, json=body).raise_for_status()

            return statistics.median(seconds_of(pid, partial(send, body)) for body in bodies)

        def post(path: str, file: str, fields: dict[str, Any], words: int) -> Cost:
            bodies = [{"text": text} | fields for text in texts(folder / file, words)]
            for body in bodies if "rules" in fields else ():
                body["rules"] = RULE.format(hash(body["text"]), 'marker = "with"')
            return Cost(median_seconds(path, bodies), peak_memory(pid))

        sizes = (REQUEST_WORDS, 10 * REQUEST_WORDS)
        cases = {
            f"{path} {file} {fields or ''}": [partial(post, path, file, fields, n) for n in sizes]
            for path, file, fields in REQUESTS
        }
        post(*REQUESTS[0], max(sizes))  # or the unit alone would meet its words for the first time
        show("HTTP", cases, only)
        for path in filter(re.compile(only).search, OF_ONE_SIZE):
            print(f"{path:72}{median_seconds(path, [OF_ONE_SIZE[path]] * REPEATS):8.3f}")


def time_watching(folder: Path) -> None:
    """From saving a rule file to the end of the report that shows it."""
    command = [*SEMANTICS, *split("check suite.toml --rules rule.toml --watch")]
    pipes: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        reports = (line for line in process.stderr if line.startswith("Watching"))

        def save(edit: int) -> None:
            (folder / "rule.toml").write_text(RULE.format(edit, 'marker = "via"'))
            next(reports)

        try:
            next(reports)
            waits = [seconds_of(process.pid, partial(save, edit)) for edit in range(REPEATS)]
        finally:
            process.kill()
    print(f"\ncheck --watch shows a saved rule, small, after {statistics.median(waits):.2f} s")


def prepare(options: argparse.Namespace, scratch: Path) -> list[Path]:
    """A folder of inputs for each size."""
    small, large = scratch / "small", scratch / "large"
    for folder, words in (small, options.words), (large, 10 * options.words):
        write_inputs(folder, opening(options.prose, words))
        (folder / "hindi.txt").write_text(opening(options.hindi, words), encoding="utf-8")
        telling = [*SEMANTICS, *split("tell --store kept.db --file text.jsonl")]
        subprocess.run(telling, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    shutil.copy(large / "rules.toml", small)
    run([*SEMANTICS, *split(f"{AS_JSON} hindi.txt")], small)  # whatever is compiled once
    return [small, large]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("prose", type=Path)
    parser.add_argument("hindi", type=Path, help="a Hindi text with as many words")
    parser.add_argument("--words", type=int, default=2500, help="in the smaller text")
    parser.add_argument("--only", default="", help="the cases whose names match this expression")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small, large = prepare(options, Path(scratch))
        time_processes([small, large], options.only)
        time_http(large, options.only)
        if re.search(options.only, "check --watch"):
            time_watching(small)


if __name__ == "__main__":
    main()
