import threading

import pytest

from semantics.web.app import create_app
from semantics.web.server import address_of, listen, server_for


@pytest.fixture(scope="session")
def url(engine):
    """A real server, on a free port of the loopback interface."""
    server = server_for(create_app(engine, hosts=["lab.test"]))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield address_of(listener)
        server.should_exit = True
        thread.join()
