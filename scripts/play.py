"""Run `fracas` from this checkout, with any arguments."""

import signal
import subprocess
import sys

from environment import programs

command = [str(programs() / "python"), "-m", "fracas", *sys.argv[1:]]
# Ctrl+C is for Fracas to handle. A handler, unlike SIG_IGN, is not passed on to it.
signal.signal(signal.SIGINT, lambda number, frame: None)
sys.exit(subprocess.run(command, check=False).returncode)
