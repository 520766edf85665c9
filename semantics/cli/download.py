"""`semantics download`."""

from argparse import ArgumentParser, Namespace

from semantics.knowledge.definitions import download_definitions


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--index", metavar="URL", help="the index.xml of a mirror of NLTK's data")


def run(options: Namespace) -> None:
    print(f"WordNet's definitions are in {download_definitions(options.index)}.")
