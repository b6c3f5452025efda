"""An event in words, with the working of its dice, as far as one viewer may know them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from string import Formatter
from typing import Literal, NamedTuple

from encounters.views.effects import gives_away, reading_of
from encounters.views.naming import label_in_words, name_in_words, type_in_words
from encounters.views.viewer import Sight
from encounters.wording import AHEAD, AUTO, LEFT_OUT, STANDING, event_type
from systems.core.dice.faces import read_throw
from systems.core.dice.notation import parse_dice
from systems.core.dice.working import word_faces as word_faces
from systems.core.dice.working import word_throw
from systems.core.errors import Refused
from systems.core.state import common_events as common
from systems.core.state.events import Event, Rolled, Tone
from systems.core.state.fighter import VERBATIM, Modifiers
from systems.core.wording.language import _, fill
from systems.core.wording.text import printable, signed

_NOT_TERMS = ("label", "text", "id", "effect")
_COMMAND_EVENTS = (AHEAD.code, STANDING.code, LEFT_OUT.code)
_FIXED = re.compile(r"-?[0-9]+(\[[^\]]*\])?")
#: Dice that have a label, are multiplied or divided, or show a minus.
_MORE_THAN_A_SUM = re.compile(r"[\[*/F]")


class Line(NamedTuple):
    text: str
    #: An event's tone; `dice` for the working under it; `talk` for an aside; the others for a screen's own lines.
    tone: Tone | Literal["dice", "talk", "hint", "notice", "reply"]


def word_event(event: Event, sight: Sight) -> Iterator[Line]:
    kind = event_type(event.code, sight.fight.system)
    parties = {"actor": event.actor, "target": event.target}
    if not all(sight.sees(party) for party in parties.values() if party):
        return
    if kind is None or kind.gm_only:
        if not sight.viewer.is_gm:
            return
        if kind is None:
            yield Line(printable(event.code), "plain")
            return
    subject = parties[kind.about]
    bearer = sight.fight.fighters.get(subject.id) if subject and "label" in event.details else None
    if bearer and gives_away(str(event.details["label"]), bearer, sight):
        return
    text = kind.text if kind.veiled is None or (subject and sight.knows(subject)) else kind.veiled
    term = sight.fight.system.term
    values = {key: term(v) if isinstance(v, str) and key not in _NOT_TERMS else v for key, v in event.details.items()}
    if kind.quotes_a_sheet:
        key = "label" if "label" in values else "text"
        values["text"] = _(str(values.get("text", "")))
        values[key] = ", ".join(map(term, str(values[key]).split(", ")))
    elif "label" in values:
        values["label"] = label_in_words(str(values["label"]), sight.fight.system)
    elif event.code in _COMMAND_EVENTS:
        values["text"] = sight.in_words(str(values.get("text", "")))
    elif event.code in (common.RUNS_TOWARD.code, common.MOVES_TOWARD.code):
        values["left"] = str(values.get("left", "")).replace("ft", _("ft"))
    elif event.code == AUTO.code:
        names = str(values.get("text", "")).split(", ")
        values["text"] = ", ".join(name_in_words(name, sight.fight.system) for name in names)
    values |= {role: sight.name(party) for role, party in parties.items() if party}
    if text == kind.text and kind.fuller and all(f in values for _l, f, *_r in Formatter().parse(kind.fuller) if f):
        text = kind.fuller
    if text:
        text = _(text)
        wanted = {field: values.get(field, "?") for _literal, field, _spec, _how in Formatter().parse(text) if field}
        yield Line(printable(fill(text, wanted)), kind.tone)
    meaning = event.details.get("effect") if kind is common.EFFECT_BEGINS and subject and sight.knows(subject) else ""
    if meaning and (reading := reading_of(str(meaning), sight)):
        yield Line(f"  {reading}", "dice")
    if event.roll and not (text and _speaks_for_itself(event.roll)):
        roller, other = (
            (event.target, event.actor)
            if event.target and event.target.id == event.roll.roller
            else (event.actor, event.target)
        )
        if roller and sight.knows(roller):
            working = _working(event.roll, sight, open_numbers=sight.viewer.is_gm or bool(other and sight.knows(other)))
            lead = f"{values.get('purpose', '')} " if kind is common.ROLLS else ""
            yield Line(printable(f"  {lead}{working}"), "dice")


def _has_dice(roll: Rolled) -> bool:
    return bool(roll.faces) or not _FIXED.fullmatch(roll.dice)


def _dice(roll: Rolled) -> str:
    """The dice with their own flat number."""
    if _MORE_THAN_A_SUM.search(roll.dice) and not roll.fumbled:
        with suppress(Refused):
            told = " ".join(map(str, roll.faces)) or f"total ={roll.value}"
            return word_throw(read_throw(parse_dice(roll.dice), told), type_in_words)
    if not _has_dice(roll):
        return str(roll.flat)
    dice = word_faces(roll.faces, roll.value) + (" " + _("fumble") if roll.fumbled else "")
    return f"{dice} {signed(roll.flat)}" if roll.flat else dice


def _speaks_for_itself(roll: Rolled) -> bool:
    """A fixed number with nothing added and nothing to reach, which the sentence has just given."""
    return not (_has_dice(roll) or roll.own or roll.theirs or roll.needs is not None)


def _working(roll: Rolled, sight: Sight, open_numbers: bool) -> str:
    """`[5 4] +2 agility −2 defence = 11, needs 9`, less whatever would give a foe's numbers away."""
    dice = _dice(roll)
    modifiers = word_modifiers(roll.own, sight)
    veiled = roll.theirs is not None and not open_numbers
    total = roll.total - sum((roll.theirs or {}).values()) if veiled else roll.total
    modifiers += "" if veiled else word_modifiers(roll.theirs or {}, sight)
    if roll.under:
        working = _("{dice}, needs {total} or less:{modifiers}", dice=dice, total=total, modifiers=modifiers)
    else:
        working = f"{dice}{modifiers} = {total}".replace("= -", "= −")
    if veiled:
        return _("{working}, before the foe's part", working=working)
    if roll.under or roll.needs is None or (roll.secret_need and not open_numbers):
        return working
    return _("{working}, needs {needs}", working=working, needs=roll.needs)


def word_modifiers(modifiers: Modifiers, sight: Sight) -> str:
    term = sight.fight.system.term
    return "".join(
        f" {signed(amount)} {name[1:] if name[:1] == VERBATIM else term(name)}" for name, amount in modifiers.items()
    )
