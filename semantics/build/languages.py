"""The language identifier, from the Universal Declaration of Human Rights."""

from semantics.tables import Table
from semantics.text.identify import write_identifier

# ISO 639-1 codes, and their files in NLTK's udhr2.
_FILES = """
    am:amh ar:arb bg:bul bn:ben ca:cat cs:ces da:dan de:deu el:ell_monotonic en:eng es:spa
    fa:pes_1 fi:fin fr:fra gu:guj he:heb hi:hin hu:hun id:ind it:ita ja:jpn kn:kan ko:kor
    ml:mal mr:mar ne:nep nl:nld pa:pan pl:pol pt:por_BR ro:ron ru:rus sv:swe sw:swh ta:tam
    th:tha tl:tgl tr:tur uk:ukr ur:urd vi:vie zh:cmn_hans
"""


def declarations() -> dict[str, str]:
    """The text in each language."""
    from nltk.corpus import udhr2

    pairs = (entry.split(":") for entry in _FILES.split())
    return {code: " ".join(udhr2.raw(f"{name}.txt").split()) for code, name in pairs}


def build_languages(table: Table) -> None:
    write_identifier(declarations(), table)
