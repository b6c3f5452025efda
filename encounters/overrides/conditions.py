"""Overrides that put effects on fighters, and take them off."""

from systems.core.errors import Illegal, Malformed
from systems.core.play import effects
from systems.core.play.commands import Override
from systems.core.play.effect_words import put_on, read_effect
from systems.core.play.extras_check import check_test
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.state.fighter import Effect
from systems.core.wording.language import N_, _
from systems.core.wording.text import fold, listed, slug


def effect(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    second = words.peek(1) if fold(words.peek()) in ("and", "et") else words.peek()
    # A label may well start with a name, as in “Ana's mark” or “Ana grapples”, but hardly with a copy's id.
    if not words.quoted and slug(second) in words.names and (second != words.peek() or second[-1].isdigit()):
        raise Malformed(_("Put all the names first, with commas between them: effect NAME,NAME LABEL"))
    made = read_effect(fight, words)
    for fighter in fighters:
        if not effects.has_room(fighter, made):
            raise Illegal(
                _("{name} has {most} effects already. Clear one first.", name=fighter.name, most=effects.MOST_EFFECTS)
            )
        if made.until_passes:
            check_test(fight, fighter, made.until_passes)
        put_on(fight, fighter, made, fight.fighters.get(fight.active))


def clear(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    labels = list(dict.fromkeys(worn.label for fighter in fighters for worn in fighter.effects))
    if not labels:
        raise Illegal(_("{name} has no effect to clear.", name=listed(fighter.name for fighter in fighters)))
    label = fold(words.choice(labels)) if words or len(labels) > 1 else fold(labels[0])
    words.end()
    for fighter in fighters:
        effects.end(fight, fighter, lambda worn: fold(worn.label) == label)


def modifier(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter = interrupted.actor if words.sees_number() and len(words) == 1 else words.fighter(leave=1)
    if fighter is None:
        raise Malformed(_("A name is missing."))
    fighter.require_present()
    amount = words.number(-999, 999)
    words.end()
    effects.give(fight, fighter, Effect("circumstance", (("all", amount),), ends="turn"))


COMMANDS = (
    Override(
        "effect NAME[,NAME] LABEL [attack +N ...] [takes DICE] [regains DICE] [cannot act] [for N rounds | until ...]",
        N_(
            "Put on an effect. It can modify attack, defence, damage, armour, initiative, test or all. "
            "It may last until start of NAME, until end of NAME, until hurt, or until passes TEST."
        ),
        effect,
    ),
    Override("clear NAME[,NAME] LABEL", N_("Take an effect off."), clear),
    Override("modifier [NAME] +N", N_("A circumstance on someone's rolls, until the turn under way ends."), modifier),
)
