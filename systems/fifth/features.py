"""The parts of a stat block: weapons, abilities, multiattack, legendary actions, and what is only text."""

from dataclasses import dataclass, field

from systems import toolkit as core
from systems.toolkit import Dice, KeyPath, Malformed, Reading, _, fields, kinds, read_distance

#: In a multiattack, any weapon.
ANY_WEAPON = "attack"
THEN = " + "
TURN, ACTION, HURT, FALLS, ATTACK = MOMENTS = ("turn", "action", "hurt", "falls", "attack")
LONGEST_TEXT = 4000
_MOST_ATTACKS = 20


class Range(kinds.Text):
    """Normal and long range, "150/600", or one distance for both."""

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        ends = super().read(str(value) if type(value) is float else value, path, reading).split("/")
        if ends == [""]:
            return ""
        # In "9/36 m" the unit is that of both.
        unit = ends[-1].lstrip("0123456789., ")
        feet = [read_distance(end + unit * end.strip()[-1:].isdigit(), "ft") for end in ends]
        if len(feet) > 2 or feet != sorted(feet):
            raise Malformed(_('Give the normal range, then the long one, as in "150/600".'))
        return "/".join(map(str, feet)) if feet[-1] else ""


@dataclass(frozen=True)
class Multiattack(kinds.ListOf):
    """Names; several lists of them, for "either … or"; or a number of attacks with any weapons.

    Each of several lists is kept as one text, "bite + claw", which a form can edit.
    """

    def read(self, value: object, path: KeyPath, reading: Reading) -> tuple[str, ...]:
        items = value if isinstance(value, list) else [value]
        if len(items) == 1 and str(items[0]).isdecimal():
            return (ANY_WEAPON,) * kinds.Number(1, _MOST_ATTACKS).read(items[0], path, reading)
        if any(isinstance(item, list) for item in items):
            lists = kinds.ListOf(kinds.ListOf(kinds.Text())).read(value, path, reading)
            return tuple(THEN.join(names) for names in lists if len(names) > 1)
        return super().read(value, path, reading)


@dataclass(slots=True, eq=False)
class Rider(core.Payload):
    #: The check that gets out of the grapple or the web that it inflicts.
    escape: int | None = fields.number(None, 1, 99)


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    attack: int = fields.number(0, -20, 99)
    #: None if a hit only inflicts something, as a net's does.
    damage: Dice | None = fields.damage(None)
    #: Empty for a close weapon.
    range: str = fields.of_kind(Range(), "")
    bonus: bool = fields.flag()
    escape: int | None = fields.number(None, 1, 99)
    rider: Rider | None = fields.common(kinds.Record(Rider), None)
    normal_range: float = field(default=0, init=False)
    long_range: float = field(default=0, init=False)

    def __post_init__(self) -> None:
        if self.range:
            ends = self.range.split("/")
            self.normal_range, self.long_range = float(ends[0]), float(ends[-1])


@dataclass(slots=True, eq=False)
class Ability(core.Ability):
    bonus: bool = fields.flag()
    #: It is only ever a legendary action.
    legendary: bool = fields.flag()
    escape: int | None = fields.number(None, 1, 99)


@dataclass(slots=True, eq=False)
class Legendary:
    name: str = fields.text()
    #: The weapon or the ability; by default the one of the same name.
    does: str = fields.text()
    cost: int = fields.number(1, 1, 9)


@dataclass(slots=True, eq=False)
class Text:
    """Something that Fracas does not play."""

    name: str = fields.text()
    text: str = fields.text(longest=LONGEST_TEXT)
    #: When the GM is reminded of it; None for never.
    when: str | None = fields.word(None, MOMENTS)


Means = Weapon | Ability
