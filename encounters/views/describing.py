"""A resolved encounter in words, and as data for scripts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from encounters.encounter import Encounter
from encounters.files.now import NOW, now_of, write_now
from encounters.views.doubts import doubts
from encounters.views.naming import label_in_words, name_in_words, type_in_words
from encounters.views.typed_lines import check_in_words, clauses_in_words
from systems.core.dice.throws import Dice
from systems.core.ground.reading import write_ground
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Data, Kind, kinds_of, write_record
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _, colon, language

DERIVED_MARK = "*"
_COMMON = ("id", "name", "side", "player", "hidden", "alias", "arrives", "notes", "tactics", "hazard")


class Fact(NamedTuple):
    label: str
    #: Empty for a flag that is set.
    text: str
    derived: bool
    #: A list or a table, which wants a line to itself.
    long: bool

    def __str__(self) -> str:
        label = self.label + colon() if self.long else self.label
        return f"{label} {self.text}".strip() + DERIVED_MARK * self.derived


def in_words(system: System, kind: Kind, value: object, brief: bool = False) -> str:
    if value is None or value == {}:
        return ""
    if isinstance(value, bool):
        return system.term("yes" if value else "no")
    if isinstance(kind, kinds.Scores) and isinstance(value, Mapping):
        return ", ".join(f"{system.term(name)} {score}" for name, score in value.items())
    if isinstance(kind, kinds.Named) and isinstance(value, Mapping):
        told = (
            (label_in_words(name, system), in_words(system, kind.item, item, brief)) for name, item in value.items()
        )
        return "; ".join(f"{name} ({text})" for name, text in told)
    if isinstance(kind, kinds.ListOf) and isinstance(value, Iterable):
        separator = "; " if isinstance(kind.item, kinds.Record) and not brief else ", "
        return separator.join(in_words(system, kind.item, item, brief) for item in value)
    if isinstance(value, Dice) and value.runs()[0][0]:
        return " + ".join(f"{run} {system.term(type_in_words(label))}".strip() for label, run in value.runs())
    if isinstance(kind, kinds.Record) and not brief and isinstance(prose := getattr(value, "text", None), str):
        return _("{actor}: {text}", actor=system.term(getattr(value, "name", "")), text=prose and _(prose))
    if isinstance(kind, kinds.Record):
        details = ", ".join(str(fact) for fact in facts(system, value, brief=True))
        name = system.term(getattr(value, "name", ""))
        return f"{name} ({details})" if name and details and not brief else name or details
    text = str(kind.write(value))
    if language.get() == "en":
        return text if type(kind) is kinds.Text else system.term(text)
    if isinstance(kind, kinds.EffectText):
        label, space, clauses = text.partition(" ")
        return system.term(label) + space + clauses_in_words(clauses, {}, system.name)
    if " against " in text and brief:
        return check_in_words(text, system.name)
    text = label_in_words(text, system)
    return text if type(kind) is kinds.Text and not brief else system.term(text)


def facts(system: System, record: object, brief: bool = False) -> Iterator[Fact]:
    """A sheet's or a scene's values, less the flags that are not set and what is empty. `brief` also drops zeros."""
    for key, kind in kinds_of(type(record)).items():
        value = getattr(record, key)
        text = in_words(system, kind, value, brief)
        if text and value is not False and not (brief and (key == "name" or text == "0")):
            long = isinstance(kind, kinds.ListOf | kinds.Scores | kinds.Named | kinds.Record)
            yield Fact(system.term(key), "" if value is True else text, key in getattr(record, "derived", ()), long)


def label_of(system: System, copies: list[Fighter]) -> str:
    first = copies[0]
    return (
        name_in_words(first.name, system)
        if len(copies) == 1
        else f"{name_in_words(first.group, system)} ×{len(copies)}"
    )


def circumstances(system: System, fighter: Fighter) -> list[str]:
    """What is true of a fighter beside its sheet and side."""
    alias = fighter.alias.rpartition(" ")[0] if fighter.group else fighter.alias
    told = (
        fighter.player and _("played by {player}", player=fighter.player),
        fighter.hidden and system.term("hidden"),
        alias and _("known as “{alias}”", alias=alias),
        fighter.arrives > 1 and _("arrives in round {round}", round=fighter.arrives),
        fighter.hazard and system.term("hazard"),
        fighter.pinned and _("initiative {number}", number=fighter.initiative),
        fighter.tactics != "default" and f"{system.term('tactics')} {system.term(fighter.tactics)}",
    )
    return [text for text in told if text]


def standing(system: System, rules: Rules, copies: list[Fighter]) -> list[str]:
    """How they have come out of earlier fights: a line for each who is not fresh."""
    lines = []
    for fighter in (fighter for fighter in copies if write_now(system, rules, fighter)):
        now = now_of(system, rules, fighter)
        told = system.term("dead") if now.dead else ", ".join(map(str, facts(system, now, brief=True)))
        lines.append(f"{fighter.name if len(copies) > 1 else system.term(NOW)}{colon()} {told}")
    return lines


def cost_lines(system: System, fighter: Fighter) -> list[str]:
    cost = system.cost_of(fighter)
    faults = [_("Not by the book: {faults}", faults=", ".join(cost.faults))] if cost and cost.faults else []
    if cost and cost.assumed:
        return [_("{cost} (assuming: {guesses})", cost=cost.text, guesses=", ".join(cost.assumed)), *faults]
    return [cost.text, *faults] if cost else []


def _campaign_data(encounter: Encounter, fighter: Fighter) -> dict[str, object]:
    now, cost = write_now(encounter.system, encounter.rules, fighter), encounter.system.cost_of(fighter)
    priced = {"cost": {**cost.figures, "faults": cost.faults, "assumed": cost.assumed}} if cost else {}
    return {**({NOW: now} if now else {}), **priced}


def changed_rules(encounter: Encounter) -> Data:
    defaults = encounter.system.rulebook.defaults
    return {key: value for key, value in vars(encounter.rules).items() if value != defaults[key]}


def as_data(encounter: Encounter) -> Data:
    return {
        "title": encounter.title,
        "system": encounter.system.name,
        "scene": write_record(encounter.scene),
        "rules": changed_rules(encounter),
        **({"zones": write_ground(encounter.ground)} if encounter.ground else {}),
        "templates": list(encounter.templates),
        "combatants": [
            {
                **{key: getattr(fighter, key) for key in _COMMON},
                **({"zone": fighter.zone_at} if fighter.zone_at else {}),
                "sheet": write_record(fighter.sheet),
                "derived": list(fighter.sheet.derived),
                **_campaign_data(encounter, fighter),
            }
            for fighter in encounter.fighters
        ],
        "warnings": doubts(encounter),
    }
