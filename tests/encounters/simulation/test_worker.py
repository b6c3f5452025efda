import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import pytest

from encounters.simulation.worker import Worker


def test_a_worker_answers_in_order_and_is_stopped_in_mid_call():
    with Worker() as worker:
        failing, dropped, working = worker.submit(int, "x"), worker.submit(abs, 1), worker.submit(int, "11", base=2)
        dropped.cancel()
        assert (type(failing.exception(60)), working.result(60)) == (ValueError, 3)
        endless = worker.submit(time.sleep, 10_000)
    for call in (endless, worker.submit(abs, 1)):
        with pytest.raises(BrokenExecutor):
            call.result(0)


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from encounters.simulation.worker import Worker\n"
        "print('once')\n"
        "with Worker() as worker: print(worker.submit(abs, -2).result())",
        encoding="utf-8",
    )
    assert subprocess.run([sys.executable, script], capture_output=True, check=True).stdout.split() == [b"once", b"2"]
