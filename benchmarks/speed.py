"""The whole job beside spaCy and NLTK's Lesk, on one core: `speed.py FILE`, a sentence a line.

The peer needs spaCy, its `en_core_web_sm` model and NLTK's WordNet. Each figure is the best of
three runs, with the two sides taking turns.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SIDES = [sys.executable, Path(__file__).with_name("sides.py")]
ANALYZE = [sys.executable, "-m", "semantics", "analyze", "--format", "json", "--lines", "--file"]
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
RUNS = 3


class Run(NamedTuple):
    seconds: float  # by the clock, from start to exit
    megabytes: float
    timed: float  # the CPU seconds that `sides.py` reports


def run(command: list[object], **settings: str) -> Run:
    began, reports = time.perf_counter(), command[:2] == SIDES
    process = subprocess.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE if reports else subprocess.DEVNULL,
        env=os.environ | ONE_THREAD | settings,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    timed = float(process.stdout.read()) if process.stdout else 0.0
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1024, timed)


def best(*commands: list[object]) -> list[Run]:
    rounds = [[run(command) for command in commands] for _ in range(RUNS)]
    return [Run(*map(min, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]


def show(name: str, ratio: float, detail: str) -> None:
    print(f"{name:44}{ratio:6.2f}x  {detail}", flush=True)


def main(path: Path, scratch: Path) -> None:
    text = path.read_text(encoding="utf-8")
    words, lines = len(text.split()), text.splitlines(keepends=True)
    one, some, large = scratch / "one.txt", scratch / "some.txt", scratch / "large.txt"
    one.write_text("The child broke the toy with a hammer.\n", encoding="utf-8")
    some.write_text("".join(lines[:500]), encoding="utf-8")
    large.write_text(text * 10, encoding="utf-8")

    ours, peer = best([*SIDES, "engine", "batch", path], [*SIDES, "peer", "batch", path])
    rates = f"{words / ours.timed:,.0f} against {words / peer.timed:,.0f}"
    show("Words a CPU-second", peer.timed / ours.timed, rates)
    peer_rate = words / peer.timed
    memory = f"{ours.megabytes:.0f} MB against {peer.megabytes:.0f}"
    show("Peak memory (lower is better)", ours.megabytes / peer.megabytes, memory)
    ours, peer = best([*SIDES, "engine", "single", path], [*SIDES, "peer", "single", path])
    each = 1000 / len(lines)
    detail = f"{ours.timed * each:.2f} ms against {peer.timed * each:.2f}"
    show("One sentence at a time", peer.timed / ours.timed, detail)
    ours, peer = best([*ANALYZE, one], [*SIDES, "peer", "start", one])
    detail = f"{ours.seconds:.2f} s against {peer.seconds:.2f}"
    show("One sentence from a new process", peer.seconds / ours.seconds, detail)
    for name, file in (("one sentence", one), ("500 lines", some)):
        empty = str(scratch / name)
        first = run([*ANALYZE, file], NUMBA_CACHE_DIR=empty, XDG_CACHE_HOME=empty)
        print(f"{'The very first run, ' + name:44}{first.seconds:6.1f} s")

    small, big, shared = best([*ANALYZE, path], [*ANALYZE, large], [*ANALYZE, large, "--jobs", 2])
    rate = 10 * words / big.seconds
    show("The command line, from start to JSON", rate / peer_rate, f"{rate:,.0f} words a second")
    show("Ten times the input: time", big.seconds / small.seconds, f"{big.seconds:.1f} s")
    show("Ten times the input: memory", big.megabytes / small.megabytes, f"{big.megabytes:.0f} MB")
    show("--jobs 2 against one job", big.seconds / shared.seconds, f"{shared.seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
