"""A private environment for this checkout, made on first use and again when the dependencies change."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def create(home: Path, *options: str) -> None:
    """A Python from uv or mise finds its libraries from where it really lies: it can be linked to, but not copied."""
    python = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
    for program in home.glob("bin/python*"):
        program.unlink()  # It may be such a copy, which `venv` would not replace with a link.
    if subprocess.run([python, "-m", "venv", *options, str(home)], check=False).returncode:
        sys.exit("The environment could not be made. On Debian or Ubuntu, install the package python3-venv.")


def programs(extra: str = "") -> Path:
    """The folder of the environment's programs, with Fracas and its `extra` installed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Fracas needs Python 3.11 or later.")
    home = ROOT / ".venv"
    folder = home / ("Scripts" if os.name == "nt" else "bin")
    stamp = home / f"installed-{extra}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if not stamp.exists() or stamp.read_text(encoding="utf-8") != wanted:
        print("Setting up .venv; this is needed only once.", file=sys.stderr)
        create(home)
        target = f"{ROOT}[{extra}]" if extra else str(ROOT)
        install = [
            str(folder / "python"),
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            # The tests compile what they import, which is a small part of the tools.
            *(["--no-compile"] if extra else []),
            "--editable",
            target,
        ]
        if subprocess.run(install, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
            sys.exit("The dependencies could not be installed. Check the network, and run this again.")
        stamp.write_text(wanted, encoding="utf-8")
    return folder
