"""The manual's examples are run as they stand, each page in an empty folder.

A `toml` block that starts with `# NAME.toml` is written to that file, the `$` lines of a `console` block are run by the
shell, and `python` blocks are run as one script.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tui.keymap import ALL_KEYS, SCREEN_KEYS

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Its code is a package, which another test installs and plays.
WITH_EXAMPLES = [
    page
    for page in PAGES
    if page.name != "adding-a-game.md" and re.search("```(console|python)", page.read_text("utf-8"))
]


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=name_of)
@pytest.mark.long(but=["README.md", "encounters.md"])
def test_the_examples_run(page, tmp_path):
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    def run(command):
        done = subprocess.run(
            command,
            shell=isinstance(command, str),
            cwd=tmp_path,
            env=environment,
            input=b"",
            capture_output=True,
            check=False,
        )
        assert done.returncode == 0, f"{command}\n{done.stderr.decode()}"

    script = ""
    for language, text in BLOCK.findall(page.read_text("utf-8")):
        if language == "toml" and (named := re.match(r"# (\S+\.toml)\n", text)):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text, encoding="utf-8")
        elif language == "console":
            for command in re.findall(r"^\$ (.*)", text, re.MULTILINE):
                run(command)
        elif language == "python":
            script += text
    if script:
        run([sys.executable, "-c", script])


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [
        name_of(page) for page in PAGES if page.name != "README.md" and page.relative_to(ROOT).as_posix() not in readme
    ] == []


def test_every_key_that_can_be_changed_is_documented():
    manual = (ROOT / "docs" / "settings.md").read_text("utf-8")
    names = [*ALL_KEYS, *(name for screen in SCREEN_KEYS.values() for name in screen)]
    assert [name for name in names if f"`{name}`" not in manual] == []
