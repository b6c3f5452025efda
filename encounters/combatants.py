"""Turn what a file or the GM says of a combatant into fighters."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from systems.core.errors import Illegal, Malformed
from systems.core.ground.reading import zone_named
from systems.core.ground.zones import Ground
from systems.core.play.extras_check import check_extras
from systems.core.play.fight import DRAW
from systems.core.play.system import System
from systems.core.sheets import fields, kinds
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Data, KeyPath, Kind, Reading, kinds_of, write_record
from systems.core.sheets.sheet import Sheet
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import slug

MOST_FIGHTERS = 1000
#: The seats that no player has.
GM_SEAT, SPECTATOR_SEAT = "gm", "spectator"
#: A combatant's keys in their standard spelling, with values as the rules use them. Only those that were given.
Given = Data
#: A table of a file, as it is written there.
TomlTable = dict[str, object]


@dataclass(frozen=True, eq=False, repr=False)
class _OwnName(kinds.Text):
    """Any text but the words that Fracas uses in the same place."""

    reserved: tuple[str, ...] = ()

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        text = super().read(value, path, reading)
        if slug(text) in self.reserved:
            raise Illegal(_("“{name}” has a meaning of its own here. Choose another name.", name=text))
        return text


@dataclass
class Common:
    """The keys that a combatant has in every game."""

    name: str = fields.text()
    side: str = fields.of_kind(_OwnName(reserved=(DRAW,)), "")
    player: str = fields.of_kind(_OwnName(32, (GM_SEAT, SPECTATOR_SEAT)), "")
    count: int = fields.number(1, 1, MOST_FIGHTERS)
    template: str = fields.text()
    hidden: bool = fields.flag()
    alias: str = fields.text()
    arrives: int = fields.number(1, 1, 1000)
    notes: str = fields.text(longest=2000)
    tactics: str = fields.text("default")
    hazard: bool = fields.flag()
    pin: float | None = fields.of_kind(kinds.Decimal(-999, 999), None)
    acts_with: str = fields.text()
    zone: str = fields.text(longest=40)


def combatant_kinds(system: System) -> dict[str, Kind]:
    return {**kinds_of(Common), "tactics": kinds.Word(tuple(system.all_tactics)), **kinds_of(system.sheet)}


def read_given(system: System, table: Mapping[str, object], path: KeyPath, reading: Reading) -> Given:
    known = combatant_kinds(system)
    values = {key: reading.value(known[key], value, at) for key, value, at in reading.entries(table, known, path)}
    return {key: value for key, value in values.items() if value is not None}


def write_given(system: System, given: Given) -> Data:
    known = combatant_kinds(system)
    return {key: known[key].write(value) for key, value in given.items()}


def amended(base: Given, changes: Given) -> Given:
    """`changes` laid over a template. Tables of scores are merged; anything else is replaced."""
    merged = {key: {**base[key], **value} for key, value in changes.items() if isinstance(value, dict) and key in base}
    if any(len(scores) > kinds.MOST_ITEMS for scores in merged.values()):
        raise Illegal(_("A sheet holds at most {most} scores of one sort.", most=kinds.MOST_ITEMS))
    return {**base, **changes, **merged}


def given_sheet(sheet: Sheet) -> Given:
    """A sheet's values, less those that were worked out from the others."""
    return {key: getattr(sheet, key) for key in write_record(sheet) if key not in sheet.derived}


def given_of(fighter: Fighter) -> Given:
    """What a file would say to make one such fighter."""
    return {
        **given_sheet(fighter.sheet),
        **{key: getattr(fighter, key) for key in ("side", "player", "hidden", "arrives", "notes", "tactics", "hazard")},
        **({"pin": fighter.initiative} if fighter.pinned else {}),
        **({"zone": fighter.zone_at} if fighter.zone_at and "zone" not in kinds_of(type(fighter.sheet)) else {}),
        **({"acts_with": fighter.acts_with} if fighter.acts_with else {}),
        "name": fighter.group or fighter.name,
        "alias": unnumbered(fighter.alias) if fighter.group else fighter.alias,
    }


def unnumbered(name: str) -> str:
    stem, _space, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def mask_for(name: str, fighters: Iterable[Fighter]) -> str:
    """The alias of a newcomer who would otherwise give away the name that others hide."""
    masked = [
        fighter for fighter in fighters if fighter.alias and slug(unnumbered(fighter.name)) == slug(unnumbered(name))
    ]
    # A numbered alias is the crowd's, and any other is one fighter's own.
    masked.sort(key=lambda fighter: unnumbered(fighter.alias) == fighter.alias)
    return unnumbered(masked[0].alias) if masked else ""


def make_sheet(system: System, rules: Rules, given: Given, has_player: bool) -> Sheet:
    sheet = system.sheet(**{key: given[key] for key in kinds_of(system.sheet) if key in given})
    sheet.complete(rules, has_player)
    if sheet.has_extras:
        check_extras(system, rules, sheet)
    return sheet


def kept_defaults(system: System, rules: Rules, fighter: Fighter) -> Given:
    """The defaults that would come out otherwise today, as after a change of player. They count as given."""
    sheet = fighter.sheet
    given, values = given_sheet(sheet), write_record(sheet)
    kept: Given = {}
    while True:
        today = write_record(make_sheet(system, rules, given | kept, bool(fighter.player)))
        # One at a time, so that what follows from a kept value still follows from it.
        key = next((key for key in sheet.derived if key not in kept and today.get(key) != values.get(key)), None)
        if key is None:
            return kept
        kept[key] = getattr(sheet, key)


def make_fighters(system: System, rules: Rules, given: Given, first_number: int | None = None) -> list[Fighter]:
    """One fighter, or numbered copies. `first_number` numbers even a single one, as a copy of others."""
    common = Common(**{key: given[key] for key in kinds_of(Common) if key in given})
    if not slug(common.name):
        raise Malformed(_("This needs a name: add {example}.", example='name = "…"'))
    sheet = make_sheet(system, rules, given, bool(common.player))
    numbered = common.count > 1 or first_number is not None
    suffixes = [f" {(first_number or 1) + index}" for index in range(common.count)] if numbered else [""]
    return [
        system.fighter(
            id=slug(common.name + suffix),
            name=common.name + suffix,
            sheet=sheet,
            side=common.side or ("players" if common.player else "foes"),
            player=slug(common.player),
            group=common.name if numbered else "",
            hidden=common.hidden,
            alias=common.alias and common.alias + suffix,
            arrives=common.arrives,
            notes=common.notes,
            tactics=common.tactics,
            hazard=common.hazard,
            zone_at="" if "zone" in kinds_of(system.sheet) else common.zone,
            acts_with=common.acts_with,
            initiative=common.pin or 0,
            pinned=common.hazard or common.pin is not None,
        )
        for suffix in suffixes
    ]


def station(ground: Ground | None, fighters: Iterable[Fighter], context: str) -> None:
    """Turn the zone that new fighters were given, as it was spelt, into an id. With none, it is the first."""
    for fighter in fighters:
        written = fighter.zone_at
        fighter.zone_at = zone_named(ground, written, context) if written else ground.first if ground else ""


def leader_named(name: str, fighters: Iterable[Fighter]) -> Fighter:
    """Whom `acts_with` means. Of a group, it is the last copy."""
    there = [fighter for fighter in fighters if fighter.status != REMOVED]
    known = {key: f for f in there for key in (f.group, f.id, f.name) if key}
    if found := recognise(name, known, translated=False):
        return known[found]
    raise Illegal(_("Nobody here is called “{name}”. {hint}", name=name[:60], hint=hint(name, [f.name for f in there])))
