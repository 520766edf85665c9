"""The XML files of VerbNet and PropBank, from a folder or a tar archive."""

import tarfile
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree


@cache
def xml_roots(source: Path) -> list[ElementTree.Element]:
    """The root of each XML file, in the order of their names."""
    if source.is_dir():
        files = {path.name: path.read_bytes() for path in source.glob("*.xml")}
    else:
        with tarfile.open(source) as tar:
            files = {
                member.name: file.read()
                for member in tar
                if member.name.endswith(".xml") and (file := tar.extractfile(member))
            }
    return [_root_of(files[name]) for name in sorted(files)]


def _root_of(document: bytes) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(document)
    except ElementTree.ParseError:
        parser = _LenientParser()
        parser.feed(document.decode())
        return parser.tree.close()


class _LenientParser(HTMLParser):
    """Reads past an end tag that is missing or doubled. PropBank publishes two malformed files."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = ElementTree.TreeBuilder()
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tree.start(tag, {name: value or "" for name, value in attrs})
        self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._open:
            self.tree.end(self._open.pop())

    def handle_data(self, data: str) -> None:
        self.tree.data(data)
