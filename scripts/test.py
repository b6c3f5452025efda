"""Run the linters, the type check, the import check and the tests. Arguments go to pytest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import ROOT, programs

CHECKS = (["ruff", "check", "."], ["ruff", "format", "--check", "--quiet", "."], ["mypy"], ["lint-imports"])
# Many tests wait for a terminal or a client, so one more worker than there are cores keeps those busy.
TESTS = ["pytest", "-q", "-n", str(min(12, (os.cpu_count() or 1) + 1)), "--dist", "worksteal", *sys.argv[1:]]


def run(command: list[str], output: int | None = subprocess.PIPE) -> subprocess.CompletedProcess[bytes]:
    name, *rest = command
    return subprocess.run([str(folder / name), *rest], cwd=ROOT, stdout=output, stderr=subprocess.STDOUT, check=False)


# The tests start hundreds of processes, which should not each compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
folder = programs("dev")
with ThreadPoolExecutor(1) as beside:
    checks = beside.map(run, CHECKS)
    results = [run(TESTS, None), *checks]
sys.stdout.buffer.write(b"".join(result.stdout or b"" for result in results))
failed = [command[0] for command, result in zip((TESTS, *CHECKS), results, strict=True) if result.returncode]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
