"""Dodging and parrying."""

from collections.abc import Iterator

from systems.core.fighter import Modifiers
from systems.core.language import _
from systems.core.odds import Odds
from systems.core.prompts import Choice, Move, Option, Roll, Rule
from systems.subabysse import wording
from systems.subabysse.rolls import D100, FAILURE, chance, grade, hindered, roll_under, score
from systems.subabysse.sheet import BLADE, SHOT, UNARMED, Fight, Fighter, Weapon

DODGE, PARRY, TAKE = Move("dodge"), Move("parry"), Move("take")
#: A threat is this, or a weapon's kind.
EXPLOSION = "explosion"


class Defend(Choice[Fighter]):
    __slots__ = ("feint", "modifier", "threat")
    kind = "defend"

    def __init__(
        self, fight: Fight, actor: Fighter, attacker: Fighter | None, threat: str, feint: int = 0, modifier: int = 0
    ) -> None:
        self.fight, self.actor, self.other = fight, actor, attacker
        self.threat, self.feint, self.modifier = threat, feint, modifier

    def parrying_weapon(self) -> Weapon | None:
        """The one that the defender is best with. Bare hands only parry bare hands."""
        threat, full = self.threat, self.actor.sheet.full
        best = None
        if threat in (UNARMED, BLADE):
            for weapon in self.actor.in_hand():
                if weapon.kind in (BLADE, threat) and (best is None or full[weapon.aptitude] > full[best.aptitude]):
                    best = weapon
        return best

    def _dodging(self) -> tuple[str, int]:
        """The aptitude to dodge with, and what the water takes off it."""
        if not self.fight.scene.underwater:
            return "dodge", 0
        sheet, water = self.actor.sheet, self.fight.rules.underwater_dodge
        if sheet.aptitudes.get("aquatic_combat") and sheet.full["aquatic_combat"] >= sheet.full["dodge"] + water:
            return "aquatic_combat", 0
        return "dodge", water

    def score(self, move: Move) -> Modifiers:
        weapon = self.parrying_weapon() if move.verb == "parry" else None
        aptitude, water = (weapon.aptitude, 0) if weapon else self._dodging()
        modifiers = {"feint": -self.feint, "water": water, "circumstance": self.modifier}
        return score(self.fight, self.actor, aptitude, "defence", hindered(self.fight, self.actor, modifiers))

    def default(self) -> Move:
        if self.actor.stunned:
            return TAKE
        weapon, full = self.parrying_weapon(), self.actor.sheet.full
        aptitude, water = self._dodging()
        return PARRY if weapon and full[weapon.aptitude] > full[aptitude] + water else DODGE

    def question(self) -> str:
        if self.threat == EXPLOSION:
            return _("{actor}: dive clear of the explosion?")
        if self.threat == SHOT:
            return _("{actor}: dive for cover from {other}?")
        return _("{actor}: defend against {other}?")

    def options(self) -> Iterator[Option]:
        if not self.actor.stunned:
            yield Option(DODGE, _("Dodge"), "d")
            if weapon := self.parrying_weapon():
                yield Option(PARRY, _("Parry with {weapon}", weapon=self.fight.system.term(weapon.name)), "p")
        yield Option(TAKE, _("Take the blow"), "t")

    def why_not(self, verb: str) -> str | None:
        if verb != "parry":
            return None
        if self.threat == BLADE:
            return _("Bare hands do not parry a blade. Dodge, or take the blow.")
        return _("This cannot be parried. Dodge, or take the blow.")

    def odds(self, move: Move) -> Odds | None:
        return None if move.verb == "take" else Odds(chance(self.fight.rules, self.score(move)), open_chance=True)


def defend(prompt: Defend) -> Rule[bool]:
    """Whether the defence succeeds."""
    fight, defender, attacker = prompt.fight, prompt.actor, prompt.other
    if defender.stunned:
        return False
    move = yield prompt
    if move.verb == "take":
        return False
    throw = yield Roll(defender, "defence", D100, attacker)
    check = roll_under(defender, throw, prompt.score(move))
    succeeds = grade(fight.rules, check) > FAILURE
    if move.verb == "parry":
        told = wording.PARRIES if succeeds else wording.FAILS_TO_PARRY
    elif succeeds:
        told = wording.TAKES_COVER if prompt.threat == SHOT else wording.DODGES
    else:
        told = wording.FAILS_TO_DODGE
    fight.tell(told, defender, None, check)
    return succeeds
