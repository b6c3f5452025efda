"""Bring the `locale/*.po` catalogs up to date with the source, compile them, and list what is left to translate."""

import ast
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import polib

from encounters.combatants import combatant_kinds
from encounters.files.library import LIBRARY
from encounters.files.templates import bestiary
from encounters.overrides.catalogue import overrides_of
from encounters.views.naming import shipped_labels
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, kinds_of
from systems.core.wording.catalog import HEADER, compile_po, compiled_path
from systems.core.wording.language import COMMAND_WORDS, LANGUAGES, SHARED_TERMS
from systems.core.wording.text import slug
from systems.registry import load_system

ROOT = Path(__file__).parent.parent
CORE, ENCOUNTERS, TUI = ROOT / "systems" / "core", ROOT / "encounters", ROOT / "tui"
#: Each game's name, by its folder.
NAMES = {
    path.parent: import_module(f"systems.{path.parent.name}").SYSTEM.name
    for path in sorted(ROOT.glob("systems/*/rules.toml"))
    if path.parent != CORE
}
GAMES = {name: folder for folder, name in NAMES.items()}
PACKAGES = (CORE, ENCOUNTERS, TUI, *GAMES.values())
#: Calls whose literal arguments are words of the game, and which of the arguments.
_WORD_CALLS = {
    **dict.fromkeys(("accept", "sees", "choice"), slice(None)),
    **dict.fromkeys(("term", "Move", "Twist", "Phase"), slice(1)),
    "Roll": slice(1, 2),
}
_USAGE_CALLS = ("Override", "TableCommand", "AnswerHelp")
#: A sentence has no context. A word has a game's name, `term` or `command`.
Key = tuple[str, str]


@cache
def _nodes(package: Path) -> list[ast.AST]:
    paths = sorted(package.rglob("*.py"))
    if package == CORE:
        paths += [ROOT / "systems" / "registry.py", *sorted((ROOT / "fracas").glob("*.py"))]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def _arguments(package: Path, calls: Mapping[str, slice]) -> Iterator[str]:
    for node in _nodes(package):
        if isinstance(node, ast.Call) and (name := getattr(node.func, "id", getattr(node.func, "attr", ""))) in calls:
            given = [*node.args[calls[name]], *(named.value for named in node.keywords if named.arg == "detail")]
            for argument in given:
                for part in argument.elts if isinstance(argument, ast.Tuple) else [argument]:
                    if isinstance(part, ast.Constant) and isinstance(part.value, str):
                        yield part.value


def _values(document: Any, *keys: str) -> Iterator[str]:
    """The texts under these keys, at any depth."""
    for key, value in document.items() if isinstance(document, dict) else enumerate(document):
        if isinstance(value, dict | list):
            yield from _values(value, *keys)
        elif key in keys and isinstance(value, str):
            yield value


@cache
def _documents(folder: Path) -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(folder.glob("*.toml"))]


def _sentences_in(package: Path) -> Iterator[str]:
    yield from _arguments(package, {"_": slice(1), "N_": slice(1)})
    yield from _values(_documents(package), "about")
    if package == ENCOUNTERS:
        # The home screen lists the library without loading any game.
        for name in GAMES:
            yield from _values(_documents(LIBRARY / name), "title", "about")
    elif package in NAMES:
        yield load_system(NAMES[package]).title
        yield from _values(_documents(LIBRARY / NAMES[package]), "notes", "text")


@cache
def sentences() -> dict[str, Path]:
    """Each sentence, and its one catalog: if several packages use it, one that is loaded with them all."""
    homes: dict[str, Path] = {}
    for package in PACKAGES:
        for sentence in filter(None, _sentences_in(package)):
            home = homes.setdefault(sentence, package)
            if home != package and (home, package) != (ENCOUNTERS, TUI):
                homes[sentence] = CORE
    return homes


def _words_of(known: Mapping[str, Kind], rules: Mapping[str, Any]) -> Iterator[str]:
    for key, kind in known.items():
        yield key
        kind = kind.item if isinstance(kind, kinds.ListOf) else kind
        if isinstance(kind, kinds.Word):
            yield from rules[kind.choices] if isinstance(kind.choices, str) else kind.choices
        elif isinstance(kind, kinds.Scores):
            yield from kind.usual
        elif isinstance(kind, kinds.Record):
            yield from (*rules.get(kind.catalogue, ()), *_words_of(kinds_of(kind.record), rules))


def _spaced(words: Any) -> set[str]:
    return {word.replace("_", " ") for word in words if any(map(str.isalpha, word))}


def _usage_words(package: Path) -> set[str]:
    usages = [*_arguments(package, dict.fromkeys(_USAGE_CALLS, slice(1)))]
    for node in _nodes(package):
        if isinstance(node, ast.keyword) and node.arg == "metavar" and isinstance(node.value, ast.Constant):
            usages.append(str(node.value.value))
    return {word for usage in usages for word in re.findall("[A-Za-z]{2,}", usage)}


def vocabulary(package: Path) -> set[str]:
    """The words that are seen to need translating without playing. The tests play to find the rest."""
    words = {*_arguments(package, _WORD_CALLS), *_usage_words(package)}
    if package in NAMES:
        system, library = load_system(NAMES[package]), _documents(LIBRARY / NAMES[package])
        words.update(_words_of(combatant_kinds(system), system.rulebook.defaults))
        words.update(_words_of(kinds_of(system.scene), system.rulebook.defaults))
        words.update(
            system.effect_keys, overrides_of(system), bestiary(system), _values(library, "name", "side", "alias")
        )
        words.update(shipped_labels(system))
        words.update(system.rulebook.defaults)
        scores = (value for sheet in bestiary(system).values() for value in sheet.values() if isinstance(value, dict))
        words.update(name for table in scores for name in table)
    return _spaced(words)


@cache
def _source_text(package: Path) -> str:
    folders = [package, LIBRARY / NAMES[package]] if package in NAMES else [ROOT / "systems", ENCOUNTERS, TUI]
    paths = (path for folder in folders for pattern in ("*.py", "*.toml") for path in folder.rglob(pattern))
    text = " ".join(path.read_text(encoding="utf-8") for path in paths).replace("_", " ")
    # Some command words are made from a name in `rules.toml`.
    return text + (slug.__wrapped__(text) if package in NAMES else "")


def _is_alive(key: Key, package: Path) -> bool:
    context, english = key
    if not context:
        return sentences().get(english) == package
    # Rules compute some words, so a word lives as long as the source mentions it.
    return english in _source_text(package) or english in _source_text(CORE)


def read(package: Path, code: str) -> dict[Key, str]:
    path = package / "locale" / f"{code}.po"
    return {(entry.msgctxt or "", entry.msgid): entry.msgstr for entry in polib.pofile(path)} if path.is_file() else {}


def updated(catalogs: Mapping[Path, Mapping[Key, str]]) -> dict[Path, dict[Key, str]]:
    """The catalogs without their dead entries, and with an empty one for whatever is missing."""
    known = {key: text for catalog in catalogs.values() for key, text in catalog.items() if text}
    fresh = {
        package: {key: text for key, text in catalog.items() if text and _is_alive(key, package)}
        for package, catalog in catalogs.items()
    }
    for sentence, package in sentences().items():
        fresh[package]["", sentence] = known.get(("", sentence), "")
    for package in PACKAGES:
        home, context = (package, NAMES[package]) if package in NAMES else (CORE, SHARED_TERMS)
        for word in vocabulary(package):
            if not any((place, word) in fresh[CORE] for place in (SHARED_TERMS, COMMAND_WORDS)):
                fresh[home].setdefault((context, word), "")
    return fresh


def write(package: Path, code: str, entries: Mapping[Key, str]) -> None:
    catalog = polib.POFile(wrapwidth=0)
    catalog.metadata = {"Language": code, **HEADER}
    for context, english in sorted(entries):
        catalog.append(polib.POEntry(msgctxt=context or None, msgid=english, msgstr=entries[context, english]))
    source, compiled = package / "locale" / f"{code}.po", compiled_path(package / "locale", code)
    compiled.parent.mkdir(parents=True, exist_ok=True)
    source.write_text(str(catalog).removeprefix("#\n"), encoding="utf-8", newline="\n")
    compiled.write_bytes(compile_po(source))


def main() -> int:
    missing = 0
    for code in LANGUAGES[1:]:
        for package, entries in updated({package: read(package, code) for package in PACKAGES}).items():
            write(package, code, entries)
            for _context, english in sorted(key for key, text in entries.items() if not text):
                print(f"{package.relative_to(ROOT) / 'locale' / code}.po: {english}")
                missing += 1
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
