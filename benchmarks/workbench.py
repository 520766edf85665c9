"""Time check, diff, a saved rule file and HTTP, small and large, on made-up sentences.

python benchmarks/workbench.py

Commands run in new processes, and are given as multiples of `analyze` on the same sentences.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count, product
from pathlib import Path

import httpx
from server import serving

SEMANTICS = [sys.executable, "-m", "semantics"]
SIZES = (10, 500, 5000)
SUITE_LIMIT, EDIT_LIMIT = 3.0, 1.0  # seconds: for 500 examples, and for a saved rule to show
RULE = '[[rule]]\nname = "edit-{}"\nwhen = {{ marker = "with" }}\nrole = "{}"\n'

_PEOPLE = "child farmer nurse pilot teacher cook sailor doctor driver painter".split()  # noqa: SIM905
_VERBS = "broke opened cut hit cleaned moved painted repaired covered lifted".split()  # noqa: SIM905
_THINGS = "window door box table fence boat chair crate gate shelf".split()  # noqa: SIM905
_ENDS = ["", " with a hammer", " in the garden", " after the storm", " because it was old"]


def write_inputs(folder: Path, size: int) -> tuple[Path, Path]:
    """A suite, and the same sentences a line each. No two are alike."""
    rows = random.Random(0).sample(list(product(_PEOPLE, _VERBS, _THINGS, _ENDS)), size)
    texts = [f"The {person} {verb} the {thing}{end}." for person, verb, thing, end in rows]
    suite, lines = folder / f"{size}.toml", folder / f"{size}.txt"
    suite.write_text(
        "".join(
            f'[[example]]\ntext = "{text}"\nframes.{verb} = {{ agent = "{person}" }}\n'
            for text, (person, verb, _, _) in zip(texts, rows, strict=True)
        )
    )
    lines.write_text("\n".join(texts))
    return suite, lines


def command(*arguments: object) -> tuple[float, float]:
    """Seconds on the clock and of CPU time, each the least of three runs."""
    runs = []
    for _ in range(3):
        before, started = os.times(), time.perf_counter()
        done = subprocess.run([*SEMANTICS, *map(str, arguments)], stdout=subprocess.DEVNULL)
        assert done.returncode in (0, 1)
        runs.append((time.perf_counter() - started, sum(os.times()[2:4]) - sum(before[2:4])))
    return min(clock for clock, _ in runs), min(cpu for _, cpu in runs)


def median_seconds(action: Callable[[], object], times: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        action()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(times))


def watched_edit(suite: Path, rules: Path) -> float:
    """From saving a rule file to the end of the report that shows it, under `check --watch`."""
    arguments = [*SEMANTICS, "check", str(suite), "--rules", str(rules), "--watch"]
    with subprocess.Popen(
        arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        reports, edits = (line for line in process.stderr if line.startswith("Watching")), count()

        def edit() -> None:
            rules.write_text(RULE.format(next(edits), "manner"))
            next(reports)

        try:
            next(reports)
            return median_seconds(edit, 5)
        finally:
            process.kill()


def time_http(lines: list[str]) -> None:
    with serving() as (url, _), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        texts, edits = iter(lines), count()

        def post(path: str, sentences: int, edited: bool) -> None:
            text = " ".join(next(texts) for _ in range(sentences))
            rules = RULE.format(next(edits), "manner") if edited else ""
            client.post(path, json={"text": text, "rules": rules}).raise_for_status()

        for path, sentences, edited in [
            ("/api/analyze", 1, False),
            ("/api/analyze", 300, False),
            ("/api/view", 1, False),
            ("/api/view", 20, False),
            ("/api/view", 1, True),
        ]:
            seconds = median_seconds(partial(post, path, sentences, edited), 9)
            print(
                f"{path:12} {sentences:4} sentences {1000 * seconds:6.1f} ms", "new rules" * edited
            )


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        rules, clocks = Path(name) / "rules.toml", {}
        rules.write_text(RULE.format("", "beneficiary"))
        inputs = {size: write_inputs(Path(name), size) for size in SIZES}
        for size, (suite, lines) in inputs.items():
            analyze = ["analyze", "--lines", "--file", lines, "--format"]
            _, unit = command(*analyze, "json")
            for task, arguments in {
                "check": ["check", suite, "--rules", rules],
                "diff": ["diff", lines, "--lines", "--rules", rules],
                "html": [*analyze, "html"],
            }.items():
                clocks[task, size], cpu = command(*arguments)
                times = f"{clocks[task, size]:5.2f} s, CPU {cpu:5.2f} s, {cpu / unit:.1f}x analyze"
                print(f"{task:5} {size:5} sentences {times}")
        edit = watched_edit(inputs[500][0], rules)
        print(f"a saved rule shows in 500 watched examples after {edit:.2f} s")
        time_http(inputs[max(SIZES)][1].read_text().splitlines())
    return 0 if clocks["check", 500] < SUITE_LIMIT and edit < EDIT_LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
