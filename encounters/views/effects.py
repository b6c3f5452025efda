"""What an effect does, in words: on a card, and in the log as it is put on."""

import json
import re
from contextlib import suppress

from encounters.saves.records import read_effect
from encounters.views.naming import type_in_words
from encounters.views.typed_lines import check_in_words
from encounters.views.viewer import Sight
from systems.core.dice.notation import parse_damage
from systems.core.dice.throws import Dice
from systems.core.errors import Refused
from systems.core.play.effect_words import as_written, effect_from_text
from systems.core.play.words import quote
from systems.core.sheets.sheet import starting_effects
from systems.core.state.fighter import Effect, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable, signed


def workings_of(effect: Effect, sight: Sight) -> list[str]:
    """Only for one who may know the bearer's numbers."""
    term = sight.fight.system.term
    said = [f"{signed(amount)} {term(key)}" for key, amount in effect.modifiers]
    said += [f"{dice.replace('-', '−')} {term(key)}" for key, dice in effect.dice]
    if effect.takes:
        said.append(_("takes {amount} a turn", amount=amount_in_words(parse_damage(effect.takes))))
    if effect.regains:
        said.append(_("regains {amount} a turn", amount=amount_in_words(parse_damage(effect.regains))))
    if effect.at_end:
        said.append(_("as it ends"))
    if effect.cannot_act:
        said.append(_("cannot act"))
    if effect.until_passes:
        said.append(_("until passes {test}", test=check_in_words(effect.until_passes, sight.fight.system.name)))
    return said


def ready_in_words(name: str, sight: Sight) -> tuple[str, str]:
    """The label of an effect that the game or the file names, and what it does."""
    fight = sight.fight
    effect = effect_from_text(fight, quote(name))
    lasts = [_("for {count} {count:round|rounds}", count=effect.round - fight.round)] if effect.round else []
    said = [fight.system.condition_in_words(name), *workings_of(effect, sight), *(lasts or duration_of(effect, sight))]
    return name if name in fight.rules.named_effects else fight.system.term(name), ", ".join(filter(None, said))


def gives_away(label: str, bearer: Fighter, sight: Sight) -> bool:
    """An effect that comes with a sheet, such as a troll's regeneration, would tell who is behind an alias."""
    texts = starting_effects(bearer.sheet) if bearer.alias and not sight.knows(bearer) else ()
    with suppress(Refused):
        is_own = any(as_written(sight.fight, text).label == label for text in texts)
        return is_own and not sight.fight.system.is_condition(label)
    return False


def ticks_of(effect: Effect) -> list[str]:
    """What it does to health each turn, in the fewest cells: −1d6, +5."""
    amounts = (("−", effect.takes), ("+", effect.regains))
    return [sign + re.sub(r"\[[^]]*]", "", printable(dice)) for sign, dice in amounts if dice]


def amount_in_words(dice: Dice) -> str:
    return printable(
        " + ".join(f"{str(run).partition('[')[0]} {type_in_words(label)}".strip() for label, run in dice.runs())
    )


def duration_of(effect: Effect, sight: Sight) -> list[str]:
    def seen(key: str) -> str:
        fighter = sight.fight.fighters.get(key)
        return sight.name(fighter) if fighter and sight.sees(fighter) else ""

    held = [_("kept up by {name}", name=name)] if (name := seen(effect.held_by)) else []
    if effect.ends == "rounds":
        return [_("until round {round}", round=effect.round), *held]
    if effect.ends in ("turn", "hurt"):
        return [_("this turn") if effect.ends == "turn" else _("until hurt"), *held]
    if not (effect.ends and (name := seen(effect.anchor))):
        return held
    return [
        _("until start of {name}", name=name) if effect.ends == "start" else _("until end of {name}", name=name),
        *held,
    ]


def reading_of(meaning: str, sight: Sight) -> str:
    """From the detail of the event that put it on; empty if a save has spoilt that."""
    try:
        record = json.loads(meaning)
        effect = read_effect({**record, "label": "", "modifiers": dict(record.get("modifiers", ()))})
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, Refused):
        return ""
    return ", ".join([*workings_of(effect, sight), *duration_of(effect, sight)])
