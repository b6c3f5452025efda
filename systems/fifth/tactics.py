"""Whom to attack and with what. The core then weighs breaths, spells and healing against that attack."""

from dataclasses import dataclass
from random import Random

from systems.fifth.asides import Legendary
from systems.fifth.attack import Attack
from systems.fifth.choices import OutOfTurn, Turn, routines_left
from systems.fifth.features import ANY_WEAPON, Weapon
from systems.fifth.manoeuvres import DODGE
from systems.fifth.rolls import DECLINE
from systems.fifth.sheet import Fight, Fighter
from systems.fifth.turn import MORE, More
from systems.fifth.wording import LEGENDARY
from systems.toolkit import PASS, Choice, Looks, Move, planned, weakest_foe

#: A condition adds so much to a blow's worth, or half of that if a save can stop it.
_CONDITION_WORTH = 0.5


def _worth(attack: Attack) -> float:
    weapon, rider = attack.weapon, attack.weapon.rider
    conditions = bool(weapon.inflicts) + (1 / (1 + bool(rider.resist)) if rider and rider.inflicts else 0)
    return float(attack.prospects().damage) * (1 + _CONDITION_WORTH * conditions)


@planned
def _best_weapon(
    bout: Fight, fighter: Fighter, foe: Fighter, weapons: tuple[Weapon, ...], made: tuple[str, ...] | None
) -> Weapon:
    """The one that opens the most damaging rest of the action. `made` is None for an attack that stands alone."""
    worths = {weapon.name: _worth(Attack(bout, fighter, Move("attack", foe, weapon))) for weapon in weapons}
    worths[ANY_WEAPON] = max((worths[weapon.name] for weapon in weapons if not weapon.uses), default=0)

    def worth(weapon: Weapon) -> tuple[bool, float, float]:
        following = () if made is None else routines_left(fighter.sheet, (*made, weapon.name))
        rest = max((sum(worths.get(name, 0) for name in routine) for routine in following), default=0)
        return not weapon.bonus, round(worths[weapon.name] + rest, 6), worths[weapon.name]

    return max(weapons, key=worth)


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: The whole side goes for the first foe, rather than each for the weakest that it sees.
    piles_on: bool = False
    #: Near collapse, it dodges while a friend is in better shape.
    wary: bool = False

    def choose(self, prompt: Choice[Fighter, Fight], rng: Random) -> Move:
        if isinstance(prompt, Turn):
            return self._action(prompt, rng)
        if isinstance(prompt, More):
            turn = Turn(prompt.fight, prompt.actor)
            return MORE if turn.has_bonus_action() and self._acts(turn, rng) else DECLINE
        if isinstance(prompt, Legendary):
            eager = (one for one in prompt.creatures if self._acts(OutOfTurn(prompt.fight, one, LEGENDARY), rng))
            return next((Move("legendary", creature) for creature in eager), DECLINE)
        return prompt.default()

    def _acts(self, prompt: Turn, rng: Random) -> bool:
        return prompt.improved(self._action(prompt, rng), rng).verb in ("attack", "use")

    def _action(self, prompt: Turn, rng: Random) -> Move:
        fight, actor = prompt.fight, prompt.actor
        if self.wary and _should_dodge(fight, actor) and not prompt.objection(DODGE):
            return DODGE
        target = fight.usual_target(actor) if self.piles_on else weakest_foe(fight, actor, rng)
        weapons = prompt.ready_weapons()
        if not (target and weapons):
            return PASS
        if len(weapons) == 1:
            move = Move("attack", target, weapons[0])
        else:
            made = None if actor.acted or type(prompt) is OutOfTurn else actor.made
            move = Move("attack", target, _best_weapon(fight, actor, tuple(weapons), made))
        return prompt.default() if actor.charmer and prompt.objection(move) else move


def _should_dodge(fight: Fight, actor: Fighter) -> bool:
    looks = fight.system.condition
    friends = (friend for friend in fight.fighters.values() if friend.side == actor.side and not friend.hazard)
    return looks(actor) == Looks.NEAR_COLLAPSE and any(f.able and looks(f) < Looks.NEAR_COLLAPSE for f in friends)


TACTICS = {
    "default": FightingStyle().choose,
    "aggressive": FightingStyle(piles_on=True).choose,
    "cautious": FightingStyle(wary=True).choose,
}
