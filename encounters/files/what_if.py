"""An encounter with one thing changed, for comparing it with the original."""

from dataclasses import replace

from encounters.combatants import (
    MOST_FIGHTERS,
    Given,
    amended,
    combatant_kinds,
    given_of,
    leader_named,
    make_fighters,
    station,
)
from encounters.encounter import Encounter
from encounters.files.now import now_of, put_now
from encounters.files.zone_changes import zone_change
from encounters.sides import side_as_spelt, side_named
from encounters.typed_keys import read_setting
from systems.core.errors import Ambiguous, Illegal, Malformed
from systems.core.ground.reading import amended_ground
from systems.core.sheets import kinds
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, listed


def with_setting(encounter: Encounter, subject: str, value: str) -> Encounter:
    """`subject` is `NAME.KEY`, `scene.KEY`, `rules.KEY` or about a zone. NAME may be a crowd's, or a side's."""
    owner, key = _split(encounter, subject.strip())
    reading = Reading(encounter.system.name, encounter.rules)
    section = recognise(owner, ("scene", "rules"))
    if section == "scene":
        return _with_scene(encounter, key, value.strip(), reading)
    if section == "rules":
        return _with_rule(encounter, key, value.strip(), reading)
    if encounter.ground and (change := zone_change(encounter.ground, encounter.system, subject, encounter.fighters)):
        ground = amended_ground(encounter.system.zone, encounter.ground, *change.with_value(value.strip()), reading)
        return replace(encounter, ground=ground)
    chosen = called(encounter.fighters, owner, reading.context, whole_sides=True)
    return _with_fighters(encounter, chosen, key, value.strip(), reading)


def _split(encounter: Encounter, subject: str) -> tuple[str, str]:
    """A name may have dots of its own, as in `Dr. Vane.agility`."""
    names = {fold(name) for fighter in encounter.fighters for name in (fighter.name, fighter.group) if name}
    cuts = [(subject[:index], subject[index + 1 :]) for index, letter in enumerate(subject) if letter == "."]
    cuts = [(owner, key) for owner, key in cuts if owner and key]
    if not cuts:
        raise Malformed(_("Say what to change as NAME.KEY, scene.KEY or rules.KEY, not “{text}”.", text=subject[:60]))
    return next((cut for cut in reversed(cuts) if fold(cut[0]) in names), cuts[0])


def called(fighters: list[Fighter], name: str, context: str, *, whole_sides: bool = False) -> list[Fighter]:
    """One fighter, all its copies, a side or `all`. A unique prefix will do, but not for one copy among others.

    With `whole_sides` a side must be named in full, so that it takes no prefix away from a fighter.
    """
    crowds: dict[str, list[Fighter]] = {}
    sides: dict[str, list[Fighter]] = {}
    for fighter in fighters:
        crowds.setdefault(fold(_crowd(fighter)), []).append(fighter)
        if not fighter.hazard:
            sides.setdefault(fold(fighter.side), []).append(fighter)
    typed = fold(name)
    if exact := crowds.get(typed) or [fighter for fighter in fighters if fold(fighter.id) == typed] or sides.get(typed):
        return exact
    if recognise(name, ("all",)):
        return [fighter for fighter in fighters if not fighter.hazard]
    known = sides | crowds
    spelt = [word for fighter in fighters for word in (_crowd(fighter), fighter.side) if fold(word) in known]
    if translated := recognise(name, spelt, context):
        return known[fold(translated)]
    starting = [key for key in (crowds if whole_sides else known) if key.startswith(typed)]
    if any(known[key] != known[starting[0]] for key in starting):
        raise Ambiguous(_("“{word}” could be {candidates}.", word=name[:60], candidates=listed(starting)))
    if not starting:
        raise Illegal(_("Nobody here is called “{name}”. {hint}", name=name[:60], hint=hint(name, known)))
    return known[starting[0]]


def _with_scene(encounter: Encounter, key: str, text: str, reading: Reading) -> Encounter:
    known = kinds_of(type(encounter.scene))
    current = {name: getattr(encounter.scene, name) for name in known}
    change = read_setting(known, current, key, text, reading)
    if change.get("surprised"):
        change["surprised"] = side_named(change["surprised"], encounter.fighters)
    return replace(encounter, scene=replace(encounter.scene, **amended(current, change)))


def _with_rule(encounter: Encounter, key: str, text: str, reading: Reading) -> Encounter:
    override: object = kinds.typed_value(text)
    for part in reversed(key.split(".")):
        override = {part: override}
    rules = encounter.system.rulebook.read(override, ("rules",), reading, over=encounter.rules)
    reading.check()
    changed = replace(encounter, rules=rules)
    fighters = [_remade(changed, fighter, _rearmed(encounter, rules, fighter)) for fighter in encounter.fighters]
    return replace(changed, fighters=fighters)


def _rearmed(encounter: Encounter, rules: Rules, fighter: Fighter) -> Given:
    """Equipment that is just as the old rules list it, as the new rules list it."""
    before, after = Reading(encounter.system.name, encounter.rules), Reading(encounter.system.name, rules)
    change = {}
    for key, kind in kinds_of(encounter.system.sheet).items():
        if isinstance(kind, kinds.ListOf) and isinstance(kind.item, kinds.Record) and kind.item.catalogue:
            written = [kind.item.briefly(item, before) for item in getattr(fighter.sheet, key) or ()]
            if key not in fighter.sheet.derived:
                change[key] = kind.read(written, (key,), after)
    after.check()
    return change


def _with_fighters(encounter: Encounter, chosen: list[Fighter], key: str, text: str, reading: Reading) -> Encounter:
    known = {**combatant_kinds(encounter.system), "count": kinds.Number(0, MOST_FIGHTERS)}
    del known["template"], known["name"]
    changes = {fighter.id: read_setting(known, given_of(fighter), key, text, reading) for fighter in chosen}
    count = changes[chosen[0].id].get("count")
    fighters: list[Fighter] = []
    for fighter in encounter.fighters:
        if fighter.id not in changes:
            fighters.append(fighter)
        elif count is None:
            fighters.append(_remade(encounter, fighter, changes[fighter.id]))
        elif count and fighter is (copies := [f for f in chosen if _crowd(f) == _crowd(fighter)])[0]:
            whole = len(copies) > 1 or not fighter.group
            given = {**given_of(fighter), "count": count, **({} if whole else {"name": fighter.name})}
            made = make_fighters(encounter.system, encounter.rules, given)
            for old, new in zip(copies, made, strict=False):
                _stand_alike(encounter, old, new)
            fighters += made
    if not 0 < len(fighters) <= MOST_FIGHTERS:
        raise Illegal(_("An encounter has from 1 to {most} combatants.", most=MOST_FIGHTERS))
    if len({fighter.id for fighter in fighters}) < len(fighters):
        raise Illegal(_("That would give two combatants one name."))
    fighters = [fighter.copy() for fighter in fighters]
    _follow_leaders(encounter, fighters, {key for key, change in changes.items() if "acts_with" in change})
    return replace(encounter, fighters=fighters)


def _follow_leaders(before: Encounter, fighters: list[Fighter], newly_given: set[str]) -> None:
    """Turn `acts_with` into an id again: it may be a name as it was typed, or a copy that is no longer there."""
    crowds = {fighter.id: _crowd(fighter) for fighter in before.fighters}
    last_copies = {_crowd(fighter): fighter.id for fighter in fighters}
    for fighter in (fighter for fighter in fighters if fighter.acts_with):
        if fighter.id in newly_given:
            fighter.acts_with = leader_named(fighter.acts_with, fighters).id
        elif crowd := crowds.get(fighter.acts_with):
            was_last = fighter.acts_with == next(key for key in reversed(crowds) if crowds[key] == crowd)
            if was_last or all(other.id != fighter.acts_with for other in fighters):
                fighter.acts_with = last_copies.get(crowd, "")


def _crowd(fighter: Fighter) -> str:
    return fighter.group or fighter.name


def _remade(encounter: Encounter, fighter: Fighter, change: Given) -> Fighter:
    """The same fighter, with derived values worked out again."""
    [made] = make_fighters(encounter.system, encounter.rules, amended(given_of(fighter), change))
    made.id, made.name, made.group = fighter.id, fighter.name, fighter.group
    made.alias = made.alias if "alias" in change else fighter.alias
    made.side = side_as_spelt(made.side, encounter.fighters)
    station(encounter.ground, [made], encounter.system.name)
    _stand_alike(encounter, fighter, made)
    return made


def _stand_alike(encounter: Encounter, old: Fighter, new: Fighter) -> None:
    """What earlier fights have cost goes with the fighter."""
    put_now(encounter.system, encounter.rules, new, now_of(encounter.system, encounter.rules, old))
