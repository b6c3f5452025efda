"""The changes that the builder makes to a draft."""

from collections.abc import Mapping

from encounters.combatants import MOST_FIGHTERS, Common, TomlTable, combatant_kinds, given_of
from encounters.files.bestiaries import Bestiary
from encounters.files.editing import EditedEncounter
from encounters.files.now import NOW, now_of, now_type
from encounters.files.roster import RosterEntry
from encounters.files.source import spelt, value_at
from encounters.files.templates import known_templates
from encounters.importing.conversion import Creature
from encounters.party.party_file import is_kept
from systems.core.errors import Illegal
from systems.core.sheets.kinds import Record
from systems.core.sheets.schema import KeyPath, Reading, common_keys, kinds_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.text import fold, slug
from tui.builder.subject import Subject, items_of

_FIRST_KEYS = ("name", "side", "player", "count")


def templates_for(draft: EditedEncounter) -> Bestiary:
    """The shipped ones, the user's and the encounter's own."""
    return known_templates(draft.encounter.system, draft.encounter.templates)


def reading_for(draft: EditedEncounter) -> Reading:
    return Reading(draft.encounter.system.name, draft.encounter.rules)


def _own(draft: EditedEncounter, index: int) -> RosterEntry:
    entry = draft.entries[index]
    if entry.part.source is not draft.examined.root.source:
        name = entry.fighters[0].group or entry.fighters[0].name
        raise Illegal(
            _(
                "{name} comes from {file}. Open it from the includes, and edit it there.",
                name=name,
                file=entry.part.source.name,
            )
        )
    return entry


def fighter_subject(draft: EditedEncounter, index: int) -> Subject:
    entry = _own(draft, index)
    subject = subject_of(draft, entry.fighters, value_at(entry.part.source.document, entry.path), _FIRST_KEYS)
    if len(entry.fighters) == 1 and NOW not in subject.known and is_kept(draft.examined):
        system = draft.encounter.system
        subject.known = {**subject.known, NOW: Record(now_type(system))}
        subject.values = {**subject.values, NOW: now_of(system, draft.encounter.rules, entry.fighters[0])}
    return subject


def subject_of(draft: EditedEncounter, copies: list[Fighter], table: TomlTable, first: tuple[str, ...]) -> Subject:
    """The `first` keys come before the game's own, and those that every game has come last."""
    system, fighter = draft.encounter.system, copies[0]
    every = combatant_kinds(system)
    sheet = {key: getattr(fighter.sheet, key) for key in kinds_of(system.sheet)}
    keys = (*first, *sheet, *(key for key in every if key not in ("name", "template")))
    values = {**given_of(fighter), **sheet, "count": len(copies)}
    common = [key for key in every if key not in (*first, *sheet)]
    rare = [key for key in common if not values.get(key) or values[key] == getattr(Common, key, None)]
    sort: type = system.sheet
    rare += [key for key in common_keys(sort) if not values[key]]
    return Subject(reading_for(draft), {key: every[key] for key in keys}, values, table, fighter.sheet.derived, rare)


def scene_subject(draft: EditedEncounter) -> Subject:
    encounter = draft.encounter
    known = kinds_of(encounter.system.scene)
    values = {key: getattr(encounter.scene, key) for key in known}
    return Subject(reading_for(draft), known, values, draft.examined.root.table("scene")[0])


def set_in_scene(draft: EditedEncounter, steps: KeyPath, value: object) -> None:
    with draft.changing() as document:
        _put_scene(draft, document, steps, value)


def _put_scene(draft: EditedEncounter, document: TomlTable, steps: KeyPath, value: object) -> None:
    path = draft.examined.root.table("scene")[1]
    table = scene_subject(draft).with_value(steps, value)
    if table or path[0] in document:
        value_at(document, path[:-1])[path[-1]] = table


def set_title(draft: EditedEncounter, title: str) -> None:
    if title:
        with draft.changing() as document:
            document[draft.spelt("title")] = title


def set_in_fighter(draft: EditedEncounter, index: int, steps: KeyPath, value: object) -> None:
    subject, entry = fighter_subject(draft, index), _own(draft, index)
    table, side = subject.with_value(steps, value), entry.fighters[0].side
    if steps == ("player",) and side in ("players", "foes"):
        table.setdefault(
            spelt(table, "side", subject.known, subject.reading), side
        )  # These two follow from the player.
    with draft.changing() as document:
        value_at(document, entry.path[:-1])[entry.path[-1]] = table
        if steps == ("side",) and slug(new := str(value or "")) != slug(side):
            _follow_side(draft, document, entry, new)


def _follow_side(draft: EditedEncounter, document: TomlTable, leaving: RosterEntry, new: str | None) -> None:
    """When the last of the surprised side leaves it, the scene must not name it any more."""
    side = leaving.fighters[0].side
    others = {entry.fighters[0].side for entry in draft.entries if entry is not leaving}
    if draft.encounter.scene.surprised == side and side not in others:
        renamed = new and slug(new) not in map(slug, others)
        _put_scene(draft, document, ("surprised",), new if renamed else None)


def remove_fighter(draft: EditedEncounter, index: int) -> None:
    entry = _own(draft, index)
    with draft.changing() as document:
        del value_at(document, entry.path[:-1])[entry.path[-1]]
        if not document.get(key := str(entry.path[0])):
            document.pop(key, None)
        _follow_side(draft, document, entry, None)


def add_fighter(draft: EditedEncounter, name: str, count: int = 1) -> int:
    """A template or a new name. More of a template that is already here joins its copies. Gives the entry's index."""
    if not 0 < count <= MOST_FIGHTERS:
        raise Illegal(_("Give a number from {low} to {high}.", low=1, high=MOST_FIGHTERS))
    template = templates_for(draft).get(name)
    for index, entry in enumerate(draft.entries):
        same = template is not None and fold(entry.fighters[0].group or entry.fighters[0].name) == fold(name)
        if same and fold(entry.given.get("template", "")) == fold(name):
            set_in_fighter(draft, index, ("count",), len(entry.fighters) + count)
            return index
    table: TomlTable = {"name" if template is None else "template": name, "side": _side_for(draft, template)}
    if template is not None and template.get("side") == "heroes" and "player" not in template:
        # Without one it would get no hero's points, roll no real dice and not make way for the GM's own party.
        taken = {fighter.player for fighter in draft.encounter.fighters}
        table["player"] = next(seat for number in range(1, len(taken) + 2) if (seat := f"p{number}") not in taken)
    if count > 1:
        table["count"] = count
    with draft.changing() as document:
        key = draft.spelt("combatant")
        document[key] = [*items_of(document.get(key)), table]
    return len(draft.entries) - 1


def add_imported(draft: EditedEncounter, creatures: list[Creature]) -> int:
    """A creature becomes one of the encounter's templates, with a fighter made from it. Gives the last one's index."""
    sides = {True: _side_for(draft, {"side": "heroes"}), False: _side_for(draft, {})}
    with draft.changing() as document:
        key = draft.spelt("combatant")
        document[key] = fighters = items_of(document.get(key))
        for one in creatures:
            side = {"side": sides["player" in one.table]}
            if one.is_combatant:
                fighters.append({"name": one.name, **side, **one.table})
                continue
            path = draft.examined.root.table("template")[1]
            document.setdefault(str(path[0]), {})
            if value_at(document, path).setdefault(one.name, one.table) != one.table:
                raise Illegal(_("This encounter has another template called “{name}”.", name=one.name))
            fighters.append({"template": one.name, **side})
    return len(draft.entries) - 1


def _side_for(draft: EditedEncounter, template: Mapping[str, object] | None) -> str:
    """A ready hero, or the first fighter made by hand, joins the party; anyone else its foes."""
    fighters = [fighter for fighter in draft.encounter.fighters if not fighter.hazard]
    heroic = ("heroes", _("heroes"))
    party = [fighter.side for fighter in fighters if fighter.player or fighter.side in heroic]
    side = (template or {}).get("side")
    if side in heroic or (template is None and all(fighter.side in party for fighter in fighters)):
        return party[0] if party else _("heroes")
    if side and side != "foes":
        return str(side)
    return next((fighter.side for fighter in reversed(fighters) if fighter.side not in party), _("foes"))
