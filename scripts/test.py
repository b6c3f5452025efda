"""Run the linters, the type check, the import check and the tests. Arguments go to pytest."""

import os
import subprocess
import sys

from environment import ROOT, programs

CHECKS = (
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "--quiet", "."],
    ["mypy"],
    ["lint-imports"],
    ["pytest", "-q", "-n", "auto", *sys.argv[1:]],
)

# The tests start hundreds of processes, which should not each compile the project again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
folder = programs("dev")
failed = [
    name for name, *rest in CHECKS if subprocess.run([str(folder / name), *rest], cwd=ROOT, check=False).returncode
]
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
