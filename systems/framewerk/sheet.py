"""What a file says of a combatant, and what changes in a fight."""

from dataclasses import dataclass
from typing import Any

from systems.core import fields, fighter, kinds, sheet
from systems.core.errors import Malformed
from systems.core.fight import Fight as BaseFight
from systems.core.language import _
from systems.core.schema import KeyPath, Reading, open_key
from systems.core.spelling import recognise
from systems.core.text import nearest

ATTRIBUTES = ("agility", "intellect", "perception", "presence", "strength", "tenacity")
SKILLS = ("dodge", "fighting", "armed_fighting", "marksman")
CLOSE_SKILLS = ("fighting", "armed_fighting")
MOST_ACTIONS = 3


class Skill(kinds.Text):
    """The name of a skill, spelt as the keys of `skills` are."""

    def read(self, value: Any, path: KeyPath, reading: Reading) -> str:
        written = super().read(value, path, reading)
        skill = recognise(written, SKILLS, reading.context) or open_key(written)
        if skill not in SKILLS and (close := nearest(skill, SKILLS, cutoff=0.8)):
            raise Malformed(
                _("“{key}” looks like a slip for “{close}”. Correct it, or name it otherwise.", key=skill, close=close)
            )
        return skill


@dataclass(slots=True, eq=False)
class Weapon(sheet.Weapon):
    skill: str = fields.of_kind(Skill(), "")
    #: In dice.
    damage: int = fields.number(0, -5, 30)
    #: 0 if they are not counted.
    shots: int = fields.number(0, 0, 10_000)
    automatic: bool = fields.flag()
    targets: int | None = fields.number(None, 1, 50)
    ranged: bool | None = fields.of_kind(kinds.Flag(), None)
    #: `ranged`, or where the file is silent, what the other keys suggest.
    shoots: bool = False

    def __post_init__(self) -> None:
        gun = self.skill == "marksman" or (self.skill not in CLOSE_SKILLS and (self.automatic or self.shots > 0))
        self.shoots = gun if self.ranged is None else self.ranged
        self.skill = self.skill or ("marksman" if self.shoots else "armed_fighting")


BARE_HANDS = Weapon("bare hands", "fighting")


@dataclass(slots=True, eq=False)
class Armour:
    """Ratings in dice, against close attacks and against shots."""

    trauma: int = fields.number(0, 0, 30)
    projectile: int = fields.number(0, 0, 30)


@dataclass(slots=True, eq=False)
class Sheet(sheet.Sheet):
    agility: int = fields.number(5, 0, 50)
    intellect: int = fields.number(5, 0, 50)
    perception: int = fields.number(5, 0, 50)
    presence: int = fields.number(5, 0, 50)
    strength: int = fields.number(5, 0, 50)
    tenacity: int = fields.number(5, 0, 50)
    skills: dict[str, int] = fields.scores(0, 10, SKILLS)
    armour: Armour = fields.record(Armour, lambda rating: {"trauma": rating, "projectile": rating})
    weapons: tuple[Weapon, ...] = fields.records(Weapon)
    reflex: int = fields.number(None, 0, 100)
    vitality: int = fields.number(None, 1, 1000)
    actions: int = fields.number(None, 1, MOST_ACTIONS)
    drama: int = fields.number(None, 0, 100)
    #: The difficulty of facing it; 0 if it is not frightening.
    fear: int = fields.number(0, 0, 100)
    #: Creatures of one kind call for one fear test. Without it, copies are a kind.
    kind: str = fields.text()
    #: `weapons`, and bare hands for one who might have nothing else at close quarters. So one is always usable.
    arms: tuple[Weapon, ...] = ()

    def derive(self, rules: Any, has_player: bool) -> None:
        self.fill("reflex", (self.agility + self.intellect + self.perception) // 3)
        self.fill("vitality", rules.base_vitality + (self.strength + self.tenacity) // 2)
        quickness = (self.agility + self.perception) // 2
        self.fill("actions", 1 + sum(quickness >= least for least in rules.actions_from.values()))
        self.fill("drama", rules.drama["player" if has_player else "other"])
        armed = any(not (weapon.shoots or weapon.shots) for weapon in self.weapons)
        self.arms = self.weapons if armed else (*self.weapons, BARE_HANDS)


@dataclass(slots=True, eq=False)
class Fighter(fighter.Fighter):
    sheet: Sheet
    #: The actions declared this round, which fix the penalty; those that still stand; the number of the last taken.
    declared: int = 1
    planned: int = 1
    acted: int = 0
    #: The round of its last free action.
    free_action: int = 0
    #: Shots gone from each weapon, in the sheet's order.
    fired: tuple[int, ...] = ()
    drama_spent: int = 0
    #: Drama points set aside for its next defence, and against the next attack on it.
    drama_on_defence: int = 0
    drama_on_attacker: int = 0
    #: The kinds of creature that it has tested against, and those that terrify it.
    faced: tuple[str, ...] = ()
    dreads: tuple[str, ...] = ()
    shaken: bool = False
    #: The round at whose start a faint ends; 0 if it has not fainted.
    wakes: int = 0

    def __post_init__(self) -> None:
        # A save may come from anyone, and these are used as an index and in sums.
        if not 1 <= self.declared <= MOST_ACTIONS or (self.fired and {*map(type, self.fired)} != {int}):
            raise ValueError("impossible declaration or count of shots")

    @property
    def drama_left(self) -> int:
        return self.sheet.drama - self.drama_spent - self.drama_on_defence - self.drama_on_attacker

    @property
    def kind(self) -> str:
        return (self.sheet.kind or self.group or self.name).casefold()


Fight = BaseFight[Fighter]
