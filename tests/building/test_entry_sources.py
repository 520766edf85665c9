from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from semantics.build.frames.audit import Profile, corrected_names, faults
from semantics.build.frames.rolesets import Parameter, Roleset, read_rolesets
from semantics.build.frames.senses_of_rolesets import memberships, with_room_for_objects
from semantics.knowledge.inventory import CORE_LABELS, CORE_ROLES

FRAMES = """<frameset><predicate lemma="glorp"><roleset id="glorp.01" name="gather">
<aliases><alias pos="v">glorp</alias><alias pos="n">glorp-up</alias></aliases>
<roles>
<role descr="Gatherer" f="PAG" n="0"><rolelinks>
<rolelink class="get-1-1" resource="VerbNet" version="verbnet3.3">Agent</rolelink>
<rolelink class="price-2" resource="VerbNet" version="verbnet3.4">theme</rolelink>
</rolelinks></role>
<role descr="money" f="PPT" n="1"><rolelinks>
<rolelink class="get-1" resource="VerbNet" version="verbnet3.4">theme</rolelink>
<rolelink class="price-2" resource="VerbNet" version="verbnet3.4">asset</rolelink>
</rolelinks></role>
</roles>
<example><text>Ann *T* glorped coins</text><propbank><rel relloc="2">glorped</rel>
<arg type="ARG0" start="0" end="1">Ann</arg><arg type="ARG1" start="3" end="3">coins</arg>
</propbank></example></roleset></predicate></frameset>"""


def test_links_are_merged_and_one_to_another_meaning_is_dropped(tmp_path):
    (tmp_path / "glorp.xml").write_text(FRAMES)
    (roleset,) = read_rolesets(tmp_path, {"get-1", "price-2"})
    assert roleset.words == (("glorp", "v"), ("glorp_up", "n"))
    assert roleset.links == {"get-1": {"ARG0": "agent", "ARG1": "theme"}}
    ((forms, proposition),) = roleset.examples
    assert forms == ["Ann", "glorped", "coins"]
    assert proposition == (1, "glorp.01", {0: "ARG0", 2: "ARG1"})


@pytest.mark.parametrize(
    ("label", "function", "supersense", "animate", "place", "role", "is_faulty"),
    [
        ("ARG0", "PAG", "verb.change", 0.9, "subject", "theme", True),
        ("ARG0", "PAG", "verb.motion", 0.9, "subject", "theme", False),
        ("ARG0", "PAG", "verb.motion", 0.9, "subject", "asset", True),
        ("ARG1", "PPT", "verb.contact", 0.1, "object", "experiencer", True),
        ("ARG1", "PPT", "verb.emotion", 0.9, "object", "experiencer", False),
        ("ARG1", "LOC", "verb.cognition", 0.1, "object", "location", True),
    ],
)
def test_the_audit(label, function, supersense, animate, place, role, is_faulty):
    argument = Profile(label, Parameter("", function), supersense, animate, Counter([place]), True)
    assert bool(faults(argument, role)) == is_faulty


def test_examples_overrule_the_first_guess_at_a_senses_roleset():
    senses, names, guess = [7, 8], ["glorp.01", "glorp.02"], np.array([[2.0, 0.0], [2.0, 0.0]])
    seen = SimpleNamespace(roleset="glorp.02", synsets=np.array(senses), shares=np.array([0, 1.0]))
    assert memberships(senses, names, guess, [seen] * 20).tolist() == [[True, False], [False, True]]
    assert memberships(senses, names, guess, []).any(0).all()  # no roleset is left without a sense


@pytest.mark.parametrize(
    ("label", "description", "role", "is_faulty"),
    [
        ("ARG2", "in search of", "location", True),
        ("ARG2", "in search of", "goal", False),
        ("ARG2", "listener", "experiencer", True),
        ("ARG0", "listener", "experiencer", False),
    ],
)
def test_the_audit_reads_the_description(label, description, role, is_faulty):
    argument = Profile(label, Parameter(description, ""), "", 0.5, Counter(), True)
    assert bool(faults(argument, role)) == is_faulty


def test_a_sense_that_takes_an_object_joins_a_roleset_with_room_for_one():
    thing = Parameter("", "PPT")
    parameters = [{"ARG1": thing}, *[{"ARG0": thing, "ARG1": thing}] * 2]
    rolesets = [Roleset("", "", (), each, {}) for each in parameters]
    is_member, scores = np.array([[True, False, False]] * 2), np.array([[3.0, 1.0, 2.0]] * 2)
    widened = with_room_for_objects(is_member, scores, rolesets, [True, False])
    assert widened.tolist() == [[True, False, True], [True, False, False]]


def test_the_written_corrections_name_real_rolesets_and_roles(engine):
    rolesets = set(engine.language.verbs.names.rolesets)
    for (roleset, label), role in corrected_names().items():
        assert roleset in rolesets and label in CORE_LABELS and role in CORE_ROLES


def test_only_marked_weights_are_rewritten():
    fitting = pytest.importorskip("semantics.build.frames.fitting")
    rule = '[[rule]]\nname = "{}"  # an example\nrole = "time"\nweight = {}\n\n'
    text = rule.format("by-hand", "3") + rule.format("by-data", "0.0  # fitted")
    assert fitting.fitted_rules(text) == {"by-data"}
    assert fitting.with_weights(text, {"by-data": -1.26}) == text.replace("0.0", "-1.3")
