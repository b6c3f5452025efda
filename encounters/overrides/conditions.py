"""Overrides that put effects on fighters, and take them off."""

from typing import Any

from systems.core.errors import Illegal, Malformed
from systems.core.play import effects
from systems.core.play.commands import Override, require_present
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.state.fight import Fight
from systems.core.state.fighter import Effect
from systems.core.wording.language import N_, _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, listed

MOST_EFFECTS = 30
_ROUNDS = ("rounds", "round", "turns", "turn")


def effect_keys(fight: Fight[Any]) -> tuple[str, ...]:
    return (*effects.EFFECT_KEYS, *fight.system.effect_keys)


def _label_ends(words: Words, keys: tuple[str, ...]) -> bool:
    """A keyword with no number after it is part of the label, as in “under attack”."""
    if words.sees_number():
        return words.peek()[0] in "+-−" or bool(recognise(words.peek_at(1), _ROUNDS))
    if words.sees("for") and recognise(words.peek_at(2), _ROUNDS):
        return True
    return bool(words.sees("until") or (words.sees("for", *keys) and words.sees_number(1)))


def _rounds(words: Words) -> int:
    count = 1 if words.accept("a", "one") else words.number(1, 1000)
    if not words.accept(*_ROUNDS) and words and not (words.sees_number() or words.sees_number(1)):
        raise Malformed(_("Give a duration in rounds, as in: for 3 rounds"))
    return count


def effect(fight: Fight[Any], words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    keys = effect_keys(fight)
    parts = [words.word()]
    while words and not _label_ends(words, keys):
        parts.append(words.word())
    label = " ".join(parts)[:60].strip()
    if not label:
        raise Malformed(_("A word is missing at the end of the line."))
    ready = fight.system.ready_effects(fight.rules)
    modifiers = dict(ready.get(recognise(label, ready, fight.system.name) or "", {}))
    made = Effect(label)
    while words:
        if words.accept("for") or (words.sees_number() and words.peek()[0] not in "+-−"):
            made = effects.lasting(fight, made, _rounds(words))
        elif words.accept("until"):
            words.accept("the")
            ends = words.choice(("start", "end"))
            words.accept("of")
            made = made._replace(ends=ends, anchor=words.fighter().id)
            words.accept("turn")
        elif (amount := words.modifier()) is not None:
            modifiers[words.accept(*keys) or "all"] = amount
        else:
            key = words.choice(keys)
            modifiers[key] = words.number(-999, 999)
    for fighter in fighters:
        if sum(fold(worn.label) != fold(label) for worn in fighter.effects) >= MOST_EFFECTS:
            raise Illegal(
                _("{name} has {most} effects already. Clear one first.", name=fighter.name, most=MOST_EFFECTS)
            )
        effects.give(fight, fighter, made._replace(modifiers=tuple(modifiers.items())))


def clear(fight: Fight[Any], words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    labels = list(dict.fromkeys(worn.label for fighter in fighters for worn in fighter.effects))
    if not labels:
        raise Illegal(_("{name} has no effect to clear.", name=listed(fighter.name for fighter in fighters)))
    label = fold(words.choice(labels)) if words or len(labels) > 1 else fold(labels[0])
    words.end()
    for fighter in fighters:
        effects.end(fight, fighter, lambda worn: fold(worn.label) == label)


def modifier(fight: Fight[Any], words: Words, interrupted: Prompt) -> None:
    fighter = interrupted.actor if words.sees_number() and len(words) == 1 else words.fighter(leave=1)
    if fighter is None:
        raise Malformed(_("A name is missing."))
    require_present(fighter)
    amount = words.number(-999, 999)
    words.end()
    effects.give(fight, fighter, Effect("circumstance", (("all", amount),), ends="turn"))


COMMANDS = (
    Override(
        "effect NAME[,NAME] LABEL [attack +N ...] [for N rounds | until start of NAME | until end of NAME]",
        N_("Put on an effect. It can modify attack, defence, damage, armour, initiative, test or all."),
        effect,
    ),
    Override("clear NAME[,NAME] LABEL", N_("Take an effect off."), clear),
    Override("modifier [NAME] +N", N_("A circumstance on someone's rolls, until the turn under way ends."), modifier),
)
