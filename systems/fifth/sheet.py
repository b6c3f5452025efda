"""What a file says of a combatant, and what changes in a fight."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from systems import toolkit as core
from systems.fifth.conditions import CONDITIONS, FRAIL, GAME, INERT, SLOW, STILL, plight
from systems.fifth.features import ANY_WEAPON, LONGEST_TEXT, THEN, Ability, Legendary, Means, Multiattack, Text, Weapon
from systems.fifth.rules import SCORES, Rules
from systems.toolkit import COUNTS, UP, Dice, Illegal, _, among, fields, hint, kinds, parse_dice, recognise

_SKILLS_BY_SCORE = {
    "strength": "athletics",
    "dexterity": "acrobatics sleight_of_hand stealth",
    "intelligence": "arcana history investigation nature religion",
    "wisdom": "animal_handling insight medicine perception survival",
    "charisma": "deception intimidation performance persuasion",
}
SKILLS = {skill: score for score, skills in _SKILLS_BY_SCORE.items() for skill in skills.split()}
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
# fmt: off
_EXPERIENCE = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(rating): xp for rating, xp in enumerate((
    200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000,
    20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
), start=1)}
# fmt: on
_A_WEAPON = '{ name = "longsword", attack = "+5", damage = "1d8+3 slashing" }'


@dataclass(frozen=True)
class _Saves(kinds.Scores):
    """Only the six scores."""

    def read(self, value: object, path: core.KeyPath, reading: core.Reading) -> dict[str, int]:
        saves = super().read(value, path, reading)
        for key in saves.keys() - SCORES:
            raise Illegal(_("Unknown key “{key}”. {hint}", key=key, hint=hint(key, SCORES, GAME)))
        return saves


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    hp: Dice | None = fields.dice(None)
    ac: int = fields.number(None, 0, 99)
    speed: float = fields.distance(30)
    strength: int = fields.number(10, 0, 50)
    dexterity: int = fields.number(10, 0, 50)
    constitution: int = fields.number(10, 0, 50)
    intelligence: int = fields.number(10, 0, 50)
    wisdom: int = fields.number(10, 0, 50)
    charisma: int = fields.number(10, 0, 50)
    weapons: tuple[Weapon, ...] = fields.records(Weapon, example=_A_WEAPON)
    multiattack: tuple[str, ...] = fields.of_kind(Multiattack(kinds.Text(LONGEST_TEXT)), ())
    #: These three are whole bonuses, the score's modifier included.
    initiative: int = fields.number(None, -20, 99)
    saves: dict[str, int] = field(default_factory=dict, metadata={"kind": _Saves(-20, 99, SCORES)})
    skills: dict[str, int] = fields.scores(-20, 99, tuple(SKILLS))
    size: str = fields.word("medium", SIZES)
    challenge: str = fields.text(longest=8)
    xp: int = fields.number(None, 0, 10_000_000)
    hit_dice: Dice | None = fields.dice(None)
    death_saves: bool = fields.flag(None)
    condition_immunities: tuple[str, ...] = fields.words(tuple(CONDITIONS))
    magic_resistance: bool = fields.flag()
    pack_tactics: bool = fields.flag()
    sneak_attack: Dice | None = fields.dice(None)
    legendary: tuple[Legendary, ...] = fields.records(Legendary)
    legendary_actions: int = fields.number(None, 0, 9)
    legendary_resistances: int = fields.number(0, 0, 9)
    #: The counters that an hour's rest refills. The others that a rest refills need a long one.
    short_rest: tuple[str, ...] = fields.of_kind(kinds.ListOf(kinds.ScoreName()), ())
    texts: tuple[Text, ...] = fields.records(Text)
    abilities: tuple[Ability, ...] = fields.common(kinds.ListOf(kinds.Record(Ability)), ())
    #: `multiattack` and `legendary`, by the true names of the weapons and abilities.
    routines: tuple[tuple[str, ...], ...] = field(default=(), init=False)
    legendary_costs: dict[str, int] = field(default_factory=dict, init=False)
    has_bonus_action: bool = field(default=False, init=False)
    #: Its weapons, or the fists of a hero who has none, such as one from a tracker's table.
    attacks: tuple[Weapon, ...] = field(default=(), init=False)

    def derive(self, rules: Rules, has_player: bool) -> None:
        self.fill("ac", 10 + self.modifier("dexterity"))
        self.fill("initiative", self.modifier("dexterity"))
        self.fill("death_saves", has_player)
        self.fill("xp", _EXPERIENCE.get(self.challenge, 0))
        self.fill("legendary_actions", 3 if self.legendary else 0)
        if self.hit_dice:
            self.fill("hp", parse_dice(str(max(1, int(self.hit_dice.distribution.mean())))))
        means: tuple[Means, ...] = (*self.weapons, *self.abilities)
        names = [one.name for one in means]
        lists = [one.split(THEN) for one in self.multiattack if THEN in one and one not in names] or [
            list(self.multiattack)
        ]
        self.routines = tuple(_among(one, [*names, ANY_WEAPON], "multiattack") for one in lists if len(one) > 1)
        for action in self.legendary:
            self.legendary_costs[_among([action.does or action.name], names, "legendary")[0]] = action.cost
        _among(self.short_rest, list(self.counters), "short_rest")
        self.has_bonus_action = any(one.bonus for one in means)
        self.attacks = self.weapons or ((self._unarmed_strike(),) if self.death_saves else ())

    def _unarmed_strike(self) -> Weapon:
        level, strength = len(self.hit_dice.sides) if self.hit_dice else 1, self.modifier("strength")
        damage = parse_dice(f"{max(0, 1 + strength)}[bludgeoning]")
        return Weapon(name="unarmed strike", attack=strength + 2 + (level - 1) // 4, damage=damage)

    def modifier(self, score: str) -> int:
        value: int = getattr(self, score)
        return (value - 10) // 2

    def save(self, score: str) -> int:
        return self.saves.get(score, self.modifier(score))

    def skill(self, name: str) -> int:
        """The bonus of a check, of a skill or of a bare score."""
        return self.skills[name] if name in self.skills else self.modifier(SKILLS.get(name, name))


def _among(written: Iterable[str], known: list[str], key: str) -> tuple[str, ...]:
    found = []
    for name in written:
        if not (true_name := recognise(name, known, GAME)):
            message = _("“{key}” names “{name}”, which is not on this sheet. {hint}")
            raise Illegal(message.format(key=key, name=name, hint=hint(name, known, GAME)).strip())
        found.append(true_name)
    return tuple(found)


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    sheet: Sheet
    #: Full hit points, once rolled; 0 if damage is only counted.
    full_hp: int = among(COUNTS, 0)
    #: Since its turn began: the parts of a multiattack that it has made, and what else it has spent.
    made: tuple[str, ...] = ()
    acted: bool = False
    bonus_used: bool = False
    reacted: bool = False
    legendary_used: int = among(COUNTS, 0)
    #: What it did with its last turn: "dodge", "disengage" or "ready".
    stance: str = among(("", "dodge", "disengage", "ready"), "")
    stood_up: bool = False
    #: It is taking a legendary action or a reaction.
    out_of_turn: bool = False
    #: The turn of its last sneak attack.
    sneaked: str = ""
    #: The ids of those who help it (or help against it), hold it, and have charmed it.
    helper: str = ""
    grappler: str = ""
    charmer: str = ""
    #: The id of the one whom it helps or distracts.
    helping: str = ""
    #: Its grappler restrains it too, for as long as the grapple lasts.
    constricted: bool = False
    #: The check that frees it; 0 for a contest.
    escape_dc: int = among(COUNTS, 0)
    #: The label of the effect that it keeps up, and the turn in which that began.
    concentrating: str = ""
    cast_in: str = ""
    resistances_used: int = among(COUNTS, 0)
    hit_dice_used: int = among(COUNTS, 0)
    saves_passed: int = among(COUNTS, 0)
    saves_failed: int = among(COUNTS, 0)
    stable: bool = False
    #: The last round in which the GM was reminded of what happens when it is hurt.
    reminded: int = 0

    @property
    def disabled_by(self) -> str:
        return plight(self).get(INERT) or next((effect.label for effect in self.effects if effect.cannot_act), "")

    @property
    def able(self) -> bool:
        return self.status == UP and not (self.effects and self.disabled_by)

    @property
    def most_hp(self) -> int:
        return (self.full_hp // 2 or self.full_hp) if self.effects and FRAIL in plight(self) else self.full_hp

    @property
    def legendary_left(self) -> int:
        return self.sheet.legendary_actions - self.legendary_used

    @property
    def speed(self) -> float:
        traits = plight(self)
        return 0 if STILL in traits else self.sheet.speed / 2 if SLOW in traits else self.sheet.speed

    @property
    def dodging(self) -> bool:
        return self.stance == "dodge" and self.able and self.speed > 0


Fight = core.Fight[Fighter, Rules, core.Scene]


def this_turn(fight: Fight) -> str:
    return f"{fight.round} {fight.active}"


def can_react(fight: Fight, fighter: Fighter) -> bool:
    return not fighter.reacted and is_alert(fight, fighter)


def is_alert(fight: Fight, fighter: Fighter) -> bool:
    """It may act out of turn. Surprise lasts until its own turn has gone by."""
    return fighter.able and not fighter.hazard and not (fight.surprised(fighter) and fighter.id in fight.queue)
