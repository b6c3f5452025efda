"""A combatant's `now` table: how it has come out of earlier fights."""

from contextlib import suppress
from dataclasses import Field, dataclass, field, fields, make_dataclass
from functools import cache

from encounters.combatants import TomlTable
from encounters.saves.values import plainly, typed
from systems.core.errors import Malformed, Refused
from systems.core.play.effect_words import effect_from_text, inflict
from systems.core.play.fight import Fight
from systems.core.play.system import System
from systems.core.play.words import quote
from systems.core.sheets import kinds
from systems.core.sheets.abilities import MOST_IN_A_COUNTER
from systems.core.sheets.fields import of_kind
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import KeyPath, Kind, Reading, read_record, write_record
from systems.core.sheets.sheet import counters_of, starting_effects
from systems.core.state.fighter import DEAD, Effect, Fighter
from systems.core.state.lasting import Lasting
from systems.core.wording.language import _
from systems.core.wording.spelling import hint
from systems.core.wording.text import nearest

NOW = "now"
_LARGEST = 10**9


@dataclass(eq=False)
class Now(Lasting):
    """The keys of every game. `now_type` adds one game's own."""

    #: How many are gone from each counter, so that a new maximum on the sheet counts.
    used: dict[str, int] = field(
        default_factory=dict, metadata={"kind": kinds.Scores(-MOST_IN_A_COUNTER, MOST_IN_A_COUNTER)}
    )
    effects: tuple[str, ...] = of_kind(kinds.ListOf(kinds.EffectText(1000)), ())


@dataclass(frozen=True, eq=False, repr=False)
class _AsSaved(Kind):
    model: object

    def read(self, value: object, path: KeyPath, reading: Reading) -> object:
        try:
            return typed(value, self.model)
        except ValueError:
            raise Malformed(_("{value} does not fit here.", value=kinds.shown(value))) from None

    def write(self, value: object) -> object:
        return plainly(value)


def _kind_of(spec: Field[object]) -> Kind:
    if isinstance(spec.default, bool):
        return kinds.Flag()
    if isinstance(spec.default, int):
        return kinds.Number(0 if "allowed" in spec.metadata else -_LARGEST, _LARGEST)
    return kinds.ListOf(kinds.Text(200)) if spec.type == tuple[str, ...] else _AsSaved(spec.default)


@cache
def _plain_fields(system: System) -> list[Field[object]]:
    names = set(system.lasting) - set(system.lasting_form.covers)
    return [spec for spec in fields(system.fighter) if spec.name in names]


@cache
def now_type(system: System) -> type[Now]:
    own = [(spec.name, spec.type, of_kind(_kind_of(spec), spec.default)) for spec in _plain_fields(system)]
    bases = (Now,) if system.lasting_form is Lasting else (Now, system.lasting_form)
    return make_dataclass("Now", own, bases=bases, eq=False)


def lasting_effects(fighter: Fighter) -> tuple[Effect, ...]:
    return tuple(e for e in fighter.effects if not (e.ends or e.until_passes or e.held_by))


def _alone(system: System, rules: Rules, fighter: Fighter) -> Fight:
    return Fight(system, rules, system.scene(), [fighter])


def _effect_text(effect: Effect) -> str:
    words = [
        quote(effect.label),
        *(f"{key} {amount:+}" for key, amount in effect.modifiers),
        *(f"{key} {dice}" for key, dice in effect.dice),
        effect.takes and f"takes {effect.takes}",
        effect.regains and f"regains {effect.regains}",
        "at end" * effect.at_end,
        "cannot act" * effect.cannot_act,
    ]
    return " ".join(filter(None, words))


def now_of(system: System, rules: Rules, fighter: Fighter) -> Now:
    now = now_type(system)()
    now.dead, now.used = fighter.status == DEAD, dict(fighter.counters_used)
    if effects := lasting_effects(fighter):
        # Those of the sheet are put on at each fight, for as long as the sheet has them.
        alone = _alone(system, rules, fighter)
        own = {effect_from_text(alone, text).label for text in starting_effects(fighter.sheet)}
        now.effects = tuple(_effect_text(effect) for effect in effects if effect.label not in own)
    for spec in _plain_fields(system):
        setattr(now, spec.name, getattr(fighter, spec.name))
    now.take_from(fighter)
    return now


def write_now(system: System, rules: Rules, fighter: Fighter) -> TomlTable:
    """Empty for one who is fresh."""
    written, usual = write_record(now_of(system, rules, fighter)), write_record(now_type(system)())
    return {key: _briefly(value) for key, value in written.items() if value != usual.get(key)}


def _briefly(value: object) -> object:
    if isinstance(value, list):
        return [{k: v for k, v in item.items() if v} if isinstance(item, dict) else item for item in value]
    return value


def put_now(system: System, rules: Rules, fighter: Fighter, now: Now) -> None:
    """On a fresh fighter. What its sheet has no place for any more is left out."""
    for spec in _plain_fields(system):
        setattr(fighter, spec.name, getattr(now, spec.name))
    now.give_to(fighter)
    known = counters_of(fighter.sheet)
    fighter.counters_used = tuple(sorted((name, gone) for name, gone in now.used.items() if gone and name in known))
    for text in now.effects:
        inflict(_alone(system, rules, fighter), fighter, text)
    if now.dead:
        fighter.status = DEAD
    with suppress(ValueError):
        fighter.__post_init__(False)
        return
    raise Refused(_("No fighter of this game can be in that state. Correct it, or take the line out."))


def _refuse_a_slip(now: Now, fighter: Fighter) -> None:
    """A counter that the sheet no longer has is forgotten, but not one that is nearly the name of another."""
    known = counters_of(fighter.sheet)
    for name in now.used.keys() - known.keys():
        if not name[-1:].isdigit() and nearest(name, known.keys() - now.used.keys(), 0.8):
            raise Malformed(_("There is no counter called “{name}”. {hint}", name=name, hint=hint(name, known)))


def read_now(system: System, value: object, copies: list[Fighter], path: KeyPath, reading: Reading) -> None:
    """One table for all the copies, or a list with one for each. Copies beyond the list are fresh."""
    placed = [(value, path)] * len(copies)
    if isinstance(value, list):
        placed = [(table, (*path, index)) for index, table in enumerate(value)]
    for fighter, (table, at) in zip(copies, placed, strict=False):
        before = len(reading.problems)
        now = read_record(now_type(system), table, at, reading)
        try:
            _refuse_a_slip(now, fighter)
            put_now(system, reading.rules, fighter, now)
        except Refused as refusal:
            reading.complain(at, str(refusal))
        if len(reading.problems) > before:
            return
