import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from distributed import LocalCluster

TEXT = "".join(f"The farmer sold {number} old horses to a neighbour.\n" for number in range(4000))
FLAGS = ("analyze", "--lines", "--format", "json", "--file", "-")


@pytest.mark.filterwarnings("ignore")
def test_a_worker_killed_midway_changes_nothing(cli):
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster:
        killed = []

        def kill_a_busy_worker():
            deadline = time.monotonic() + 60
            while not killed and time.monotonic() < deadline:
                for worker in list(cluster.scheduler.workers.values()):
                    if worker.processing and not killed:
                        killed.append(cluster.workers[worker.name].pid)
                        os.kill(killed[0], signal.SIGKILL)
                time.sleep(0.01)

        killer = threading.Thread(target=kill_a_busy_worker)
        killer.start()
        outcome = cli(*FLAGS, "--scheduler", cluster.scheduler_address, stdin=TEXT)
        killer.join()
    assert killed
    assert outcome.status == 0
    assert outcome.out.splitlines() == cli(*FLAGS, stdin=TEXT).out.splitlines()


@pytest.mark.filterwarnings("ignore")
def test_a_cluster_that_closes_gives_one_message(tmp_path):
    (path := tmp_path / "long.txt").write_text(TEXT * 20)
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", processes=False, protocol="tcp", **options) as cluster:
        command = [*FLAGS[:-1], path, "--scheduler", cluster.scheduler_address]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        process = subprocess.Popen([sys.executable, "-m", "semantics", *command], **pipes)
        process.stdout.readline()
    _, errors = process.communicate(timeout=120)
    assert process.returncode == 2
    assert len(errors.splitlines()) == 1 and "Dask cluster" in errors
