import json
import subprocess
import sys

import pytest

from semantics.workbench import Bench, read_suites
from semantics.workbench.testing import assert_holds, cases

SUITE = """
[[example]]
text = "The child broke the window with a hammer."
frames.break = { instrument = "hammer" }

[[example]]
text = "The child broke the toy."
frames.break = { agent = "child" }
"""


def test_a_passing_suite_exits_with_0(cli, save):
    outcome = cli("check", save("s.toml", SUITE), save("s.txt", "Dogs bark.\n*The child laugh."))
    assert outcome.status == 0
    assert outcome.out.endswith("4 examples: 4 passed\n")


def test_a_failure_shows_expected_found_and_the_rule(cli, save, odd_rules):
    outcome = cli("check", save("s.toml", SUITE), "--rules", odd_rules)
    assert outcome.status == 1
    assert outcome.out.splitlines()[:5] == [
        "FAILED s.toml, line 2: The child broke the window with a hammer.",
        "  expected  break(instrument=hammer)",
        "  found     break(agent=child, patient=window, beneficiary=hammer)",
        "  because   “with a hammer” is beneficiary by with-benefits",
        "  rule      with-benefits: odd.toml, line 1",
    ]


def test_known_failures_do_not_fail_and_fixed_ones_are_pointed_out(cli, save, odd_rules):
    suite = save("s.toml", SUITE + 'known_failure = "once wrong"')
    known = save("known.txt", "# why\nThe child  broke the\u00a0window with a hammer.\n")
    outcome = cli("check", suite, "--rules", odd_rules, "--known", known)
    assert outcome.status == 0
    assert outcome.out.startswith("FIXED s.toml, line 6")
    assert outcome.out.endswith("0 passed, 1 known to fail, 1 fixed\n")


def test_json_has_every_example(cli, save, odd_rules):
    outcome = cli("check", save("s.toml", SUITE), "--rules", odd_rules, "--format", "json")
    report = json.loads(outcome.out)
    assert report["suites"] == {"s.toml": {"passed": 1, "failed": 1, "known": 0, "fixed": 0}}
    assert [example["status"] for example in report["examples"]] == ["failed", "passed"]
    assert report["examples"][0]["failures"][0]["rules"] == ["with-benefits"]


RULES = """
rule = [{ name = "for-role", when = { marker = "for" }, role = "beneficiary" }]
restriction = [{ name = "wash-kind", verb = "wash", role = "object", must_be = "artifact.n.01" }]
sense_rule = [{ name = "bass-sense", word = "bass", sense = "bass.n.07", near = "play" }]
metonymy = [{ name = "pot-figure", found = "container", expected = "drink" }]
"""


@pytest.mark.parametrize(
    ("text", "fired"),
    [
        ("She baked a cake for Tom.", "for-role"),
        ("She washed the dish.", "wash-kind"),
        ("They play the bass.", "bass-sense"),
        ("He drank the whole bottle.", "pot-figure"),
    ],
)
def test_the_users_rules_that_never_fired_are_listed(cli, save, text, fired):
    out = cli("check", save("s.txt", text), "--rules", save("r.toml", RULES)).out
    names = {"for-role", "wash-kind", "bass-sense", "pot-figure", "passive-subject"}
    assert {name for name in names if name in out} == names - {fired, "passive-subject"}


def test_verbose_lists_the_built_in_rules_too(cli, save):
    out = cli("check", save("s.toml", SUITE), "--verbose").out
    assert "passive-subject" in out and "subject-acts" not in out


def test_a_terminal_obeys_nothing_in_a_suite(cli, save):
    suite = save("s.toml", '[[example]]\ntext = "Go \\u001b[2J"\nframes."\\u001b" = {}')
    outcome = cli("check", suite)
    assert outcome.status == 1 and "\x1b" not in outcome.out


def test_a_missing_suite_is_bad_input(cli):
    outcome = cli("check", "absent.toml")
    assert (outcome.status, outcome.out) == (2, "")
    assert "cannot read absent.toml" in outcome.err


def test_watch_runs_again_on_each_save_and_outlives_a_fault(save):
    arguments = ["check", save("s.toml", SUITE), "--rules", save("r.toml", ""), "--watch"]
    with subprocess.Popen(
        [sys.executable, "-m", "semantics", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:

        def one_run():
            lines = []
            for line in process.stdout:
                if line.startswith("Watching"):
                    break
                lines.append(line)
            return "".join(lines)

        try:
            assert "2 passed" in one_run()
            save("r.toml", "[[rulle]]")
            assert "did you mean 'rule'" in one_run()
            save("r.toml", '[[rule]]\nname = "n"\nwhen = { marker = "with" }\nrole = "time"')
            assert "1 passed, 1 failed" in one_run()
        finally:
            process.kill()


def test_under_pytest_each_example_is_a_case(engine, save):
    suite = save("s.toml", SUITE + "reading_count = 9\nknown_failure = true")
    assert [case.marks[0].args for case in cases(suite)] == [(False,), (True,)]
    holds, fails = read_suites(suite, lang="auto")
    assert_holds(holds, Bench(engine))
    with pytest.raises(pytest.fail.Exception, match="expected  9 readings"):
        assert_holds(fails, Bench(engine))


def test_a_rule_file_that_fails_for_another_languages_examples_says_so(cli, save):
    suite = save("s.toml", '[[example]]\ntext = "Hi."\n[[example]]\ntext = "राम आया।"\nlang = "hi"')
    outcome = cli("check", suite, "--rules", save("r.toml", 'disable = "tool-subject"'))
    assert (
        outcome.status == 2 and 'examples in hi; if it is English, add lang = "en"' in outcome.err
    )
