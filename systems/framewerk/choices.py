"""The two questions of a round: how many actions, and what to do with each."""

from collections.abc import Iterator, Sequence

from systems.framewerk import ammunition, drama, wounds
from systems.framewerk.attack import Attack
from systems.framewerk.fear import nerve_holds
from systems.framewerk.rolls import haste
from systems.framewerk.sheet import BARE_HANDS, MOST_ACTIONS, Fight, Fighter, Weapon
from systems.toolkit import (
    N_,
    Action,
    Choice,
    Illegal,
    Move,
    Odds,
    Option,
    Refused,
    Rule,
    Twist,
    Words,
    _,
    fold,
    signed,
)

DECLARATIONS = tuple(Move("declare", detail=str(count + 1)) for count in range(MOST_ACTIONS))
_DECLARING = (
    (N_("One action"), "a"),
    (N_("Two actions, each at {penalty}"), "b"),
    (N_("Three actions, each at {penalty}"), "c"),
)
_ASKING = (N_("{actor}: your first action?"), N_("{actor}: your second action?"), N_("{actor}: your third action?"))


class Declare(Choice[Fighter, Fight]):
    __slots__ = ()
    kind = "declare"
    opens_turn = True

    def question(self) -> str:
        return _("{actor}: how many actions this round?")

    def options(self) -> Iterator[Option]:
        rules = self.fight.rules
        for index in range(wounds.most_actions(rules, self.actor)):
            label, key = _DECLARING[index]
            yield Option(DECLARATIONS[index], _(label, penalty=signed(rules.action_penalty[index])), key)

    def default(self) -> Move:
        return DECLARATIONS[0]

    def read(self, words: Words) -> Move:
        words.choice(("declare",))
        count, most = words.number(1, MOST_ACTIONS), wounds.most_actions(self.fight.rules, self.actor)
        words.end()
        if count > most:
            raise Illegal(_("{name} can declare at most {most} this round.", name=self.actor.known_as, most=most))
        return DECLARATIONS[count - 1]

    def why_not(self, verb: str) -> str | None:
        if verb in ("attack", "pass", "act", "reload"):
            return _("First say how many actions {name} takes, as in: declare 1", name=self.actor.known_as)
        return None

    def odds(self, move: Move) -> Odds | None:
        """If every action is the usual attack: the chance of each, and the damage of all."""
        count = int(move.detail)
        usual = Turn(self.fight, self.actor, 1).default()
        if usual.verb != "attack":
            return None
        each = Attack(self.fight, self.actor, usual, haste(self.fight.rules, count)).odds()
        attacks = min(count, ammunition.shots_left(self.actor, usual.weapon)) if usual.weapon.shots else count
        return Odds(each.chance, each.damage and each.damage * attacks)


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ("number",)
    attack_rule = Attack

    def __init__(self, fight: Fight, actor: Fighter, number: int) -> None:
        self.fight, self.actor, self.other = fight, actor, None
        #: The first, second or third action.
        self.number = number

    def stands(self) -> bool:
        return self.actor.planned >= self.number and super().stands()

    def question(self) -> str:
        return _(_ASKING[self.number - 1]) if self.actor.declared > 1 else super().question()

    def weapons(self) -> Sequence[Weapon]:
        return ammunition.usable(self.actor)

    def default(self) -> Move:
        # One whose guns have all run dry means to reload, not to throw a punch.
        if self.actor.fired and self.actor.last_weapon != BARE_HANDS.name and self.usual_weapon() is BARE_HANDS:
            return next((option.move for option in self.other_options()), Move("pass"))
        return super().default()

    def other_options(self) -> Iterator[Option]:
        for weapon in ammunition.reloadable(self.actor) if self.number == 1 else ():
            name = self.fight.system.in_label(weapon.name)
            yield Option(Move("reload", detail=weapon.name), _("Reload {weapon} (whole round)", weapon=name), "r")

    def read(self, words: Words) -> Move:
        if len(words) == 1 and words.sees("reload") and (option := next(self.other_options(), None)):
            words.accept("reload")
            return option.move
        return super().read(words)

    def why_not(self, verb: str) -> str | None:
        if verb == "declare":
            return _("The actions for this round are already declared.")
        if verb != "reload":
            return None
        if not ammunition.reloadable(self.actor):
            return _("{name} has nothing to reload.", name=self.actor.known_as)
        return _("Reloading takes the whole round, so it must be the first action.")

    def most_targets(self, weapon: Weapon) -> int:
        return weapon.targets or self.fight.rules.automatic_targets

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        rules = self.fight.rules
        if weapon.automatic:
            yield Twist("burst", _("Burst"))
            yield Twist("automatic", _("Automatic fire (whole round)"))
            if counts := tuple(map(str, range(2, self.most_targets(weapon) + 1))):
                yield Twist("spread", _("Automatic fire across several foes"), counts)
        if weapon.shoots:
            yield Twist("range", _("Range"), tuple(rules.range), ruled=True)
            yield Twist(
                "close", _("In close combat ({penalty})", penalty=signed(rules.gun_in_close_combat)), ruled=True
            )
        if points := tuple(str(count + 1) for count in range(self.actor.drama_left)):
            yield Twist("drama", _("Drama: more dice"), points)
            yield Twist("hinder", _("Drama: fewer dice for the defence"), points)

    def read_attack(self, words: Words) -> Move:
        try:
            return super().read_attack(words)
        except Refused:
            self._explain(words)
            raise

    def _explain(self, words: Words) -> None:
        """What has run out is no longer on offer, which is a poor reason to give for refusing it."""
        typed = fold(words.peek())
        for weapon in self.actor.sheet.weapons:
            if typed and fold(weapon.name).startswith(typed) and not ammunition.can_fire(self.actor, weapon):
                raise Illegal(_("{weapon} is empty. Reload it, or use another weapon.", weapon=weapon.name))
        if words.sees("drama", "hinder"):
            drama.require_points(self.actor, 1)

    def check(self, move: Move) -> None:
        if move.also and "spread" in move.twists:
            raise Illegal(_("Either name every target, or name the first and use “spread”."))
        move = ammunition.spread_out(self.fight, self.actor, move)
        weapon, twists = move.weapon, move.twists
        if "automatic" in twists:
            if "burst" in twists:
                raise Illegal(_("Choose either a burst or automatic fire."))
            if self.number > 1:
                raise Illegal(_("Automatic fire takes the whole round, so it must be the first action."))
            if len(move.also) >= (most := self.most_targets(weapon)):
                raise Illegal(_("Too many targets: this weapon reaches at most {most}.", most=most))
            if any(other.zone_at != move.target.zone_at for other in move.also):
                raise Illegal(_("Automatic fire takes targets in one zone."))
        elif move.also:
            raise Illegal(_("Only automatic fire has several targets: add “automatic”, with a weapon that can."))
        if "close" in twists and "range" in twists:
            raise Illegal(_("A shot in close combat has no range."))
        if not ammunition.can_fire(self.actor, weapon, needed := ammunition.shots_needed(self.fight.rules, twists)):
            left = ammunition.shots_left(self.actor, weapon)
            raise Illegal(
                _("That takes {needed} {needed:shot|shots}, and the weapon has {left}.", needed=needed, left=left)
            )
        drama.require_points(self.actor, int(twists.get("drama", 0)) + int(twists.get("hinder", 0)))

    def declared(self, move: Move) -> Attack:
        return Attack(self.fight, self.actor, move, haste(self.fight.rules, self.actor.declared))

    def dares(self, targets: Sequence[Fighter]) -> Rule[bool]:
        return nerve_holds(self.fight, self.actor, targets)
