"""What an attack is declared with.

A stage is a method that changes nothing and returns a `Test`, an `Ask`, a `Damage` or a `Lands`. The step of a test or
a question goes from its result to what follows: the next stage, or None for a miss.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from systems.core.dice.throws import Dice
from systems.core.play.prompts import Choice, Move, Rule, Test
from systems.core.state.events import Check
from systems.core.state.fighter import Modifiers

TAKE = Move("take")


@dataclass(slots=True)
class Ask:
    """A choice of the target's, such as a parry. One of its answers is `TAKE`, and leaves the blow unopposed.

    One that is put only while the attack is `live`, and so is left out of the odds, may be any choice of anyone's.
    """

    choice: Choice
    then: Callable[[Move], "Next"]


class Contest(Test):
    """A defence that `needs` the attack's total. Its step must look only at the margin between the two."""

    __slots__ = ()
    by_margin = True


class Damage(Test):
    """The last stage of a blow that lands. The core does the rest: armour, type, temporary health and wounds."""

    __slots__ = ("armour", "instead", "most", "worth")

    def __init__(
        self,
        dice: Dice,
        own: Modifiers,
        theirs: Modifiers | None = None,
        armour: tuple[Dice, Modifiers] | None = None,
        most: int | None = None,
        instead: Callable[[int, Check], Rule[None] | None] | None = None,
        worth: Callable[[int], int] | None = None,
    ) -> None:
        self.purpose, self.dice, self.own, self.theirs = "damage", dice, own, theirs
        self.needs = self.afresh = None
        self.secret_need = self.under = False
        #: Armour that is rolled. Armour that is a number goes in `theirs`.
        self.armour = armour
        self.most = most
        #: What to do with the amount, if not simply `harm`; and then, for the odds, what the target loses by it.
        #: That is `int` if it loses just that much, and None if the roll is for something other than damage.
        self.instead = instead
        self.worth = worth


class Lands(NamedTuple):
    """The last stage of a blow that does something other than damage."""

    then: Callable[[], Rule[None] | None]


class Each(NamedTuple):
    """One roll serves against several targets: `step` is given the attack, then each of its `others`."""

    step: Callable[[Any], "Next"]


class Outlook(NamedTuple):
    #: The chance that the blow lands on the first target, and the damage to all of them.
    lands: Fraction = Fraction(0)
    damage: Fraction = Fraction(0)
    #: It may come to a roll for damage that counts as such; it may put a choice to the target.
    wounds: bool = False
    asks: bool = False


Stage = Test | Ask | Lands | Each
#: A stage, alone or with one value for it; a rule, for what the odds leave out, such as a fumble; or None.
Next = Callable[[], Stage] | tuple[Callable[..., Stage], Hashable] | Rule["Next"] | Rule[None] | None


def stage_of(step: Next) -> Stage | Rule[Next] | Rule[None] | None:
    """What a step leads to. A rule stands for itself."""
    if callable(step):
        return step()
    return step[0](step[1]) if isinstance(step, tuple) else step
