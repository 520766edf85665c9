import subprocess
import sys


def run(environment, *arguments):
    command = [sys.executable, "-m", "semantics", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)


def test_lookup_says_how_to_get_definitions_and_then_shows_them(nltk_mirror):
    index, environment = nltk_mirror
    assert "`semantics download` fetches them" in run(environment, "lookup", "bank").stdout
    fetched = run(environment, "download", "--index", index)
    assert (fetched.returncode, fetched.stderr) == (0, "")
    entry = run(environment, "lookup", "bank").stdout
    assert "bank < slope: the made-up edge of a river" in entry and "download" not in entry


def test_a_mirror_that_is_not_there_gives_one_message(nltk_mirror):
    index, environment = nltk_mirror
    failed = run(environment, "download", "--index", index.replace("index.xml", "gone.xml"))
    assert failed.returncode == 2 and len(failed.stderr.splitlines()) == 1
    assert "cannot fetch WordNet" in failed.stderr
