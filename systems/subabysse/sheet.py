"""What a file says of a combatant and the scene, and what changes in a fight."""

from dataclasses import dataclass, field

from systems import toolkit as core
from systems.subabysse.rules import Rules
from systems.toolkit import COUNTS, Dice, Modifiers, among, fields, listed_weapon, recognise

CAPACITIES = ("physique", "dexterity", "technique", "willpower")
APTITUDES = ("combat", "blades", "dodge", "firearms", "resistance", "aquatic_combat", "medicine")
DEGREES = ("light", "normal", "serious", "critical", "dead")
UNARMED, BLADE, SHOT = "unarmed", "blade", "shot"
_USUAL_KINDS = {"combat": UNARMED, "aquatic_combat": UNARMED, "firearms": SHOT}


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    aptitude: str = fields.word("blades", "aptitudes")
    damage: Dice = fields.damage("1d10")
    #: Any weapon for close combat counts as a blade, edged or not.
    kind: str = fields.word(None, (UNARMED, BLADE, SHOT))
    #: On a map. None for the rules' `usual_range`.
    range: float | None = fields.distance(None)

    def __post_init__(self) -> None:
        # In a French file, `type` is the word for `kind`.
        if self.type and not self.kind and (kind := recognise(self.type, (UNARMED, BLADE, SHOT), "subabysse")):
            self.kind, self.type = kind, ""
        self.kind = self.kind or _USUAL_KINDS.get(self.aptitude, BLADE)


@dataclass(slots=True, eq=False)
class Armour:
    protection: int = fields.number(0, 0, 100)
    suit: bool = fields.flag()


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    physique: int = fields.number(None, 0, 50)
    dexterity: int = fields.number(None, 0, 50)
    technique: int = fields.number(None, 0, 50)
    willpower: int = fields.number(None, 0, 50)
    aptitudes: dict[str, int] = fields.scores(0, 50, APTITUDES)
    traits: tuple[str, ...] = fields.words(("combat speed",))
    weapons: tuple[Weapon, ...] = fields.records(Weapon, "weapons")
    armour: Armour = fields.record(Armour, from_number=lambda protection: {"protection": protection})
    #: The weapons, and fists unless one of them is already part of the body.
    arms: tuple[Weapon, ...] = ()
    #: For all that can be tested: the named parts of its full score, and their sum.
    parts: dict[str, Modifiers] = field(default_factory=dict)
    full: dict[str, int] = field(default_factory=dict)
    #: The rules that it was derived by. Since neither changes, what follows from both can be cached by sheet.
    rules: Rules = field(default_factory=Rules)

    def derive(self, rules: Rules, has_player: bool) -> None:
        self.rules = rules
        for capacity in CAPACITIES:
            self.fill(capacity, rules.usual_capacity)
        self.parts = {capacity: {capacity: getattr(self, capacity)} for capacity in CAPACITIES}
        self.parts["luck"] = self.parts[rules.luck]
        for aptitude in (*rules.aptitudes, *self.aptitudes):
            capacity = rules.aptitudes.get(aptitude, rules.other_aptitudes)
            self.parts.setdefault(
                aptitude, {capacity: getattr(self, capacity), aptitude: self.aptitudes.get(aptitude, 0)}
            )
        self.full = {tested: sum(parts.values()) for tested, parts in self.parts.items()}
        arms: dict[str, Weapon] = {}
        for weapon in self.weapons:
            arms.setdefault(weapon.name, weapon)
        if not any(weapon.kind == UNARMED for weapon in self.weapons):
            arms.setdefault("fists", listed_weapon(Weapon, "fists", "subabysse", rules))
        self.arms = tuple(arms.values())


@dataclass(slots=True, eq=False)
class Scene(core.Scene):
    underwater: bool = fields.flag()
    #: Every shot is from very far, as if it had the `distant` twist.
    distant: bool = fields.flag()


@dataclass(slots=True, eq=False)
class Zone(core.Zone):
    #: None for whatever the scene says.
    underwater: bool | None = fields.flag(None)


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    sheet: Sheet
    #: Degrees, the worst first. The next four run beside it; `wounds.Wound` says what they hold.
    wounds: tuple[str, ...] = among(DEGREES, ())
    wounds_treated_as: tuple[str, ...] = among(("", *DEGREES), ())
    wounds_age: tuple[int, ...] = ()
    wounds_heal_in: tuple[int, ...] = ()
    wounds_mended: tuple[int, ...] = ()
    #: What the wounds take off every action.
    penalty: int = 0
    #: Turns still to lose.
    stunned: int = among(COUNTS, 0)
    #: The round at whose end it comes to; 0 unless it has fainted.
    unconscious_until: int = 0
    coma: bool = False
    #: Hours until the coma kills; 0 if it will not.
    hours_to_live: int = 0
    pierced: bool = False
    #: The round that pays for a total failure.
    off_balance_in: int = 0
    getting_up_in: int = 0
    dropped: tuple[str, ...] = ()

    def coherent(self) -> bool:
        columns = (self.wounds_treated_as, self.wounds_age, self.wounds_heal_in, self.wounds_mended)
        return all(len(column) == len(self.wounds) for column in columns)

    def in_hand(self) -> tuple[Weapon, ...]:
        arms = self.sheet.arms
        return tuple(weapon for weapon in arms if weapon.name not in self.dropped) if self.dropped else arms


Fight = core.Fight[Fighter, Rules, Scene]


def is_underwater(fight: Fight, fighter: Fighter) -> bool:
    zone = fight.ground and fight.ground.zones[fighter.zone_at]
    return zone.underwater if isinstance(zone, Zone) and zone.underwater is not None else fight.scene.underwater
