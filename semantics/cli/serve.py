"""`semantics serve`."""

import gc
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from semantics.cli.options import add_rule_options, engine_of
from semantics.errors import missing_extra


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=8000, help="0 takes any free one (default: %(default)s)")
    add(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="answer requests for this name too, besides localhost and IP addresses",
    )
    add("--store", type=Path, metavar="DB", help="the store of facts that questions are asked of")
    add_rule_options(parser)


def run(options: Namespace) -> None:
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise missing_extra("serving needs FastAPI and uvicorn", "web")
    from semantics.web.app import create_app
    from semantics.web.server import address_of, is_public, listen, server_for

    with listen(options.host, options.port) as listener:
        app = create_app(engine_of(options), options.store, [options.host, *options.allow_host])
        gc.freeze()  # the tables stay for good; collecting old engines need not walk them
        sys.setswitchinterval(0.0005)  # a small request gets the GIL back soon from a large one
        if is_public(listener):
            print("There is no login: anyone who can reach this port can use it.", file=sys.stderr)
        print(f"Serving on {address_of(listener)} (Ctrl-C stops)", file=sys.stderr, flush=True)
        server_for(app).run([listener])
