"""The round: initiative, rolled once → turns → end."""

from collections.abc import Iterator, Sequence

from systems.mahamoth import wording
from systems.mahamoth.attack import Attack
from systems.mahamoth.gear import Weapon
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, only_defends
from systems.mahamoth.twists import check_twists, twists_for
from systems.toolkit import (
    UP,
    Action,
    Check,
    Interrupted,
    Move,
    Option,
    Phase,
    Roll,
    Rule,
    Twist,
    Words,
    _,
    events,
    everyone,
    roll_initiative,
    signed,
    stand_by,
)

HOLD, DODGE = Move("hold"), Move("dodge")


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ()
    attack_rule = Attack

    def question(self) -> str:
        left = self.actor.attacks_left()
        if left > 1 or self.actor.attacks_used:
            return _("{actor}: what do you do? Attacks left: {left}", actor="{actor}", left=left)
        return _("{actor}: the round is ending. Use your attack?") if self.fight.resumed else super().question()

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.arms

    def attack_options(self) -> Iterator[Option]:
        """Anyone can attack “with fists”, but listing that for the armed would double the options."""
        sheet, usual = self.actor.sheet, self.usual_weapon()
        listed = {usual and usual.name, *(arm.name for arm in sheet.weapons), *(b.weapon for b in sheet.boons)}
        return (option for option in super().attack_options() if option.move.weapon.name in listed)

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        return twists_for(self.fight, self.actor, weapon)

    def other_options(self) -> Iterator[Option]:
        if not self.fight.resumed and (self.actor.sheet.rank != RABBLE or self.fight.rules.rabble_parry):
            yield Option(HOLD, _("Hold: keep the attack for a parry, or act last"), "k")
        if not ((self.actor.zone_stepped or self.actor.attacks_used) and self.fight.rules.dodge_takes_the_round):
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

    def why_not(self, verb: str) -> str | None:
        if verb == "hold":
            return _("The round is ending: there is nothing left to wait for.")
        if verb == "dodge":
            return _("A dodge takes the whole round, and {name} has spent some of it.", name=self.actor.known_as)
        if verb in ("parry", "take"):
            return _("No blow is waiting. A parry answers a close attack that hits, and needs an unspent attack.")
        return None


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if not fight.resumed:
        fighter.dodging, fighter.traded = False, ()
    if only_defends(fight, fighter):
        fight.tell(events.SURPRISED if fight.surprised(fighter) else wording.PARALYSED, fighter)
        return
    if fighter.attacks_left() <= 0:
        fight.tell(wording.ATTACK_SPENT if fighter.attacks_used else events.PASSES, fighter)
        return
    while (move := (yield Turn(fight, fighter))).verb == "attack":
        try:  # noqa: SIM105  (`suppress` would cost a twentieth of a simulated attack)
            yield from Attack(fight, fighter, move).play()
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
