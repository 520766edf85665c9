"""Three parsers that show every step: top-down, bottom-up, and the chart with dotted arcs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from semantics.corpora.files import PathName
from semantics.errors import GrammarError, InputError, unknown
from semantics.knowledge.sources import Source
from semantics.methods.english import language
from semantics.methods.parsing.word_grammars import Production, WordGrammar
from semantics.parsing.trees import flattened

MOST_WORDS, MOST_STEPS, MOST_TREES = 30, 20_000, 100

Branch = list[Any]  # a label, then branches or a word's index
Key = tuple[str, int, int]  # a constituent: its label, start and end
Arc = tuple[Production, int, int, int]  # the children that it has found, its start and its end


class Step(NamedTuple):
    """One line of a trace."""

    action: str
    detail: str
    state: str


@dataclass
class Trace:
    """The steps that a parser took, and the trees that it found."""

    words: list[str]
    steps: list[Step] = field(default_factory=list)
    trees: list[str] = field(default_factory=list)  # in brackets; the first MOST_TREES

    def __str__(self) -> str:
        width = max((len(step.detail) for step in self.steps), default=0)
        lines = [
            f"{number:>3}  {action:<9}  {detail:<{width}}  {state}".rstrip()
            for number, (action, detail, state) in enumerate(self.steps, 1)
        ]
        count = f"{len(self.trees) or 'no'} {'parses' if len(self.trees) > 1 else 'parse'}"
        if len(self.trees) == MOST_TREES:
            count = f"the first {count}"
        return "\n".join([*lines, count, *self.trees])

    def note(self, action: str, detail: object, state: str) -> None:
        if len(self.steps) == MOST_STEPS:
            raise InputError(
                f"the trace is over the limit of {MOST_STEPS:,} steps; "
                "try a shorter sentence, or the chart, which repeats no work"
            )
        self.steps.append(Step(action, str(detail), state))

    def state(self, symbols: Sequence[str], place: int) -> str:
        return f"[{' '.join(symbols)}] {' '.join(self.words[place:])}".rstrip()


def _top_down(grammar: WordGrammar, tags: list[list[str]], log: Trace) -> Iterator[Branch]:
    """Depth first. A state is the symbols still wanted, and the words still unread."""
    if cycle := grammar.left_recursion():
        raise GrammarError(
            f"{grammar.name} is left-recursive ({cycle}), so a top-down parser would never stop; "
            "recurse on the right (Lark's * and + recurse on the left), or use the chart"
        )

    def search(wanted: tuple[str, ...], place: int) -> Iterator[list[Branch]]:
        """Each way to make the wanted symbols from the rest of the words."""
        state = log.state(wanted, place)
        if not wanted and place == len(tags):
            log.note("accept", "", state)
            yield []
        elif not wanted or place == len(tags):
            log.note("fail", "no words are left" if wanted else "words are left", state)
        elif wanted[0] not in grammar.patterns:
            for number, rule in enumerate(r for r in grammar.rules if r.parent == wanted[0]):
                if number:
                    log.note("backtrack", "", state)
                following, size = rule.children + wanted[1:], len(rule.children)
                log.note("expand", rule, log.state(following, place))
                for made in search(following, place):
                    yield [[rule.parent, *made[:size]], *made[size:]]
        elif wanted[0] in tags[place]:
            log.note(
                "match", f"{wanted[0]} -> {log.words[place]}", log.state(wanted[1:], place + 1)
            )
            yield from ([[wanted[0], place], *made] for made in search(wanted[1:], place + 1))
        else:
            log.note("fail", f"{log.words[place]} is not {wanted[0]}", state)

    return (made[0] for made in search((grammar.goal,), 0))


def _bottom_up(grammar: WordGrammar, tags: list[list[str]], log: Trace) -> Iterator[Branch]:
    """Shift-reduce with backtracking. A state is the stack, and the words still unread."""

    def search(stack: list[Branch], place: int) -> Iterator[Branch]:
        labels = tuple(branch[0] for branch in stack)
        state = log.state(labels, place)
        moves = [
            ("reduce", str(rule), [*stack[:-size], [rule.parent, *stack[-size:]]], place)
            for rule in grammar.rules
            if labels[-(size := len(rule.children)) :] == rule.children
        ]
        moves += [
            ("shift", f"{tag} -> {log.words[place]}", [*stack, [tag, place]], place + 1)
            for tag in (tags[place] if place < len(tags) else ())
        ]
        if place == len(tags) and labels == (grammar.goal,):
            log.note("accept", "", state)
            yield stack[0]
        elif not moves:
            log.note("fail", "no rule applies", state)
        for number, (action, detail, following, after) in enumerate(moves):
            if number:
                log.note("backtrack", "", state)
            log.note(action, detail, log.state([branch[0] for branch in following], after))
            yield from search(following, after)

    return search([], 0)


def _chart(grammar: WordGrammar, tags: list[list[str]], log: Trace) -> Iterator[Branch]:
    """Bottom-up from an agenda. Each constituent and each arc is entered once."""
    makers: dict[Key, list[Arc | int]] = defaultdict(list)  # finished arcs, or a word
    links: dict[Arc, list[tuple[Arc, Key]]] = defaultdict(list)  # the arc before, and the child
    waiting: dict[tuple[str, int], list[Arc]] = defaultdict(list)  # by what they want, and where

    def trees(key: Key) -> Iterator[Branch]:
        label, _, _ = key
        for maker in makers[key]:
            rows = [[maker]] if isinstance(maker, int) else children(maker)
            yield from ([label, *row] for row in rows)

    def children(arc: Arc) -> Iterator[list[Branch]]:
        _, dot, _, _ = arc
        if not dot:
            yield []
        for before, key in links[arc]:
            yield from ([*row, tree] for row in children(before) for tree in trees(key))

    for end, categories in enumerate(tags, 1):
        agenda = [(tag, end - 1, end) for tag in categories]
        makers.update({key: [end - 1] for key in agenda})
        for key in agenda:
            label, start, _ = key
            word = f" -> {log.words[start]}" if label in categories else ""
            log.note("enter", label + word, f"{start}-{end}")
            opened = [(r, 0, start, start) for r in grammar.rules if r.children[0] == label]
            for before in (*opened, *waiting[label, start]):
                rule, dot, first, _ = before
                links[arc := (rule, dot + 1, first, end)].append((before, key))
                if len(links[arc]) > 1:
                    log.note("pack", rule.dotted(dot + 1), f"{first}-{end}")
                elif dot + 1 < len(rule.children):
                    log.note("extend" if dot else "open", rule.dotted(dot + 1), f"{first}-{end}")
                    waiting[rule.children[dot + 1], end].append(arc)
                else:
                    log.note("complete", rule.dotted(dot + 1), f"{first}-{end}")
                    made = (rule.parent, first, end)
                    if made not in makers:
                        agenda.append(made)
                    makers[made].append(arc)
    return trees((grammar.goal, 0, len(tags)))


STRATEGIES: dict[str, Callable[[WordGrammar, list[list[str]], Trace], Iterator[Branch]]] = {
    "top-down": _top_down,
    "bottom-up": _bottom_up,
    "chart": _chart,
}


def trace(
    grammar: PathName | Source, sentence: str | Sequence[str], strategy: str = "chart"
) -> Trace:
    """Parse a sentence, or a list of words, with a Lark grammar whose terminals are words.

    A final stop that the grammar lacks is passed over.
    """
    if strategy not in STRATEGIES:
        raise InputError(unknown("strategy", strategy, STRATEGIES))
    rules = WordGrammar(Source.read(grammar))
    is_text = isinstance(sentence, str)
    words = language().splitter.tokenizer.tokenize(str(sentence))[0] if is_text else list(sentence)
    if words and words[-1] in (".", "!", "?") and not rules.categories(words[-1]):
        words.pop()
    if not 0 < len(words) <= MOST_WORDS:
        raise InputError(f"a trace takes from 1 to {MOST_WORDS} words, not {len(words)}")
    tags, log = [rules.categories(word) for word in words], Trace(words)
    if [] in tags:
        word = words[tags.index([])]
        raise InputError(f'{rules.name} lacks {word!r}; add it to a category, as in N: "{word}"')
    try:
        derived = islice(STRATEGIES[strategy](rules, tags, log), MOST_TREES)
        log.trees = [flattened(tree, len(words)).bracketed(words) for tree in derived]
    except RecursionError:
        raise InputError("the derivation is too deep to trace; try a shorter sentence") from None
    return log
