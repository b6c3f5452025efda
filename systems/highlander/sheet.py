"""What a file says of a combatant and of the scene, and what changes in a fight."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from systems import toolkit as core
from systems.highlander.rules import Rules
from systems.toolkit import COUNTS, Dice, among, fields, listed_weapon

ATTRIBUTES = ("strength", "dexterity", "constitution", "perception", "will")
SPECIALITIES = ("blades", "brawl", "firearms", "archery", "dodge")
FACULTIES = ("celerity",)


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    speciality: str = fields.score_name(None, SPECIALITIES)
    damage: Dice = fields.damage("1d6")
    ranged: bool = fields.flag(None)
    #: On a map, where short range ends. None for the rules' `usual_range`.
    range: float | None = fields.distance(None)
    #: It can take a head.
    blade: bool = fields.flag(None)

    def __post_init__(self) -> None:
        self.speciality = self.speciality or ("firearms" if self.ranged else "blades")
        if self.ranged is None:
            self.ranged = self.speciality in ("firearms", "archery")
        if self.blade is None:
            self.blade = self.speciality == "blades"
        self.blade = self.blade and not self.ranged


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    strength: int = fields.number(2, 1, 6)
    dexterity: int = fields.number(2, 1, 6)
    constitution: int = fields.number(2, 1, 6)
    perception: int = fields.number(2, 1, 6)
    will: int = fields.number(2, 1, 6)
    specialities: dict[str, int] = fields.scores(0, 5, SPECIALITIES)
    health: int = fields.number(None, 1, 1000)
    armour: int = fields.number(0, 0, 100)
    weapons: tuple[Weapon, ...] = fields.records(Weapon, "weapons")
    immortal: bool = fields.flag()
    age: int | None = fields.number(None, 0, 100_000)
    faculties: tuple[str, ...] = fields.score_names(FACULTIES)
    power: int = fields.number(0, 0, 100_000)
    #: In place of the scene's.
    terrain: str | None = fields.word(None, "terrain")

    #: The weapons, then fists.
    arms: tuple[Weapon, ...] = ()
    #: The first weapon that can take a head.
    blade: Weapon | None = None
    #: The speciality that defends in close combat.
    guard: str = "dodge"
    #: The rules that it was derived by. Since neither changes, what follows from both can be cached by sheet.
    rules: Rules = field(default_factory=Rules)

    def derive(self, rules: Rules, has_player: bool) -> None:
        self.rules = rules
        self.fill(
            "health", min(1000, max(1, rules.health["base"] + rules.health["per_constitution"] * self.constitution))
        )
        self.arms = self.weapons
        if all(weapon.name != "fists" for weapon in self.weapons):
            self.arms += (listed_weapon(Weapon, "fists", "highlander", rules),)
        self.blade = next((weapon for weapon in self.weapons if weapon.blade), None)
        guards = [weapon.speciality for weapon in self.weapons if not weapon.ranged]
        self.guard = max([*guards, "dodge"], key=lambda name: self.specialities.get(name, 0))

    def age_penalty(self, era: str) -> int:
        if self.immortal or self.age is None:
            return 0
        bands = zip(self.rules.age_bands[era], self.rules.age_penalties, strict=False)
        reached = [penalty for start, penalty in bands if self.age >= start]
        return reached[-1] if reached else 0


@dataclass(slots=True, eq=False)
class Scene(core.Scene):
    era: str = fields.word("present", "age_bands")
    weather: str = fields.word("good", "weather")
    terrain: str = fields.word("normal", "terrain")
    #: Of a shot that names none.
    range: str = fields.word("short", "ranges")
    holy_ground: bool = fields.flag()


@dataclass(slots=True, eq=False)
class Zone(core.Zone):
    """Each key is None for whatever the scene says."""

    terrain: str | None = fields.word(None, "terrain")
    holy_ground: bool | None = fields.flag(None)


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    sheet: Sheet
    #: The foe against whom it holds the bonus die.
    yielded_to: str = ""
    #: Someone yielded to it this round, so it cannot yield.
    must_open: bool = False
    #: Shots that it has tried to dodge this round.
    dodges: int = among(COUNTS, 0)
    #: A fallen immortal rises at the end of this round; 0 until that is rolled.
    rises_after: int = 0
    #: The foes who have spared it since it fell.
    spared_by: tuple[str, ...] = ()
    #: It is helpless until the end of this round; 0 outside a quickening.
    quickening_until: int = 0
    #: What the quickening under way will bring, and what earlier ones have.
    power_coming: int = 0
    power_gained: int = 0

    @property
    def power(self) -> int:
        return self.sheet.power + self.power_gained

    def in_hand(self) -> Weapon:
        return self.last_used(self.sheet.arms)


Fight = core.Fight[Fighter, Rules, Scene]


def scene_at(fight: Fight, fighter: Fighter) -> Scene:
    """The scene as it is in the fighter's zone."""
    return _scene_in(fight.scene, fight.ground.zones[fighter.zone_at]) if fight.ground else fight.scene


@lru_cache(maxsize=1024)
def _scene_in(scene: Scene, zone: Zone) -> Scene:
    holy = scene.holy_ground if zone.holy_ground is None else zone.holy_ground
    return replace(scene, terrain=zone.terrain or scene.terrain, holy_ground=holy)
