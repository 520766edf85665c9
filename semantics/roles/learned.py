"""The learned weights of a language's roles, as the build leaves them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semantics.roles.network import Network
from semantics.roles.shortlist import ContextWeights
from semantics.runtime.tables import Array, Table, read_only

VERB_FEATURES = ("is_listed", "is_usual", "is_duplicate")  # fields of an option


class RoleWeights(NamedTuple):
    """What adds to the rules' own weights."""

    verb: Array  # of the VERB_FEATURES: what the entry says of a role in a phrase's place
    context: ContextWeights
    network: Network


NO_CONTEXT = ContextWeights(read_only(np.empty(0, np.int32)), read_only(np.zeros(1, np.int8)))
NO_NETWORK = Network(
    NO_CONTEXT.codes, *(read_only(np.empty((0, 0), kind)) for kind in ("i1", "f4", "f4"))
)
# Where nothing was learned, the entries' English places count for nothing. A role that the verb
# has is still better under the verb's label than as an adjunct.
UNTRAINED = RoleWeights(np.array([0.0, 0.0, -2.0]), NO_CONTEXT, NO_NETWORK)


def write_weights(weights: RoleWeights, table: Table) -> None:
    context = {f"context_{name}": array for name, array in weights.context._asdict().items()}
    table.write(verb_weights=weights.verb, **context, **weights.network._asdict())


@lru_cache(8)  # engines share them, or each would map the files again
def load_weights(table: Table, uses_learned: bool) -> RoleWeights:
    if not table.folder.is_dir():
        return UNTRAINED
    verb = table.array("verb_weights").astype(float)
    if not uses_learned:
        return RoleWeights(verb, NO_CONTEXT, NO_NETWORK)
    context = ContextWeights(*(table.array(f"context_{name}") for name in ContextWeights._fields))
    return RoleWeights(verb, context, Network(*map(table.array, Network._fields)))
