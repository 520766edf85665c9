"""The examples in the README and the docs, run in order in an empty folder with `examples/`.

A `pycon` block is a doctest. A `console` block holds `$ semantics ...` commands, each followed by
what it prints. A block whose fence has `title="NAME"` is first saved as that file. In expected
output, `...` stands for any text.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
PROBABILITY = re.compile(r"(?<=  )[01]\.\d\d(?=  )")  # its last digit may vary with the processor
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"pycon", "console"} & {kind for kind, _, _ in blocks(page)}],
    ids=lambda page: page.name,
)
def test_examples_print_what_the_page_says(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, title, text in blocks(page):
        if title:
            Path(title).write_text(text, encoding="utf-8")
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            report = []
            runner = doctest.DocTestRunner(optionflags=FLAGS)
            runner.run(test, out=report.append, clear_globs=False)
            assert not runner.failures, "".join(report)
            names = test.globs
        elif kind == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, _, expected = example.partition("\n")
                program, *arguments = shlex.split(command)
                assert program == "semantics"
                outcome = cli(*arguments)
                printed = (outcome.out + outcome.err).strip()
                texts = (PROBABILITY.sub("p", text) for text in (expected.strip(), printed))
                agrees = doctest.OutputChecker().check_output(*texts, FLAGS)
                assert agrees, f"$ {command}\n{printed}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
