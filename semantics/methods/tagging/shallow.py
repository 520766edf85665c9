"""Chunks and clauses read off the engine's own parse."""

from collections.abc import Sequence

from semantics.methods.english import ENGLISH
from semantics.methods.parsing.relations import universal
from semantics.methods.tagging.chunks import Span
from semantics.methods.tagging.clause_tags import Clause, in_order
from semantics.results import Sentence, Word
from semantics.text import ud

_CHUNKS, _CLAUSES = ENGLISH["chunks"], ENGLISH["clauses"]


def _children(words: Sequence[Word]) -> list[list[Word]]:
    children: list[list[Word]] = [[] for _ in words]
    for word in words:
        if word.head is not None:
            children[word.head].append(word)
    return children


def _top_down(words: Sequence[Word]) -> list[Word]:
    children, order = _children(words), [word for word in words if word.head is None]
    for word in order:
        order += children[word.index]
    return order


def _kind(word: Word) -> str:
    """The label of the chunk that the word would head; empty if none."""
    choices = (("by_penn_tag", word.xpos), ("by_relation", word.relation), ("by_tag", word.pos))
    return next((_CHUNKS[table][key] for table, key in choices if key in _CHUNKS[table]), "")


def _takes_gerund(word: Word, words: Sequence[Word]) -> bool:
    """Whether it is a preposition, though UD calls it a subordinator: `by leaving`."""
    is_mark = word.relation == ud.MARK and word.head is not None
    return (
        is_mark
        and words[word.head or 0].xpos == _CLAUSES["gerund"]
        and not any(
            w.head == word.head and universal(w.relation) in _CLAUSES["subjects"] for w in words
        )
    )


def _members(head: Word, kind: str, children: list[list[Word]]) -> dict[int, Word]:
    """The words that may share the head's chunk."""
    if (
        kind == "VP"
        and head.relation.startswith((ud.AUX, ud.COP, ud.MARK))
        and head.head is not None
    ):
        siblings = (w for w in children[head.head] if _kind(w) == kind or w.relation == ud.ADVMOD)
        return {w.index: w for w in siblings if w.relation in _CHUNKS["before"][kind] or w is head}
    members = [head]
    for word in members:
        is_modifier = kind != "VP" and word.index < head.index
        for child in children[word.index]:
            side = "before" if child.index < word.index else "after"
            joining = _CHUNKS["within"] if is_modifier else _CHUNKS[side].get(kind, ())
            if owns := [w for w in children[child.index] if w.xpos == _CHUNKS["possessive"]]:
                members += owns * (kind == "NP")
            elif child.relation in joining and _suits(child, kind, children):
                members.append(child)
    return {word.index: word for word in members}


def _suits(word: Word, kind: str, children: list[list[Word]]) -> bool:
    if kind == "VP":
        return _kind(word) == kind or word.relation == ud.ADVMOD
    if word.relation == ud.CONJ:  # cats and dogs, but not the cats and the dogs
        return word.pos != "PRON" and all(
            w.relation in _CHUNKS["bare"] for w in children[word.index]
        )
    return True


def chunks_of(sentence: Sentence) -> list[Span]:
    """(label, start, end) for each chunk of the best reading, in the manner of CoNLL-2000."""
    words = sentence.best.words if sentence.readings else ()
    children, free, chunks = _children(words), set(range(len(words))), []
    for head in _top_down(words):
        if head.index in free and (kind := _kind(head)):
            members = free.intersection(_members(head, kind, children))
            start = last = head.index
            while start - 1 in members:
                start -= 1
            while last + 1 in members:
                last += 1
            edge = _CHUNKS["inner"].get(kind, ())
            while start < head.index and words[start].relation in edge:
                start += 1
            while last > head.index and words[last].relation in edge:
                last -= 1
            free.difference_update(range(start, last + 1))
            chunks.append(
                ("PP" if kind == "SBAR" and _takes_gerund(head, words) else kind, start, last + 1)
            )
    return sorted(chunks, key=lambda chunk: chunk[1])


def clauses_of(sentence: Sentence) -> list[Clause]:
    """(start, end) for each clause of the best reading, bounded as in the Penn Treebank."""
    words = sentence.best.words if sentence.readings else ()
    children, clauses = _children(words), []
    extents = [(word.index, word.index + 1) for word in words]
    is_clause = [_heads_clause(word, children[word.index]) for word in words]

    def extent(head: Word, parts: list[Word]) -> Clause:
        spans = [extents[w.index] for w in parts if w.relation != ud.PUNCT]
        starts, ends = zip((head.index, head.index + 1), *spans, strict=True)
        return min(starts), max(ends)

    for word in reversed(_top_down(words)):
        dependents = children[word.index]
        extents[word.index] = extent(word, dependents)
        if is_clause[word.index]:
            members = [w for w in dependents if w.relation != ud.CC or w.index > word.index]
            members = [w for w in members if not _takes_gerund(w, words)]
            clauses.append((0, len(words)) if word.head is None else extent(word, members))
            beside = [w for w in members if w.relation in _CLAUSES["beside"] and is_clause[w.index]]
            if beside and beside[0].index > word.index:
                clauses.append(extent(word, [w for w in members if w.index < beside[0].index]))
    return in_order(clauses)


def _heads_clause(word: Word, children: list[Word]) -> bool:
    relations = {universal(child.relation) for child in children}
    if relations.intersection(_CLAUSES["subjects"]):
        return True
    if word.relation == ud.ACL and ud.MARK not in relations:  # the letter signed by Ann
        return False
    is_predicate = word.pos in ("VERB", "AUX") or ud.COP in relations
    return is_predicate and universal(word.relation) in _CLAUSES["relations"]
