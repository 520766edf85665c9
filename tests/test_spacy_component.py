import spacy
from spacy.tokens import Doc


def test_frames_count_the_docs_own_tokens():
    nlp = spacy.blank("en")
    nlp.add_pipe("semantics")
    text = "It rained.  The well-known cook sliced the bread."
    empty, doc = nlp.pipe(["", text])
    spans = {a["role"]: doc[slice(*a["span"])].text for a in doc._.frames[-1]["arguments"]}
    assert spans == {"agent": "The well-known cook", "patient": "the bread"}
    assert (empty._.frames, nlp(text)._.frames) == ([], doc._.frames)
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.frames[-1]["lemma"] == "slice"
