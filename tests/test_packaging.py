import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_a_wheel_plays_a_shipped_encounter_in_french_from_another_folder(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run(
        [*pip, "wheel", "--no-deps", "--no-index", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT], check=True
    )
    subprocess.run(
        [
            *pip,
            "install",
            "--no-compile",
            "--no-deps",
            "--no-index",
            "--target",
            tmp_path / "site",
            *tmp_path.glob("*.whl"),
        ],
        check=True,
    )
    script = "import sys, tui.cli; print(tui.__file__, file=sys.stderr); tui.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "play", "cold-store", "--json", "--lang", "fr"],
        input="auto all\n",
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        check=True,
    )
    assert done.stderr.startswith(str(tmp_path / "site"))
    last = json.loads(done.stdout.splitlines()[-1])
    assert last["winner"]
    assert any(" attaque " in line for line in last["log"])
