"""All that surrounds the rules: files, the table, saves, simulation. Nothing here draws on a screen."""

from pathlib import Path

from systems.core.wording.language import add_catalogs

add_catalogs(Path(__file__).parent / "locale")
