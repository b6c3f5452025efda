"""Sources made into sheets that their game accepts. Nothing is written yet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from encounters.combatants import TomlTable, combatant_kinds, make_fighters, read_given
from encounters.files.own_bestiary import MOST_CREATURES
from encounters.files.source import BadFile, Fault
from encounters.files.templates import known_templates
from encounters.importing.monsters.headings import without_commas
from encounters.importing.monsters.sheet import GAME, convert
from encounters.importing.sources import ImportSource
from encounters.importing.spreadsheets.columns import read_columns
from encounters.importing.spreadsheets.grid import Grid
from encounters.importing.spreadsheets.rows import Rows, player_of
from encounters.importing.stat_block import Skipped, StatBlock
from systems.core.errors import Refused
from systems.core.play.system import System
from systems.core.sheets.schema import Reading
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, printable
from systems.registry import load_system, system_names

_USUAL_GAME = "generic"


@dataclass
class Creature:
    name: str
    #: Its other keys.
    table: TomlTable
    #: A row or a character is someone in particular. Any other is a template.
    is_combatant: bool
    automated: list[str] = field(default_factory=list)
    manual: list[str] = field(default_factory=list)

    def texts(self, reminded_at: str | None = None) -> list[str]:
        """The names of what is kept as text, or of that which the GM is reminded of at one moment."""
        texts = self.table.get("texts")
        entries = texts if isinstance(texts, list) else []
        return list(dict.fromkeys(entry["name"] for entry in entries if reminded_at in (None, entry.get("when"))))


class Conversion:
    def __init__(self, sources: Sequence[ImportSource], game: str | None = None) -> None:
        self.sources = sources
        self.system = _system_for(sources, game)
        self.creatures: list[Creature] = []
        self.skipped: list[Skipped] = []
        #: How a source was read, where it could have been meant otherwise.
        self.remarks: list[str] = []
        self._rules = self.system.rulebook.read({}, ("rules",), Reading(self.system.name))
        self._names: set[str] = set()
        if (
            sum(len(one.content.rows if isinstance(one.content, Grid) else one.content) for one in sources)
            > MOST_CREATURES
        ):
            raise Refused(_("A bestiary holds at most 10,000 creatures."))
        for source in sources:
            if not isinstance(source.content, Grid):
                self._take(self._converted(block) for block in source.content)
                continue
            try:
                rows = Rows(source.content, self.system)
            except Refused as refusal:
                raise BadFile([Fault(source.name, 0, str(refusal))]) from None
            self.remarks += rows.remarks
            self._take(_told_apart(self._rows(rows, source.content)))
        if not game and all(isinstance(source.content, Grid) for source in sources):
            self.remarks.append(_("Read for the game “{game}”. For another, add --system.", game=self.system.name))

    def _take(self, found: Iterable[Creature | Skipped]) -> None:
        for one in found:
            if isinstance(one, Skipped):
                self.skipped.append(Skipped(printable(one.name), printable(one.reason)))
            elif fold(one.name) in self._names:
                self.skipped.append(Skipped(one.name, _("One of this name comes before it.")))
            else:
                self._names.add(fold(one.name))
                self.creatures.append(one)

    def _converted(self, block: StatBlock | Skipped) -> Creature | Skipped:
        if isinstance(block, Skipped):
            return block
        name = printable(without_commas(block.name))
        try:
            table, automated, manual = convert(block)
            if not self._accepts(name, table):
                table, automated, manual = convert(block, self._refused(name, table))
                self._check(name, table)
        except Refused as refusal:
            return Skipped(name[:80] or "?", str(refusal))
        player: TomlTable = {"player": player_of(name)} if block.is_character else {}
        return Creature(name, player | table, block.is_character, automated, manual)

    def _rows(self, rows: Rows, grid: Grid) -> Iterable[Creature | Skipped]:
        for row in grid.rows:
            name = printable(rows.name_of(row))
            try:
                table = rows.read(row)
                del table["name"]
                self._check(name, table)
                yield Creature(name, table, is_combatant=True)
            except Refused as refusal:
                yield Skipped(name[:80] or "?", f"{_('line {line}', line=row.line)}: {refusal}")

    def _refused(self, name: str, table: TomlTable) -> set[str]:
        """The names of the actions and the skills that the game will not take."""
        scores = table.get("skills")
        skills = scores if isinstance(scores, dict) else {}
        return {skill for skill in skills if not self._accepts(name, {"skills": {skill: skills[skill]}})} | {
            action["name"]
            for key in ("weapons", "abilities")
            if isinstance(actions := table.get(key), list)
            for action in actions
            if not self._accepts(name, {"counters": table.get("counters", {}), key: [action]})
        }

    def _accepts(self, name: str, table: TomlTable) -> bool:
        try:
            self._check(name, table)
        except Refused:
            return False
        return True

    def _check(self, name: str, table: TomlTable) -> None:
        """Refuse what a file would be refused for."""
        if not name:
            raise Refused(_("It has no “{label}”.", label="name"))
        reading = Reading(self.system.name, self._rules)
        if wanted := table.get("template"):
            bestiary = known_templates(self.system)
            if not (found := recognise(str(wanted), bestiary, self.system.name)):
                raise Refused(_("There is no template called “{name}”. {hint}", name=wanted, hint="").strip())
            read_given(self.system, table, (), reading)
            table = bestiary[found]
        given = read_given(self.system, {**table, "name": name}, (), reading)
        reading.check()
        make_fighters(self.system, self._rules, {**given, "count": 1})


def _told_apart(found: Iterable[Creature | Skipped]) -> list[Creature | Skipped]:
    """A tracker has a row for each goblin, and may give them all one name."""
    rows = list(found)
    counts = Counter(fold(row.name) for row in rows if isinstance(row, Creature))
    numbers: Counter[str] = Counter()
    for row in rows:
        if isinstance(row, Creature) and counts[name := fold(row.name)] > 1:
            numbers[name] += 1
            while f"{name}-{numbers[name]}" in counts:
                numbers[name] += 1
            row.name = f"{row.name[:74]} {numbers[name]}"
    return rows


def _system_for(sources: Sequence[ImportSource], game: str | None) -> System:
    system = load_system(game) if game else None
    grids = [source.content for source in sources if isinstance(source.content, Grid)]
    if len(grids) == len(sources):
        return system or _best_fit(grids)
    if system and system.name != GAME:
        message = _(
            "These creatures are for “{game}”, and cannot be played in “{other}”.", game=GAME, other=system.name
        )
        raise Refused(message)
    return load_system(GAME)


def _best_fit(grids: list[Grid]) -> System:
    """The game that knows the most columns."""

    def unknown_columns(name: str) -> int:
        try:
            known = combatant_kinds(load_system(name))
            columns = [column for grid in grids for column in read_columns(grid.titles, known, Reading(name))]
        except Refused:
            return 1000
        return sum(column.role == "other" for column in columns)

    return load_system(min(system_names(), key=lambda name: (unknown_columns(name), name != _USUAL_GAME)))
