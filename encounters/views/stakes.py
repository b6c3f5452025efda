"""What a roll is up against, told before its dice fall."""

from encounters.views.event_words import word_modifiers
from encounters.views.viewer import Sight
from systems.core.play.fight import Fight
from systems.core.play.prompts import Roll, Test
from systems.core.play.purposes import Purpose
from systems.core.state.events import that_count
from systems.core.state.fighter import Fighter, Modifiers
from systems.core.wording.language import _
from systems.core.wording.text import printable, signed


def added_to(fight: Fight, roll: Roll) -> Modifiers | None:
    """What the roller adds to the dice. None if the game keeps that to itself, as an older plug-in does."""
    if roll.is_initiative and not isinstance(roll, Test):
        roller: Fighter = roll.actor
        return roller.with_effects(fight.system.initiative_modifiers(fight, roller), Purpose.INITIATIVE)
    return roll.added()


def stakes(roll: Roll, sight: Sight) -> tuple[str, str]:
    """The number to reach and the modifiers, less whatever would give a foe's numbers away."""
    flat = f" {signed(roll.dice.flat)}" if roll.dice.flat else ""
    if not isinstance(roll, Test):
        return "", printable(flat + word_modifiers(that_count(added_to(sight.fight, roll) or {}), sight)).strip()
    test = roll.now()
    open_numbers = sight.viewer.is_gm or bool(roll.other and sight.knows(roll.other))
    theirs = test.theirs or {}
    modifiers = flat + word_modifiers(that_count(test.own), sight)
    modifiers += word_modifiers(that_count(theirs), sight) if open_numbers else ""
    total = sum(test.own.values()) + sum(theirs.values())
    if not open_numbers and (test.secret_need or test.theirs is not None):
        goal = ""
    elif test.under:
        goal = _("needs {total} or less", total=total)
    elif test.needs is None:
        goal = ""
    else:
        on_dice = test.needs - total - test.dice.flat
        goal = _("needs {needs}: {least} on the dice", needs=test.needs, least=str(on_dice).replace("-", "−"))
    return goal, printable(modifiers).strip()
