"""Hold `semantics serve` under many clients on loopback, and check every answer.

python benchmarks/server.py [--clients 20] [--seconds 60]
"""

import argparse
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from typing import NamedTuple

import httpx

ROLES = ["beneficiary", "manner", "cause", "time", "purpose"]
EDIT_EVERY = 25  # requests; an edit is a rule file that the server has not seen

NAMES, VERBS = "Ann, Tom, Bob, Sue, " * 12, "washed, cut, sold, " * 16
CROWDED = f"{NAMES}and Max {VERBS}and took {'figs, nuts, ' * 24}and milk. "  # 4,800 roles
COSTLY = [  # each is just within the limit on work
    ("/api/analyze", {"text": CROWDED * 20}),
    (
        "/api/analyze",
        {"text": "They take cuts, make runs and break lines. " * 400, "explain": True},
    ),
    ("/api/view", {"text": ("take make cut run break get " * 6 + "it. ") * 20}),
    ("/api/find", {"text": CROWDED * 27, "pattern": "*(*=?one, *=?other)"}),
    ("/api/ask", {"text": CROWDED * 27, "question": "Who washed the figs?"}),
    ("/api/tell", {"text": CROWDED * 27}),
    ("/api/tell", {"text": "The farmer sold two old horses to a neighbour. " * 4200}),
]


class Load(NamedTuple):
    """What the clients saw."""

    latencies: list[float]
    faults: list[str]


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    """A server of our own on a free port: its address and its process's id."""
    command = [sys.executable, "-m", "semantics", "serve", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [*command, "--store", f"{folder}/facts.db"], stderr=subprocess.PIPE, text=True
        ) as process,
    ):
        try:
            line = next(line for line in process.stderr if line.startswith("Serving"))
            yield re.search(r"http://\S+", line)[0], process.pid
        finally:
            process.terminate()
            sys.stderr.write(process.stderr.read())


def visit(url: str, number: int, deadline: float) -> Load:
    """One client. Each text is new, and two clients in three have a rule of their own."""
    load, role = Load([], []), ROLES[number % len(ROLES)] if number % 3 else "instrument"
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for turn in count():
            text = f"The child broke {1000 * turn + number + 2} windows with a hammer."
            name = f"client-{number}-{(turn + number) // EDIT_EVERY}" if number % 3 else ""
            rule = f'[[rule]]\nname = "{name}"\nwhen = {{ marker = "with" }}\nrole = "{role}"'
            path = "/api/view" if turn % 4 == 3 else "/api/analyze"
            started = time.perf_counter()
            try:
                response = client.post(path, json={"text": text, "rules": rule if name else ""})
                if not is_own(response.raise_for_status().text, text, name, role):
                    load.faults.append(f"mixed up: {text} {name}: {response.text[:300]}")
            except httpx.HTTPError as error:
                load.faults.append(f"{path}: {error!r}")
            load.latencies.append(time.perf_counter() - started)
            if time.monotonic() > deadline:
                break
    return load


def is_own(answer: str, text: str, rule: str, role: str) -> bool:
    """The answer has this request's text, role and rule, and those of no other request."""
    return (
        set(re.findall(r"The child broke \d+ windows with a hammer\.", answer)) == {text}
        and set(re.findall(r"client-\d+-\d+", answer)) == {rule} - {""}
        and (f'"role":"{role}"' in answer or f"<small>{role}<" in answer)
    )


def hold(url: str, clients: int, seconds: float) -> Load:
    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(clients) as pool:
        loads = list(pool.map(lambda number: visit(url, number, deadline), range(clients)))
    return Load(*([item for part in parts for item in part] for parts in zip(*loads, strict=True)))


def beside_costly_requests(url: str) -> Iterator[str]:
    """How long a one-sentence request waits while each of the costliest legal ones runs."""
    with (
        httpx.Client(base_url=url, trust_env=False, timeout=300) as client,
        ThreadPoolExecutor(1) as pool,
    ):
        for path, query in COSTLY:
            large, waits = pool.submit(client.post, path, json=query), []
            while not large.done():
                small = client.post("/api/analyze", json={"text": f"Ann sold {len(waits)} cars."})
                waits.append(small.raise_for_status().elapsed.total_seconds())
                time.sleep(0.05)
            answer = large.result()
            took = f"{answer.status_code} after {answer.elapsed.total_seconds():.1f} s"
            yield f"{path}: {took}; beside it, {len(waits)} took {max(waits):.2f} s at most"


def peak_memory(process: int) -> float:
    """In megabytes, where the system says."""
    try:
        with open(f"/proc/{process}/status") as status:  # noqa: PTH123
            return int(re.search(r"VmHWM:.*?([0-9]+)", status.read())[1]) / 1024
    except OSError:
        return math.nan


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    with serving() as (url, process):
        latencies, faults = hold(url, options.clients, options.seconds)
        print(*beside_costly_requests(url), sep="\n")
        memory = peak_memory(process)
    cuts = statistics.quantiles(latencies, n=100)
    for fault in faults[:10]:
        print(fault)
    print(f"{options.clients} clients for {options.seconds:g} s: {len(latencies):,} requests")
    print(f"errors and mixed-up answers: {len(faults)}")
    print(f"latency: median {1000 * cuts[49]:.0f} ms, 99th percentile {1000 * cuts[98]:.0f} ms")
    print(f"the server's peak memory: {memory:.0f} MB")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
