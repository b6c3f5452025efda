"""Three styles. A fighter knows its own sheet and sees its foes' weapons, and takes their scores to be ordinary."""

from dataclasses import dataclass
from functools import partial
from random import Random

from systems.mahamoth.afflictions import suffer
from systems.mahamoth.attack import Attack
from systems.mahamoth.blows import blow_with
from systems.mahamoth.defence import NOTHING, PARRY, Defend, parry_test
from systems.mahamoth.gear import Weapon
from systems.mahamoth.rolls import KEEP, SPEND, SUCCESS, Spend, grade_of
from systems.mahamoth.sheet import RABBLE, Fight, Fighter
from systems.mahamoth.turn import HOLD, Turn
from systems.mahamoth.twists import catches_unawares, standing_twists
from systems.mahamoth.wounds import DROP_OUT, FIGHT_ON, Collapse
from systems.toolkit import PASS, TAKE, Choice, Looks, Move, planned, weakest_foe


@dataclass(slots=True)
class Plan:
    """A sheet's best attack, and what it makes of its own chances."""

    weapon: Weapon
    twists: dict[str, str]
    #: The damage that it expects of one attack.
    worth: float
    parry_chance: float
    parries_well: bool
    #: What it expects a foe's strength and its own armour to add to a blow's dice.
    exposure: int
    secret_moves: int
    #: The words of its boons for an attack by surprise, and for one more attack; empty if it has none.
    ambush: str
    push: str
    #: For a shooter, the special effect that most spoils a foe's attacks; empty if none does.
    hindrance: str


@planned
def _plan(bout: Fight, fighter: Fighter, foe: Fighter, trades: bool) -> Plan:
    def worth_of(weapon: Weapon, twists: dict[str, str]) -> float:
        return float(Attack(bout, fighter, Move("attack", foe, weapon, twists)).prospects().damage)

    sheet = fighter.sheet
    ways = []
    for weapon in sheet.arms:
        twists: dict[str, str] = {}
        worth = worth_of(weapon, twists)
        for twist in standing_twists(sheet, weapon):
            # Whether strength may serve in a brawl is the GM's call, not the fighter's.
            if twist.word != "strength" and (trades or twist.values):
                tried = {**twists, twist.word: twist.values[0] if twist.values else ""}
                if (more := worth_of(weapon, tried)) > worth:
                    twists, worth = tried, more
        ways.append((weapon, twists, worth))
    weapon, twists, worth = max(ways, key=lambda way: way[2])
    fighter.last_weapon, blow = weapon.name, blow_with(foe.sheet, foe.in_hand())
    parry_chance = parry_test(bout.rules, fighter, foe, blow, PARRY, partial(grade_of, bout.rules)).chance()
    boons = sheet.boons_with(weapon)
    return Plan(
        weapon,
        twists,
        worth,
        float(parry_chance),
        parry_chance > 0.5 and sheet.rank != RABBLE,
        sum(blow.damage.values()) - sheet.protection,
        sum(sheet.secret_moves.values()),
        next((boon.word for boon in boons if boon.surprise_damage), ""),
        next((boon.word for boon in boons if boon.extra_attack_cost == 1 and boon.die in (None, weapon.ability)), ""),
        _worst_hindrance(bout, fighter, foe) if weapon.ability == "ranged" else "",
    )


def _worst_hindrance(bout: Fight, fighter: Fighter, foe: Fighter) -> str:
    def attack_under(special: str) -> int:
        suffer(bout, victim := foe.copy(), special, fighter)
        return victim.bonus("attack")

    attacks = {special: attack_under(special) for special in bout.rules.resisting_attributes}
    return min((special for special in attacks if attacks[special] < 0), key=attacks.__getitem__, default="")


@dataclass(slots=True, eq=False)
class FightingStyle:
    #: How much a wound avoided weighs against a wound dealt.
    wariness: float
    #: Hero points that it keeps back to escape death: without a player, and with one who will want it back.
    reserve: tuple[int, int]
    #: It gives up a combat art's defence for a better blow.
    trades: bool = False
    #: If it parries well, it holds its attack while its foe has one left; or whatever the foe.
    holds: bool = True
    always_holds: bool = False
    #: At 0 it fights on, as long as it has its reserve.
    fights_on: bool = True

    def choose(self, prompt: Choice[Fighter, Fight], rng: Random) -> Move:
        if type(prompt) is Turn:
            return self._act(prompt, rng)
        if type(prompt) is Spend:
            return self._spend(prompt)
        if type(prompt) is Defend:
            return self._defend(prompt)
        if type(prompt) is Collapse:
            return FIGHT_ON if self.fights_on and self._spare_points(prompt.actor) >= 0 else DROP_OUT
        return prompt.default()

    def _spare_points(self, hero: Fighter) -> int:
        return hero.points_left() - self.reserve[hero.player != ""]

    def _act(self, prompt: Turn, rng: Random) -> Move:
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor, rng)
        if target is None:
            return PASS
        sheet = actor.sheet
        plan = _plan(fight, actor, self.trades)
        if plan.parries_well and not fight.resumed and (fight.queue or fight.held) and self._holds(plan, actor, target):
            return HOLD
        if actor.weapons_lying:
            return prompt.improved(Move("attack", target, plan.weapon), rng)
        twists = plan.twists
        if len(actor.secrets_used) < plan.secret_moves and (careers := actor.secrets_left()):
            twists = {**twists, "secret": max(careers, key=sheet.careers.__getitem__)}
            # A sure shot that cannot be parried does more by spoiling several attacks than by one wound.
            if plan.hindrance and target.sheet.attacks > sheet.attacks and not target.effects:
                twists["special"] = plan.hindrance
        if plan.ambush and target.id not in actor.ambushed and catches_unawares(fight, actor, target):
            twists = {**twists, plan.ambush: ""}
        if plan.push and not actor.pushed and actor.vitality_left() > 1 + 3 * self.wariness:
            twists = {**twists, plan.push: ""}
        return Move("attack", target, plan.weapon, twists)

    def _holds(self, plan: Plan, actor: Fighter, target: Fighter) -> bool:
        """A foe who has struck can no longer parry, and meanwhile its blows can be. Several attacks are best made."""
        fences = plan.weapon.ability != "ranged" and target.sheet.rank != RABBLE and target.attacks_left() > 0
        return self.always_holds or (self.holds and fences and actor.sheet.attacks == 1)

    def _defend(self, prompt: Defend) -> Move:
        actor = prompt.actor
        if prompt.price == NOTHING:
            return PARRY
        plan = _plan(prompt.fight, actor, self.trades)
        # A heroic blow is worse than its dice make it look, and near collapse any blow may be the last.
        dire = prompt.grade > SUCCESS and plan.parries_well
        if self.wariness and (dire or prompt.fight.system.condition(actor) == Looks.NEAR_COLLAPSE):
            return PARRY
        threat = prompt.blow.menace[prompt.grade] + plan.exposure
        # A blow that may fell it would cost it this round's attack anyway.
        if threat >= actor.vitality_left() or self.wariness * plan.parry_chance * threat > plan.worth:
            return PARRY
        return TAKE

    def _spend(self, prompt: Spend) -> Move:
        actor, grade = prompt.actor, prompt.grade
        if self._spare_points(actor) <= prompt.fight.held_back(actor, "hero_points") or prompt.purpose == "test":
            return KEEP
        if prompt.purpose == "attack" and prompt.other.sheet.rank == RABBLE:
            # A point is for sweeping a crowd away, not for one brute.
            foes, zone = prompt.fight.foes(actor), prompt.other.zone_at
            crowd = sum(foe.zone_at == zone for foe in foes) if zone else len(foes)
            return SPEND[grade] if grade and crowd > (2 if grade == SUCCESS else 6) else KEEP
        return SPEND[grade]


TACTICS = {
    "default": FightingStyle(wariness=1.0, reserve=(0, 1)).choose,
    "aggressive": FightingStyle(wariness=0.0, reserve=(0, 0), trades=True, holds=False).choose,
    "cautious": FightingStyle(wariness=2.0, reserve=(2, 2), always_holds=True, fights_on=False).choose,
}
