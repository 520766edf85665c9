"""A frame as HTML: its roles marked on the text, and the reasons for them."""

from collections.abc import Sequence
from itertools import groupby

from semantics.formats.html_reasons import argument_html, hypernym_path
from semantics.formats.markup import Content, Markup, tag
from semantics.formats.table import status_of
from semantics.languages.language import Language
from semantics.results import Argument, Dropped, Frame, Sentence, Violation

# Roles of one family share a colour. Each is also named, so colour is never the only sign.
_FAMILIES = {
    "actor": "agent causer co_agent experiencer pivot affector",
    "undergoer": "patient theme co_patient co_theme stimulus topic product result",
    "means": "instrument material manner asset",
    "receiver": "recipient beneficiary maleficiary",
    "setting": "location source goal destination initial_location path trajectory time duration",
}
_FAMILY = {role: family for family, roles in _FAMILIES.items() for role in roles.split()}


def role_keys(frame: Frame) -> list[object]:
    """What two readings must share to have the same frame."""
    return [(frame.predicate, argument.role, argument.head) for argument in frame]


def frame_html(
    sentence: Sentence, frame: Frame, shared: set[object], explain: Language | None
) -> Markup:
    """The arguments that are not `shared` by every reading stand out."""
    disputed = [a for a, key in zip(frame, role_keys(frame), strict=True) if key not in shared]
    about = filter(None, [frame.sense, frame.verb_class, frame.roleset])
    head = tag("div.row.note", (tag("span", name) for name in ("role", "rule", "probability")))
    rows = (argument_html(sentence, argument, explain) for argument in frame)
    return tag(
        "div.frame",
        _marked(sentence, frame, "disputed", disputed),
        tag(
            "p.about",
            tag("b", frame.lemma),
            tag("span.note", " ", " · ".join(about)),
            ((" ", tag("span.badge", status)) for status in status_of(frame)),
        ),
        tag("div.arguments", head, rows) if frame.arguments else None,
        (
            tag("div.violation", tag("p", tag("b", v.kind), " ", v.reason), _broken_path(v))
            for v in frame.violations
        ),
        data_key=f"frame {frame.predicate}",
    )


def _marked(sentence: Sentence, frame: Frame, style: str, singled: Sequence[Argument]) -> Markup:
    """The stretch of text that the frame covers, with each role under its words."""
    owners: dict[int, Argument | Frame] = {}
    for argument in sorted(frame, key=lambda a: -len(range(*a.span))):  # the narrowest wins
        owners |= dict.fromkeys(range(*argument.span), argument)
    owners[frame.predicate] = frame
    pieces: list[Content] = []
    for owner, group in groupby(range(min(owners), max(owners) + 1), owners.get):
        places = list(group)
        text = tag("span", sentence.segment.phrase(places[0], places[-1] + 1))
        if isinstance(owner, Argument):
            classes = f"{_FAMILY.get(owner.role, 'other')}.{style if owner in singled else ''}"
            label = f"{owner.role} = {owner.referent}" if owner.referent else owner.role
            pieces += [tag(f"span.role.{classes}", text, " ", tag("small", label)), " "]
        elif owner:
            pieces += [tag("span.role.predicate", text, " ", tag("small", "predicate")), " "]
        else:
            pieces += [text, " "]
    return tag("p.marked", pieces, lang=sentence.lang)


def dropped_html(sentence: Sentence, dropped: Dropped) -> Markup:
    blamed = [(f, v) for f in dropped.frames for v in f.violations if v.reason == dropped.reason]
    return tag(
        "section.dropped",
        tag("h3", "Dropped"),
        (_marked(sentence, f, "broken", f.all(v.role)) for f, v in blamed[:1]),
        tag("p", dropped.reason),
        _broken_path(blamed[0][1]) if blamed else hypernym_path(dropped.path, None),
    )


def _broken_path(violation: Violation) -> Markup:
    return hypernym_path(violation.path, tag("li.unmet", f"✗ must be {violation.expected}"))
