"""The thematic roles, and their PropBank labels."""

from collections.abc import Iterable

# VerbNet 3.4's roles.
CORE_ROLES = frozenset(
    """affector agent asset attribute axis beneficiary causer circumstance co_agent co_patient
    co_theme destination duration eventuality experiencer extent goal initial_location
    initial_state instrument location maleficiary manner material path patient pivot precondition
    product recipient reflexive result source stimulus subeventuality theme topic trajectory
    value""".split()  # noqa: SIM905
)
# Any verb may take these, whatever its class lists.
ADJUNCT_LABELS = {
    "instrument": ("ARGM-MNR",),
    "beneficiary": ("ARGM-GOL",),
    "co_agent": ("ARGM-COM",),
    "time": ("ARGM-TMP",),
    "location": ("ARGM-LOC",),
    "source": ("ARGM-DIR",),
    "goal": ("ARGM-GOL", "ARGM-DIR"),
    "manner": ("ARGM-MNR",),
    "extent": ("ARGM-EXT",),
    "purpose": ("ARGM-PRP",),
    "cause": ("ARGM-CAU",),
    "negation": ("ARGM-NEG",),
    "modal": ("ARGM-MOD",),
    "modifier": ("ARGM-ADV", "ARGM-DIS", "ARGM-PRD", "ARGM-ADJ"),
}
ROLES = CORE_ROLES | set(ADJUNCT_LABELS)
ROLE_NAMES = ("", *sorted(CORE_ROLES), *sorted(ROLES - CORE_ROLES))  # as tables number them
ROLE_NUMBERS = {role: number for number, role in enumerate(ROLE_NAMES)}

CORE_LABELS = ("ARG0", "ARG1", "ARG2", "ARG3", "ARG4", "ARG5", "ARGM-PRR")  # PRR: of a light verb
NO_LABEL = "none"
LABELS = (
    *CORE_LABELS,
    *dict.fromkeys(label for labels in ADJUNCT_LABELS.values() for label in labels),
    NO_LABEL,
)

PARTS_OF_SPEECH = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN"),
    *("PUNCT", "SCONJ", "SYM", "VERB", "X"),
)
POSITIONS = frozenset(
    """subject object indirect_object oblique complement open_complement adverbial adverb auxiliary
    particle discourse expletive possessor compound attribute""".split()  # noqa: SIM905
)
# What a preference or a restriction may name instead of a role. The subject of a passive is an
# object here, and its by-phrase a subject.
DEEP_SLOTS = ("subject", "object")
CUES = (
    "position",
    "case",
    "animacy",
    "restrictions",
    "lesk",
    "learned",
)  # that can be switched off


def label_bits(labels: Iterable[str]) -> int:
    """A set of labels as one number, with a bit for each of LABELS."""
    return sum({1 << LABELS.index(label) for label in labels})


def role_bits(roles: Iterable[str]) -> int:
    """A set of roles as one number, with a bit for each of ROLE_NAMES."""
    return sum({1 << ROLE_NUMBERS[role] for role in roles})
