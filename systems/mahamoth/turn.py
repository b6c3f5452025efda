"""The round: initiative, rolled once → turns → end."""

from collections.abc import Iterator, Sequence

from systems.core.dice.distribution import Odds
from systems.core.play.action import Action, Twist, stand_by
from systems.core.play.initiative import roll_initiative
from systems.core.play.machine import Phase, everyone
from systems.core.play.prompts import Interrupted, Move, Option, Roll, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import UP
from systems.core.wording.language import _
from systems.core.wording.text import signed
from systems.mahamoth import wording
from systems.mahamoth.actions import attack
from systems.mahamoth.gear import Weapon
from systems.mahamoth.odds import attack_odds
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, only_defends
from systems.mahamoth.twists import check_twists, twists_for

HOLD, DODGE = Move("hold"), Move("dodge")


class Turn(Action[Fighter]):
    __slots__ = ()

    def question(self) -> str:
        left = self.actor.attacks_left()
        if left > 1 or self.actor.attacks_used:
            return _("{actor}: what do you do? Attacks left: {left}", actor="{actor}", left=left)
        return _("{actor}: the round is ending. Use your attack?") if self.fight.resumed else super().question()

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.arms

    def options(self) -> Iterator[Option]:
        """Anyone can attack “with fists”, but listing that for the armed would double the options."""
        sheet = self.actor.sheet
        listed = {self.usual_weapon().name, *(arm.name for arm in sheet.weapons), *(b.weapon for b in sheet.boons)}
        return (option for option in super().options() if not option.move.weapon or option.move.weapon.name in listed)

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        return twists_for(self.fight, self.actor, weapon)

    def other_options(self) -> Iterator[Option]:
        if not self.fight.resumed and (self.actor.sheet.rank != RABBLE or self.fight.rules.rabble_parry):
            yield Option(HOLD, _("Hold: keep the attack for a parry, or act last"), "k")
        yield Option(DODGE, _("Dodge: {bonus} defence, no attack", bonus=signed(self.fight.rules.dodge_bonus)), "g")

    def verbs(self) -> set[str]:
        """One who cannot parry is not offered `hold`, but may still use it to act last."""
        return super().verbs() | (set() if self.fight.resumed else {"hold"})

    def read(self, words: Words) -> Move:
        if not self.fight.resumed and words.accept("hold"):
            words.end()
            return HOLD
        return super().read(words)

    def check(self, move: Move) -> None:
        super().check(move)
        check_twists(self.fight, self.actor, move)

    def odds(self, move: Move) -> Odds | None:
        return attack_odds(self.fight, self.actor, move) if move.verb == "attack" else None

    def why_not(self, verb: str) -> str | None:
        if verb == "hold":
            return _("The round is ending: there is nothing left to wait for.")
        if verb in ("parry", "take"):
            return _("No blow is waiting. A parry answers a close attack that hits, and needs an unspent attack.")
        return None


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if not fight.resumed:
        fighter.dodging, fighter.traded = False, ()
    if only_defends(fight, fighter):
        fight.tell(common.SURPRISED if fight.surprised(fighter) else wording.PARALYSED, fighter)
        return
    if fighter.attacks_left() <= 0:
        fight.tell(wording.ATTACK_SPENT if fighter.attacks_used else common.PASSES, fighter)
        return
    while (move := (yield Turn(fight, fighter))).verb == "attack":
        try:  # noqa: SIM105  (`suppress` would cost a twentieth of a simulated attack)
            yield from attack(fight, fighter, move)
        except Interrupted:
            pass
        if fighter.attacks_left() <= 0 or fighter.status != UP:
            return
    _do_otherwise(fight, fighter, move)


def _do_otherwise(fight: Fight, fighter: Fighter, move: Move) -> None:
    """Holding and passing leave the attack unspent, and so free for a parry."""
    if move.verb in ("dodge", "act"):
        fighter.attacks_used += max(0, fighter.attacks_left())
    if move.verb == "hold":
        fight.hold(fighter)
        fight.tell(wording.HOLDS, fighter)
    elif move.verb == "dodge":
        fighter.dodging = True
        fight.tell(wording.DODGES, fighter)
    else:
        stand_by(fight, fighter, move)


def roll_paralysis(fight: Fight, fighter: Fighter) -> Rule[None]:
    for flaw in fighter.sheet.flaws:
        if flaw.paralysis:
            check = Check(fighter, (yield Roll(fighter, "paralysis", flaw.paralysis)), {})
            fighter.paralysed_until = max(fighter.paralysed_until, fight.round + check.total - 1)
            fight.tell(wording.PARALYSIS, fighter, None, check, round=fighter.paralysed_until)


def renew_attacks(fight: Fight) -> None:
    for fighter in fight.fighters.values():
        fighter.attacks_used, fighter.attacks_owed, fighter.pushed = fighter.attacks_owed, 0, False


def _title(fight: Fight) -> str | None:
    return "surprise round" if fight.scene.surprised and fight.round <= fight.rules.surprise_rounds else None


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("turns", queue=everyone, play=take_turn, title=_title),
    Phase("end", opening=renew_attacks),
)
