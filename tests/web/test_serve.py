import re
import signal
import subprocess
import sys

import httpx
import pytest

from semantics.web.server import listen


def test_serve_listens_on_loopback_with_its_rules_and_stops_on_ctrl_c(tmp_path):
    (rules := tmp_path / "r.toml").write_text('words.blicket = { is_a = "hand_tool.n.01" }')
    command = [sys.executable, "-m", "semantics", "serve", "--port", "0", "--rules", rules]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = next(line for line in process.stderr if line.startswith("Serving"))
            url = re.search(r"http://127\.0\.0\.1:\d+/", line)[0]
            query = {"text": "She bought a blicket.", "without": ["lesk"]}
            response = httpx.post(f"{url}api/analyze", json=query, trust_env=False, timeout=60)
            assert "hand_tool.n.01" in response.text
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_a_port_in_use_is_reported(cli):
    with listen("127.0.0.1", 0) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1])
    assert outcome.status == 2 and "try another --port" in outcome.err


@pytest.mark.parametrize("port", ["-1", "65536"])
def test_a_port_out_of_range_is_reported(cli, port):
    assert "from 0 to 65535" in cli("serve", "--port", port).err
