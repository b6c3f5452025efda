"""`set NAME KEY += N`, and the bare sign that a GM may have meant for it."""

import re
from collections.abc import Mapping

from encounters.combatants import Given
from encounters.typed_keys import key_named
from systems.core.dice.throws import Dice
from systems.core.errors import Ambiguous, Illegal
from systems.core.play.fight import Fight
from systems.core.play.words import quote
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading, kinds_of, open_key
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _, command_word

_CHANGE = re.compile(r"([+−-])\s*=\s*([+−-]?[0-9]{1,6})")
_OUTRIGHT = re.compile(r"=\s*([+−-][0-9]{1,6})")
_SIGNED = re.compile(r"([+−-])\s*([0-9]{1,6})")


def health_key(fight: Fight) -> str | None:
    """What this game's sheets call it."""
    return Reading(fight.system.name, fight.rules).key("health", kinds_of(fight.system.sheet))


def is_change(text: str) -> bool:
    return bool(_CHANGE.fullmatch(text))


def value_meant(fight: Fight, fighter: Fighter, known: Mapping[str, Kind], given: Given, key: str, text: str) -> str:
    """The text as a plain value: worked out if it is a change, and refused if its sign cannot be part of a value."""
    outright = _OUTRIGHT.fullmatch(text)
    text = outright[1] if outright else text
    change, signed = _CHANGE.fullmatch(text), _SIGNED.fullmatch(text)
    if not (change or signed):
        return text
    outer, inner = key_named(known, given, key, Reading(fight.system.name, fight.rules))
    kind, usual = known[outer], getattr(fight.system.sheet(), outer, None)
    value = getattr(fighter.sheet if outer in kinds_of(fight.system.sheet) else fighter, outer)
    if inner and isinstance(kind, kinds.Scores):
        name = Reading(fight.system.name).key(inner, [*kind.usual, *value]) or open_key(inner)
        kind, value, usual = kinds.Number(kind.low, kind.high), value.get(name, 0), 0
    elif (
        inner
        and isinstance(kind, kinds.Record)
        and (name := Reading(fight.system.name).key(inner, kinds_of(kind.record)) or "")
    ):
        kind, value, usual = kinds_of(kind.record)[name], getattr(value, name), 0
    if change:
        by = int(change[2].replace("−", "-")) * (1 if change[1] == "+" else -1)
        return _changed(fight, fighter, key, kind, value, by)
    if signed and not (_takes_a_sign(kind, usual) or (outright and isinstance(kind, kinds.Number))):
        raise _sign_refused(fight, fighter, key, outer, kind, signed[1] == "+", signed[2])
    return text


def _takes_a_sign(kind: Kind, usual: object) -> bool:
    """A bonus does, and so does a score that runs either side of 0."""
    if isinstance(kind, kinds.Number):
        return kind.low < 0 and not (isinstance(usual, int) and usual > 0)
    return isinstance(kind, kinds.D20Roll) or not isinstance(kind, kinds.Rollable)


def _changed(fight: Fight, fighter: Fighter, key: str, kind: Kind, value: object, by: int) -> str:
    is_health = kind is kinds_of(fight.system.sheet).get(health_key(fight) or "")
    if isinstance(value, Dice) and is_health and (life := fight.system.life(fight, fighter)):
        value = life
    if isinstance(value, Dice):
        return str(Dice(*value.groups, flat=value.flat + by)) if value.sides else f"0{value.flat + by:+}"
    if isinstance(kind, kinds.D20Roll) and value is None:
        return f"{by:+}"
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise Illegal(_("“{key}” has no number to change. Give its whole value.", key=key[:60]))
    return str(value + by)


def _sign_refused(
    fight: Fight, fighter: Fighter, typed: str, key: str, kind: Kind, is_plus: bool, number: str
) -> Ambiguous:
    name = quote(fighter.id)
    start = f"{command_word('set')} {name} {typed}"
    lines = [f"{start} {number}", f"{start} += {number}"] if is_plus else [f"{start} -= {number}"]
    if not is_plus and isinstance(kind, kinds.Number) and kind.low <= -int(number):
        lines.append(f"{start} = -{number}")
    if key in (health_key(fight), "vitality"):
        lines.append(f"{command_word('heal' if is_plus else 'damage')} {name} {number}")
    return Ambiguous(_("A sign alone does not say what is meant. Type one of: {lines}", lines=" · ".join(lines)))
