import os
import pickle
import subprocess
import sys
import threading

import pytest

from semantics import Engine, Source
from semantics.runtime import workers

SPAWN = "import multiprocessing, semantics\nmultiprocessing.set_start_method('spawn', force=True)\n"
PIPE = "print([len(doc) for doc in semantics.Engine().pipe(['Ann left. Tom ran.', 'Go.'], jobs=2)])"


@pytest.fixture
def script(tmp_path):
    def run(text, **environment):
        (path := tmp_path / "script.py").write_text(text)
        options = {"capture_output": True, "text": True, "env": os.environ | environment}
        return subprocess.run([sys.executable, path], timeout=200, **options)

    return run


def test_workers_do_not_inherit_a_lock_that_another_thread_holds(script):
    holding = """
import threading, time, semantics
from semantics.runtime.kernels import Kernel
Kernel.expect(1000)
threading.Thread(target=lambda: Kernel._lock.acquire() and time.sleep(999), daemon=True).start()
while not Kernel._lock.locked():
    time.sleep(0.01)
"""
    assert script(holding + PIPE).stdout == "[2, 1]\n"


def test_a_pickled_engine_keeps_its_rules():
    rules = '[[sense_rule]]\nword = "bass"\nnear = ["saw"]\nsense = "bass.n.07"'
    engine = Engine(Source("mine.toml", rules), without=["lesk"], readings=2)
    assert pickle.loads(pickle.dumps(engine)).settings == engine.settings


def test_engines_and_the_spacy_component_cross_to_spawned_processes(script):
    guarded = f"""
if __name__ == "__main__":
    {PIPE}
    with multiprocessing.Pool(1) as pool:
        (document,) = pool.map(semantics.Engine().analyze, ["Ann sang."])
    print(document[0].best.frames[0].lemma)
    import spacy, semantics.spacy_component
    nlp = spacy.blank("en")
    nlp.add_pipe("semantics")
    print([doc._.frames[0]["lemma"] for doc in nlp.pipe(["Ann left.", "Tom ran."], n_process=2)])
"""
    assert script(SPAWN + guarded).stdout == "[2, 1]\nsing\n['leave', 'run']\n"


def test_a_script_without_a_guard_is_told_so(script):
    message = script(SPAWN + PIPE).stderr.splitlines()[-1]
    assert "SemanticsError" in message and '__name__ == "__main__"' in message


def test_windows_is_not_asked_for_more_workers_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda jobs, *_: jobs)
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    monkeypatch.setattr(sys, "platform", "win32")
    assert workers._executor(100) == 61


def test_numba_can_be_switched_off(script):
    text = "import semantics\nprint(len(semantics.analyze('The cook sliced the bread. ' * 25)))"
    outcome = script(text, NUMBA_DISABLE_JIT="1")
    assert (outcome.stdout, outcome.stderr) == ("25\n", "")


@pytest.mark.parametrize("library", ["numpy", "onnxruntime"])
def test_ctrl_c_while_a_library_loads_gives_no_traceback(script, library):
    interrupting = f"""
import signal, sys
class Interrupter:
    def find_spec(self, name, *_):
        if name == {library!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("as a C extension reports it") from None
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
from semantics.cli import main
sys.exit(main(["analyze", "Ann left."]))
"""
    outcome = script(interrupting)
    assert (outcome.returncode, outcome.stderr) == (130, "")
