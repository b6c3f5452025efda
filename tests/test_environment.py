import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parent.parent / "scripts"


@pytest.mark.skipif(os.name == "nt", reason="Windows has launchers in place of links")
def test_the_environment_links_to_where_python_really_lies(tmp_path):
    """As uv and mise offer theirs: by a link in a folder of programs. A failed start has left a copy behind."""
    real, home = Path(os.path.realpath(sys._base_executable)), tmp_path / ".venv"
    (tmp_path / "python3").symlink_to(real)
    (home / "bin").mkdir(parents=True)
    (home / "bin/python").write_text("a broken copy", encoding="utf-8")
    script = "import environment, pathlib, sys; environment.create(pathlib.Path(sys.argv[1]), '--without-pip')"
    subprocess.run([tmp_path / "python3", "-B", "-c", script, home], cwd=SCRIPTS, check=True)
    assert (home / "bin/python").resolve() == real
    assert f"home = {real.parent}\n" in (home / "pyvenv.cfg").read_text(encoding="utf-8")
