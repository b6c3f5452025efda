"""One folder's translations into one language."""

import gettext
import warnings
from functools import cache
from io import BytesIO
from pathlib import Path

#: gettext's mark between an entry's context and its English.
CONTEXT_END = "\x04"
HEADER = {"MIME-Version": "1.0", "Content-Type": "text/plain; charset=UTF-8", "Content-Transfer-Encoding": "8bit"}


class _Catalog(gettext.GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    def entries(self) -> dict[str, str]:
        """All of them, because typed words are looked up backwards."""
        return {key: text for key, text in self._catalog.items() if key and isinstance(key, str)}


def compiled_path(folder: Path, code: str) -> Path:
    return folder / code / "LC_MESSAGES" / "fracas.mo"


def compile_po(source: Path) -> bytes:
    import polib  # type: ignore[import-untyped]

    catalog = polib.pofile(source.read_text(encoding="utf-8-sig"))
    catalog.metadata = HEADER
    return bytes(catalog.to_binary())


@cache
def read_catalog(folder: Path, code: str) -> dict[str, str]:
    """The finished entries. A plug-in game may bring only its `.po`, which is slower to read."""
    compiled, source = compiled_path(folder, code), folder / f"{code}.po"
    if compiled.is_file():
        return _Catalog(BytesIO(compiled.read_bytes())).entries()
    try:
        return _Catalog(BytesIO(compile_po(source))).entries() if source.is_file() else {}
    except (OSError, UnicodeError) as error:
        warnings.warn(f"{source} cannot be read, so its game stays in English: {error}", stacklevel=1)
        return {}
