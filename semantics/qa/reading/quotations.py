"""Which words are quoted speech, when a quotation may run over several sentences."""

from semantics.results import Sentence

_LONGEST = 8  # sentences, after which an opening mark is taken for a stray
_SHORTEST = 3  # words; fewer are a term or a title


class Quotations:
    """Reads consecutive sentences."""

    def __init__(self) -> None:
        self._left = 0  # sentences that the open quotation may still take

    def quoted(self, sentence: Sentence) -> set[int]:
        segment, found, run = sentence.segment, set[int](), list[int]()
        is_continued = self._left > 0
        for place, (form, start) in enumerate(zip(segment.forms, segment.starts, strict=True)):
            if form not in ('"', "“", "”"):
                run += [place] * bool(self._left)
                continue
            before, after = segment.text[:start][-1:], segment.text[start + 1 : start + 2]
            opens = form == "“" or (form == '"' and after.isalnum() and not before.isalnum())
            if not opens:
                found.update(run if is_continued or len(run) >= _SHORTEST else ())
            run, is_continued, self._left = [], False, _LONGEST * opens
        self._left = max(self._left - 1, 0)
        return found.union(run)
