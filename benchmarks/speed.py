"""The whole job beside spaCy and NLTK's Lesk, on one core: `speed.py FILE [PEER_PYTHON]`.

FILE has a sentence a line. Repeated lines are left out, since they would flatter the word caches.
Both sides read the lines and write JSON from a new process, and a run on one sentence is taken
off. Each ratio is the median of three pairs of runs, in CPU time unless it says otherwise.

The peer's Python needs spaCy, its `en_core_web_sm` model and NLTK's WordNet.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

SIDES = Path(__file__).with_name("sides.py")
ANALYZE = [sys.executable, "-m", "semantics", "analyze", "--format", "json", "--lines", "--file"]
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
PAIRS = range(3)


class Run(NamedTuple):
    """What one process took, from start to exit."""

    cpu: float
    clock: float
    megabytes: float


def run(*command: object, **environment: str) -> Run:
    began = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.DEVNULL,
        env=os.environ | ONE_THREAD | environment,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024)


def one_at_a_time(python: str, side: str, path: Path) -> float:
    command = [python, SIDES, side, "single", path]
    return float(subprocess.check_output(command, env=os.environ | ONE_THREAD))


def show(name: str, pairs: Iterable[tuple[float, float]], unit: str) -> None:
    """The median ratio, then the medians of its two sides."""
    above, below = zip(*pairs, strict=True)
    ratio = statistics.median(a / b for a, b in zip(above, below, strict=True))
    detail = f"{statistics.median(above):,.2f} against {statistics.median(below):,.2f} {unit}"
    print(f"{name:44}{ratio:6.2f}x  {detail}", flush=True)


def against_peer(python: str, one: Path, many: Path) -> None:
    words = len(many.read_text(encoding="utf-8").split())
    rates, starts, memories = [], [], []
    for _ in PAIRS:
        our_start, ours = (run(*ANALYZE, path) for path in (one, many))
        its_start, its = (run(python, SIDES, "peer", "json", path) for path in (one, many))
        rates.append((words / (ours.cpu - our_start.cpu), words / (its.cpu - its_start.cpu)))
        starts.append((its_start.cpu, our_start.cpu))
        memories.append((ours.megabytes, its.megabytes))
    show("Throughput", rates, "words a second")
    show("Start", starts, "s")
    show("Peak memory (lower is better)", memories, "MB")
    singles = [
        (one_at_a_time(python, "peer", many), one_at_a_time(sys.executable, "engine", many))
        for _ in PAIRS
    ]
    show("One sentence at a time", singles, "s")


def alone(one: Path, many: Path, scratch: Path) -> None:
    lines = many.read_text(encoding="utf-8").splitlines(keepends=True)
    tenth, copies = scratch / "tenth.txt", scratch / "copies.txt"
    tenth.write_text("".join(lines[::10]), encoding="utf-8")
    copies.write_text("".join(lines * 5), encoding="utf-8")
    for path in (one, tenth):
        empty = str(scratch / f"{path.stem}-cache")
        first = run(*ANALYZE, path, NUMBA_CACHE_DIR=empty, XDG_CACHE_HOME=empty)
        print(f"{'The very first run, on ' + path.name:44}{first.clock:6.1f} s")
    sizes = [(run(*ANALYZE, many), run(*ANALYZE, tenth)) for _ in PAIRS]
    show("Ten times the input: time", [(big.cpu, small.cpu) for big, small in sizes], "s")
    memories = [(big.megabytes, small.megabytes) for big, small in sizes]
    show("Ten times the input: memory", memories, "MB")
    jobs = [(run(*ANALYZE, copies).clock, run(*ANALYZE, copies, "--jobs", 2).clock) for _ in PAIRS]
    show("--jobs 2 on five copies, by the clock", jobs, "s")


def main(path: str, peer_python: str = sys.executable) -> None:
    lines = dict.fromkeys(Path(path).read_text(encoding="utf-8").splitlines())
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.txt"), Path(folder, "many.txt")
        one.write_text("The child broke the toy.\n", encoding="utf-8")
        many.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        run(*ANALYZE, many)  # whatever is compiled once
        against_peer(peer_python, one, many)
        alone(one, many, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
