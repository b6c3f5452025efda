"""What an attack can expect, from the same scores as its rolls."""

from fractions import Fraction

from systems.core.dice.distribution import Odds
from systems.core.play.prompts import Move
from systems.subabysse.defence import Defend, may_defend
from systems.subabysse.rolls import attack_score, chance, faces_that_succeed, feint_of, protection
from systems.subabysse.sheet import SHOT, Fight, Fighter


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    """The chance is of the attack roll alone. The damage counts the target's best defence, and so a feint's worth."""
    succeeds = chance(fight.rules, attack_score(fight, attacker, move))
    lands = succeeds - _stopped(fight, attacker, move, succeeds)
    through = move.weapon.damage.distribution.mean_above_zero(attacker.bonus("damage") - protection(move.target))
    return Odds(succeeds, lands * through, open_chance=True)


def _stopped(fight: Fight, attacker: Fighter, move: Move, succeeds: Fraction) -> Fraction:
    """The chance that the attack succeeds and the defence still stops it."""
    rules, kind = fight.rules, move.weapon.kind
    if not may_defend(fight, attacker, move):
        return Fraction(0)
    if kind == SHOT:
        unstoppable = chance(rules, attack_score(fight, attacker, move, covered=True))
    else:
        unstoppable = Fraction(faces_that_succeed(rules, 0), 100)
    defence = Defend(fight, move.target, attacker, kind, feint_of(move))
    return (succeeds - unstoppable) * chance(rules, defence.score(defence.default()))
