"""The XML lexicons, as they are distributed."""

import tarfile
from functools import cache
from pathlib import Path
from xml.etree import ElementTree


@cache
def xml_roots(archive: Path) -> list[ElementTree.Element]:
    """The root of each XML file in a tar archive, by file name."""
    with tarfile.open(archive) as tar:
        roots = {
            member.name: ElementTree.parse(file).getroot()
            for member in tar
            if member.name.endswith(".xml") and (file := tar.extractfile(member))
        }
    return [roots[name] for name in sorted(roots)]
