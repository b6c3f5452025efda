"""What a file says of a combatant, and what changes in a fight."""

from dataclasses import dataclass, field

from systems import toolkit as core
from systems.mahamoth.gear import Armour, Boon, Flaw, Weapon
from systems.mahamoth.rules import Rules
from systems.toolkit import COUNTS, Illegal, _, among, fields, fold, listed_weapon, places, recognise

HERO, VILLAIN, CREATURE, RABBLE = RANKS = ("hero", "villain", "creature", "rabble")
SECOND_WEAPON_USES = ("damage", "defence")
#: People run from −1 to 5, or 6 with a boon; creatures go well beyond.
_LOWEST, _HIGHEST = -5, 30


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    """A Mahamoth character, as an encounter writes it."""

    rank: str = fields.word(None, RANKS)
    strength: int = fields.number(0, _LOWEST, _HIGHEST)
    agility: int = fields.number(0, _LOWEST, _HIGHEST)
    mind: int = fields.number(0, _LOWEST, _HIGHEST)
    aura: int = fields.number(0, _LOWEST, _HIGHEST)
    brawl: int = fields.number(0, _LOWEST, _HIGHEST)
    melee: int = fields.number(0, _LOWEST, _HIGHEST)
    ranged: int = fields.number(0, _LOWEST, _HIGHEST)
    defence: int = fields.number(0, _LOWEST, _HIGHEST)
    careers: dict[str, int] = fields.scores(_LOWEST, _HIGHEST)
    vitality: int = fields.number(None, 1, 10_000)
    hero_points: int = fields.number(None, 0, 20)
    attacks: int = fields.number(1, 1, 20)
    boons: tuple[Boon, ...] = fields.records(Boon, "boons")
    flaws: tuple[Flaw, ...] = fields.records(Flaw, "flaws")
    weapons: tuple[Weapon, ...] = fields.records(Weapon, "weapons")
    armour: tuple[Armour, ...] = fields.records(Armour, "armour", lambda n: {"name": "armour", "protection": n})

    #: All that it can strike with, completed: its weapons, then fists.
    arms: tuple[Weapon, ...] = ()
    #: It has two one-handed weapons for close combat.
    has_pair: bool = False
    #: What armour takes off damage.
    protection: int = 0
    #: How many secret moves each career allows in a fight.
    secret_moves: dict[str, int] = field(default_factory=dict)
    tie_break: tuple[int, int] = (0, 0)
    #: The rules that it was derived by. Since neither changes, what follows from both can be cached by sheet.
    rules: Rules = field(default_factory=Rules)

    def derive(self, rules: Rules, has_player: bool) -> None:
        self.rules = rules
        self.fill("rank", HERO if has_player else VILLAIN)
        self.fill("vitality", rules.rabble_vitality if self.rank == RABBLE else max(1, rules.vitality + self.strength))
        self.fill("hero_points", rules.hero_points if self.rank == HERO else 0)
        self._take_up_arms(rules)
        pieces = [piece.protection for piece in self.armour]
        self.protection = sum(pieces) if rules.armour_adds_up else max(pieces, default=0)
        self.secret_moves = {career: rules.secret_moves for career, score in self.careers.items() if score > 0}
        for boon in self.boons:
            if boon.secret_moves:
                self.secret_moves[self._career_of(boon)] += boon.secret_moves
        self.tie_break = max(self.brawl, self.melee, self.ranged, self.defence), max(self.careers.values(), default=0)

    def _take_up_arms(self, rules: Rules) -> None:
        carried = [weapon.completed(rules) for weapon in self.weapons]
        self.has_pair = sum(weapon.ability != "ranged" and not weapon.two_handed for weapon in carried) > 1
        if self.rank != CREATURE or not carried:
            carried.append(listed_weapon(Weapon, "fists", "mahamoth", rules).completed(rules))
        by_name: dict[str, Weapon] = {}
        for weapon in carried:
            by_name.setdefault(fold(weapon.name), weapon)
        self.arms = tuple(by_name.values())

    def _career_of(self, boon: Boon) -> str:
        usable = self.secret_moves
        best = max(usable, key=self.careers.__getitem__, default=None)
        career = recognise(boon.career, usable, "mahamoth") if boon.career else best
        if career is None:
            raise Illegal(_("“{boon}” needs one of this fighter's careers, with a score above 0.", boon=boon.name))
        return career

    def arm(self, name: str) -> Weapon:
        """The one of that name, or else the first."""
        return next((weapon for weapon in self.arms if weapon.name == name), self.arms[0])

    def boons_with(self, weapon: Weapon) -> list[Boon]:
        """The boons that count while this is in hand."""
        worn = {"", *(fold(piece.name) for piece in self.armour), *(fold(own.name) for own in self.weapons)}
        return [boon for boon in self.boons if fold(boon.weapon) in ("", fold(weapon.name)) and fold(boon.worn) in worn]

    def extra_dice(self, ability: str, weapon: Weapon) -> int:
        """Bonus dice less penalty dice. An art keeps its die for a blow with the very thing that it needs worn."""
        struck_with = fold(weapon.name) if ability == weapon.ability else None
        bonus = sum(
            boon.die == ability or bool(boon.die and fold(boon.worn) == struck_with) for boon in self.boons_with(weapon)
        )
        return bonus - sum(flaw.die == ability for flaw in self.flaws)


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    """What a fight changes of a Mahamoth character."""

    sheet: Sheet
    #: This round's attacks that are gone, and the next round's that parries have taken.
    attacks_used: int = among(COUNTS, 0)
    attacks_owed: int = among(COUNTS, 0)
    #: It has paid vitality for one more attack this round.
    pushed: bool = False
    #: Both last until its next turn. `traded` holds the words of the boons whose defence it gave up.
    dodging: bool = False
    traded: tuple[str, ...] = ()
    #: What a second weapon is used for; empty if there is none in hand.
    second_weapon: str = among(("", *SECOND_WEAPON_USES), "")
    #: Twists that go with every attack that allows them, each as "word" or "word value".
    stance: tuple[str, ...] = ()
    #: The last round in which it is paralysed.
    paralysed_until: int = 0
    #: A career for each secret move made, and the ids of the foes already struck by surprise.
    secrets_used: tuple[str, ...] = ()
    ambushed: tuple[str, ...] = ()
    points_spent: int = among(COUNTS, 0)
    points_lost: int = among(COUNTS, 0)
    #: It chose to stay on its feet after its latest wound.
    fighting_on: bool = False
    serious_wound: bool = False

    def coherent(self) -> bool:
        kept = (entry.partition(" ") for entry in self.stance) if self.stance else ()
        return all(use in SECOND_WEAPON_USES for word, _space, use in kept if word == "two-weapons")

    def vitality_left(self) -> int:
        return self.sheet.vitality - self.damage

    def points_left(self) -> int:
        left = self.sheet.hero_points - self.points_spent - self.points_lost
        return left if left > 0 else 0

    def in_hand(self) -> Weapon:
        weapon = self.sheet.arm(self.last_weapon)
        if self.weapons_lying and weapon.name in (lying := places.lying_weapons(self)):
            return next((other for other in self.sheet.arms if other.name not in lying), weapon)
        return weapon

    def score(self, attribute: str) -> int:
        own: int = getattr(self.sheet, attribute)
        return own + self.bonus(attribute) if self.effects else own

    def attacks_left(self) -> int:
        allowed = self.sheet.attacks + self.pushed
        return (allowed + self.bonus("actions") if self.effects else allowed) - self.attacks_used

    def secrets_left(self) -> list[str]:
        """The careers that can still give a secret move."""
        return [career for career, most in self.sheet.secret_moves.items() if self.secrets_used.count(career) < most]


Fight = core.Fight[Fighter, Rules, core.Scene]


def only_defends(fight: Fight, fighter: Fighter) -> bool:
    return fight.round <= fighter.paralysed_until or fight.surprised(fighter)
