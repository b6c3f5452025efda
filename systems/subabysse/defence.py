"""Dodging and parrying."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from systems.subabysse import wording
from systems.subabysse.footwork import is_distant
from systems.subabysse.rolls import D100, hindered, passes, score
from systems.subabysse.sheet import BLADE, SHOT, UNARMED, Fight, Fighter, Sheet, Weapon, is_underwater
from systems.toolkit import TAKE, Check, Choice, EventType, Move, Odds, Option, Rule, Test, _, roll_test

DODGE, PARRY = Move("dodge"), Move("parry")
#: A threat is this, or a weapon's kind.
EXPLOSION = "explosion"


def helpless(fight: Fight, fighter: Fighter) -> bool:
    return fighter.stunned > 0 and not fight.rules.stunned_defend


def may_defend(fight: Fight, attacker: Fighter, move: Move) -> bool:
    """A shot is dodged only when very distant, from a shooter who lacks the initiative, and never under water."""
    if helpless(fight, move.target):
        return False
    if move.weapon.kind != SHOT:
        return True
    if is_underwater(fight, move.target) or not is_distant(fight, attacker, move):
        return False
    return fight.order.index(move.target.id) < fight.order.index(attacker.id)


class Guard(NamedTuple):
    """What a defender can oppose to one kind of threat."""

    #: The weapon that it parries best with, if it can parry.
    weapon: Weapon | None
    #: The aptitude that it dodges with, and what the water takes off that.
    dodging: str
    water: int
    best: Move


@lru_cache(maxsize=4096)
def _guard(sheet: Sheet, dropped: tuple[str, ...], threat: str, underwater: bool) -> Guard:
    rules, full = sheet.rules, sheet.full
    dodging, water = "dodge", rules.underwater_dodge if underwater else 0
    if underwater and sheet.aptitudes.get("aquatic_combat") and full["aquatic_combat"] >= full["dodge"] + water:
        dodging, water = "aquatic_combat", 0
    parrying = {UNARMED: (UNARMED, BLADE), BLADE: (UNARMED, BLADE) if rules.bare_hands_parry_blades else (BLADE,)}
    able = (weapon for weapon in sheet.arms if weapon.kind in parrying.get(threat, ()) and weapon.name not in dropped)
    weapon = max(able, key=lambda weapon: full[weapon.aptitude], default=None)
    return Guard(weapon, dodging, water, PARRY if weapon and full[weapon.aptitude] > full[dodging] + water else DODGE)


class Defend(Choice[Fighter, Fight]):
    __slots__ = ("feint", "modifier", "threat")
    kind = "defend"

    def __init__(
        self, fight: Fight, actor: Fighter, attacker: Fighter | None, threat: str, feint: int = 0, modifier: int = 0
    ) -> None:
        self.fight, self.actor, self.other = fight, actor, attacker
        self.threat, self.feint, self.modifier = threat, feint, modifier

    def _guard(self) -> Guard:
        return _guard(self.actor.sheet, self.actor.dropped, self.threat, is_underwater(self.fight, self.actor))

    def test(self, move: Move, then: Callable[[Check], object] | None = None) -> Test:
        fight, actor = self.fight, self.actor
        weapon, aptitude, water, _best = self._guard()
        if move.verb == "parry" and weapon:
            aptitude, water = weapon.aptitude, 0
        hampered = self.feint or water or self.modifier
        modifiers = {"feint": -self.feint, "water": water, "circumstance": self.modifier} if hampered else {}
        parts = score(fight, actor, aptitude, "defence", hindered(fight, actor, modifiers))
        return Test(actor, "defence", D100, self.other, parts, then or partial(passes, fight.rules), under=True)

    def told(self, move: Move, succeeds: bool) -> EventType:
        if move.verb == "parry":
            return wording.PARRIES if succeeds else wording.FAILS_TO_PARRY
        if succeeds:
            return wording.TAKES_COVER if self.threat == SHOT else wording.DODGES
        return wording.FAILS_TO_DODGE

    def default(self) -> Move:
        return TAKE if helpless(self.fight, self.actor) else self._guard().best

    def question(self) -> str:
        if self.threat == EXPLOSION:
            return _("{actor}: dive clear of the explosion?")
        if self.threat == SHOT:
            return _("{actor}: dive for cover from {other}?")
        return _("{actor}: defend against {other}?")

    def options(self) -> Iterator[Option]:
        if not helpless(self.fight, self.actor):
            yield Option(DODGE, _("Dodge"), "d")
            if weapon := self._guard().weapon:
                yield Option(PARRY, _("Parry with {weapon}", weapon=self.fight.system.term(weapon.name)), "p")
        yield Option(TAKE, _("Take the blow"), "t")

    def why_not(self, verb: str) -> str | None:
        if verb != "parry":
            return None
        if self.threat == BLADE:
            return _("Bare hands do not parry a blade. Dodge, or take the blow.")
        return _("This cannot be parried. Dodge, or take the blow.")

    def odds(self, move: Move) -> Odds | None:
        return None if move.verb == "take" else Odds(self.test(move).chance(), open_chance=True)


def dives_clear(fight: Fight, fighter: Fighter, modifier: int) -> Rule[bool]:
    """Of an explosion."""
    asked = Defend(fight, fighter, None, EXPLOSION, 0, modifier)
    if helpless(fight, fighter) or (move := (yield asked)).verb == "take":
        return False
    check = yield from roll_test(lambda: asked.test(move))
    fight.tell(asked.told(move, passes(fight.rules, check)), fighter, None, check)
    return passes(fight.rules, check)
