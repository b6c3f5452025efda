"""What any sheet may have beside its game's numbers: counters, and abilities that spend them."""

import re
from dataclasses import dataclass

from systems.core.dice.throws import Dice
from systems.core.errors import Malformed
from systems.core.sheets import fields, kinds
from systems.core.sheets.schema import KeyPath, Reading
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

TURN, FIGHT, REST = MOMENTS = ("turn", "fight", "rest")
MOST_IN_A_COUNTER = 9999


class Refill(kinds.Text):
    """A moment, or the faces of a d6 on which it comes back: "6", "5-6"."""

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        text = super().read(value, path, reading)
        if moment := recognise(text, (*MOMENTS, "round")):
            return TURN if moment == "round" else moment
        faces = re.fullmatch(r"([1-6])(?:\s*[-–—−]\s*([1-6])|(\+))?", text)
        last = faces and ("6" if faces[3] else faces[2] or faces[1])
        if faces and last and faces[1] <= last:
            return faces[1] if faces[1] == last else f"{faces[1]}-{last}"
        if text:
            raise Malformed(_('Give "turn", "fight", "rest", or the faces of a d6 such as "5-6".'))
        return ""


@dataclass(slots=True, eq=False)
class Counter:
    max: int = fields.number(1, 0, MOST_IN_A_COUNTER)
    #: Empty if it is only refilled by hand.
    refill: str = fields.of_kind(Refill(), "")

    @staticmethod
    def full(most: int) -> dict[str, int]:
        return {"max": most}

    @property
    def recharge_faces(self) -> range:
        """Empty unless it comes back on a roll."""
        return range(int(self.refill[0]), int(self.refill[-1]) + 1) if self.refill[:1].isdigit() else range(0)


@dataclass(slots=True, eq=False)
class Payload:
    """What an ability does to those whom it reaches, or a weapon to one whom it has hit."""

    damage: Dice | None = fields.damage(None)
    #: The test that each target makes, in the words of the game's `test` command.
    resist: str = fields.text()
    #: One who resists takes half, rather than nothing.
    half: bool = fields.flag()
    #: An effect on those who do not resist.
    inflicts: str = fields.of_kind(kinds.EffectText(), "")


@dataclass(slots=True, eq=False)
class Ability(Payload):
    """Something other than a weapon that a fighter can use."""

    name: str = fields.text()
    heals: Dice | None = fields.dice(None)
    #: It reaches many. On a map that is one zone, friends included unless it `spares_friends`.
    area: bool = fields.flag()
    spares_friends: bool = fields.flag()
    #: How many an area catches with no map. None for every friend, or for the rules' `area_targets` of the foes.
    targets: int | None = fields.number(None, 1, 1000)
    #: It reaches only its owner.
    on_self: bool = fields.flag()
    #: None if it is used at close quarters.
    range: float | None = fields.distance(None)
    #: The counter that it takes one from.
    uses: str = fields.text(longest=40)
    #: It leaves the turn.
    free: bool = fields.flag()
