"""Write what was imported: as a file to include or play, or into the user's bestiary."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from encounters.combatants import MOST_FIGHTERS
from encounters.disk import unwritable
from encounters.files.decoding import with_plain_line_ends
from encounters.files.loader import examine
from encounters.files.own_bestiary import MOST_CREATURES, bestiary_folder, file_name, own_creatures
from encounters.files.source import LARGEST_ENCOUNTER, Source, read_text
from encounters.files.toml_text import key_text, statement_text
from encounters.files.writing import write_atomically
from encounters.importing.conversion import Conversion, Creature
from encounters.importing.stat_block import Skipped
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import fold, printable


@dataclass
class Stored:
    #: The file, or the bestiary's folder.
    place: Path
    written: list[Creature] = field(default_factory=list)
    #: They were there already, just so.
    unchanged: list[Creature] = field(default_factory=list)
    #: The bestiary has others of their names, and keeps those.
    differing: list[Creature] = field(default_factory=list)
    #: They could not be written.
    failed: list[Skipped] = field(default_factory=list)
    unreadable: list[Skipped] = field(default_factory=list)

    @property
    def skipped(self) -> list[Skipped]:
        kept = _("Your bestiary has another of this name, which is kept. --force replaces it.")
        return [*self.unreadable, *self.failed, *(Skipped(creature.name, kept) for creature in self.differing)]


def store_in_file(conversion: Conversion, path: Path, overwrite: bool = False) -> Stored:
    stored = Stored(path, unreadable=conversion.skipped)
    if not conversion.creatures:
        return stored
    text = _document(conversion.system.name, conversion.creatures)
    if _holds(path, text):
        stored.unchanged = conversion.creatures
        return stored
    if os.path.lexists(path):
        if not overwrite:
            raise Refused(printable(_("{path} already exists. Choose another name, or add --force.", path=path)))
        if path.exists() and any(
            Path(source.name).exists() and path.samefile(source.name) for source in conversion.sources
        ):
            raise Refused(printable(_("{path} is being imported. Choose another name.", path=path)))
    if len(text.encode()) > LARGEST_ENCOUNTER or sum(one.is_combatant for one in conversion.creatures) > MOST_FIGHTERS:
        raise Refused(_("These are too many for one file. Leave out -o, and they join your bestiary."))
    if any(creature.is_combatant for creature in conversion.creatures):
        # Each is sound alone, but two may clash.
        examine(Source.of_text(text, path)).sound()
    write_atomically(path, text.replace("\n", os.linesep))
    stored.written = conversion.creatures
    return stored


def store_in_bestiary(conversion: Conversion, overwrite: bool = False) -> Stored:
    game = conversion.system.name
    stored = Stored(bestiary_folder(game), unreadable=conversion.skipped)
    files = {fold(name): file for name, file in own_creatures(game).items()}
    if len(files.keys() | {fold(creature.name) for creature in conversion.creatures}) > MOST_CREATURES:
        raise Refused(_("A bestiary holds at most 10,000 creatures."))
    try:
        stored.place.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(unwritable(stored.place, error.strerror)) from None
    for creature in conversion.creatures:
        present = files.get(fold(creature.name))
        path, text = stored.place / (present or file_name(creature.name)), _document(game, [_as_template(creature)])
        try:
            if present and _holds(path, text):
                stored.unchanged.append(creature)
            elif os.path.lexists(path) and not overwrite:
                stored.differing.append(creature)
            else:
                # A new one can be imported again, and waiting for the disk thousands of times takes minutes.
                write_atomically(path, text.replace("\n", os.linesep), durably=bool(present))
                stored.written.append(creature)
        except Refused as refusal:
            stored.failed.append(Skipped(creature.name, str(refusal)))
    return stored


def _as_template(creature: Creature) -> Creature:
    """Their number and place belong to one fight. A hero needs a side, or `add` would give them the foes'."""
    table = {key: value for key, value in creature.table.items() if key not in ("count", "pin")}
    return Creature(creature.name, ({"side": "heroes"} if "player" in table else {}) | table, is_combatant=False)


def _holds(path: Path, text: str) -> bool:
    try:
        return with_plain_line_ends(read_text(path)) == text
    except Refused:
        return False


def _document(game: str, creatures: Iterable[Creature]) -> str:
    lines = [statement_text("system", game)]
    for one in creatures:
        header = "[[combatant]]" if one.is_combatant else f"[template.{key_text(one.name)}]"
        table = {"name": one.name, **one.table} if one.is_combatant else one.table
        lines += ["", header, *(statement_text(key, value) for key, value in table.items())]
    return "\n".join(lines) + "\n"
