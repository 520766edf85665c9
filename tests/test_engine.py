import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

import semantics
from semantics.formats.output import FORMATS, render
from semantics.formats.records import json_line

WORDS = "the a dog Ann bread and or that who to is has not eat gave seeing with by , . ? 's ( it so"
TEXTS = [
    f"The {who} {did} the {what} in the {where}. It was old."
    for who in ("farmer", "child", "judge", "cook")
    for did in ("sold", "broke", "washed", "found", "wanted to paint")
    for what in ("table", "boat", "key", "bass", "plant")
    for where in ("market", "morning", "yard", "bank")
]


def dumps(documents):
    return ["".join(map(json_line, document)) for document in documents]


@pytest.fixture(scope="module")
def expected(engine):
    return dumps(map(engine.analyze, TEXTS))


def test_the_short_way():
    assert semantics.analyze("The key opened the door.")[0].best.frames[0]["instrument"].head == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_batching_and_processes_change_nothing(engine, expected, jobs):
    assert dumps(engine.pipe(TEXTS, jobs=jobs)) == expected


def test_threads_may_share_an_engine(expected):
    engine = semantics.Engine()
    with ThreadPoolExecutor(8) as pool:
        assert dumps(pool.map(engine.analyze, TEXTS)) == expected


def test_pipe_takes_an_executor(engine, expected):
    with ThreadPoolExecutor(2) as pool:
        assert dumps(engine.pipe(TEXTS, executor=pool)) == expected


def test_pipe_is_lazy_and_keeps_empty_texts(engine):
    def endless():
        yield from ["", "Ann left.", " "]
        while True:
            yield "Tom stayed."

    documents = engine.pipe(endless())
    assert [len(next(documents)) for _ in range(4)] == [0, 1, 0, 1]


def test_results_can_be_pickled(engine):
    document = engine.analyze(TEXTS[0])
    assert dumps([pickle.loads(pickle.dumps(document))]) == dumps([document])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": ["lesc"]}, "did you mean 'lesk'"),
        ({"readings": 0}, "from 1 to"),
        ({"rules": ["missing.toml"]}, "cannot read missing.toml"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(semantics.InputError, match=message):
        semantics.Engine(**options)


@pytest.mark.parametrize(
    "typed",
    [str.lower, str.upper, lambda t: t.replace("'", "’"), lambda t: t.replace(" ", "\u00a0")],
)
def test_typing_habits_change_no_role(sentence, typed):
    def roles(text):
        return [[(a.role, a.head) for a in frame] for frame in sentence(text).best.frames]

    text = "The boy didn't open the door with a key."
    assert roles(typed(text)) == roles(text)


def test_a_plain_sentence_has_one_reading_unless_more_are_asked_for(sentence):
    text = "The farmer sold the horse in the village."
    assert len(sentence("The child broke the toy.").readings) == 1
    assert len(semantics.Engine(readings=3).analyze(text)[0].readings) > 1


@given(st.lists(st.sampled_from(WORDS.split()), max_size=25).map(" ".join) | st.text(max_size=30))
def test_any_text_gives_well_formed_results(engine, text):
    sentences = list(engine.analyze(text))
    for found in sentences:
        assert "error" not in [problem.kind for problem in found.problems]
        assert sum(reading.probability for reading in found.readings) <= 1 + 1e-9
        for reading in found.readings:
            heads = [word.head for word in reading.words]
            assert heads.count(None) == 1
            for place in range(len(heads)):
                for _ in heads:
                    place = place if place is None else heads[place]
                assert place is None
            for argument in (argument for frame in reading.frames for argument in frame):
                assert argument.span[0] <= argument.head < argument.span[1]
                assert argument.text in found.text
    for name in FORMATS:
        assert isinstance(render(name, False, engine, sentences), str)


def test_one_sentence_loads_nothing_heavy():
    heavy = "{'nltk', 'networkx', 'numba', 'sklearn', 'fastapi'}"
    script = (
        f"import sys, semantics; semantics.analyze('Ann left.'); print({heavy} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "set()\n"


@pytest.mark.parametrize("lines", ["Ann left.\nTom stayed.", ["Ann left.", "Tom stayed."]])
def test_stream_takes_a_text_or_lines_without_ends(engine, lines):
    assert [(s.text, s.start) for s in engine.stream(lines)] == [
        ("Ann left.", 0),
        ("Tom stayed.", 10),
    ]


def test_a_run_leaves_only_its_own_cache(tmp_path):
    settings = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    settings |= {k: v for k, v in os.environ.items() if k in ("PATH", "SYSTEMROOT")}
    command = [sys.executable, "-m", "semantics", "analyze", "Ann left."]
    subprocess.run(command, env=settings, check=True, capture_output=True)
    assert not [path for path in tmp_path.rglob("*") if "onnx" in path.name.lower()]


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


def test_a_killed_worker_is_named(engine):
    with pytest.raises(semantics.SemanticsError, match="worker process was killed"):
        list(engine.map(partial(print, Fatal()), [[]], jobs=2))
