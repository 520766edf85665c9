"""The steps from a batch of clauses to their scored options, as one kernel."""

from semantics.knowledge.verb_entries import EntryArrays
from semantics.roles.encoding import Batch
from semantics.roles.learned import RoleWeights
from semantics.roles.network import score_labels
from semantics.roles.rule_table import RuleArrays
from semantics.roles.shortlist import MARGIN, Senses, doubt_light_verbs, score_entries, shortlist
from semantics.roles.votes import Poll, poll
from semantics.runtime.kernels import Kernel
from semantics.runtime.tables import Array


@Kernel
def score_options(
    batch: Batch,
    senses: Senses,
    filled: Array,
    lexicon: EntryArrays,
    rules: RuleArrays,
    weights: RoleWeights,
) -> tuple[Array, Poll]:
    """The candidates, and each phrase's options with all parts of their scores but the cost.

    `filled`: by phrase, the roles that the others in its clause have.
    """
    candidates = score_entries(batch, lexicon, senses, weights.context)
    doubt_light_verbs(candidates, lexicon)
    candidates = shortlist(candidates, MARGIN)
    scored = poll(batch, lexicon, rules, candidates, filled)
    if_listed, if_usual, if_duplicate = weights.verb
    for option in scored.options:
        option["verb"] = if_listed * option["is_listed"] + if_usual * option["is_usual"]
        option["verb"] += if_duplicate * option["is_duplicate"]
    if len(weights.network.codes):
        score_labels(batch, lexicon, scored, weights.network)
    return candidates, scored
