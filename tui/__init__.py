"""What a person touches: the command line, the screens, line mode and SSH."""

from pathlib import Path

from systems.core.wording.language import add_catalogs

#: Where a hosted table listens, unless told otherwise.
USUAL_PORT = 2222

add_catalogs(Path(__file__).parent / "locale")
