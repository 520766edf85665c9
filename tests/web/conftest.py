import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from semantics.web.app import create_app
from semantics.web.server import address_of, listen, server_for

expect.set_options(timeout=20_000)


@contextmanager
def serving(app):
    """A real server, on a free port of the loopback interface."""
    server = server_for(app)
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield address_of(listener)
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="package")
def url(engine, tmp_path_factory):
    store = tmp_path_factory.mktemp("web") / "facts.db"
    with serving(create_app(engine, store, hosts=["lab.test"])) as address:
        yield address


@pytest.fixture(scope="package")
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture
def visitor(client):
    """Another user of the store, which is left empty."""
    yield client
    for name in client.get("/api/sources").json()["sources"]:
        client.delete("/api/sources", params={"name": name})


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not path:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def tab(browser, url):
    """Fails the test on a script error, a breach of policy or a request elsewhere."""
    faults, permissions = [], ["clipboard-read", "clipboard-write"]
    with browser.new_context(base_url=url, permissions=permissions) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(url) or faults.append(r.url))
        yield page
    assert faults == []
