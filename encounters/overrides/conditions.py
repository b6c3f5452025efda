"""Overrides that put effects on fighters, and take them off."""

from systems.core.errors import Ambiguous, Illegal, Malformed
from systems.core.play import effects
from systems.core.play.commands import Override
from systems.core.play.effect_words import put_on, read_effect
from systems.core.play.extras_check import check_test
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.state.fighter import Effect
from systems.core.wording.language import N_, _
from systems.core.wording.spelling import in_french
from systems.core.wording.text import fold, listed, nearest, slug

#: How like a condition's name a label must be, to be taken for a slip.
_SLIP = 0.8


def effect(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = words.fighters(leave=1)
    second = words.peek(1) if fold(words.peek()) in ("and", "et") else words.peek()
    # A label may well start with a name, as in “Ana's mark” or “Ana grapples”, but hardly with a copy's id.
    if not words.quoted and slug(second) in words.names and (second != words.peek() or second[-1].isdigit()):
        raise Malformed(_("Put all the names first, with commas between them: effect NAME,NAME LABEL"))
    literal = words.quoted or words.exact
    made = read_effect(fight, words)
    if not (literal or made.modifiers or made.dice or made.takes or made.regains or made.cannot_act):
        _refuse_a_slip(fight, made.label)
    for fighter in fighters:
        if not effects.has_room(fighter, made):
            raise Illegal(
                _("{name} has {most} effects already. Clear one first.", name=fighter.name, most=effects.MOST_EFFECTS)
            )
        if made.until_passes:
            check_test(fight, fighter, made.until_passes)
        put_on(fight, fighter, made, fight.fighters.get(fight.active))


def _refuse_a_slip(fight: Fight, label: str) -> None:
    """A condition works by its name alone, so a misspelt one would seem to be put on, and do nothing."""
    context = fight.system.name
    conditions = [name for name, meaning in fight.system.ready_effects(fight.rules).items() if not meaning]
    spellings = {spelling: name for name in conditions for spelling in (name, in_french(name, context))}
    if (close := nearest(label, spellings, _SLIP)) and not fight.system.is_condition(label):
        advice = _("Did you mean “{word}”?", word=fight.system.term(spellings[close]))
        raise Ambiguous(f"{advice} {_('For a label of your own, put it in quotes.')}")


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
