"""What a file says of a combatant, and what changes in a fight."""

from dataclasses import dataclass, field, replace

from systems import toolkit as core
from systems.framewerk.rules import Rules
from systems.toolkit import COUNTS, Malformed, _, among, fields

ATTRIBUTES = ("agility", "intellect", "perception", "presence", "strength", "tenacity")
SKILLS = ("dodge", "fighting", "armed_fighting", "marksman")
CLOSE_SKILLS = ("fighting", "armed_fighting")
MOST_ACTIONS = 3
MOST_DRAMA = 100


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    skill: str = fields.score_name("", SKILLS)
    #: In dice.
    damage: int = fields.number(0, -5, 30)
    #: 0 if they are not counted.
    shots: int = fields.number(0, 0, 10_000)
    automatic: bool = fields.flag()
    targets: int | None = fields.number(None, 1, 50)
    ranged: bool | None = fields.flag(None)
    #: On a map: where short, medium, long and extreme range end.
    range: tuple[float, ...] = fields.distances()
    #: `ranged`, or where the file is silent, what the other keys suggest.
    shoots: bool = False

    def __post_init__(self) -> None:
        if self.range and (len(self.range) != 4 or list(self.range) != sorted(self.range)):
            raise Malformed(_("Give the ends of short, medium, long and extreme range, as in [10, 25, 50, 100]."))
        fires = bool(self.automatic or self.shots or self.range)
        gun = self.skill == "marksman" or (self.skill not in CLOSE_SKILLS and fires)
        self.shoots = gun if self.ranged is None else self.ranged
        self.skill = self.skill or ("marksman" if self.shoots else "armed_fighting")


BARE_HANDS = Weapon("bare hands", "fighting")


@dataclass(slots=True, eq=False)
class Armour:
    """Ratings in dice, against close attacks and against shots."""

    trauma: int = fields.number(0, 0, 30)
    projectile: int = fields.number(0, 0, 30)


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    agility: int = fields.number(5, 0, 50)
    intellect: int = fields.number(5, 0, 50)
    perception: int = fields.number(5, 0, 50)
    presence: int = fields.number(5, 0, 50)
    strength: int = fields.number(5, 0, 50)
    tenacity: int = fields.number(5, 0, 50)
    skills: dict[str, int] = fields.scores(0, 10, SKILLS)
    armour: Armour = fields.record(Armour, lambda rating: {"trauma": rating, "projectile": rating})
    weapons: tuple[Weapon, ...] = fields.records(Weapon, example='{ name = "pistol", skill = "marksman", damage = 1 }')
    reflex: int = fields.number(None, 0, 100)
    vitality: int = fields.number(None, 1, 1000)
    actions: int = fields.number(None, 1, MOST_ACTIONS)
    drama: int = fields.number(None, 0, MOST_DRAMA)
    #: The difficulty of facing it; 0 if it is not frightening.
    fear: int = fields.number(0, 0, 100)
    #: Creatures of one kind call for one fear test. Without it, copies are a kind.
    kind: str = fields.text()
    #: `weapons`, and bare hands for one who might have nothing else at close quarters. So one is always usable.
    arms: tuple[Weapon, ...] = ()
    #: The damage dice that strength adds in close combat.
    strength_dice: int = 0
    #: The rules that it was derived by. Since neither changes, what follows from both can be cached by sheet.
    rules: Rules = field(default_factory=Rules)

    def derive(self, rules: Rules, has_player: bool) -> None:
        self.rules = rules
        self.strength_dice = _strength_dice(rules, self.strength)
        self.fill("reflex", (self.agility + self.intellect + self.perception) // 3)
        self.fill("vitality", rules.base_vitality + (self.strength + self.tenacity) // 2)
        quickness = (self.agility + self.perception) // 2
        self.fill("actions", 1 + sum(quickness >= least for least in rules.actions_from.values()))
        self.fill("drama", rules.drama["player" if has_player else "other"])
        armed = any(not (weapon.shoots or weapon.shots) for weapon in self.weapons)
        self.arms = self.weapons if armed else (*self.weapons, BARE_HANDS)


def _strength_dice(rules: Rules, strength: int) -> int:
    scale = rules.strength_dice
    if strength >= scale["strong_from"]:
        return 1 + (strength - scale["strong_from"]) // scale["then_every"]
    return -1 if strength <= scale["weak_up_to"] else 0


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    sheet: Sheet
    #: The actions declared this round, which fix the penalty; those that still stand; the number of the last taken.
    declared: int = among(range(1, MOST_ACTIONS + 1), 1)
    planned: int = 1
    acted: int = 0
    #: The round of its last free action.
    free_action: int = 0
    #: Shots gone from each weapon, in the sheet's order.
    fired: tuple[int, ...] = among(COUNTS, ())
    drama_spent: int = among(COUNTS, 0)
    #: Drama points set aside for its next defence, and against the next attack on it.
    drama_on_defence: int = among(range(MOST_DRAMA + 1), 0)
    drama_on_attacker: int = among(range(MOST_DRAMA + 1), 0)
    #: The kinds of creature that it has tested against, and those that terrify it.
    faced: tuple[str, ...] = ()
    dreads: tuple[str, ...] = ()
    shaken: bool = False
    #: The round at whose start a faint ends; 0 if it has not fainted.
    wakes: int = 0

    @property
    def drama_left(self) -> int:
        left = self.sheet.drama - self.drama_spent - self.drama_on_defence - self.drama_on_attacker
        return left if left > 0 else 0

    @property
    def kind(self) -> str:
        return (self.sheet.kind or self.group or self.name).casefold()

    def rename(self, name: str) -> None:
        """A horror is the same kind of creature under any name."""
        if self.sheet.fear and not self.sheet.kind:
            self.sheet = replace(self.sheet, kind=self.group or self.name)
        core.Fighter.rename(self, name)


Fight = core.Fight[Fighter, Rules, core.Scene]
