"""One sentence while it is resolved: what its phrases stand for so far."""

from semantics.discourse import binding
from semantics.discourse.agreement import Vocabulary
from semantics.discourse.antecedents import Antecedents
from semantics.discourse.nominals import Analysis, is_definite
from semantics.discourse.referents import Choice, Earlier, Reference, Referent
from semantics.discourse.salience import Site


class Scene:
    """Each of its tables is by head word."""

    def __init__(
        self, analysis: Analysis, antecedents: Antecedents, vocabulary: Vocabulary
    ) -> None:
        self.analysis, self.parse = analysis, analysis.parse
        self.antecedents, self.vocabulary = antecedents, vocabulary
        self.new: dict[int, Referent] = {}  # what each noun phrase would be as a first mention
        self.named: dict[int, list[Referent]] = {}  # whom each name may be of, the likeliest first
        self.joined: dict[int, Referent] = {}  # each coordination, by its first conjunct
        self.references: dict[int, Reference] = {}  # of the phrases that are done

    def referent_at(self, head: int) -> Referent | None:
        """Of a phrase that is done, or of a later one if that is already plain."""
        if head in self.references:
            return self.references[head].referent
        if head in self.named:
            return self.named[head][0]
        return None if is_definite(self.parse, head, self.vocabulary) else self.new.get(head)

    def barred(self, head: int, may_be_near_self: bool = False) -> set[Referent]:
        """What binding rules out. A pronoun may be near its subject: `Ann took it with her`."""
        parse = self.parse
        heads = binding.containers(parse, head)
        heads += (word for word in binding.commanded(parse, head) if word in self.named)
        if not (may_be_near_self and parse.marker(head) in self.vocabulary.words["near_self"]):
            heads += binding.coarguments(parse, self.analysis.clauses, head)
        referents = [referent for referent in map(self.referent_at, heads) if referent]
        return {*referents, *(member for referent in referents for member in referent.members)}

    def site(self, head: int) -> Site:
        site = Site(self.parse, self.analysis.clauses, head, self.antecedents.now)
        site.later = [namesakes[0] for name, namesakes in self.named.items() if name > head]
        site.topic = self.antecedents.topic
        return site

    def reference(self, choices: list[Choice]) -> Reference:
        """To the first choice. The rest are its alternatives."""
        (best, probability), *rivals = choices
        others = [member for rival, _ in rivals for member in rival.members or [rival]]
        antecedents = tuple(map(self._earlier, best.members or [best]))
        return Reference(best, antecedents, tuple(map(self._earlier, others)), probability)

    def _earlier(self, referent: Referent) -> Earlier:
        back = self.antecedents.now - referent.last_sentence
        return Earlier(referent, back, referent.last_heads[-1])
