"""The prompt for a fighter's turn, and how a typed line answers it."""

from systems.core.errors import Illegal, Malformed
from systems.core.play import abilities, movement, reach
from systems.core.play.action_options import Twist
from systems.core.play.action_tactics import ActionTactics
from systems.core.play.common_moves import Spent
from systems.core.play.delaying import DELAY
from systems.core.play.fight import Played
from systems.core.play.prompts import MISSED, Move
from systems.core.play.words import Words
from systems.core.sheets.sheet import W
from systems.core.state import common_events as common
from systems.core.state.fight_state import F, FightState
from systems.core.state.fighter import DOWN, UP, Fighter
from systems.core.wording.language import _


class Action(ActionTactics[F, Played, W]):
    """A game subclasses this with its weapons, attack, twists and other moves. See `ActionOptions` for those."""

    __slots__ = ()

    def read(self, words: Words) -> Move:
        if words.accept("attack"):
            return self.read_attack_and_outcome(words)
        if words.accept("act"):
            if not words:
                raise Malformed(_("Say what is done, as in: act bars the door"))
            return Move("act", detail=words.rest())
        if words.sees("delay") and "delay" not in self._games_own():
            words.accept("delay")
            words.end()
            if self.has_begun() and not words.exact:
                raise Illegal(_("{name} has begun this turn. Only a whole turn is delayed.", name=self.actor.known_as))
            return DELAY
        if self._has_abilities() and words.accept("use"):
            return abilities.read_use(self.fight, self.actor, words)
        if verb := words.accept(*self._ground_verbs()):
            return movement.read(self.fight, self.actor, verb, words)
        return super().read(words)

    def read_attack_and_outcome(self, words: Words) -> Move:
        """`hits N` or `misses` is read last, so that a game's own `read_attack` cannot lose it."""
        move = self.read_attack(words)
        if outcome := words.accept("hits", "misses"):
            move.settled = words.number(0, 9999) if outcome == "hits" else MISSED
            words.end()
        if outcome == "hits" and not (self.declared(move).is_plain if self.attack_rule else not move.also):
            raise Illegal(_("This attack is more than damage to one target. Give its dice, or “roll” and then “hit”."))
        return move

    def read_attack(self, words: Words) -> Move:
        """Read `[TARGET] [with WEAPON] [+N|-N] [twists]`."""
        weapon = self.usual_weapon()
        if weapon is None:
            raise Illegal(self.why_not("attack") or _("{name} has nothing to attack with.", name=self.actor.known_as))
        named = words and (
            words.peek() in words.names or not (words.sees("with", "hits", "misses") or words.sees_number())
        )
        targets = words.fighters(foes_of=self.actor) if named else [self.fight.usual_target(self.actor)]
        if not named and self.fight.ground and (usual := self.default()).is_attack:
            targets, weapon = [usual.target], usual.weapon
        for target in targets:
            self._check_target(target)
        modifier = words.modifier() or 0
        if words.accept("with"):
            by_name = {weapon.name: weapon for weapon in reversed(self.ready_weapons())}
            movement.require_in_hand(self.fight, self.actor, words)
            weapon = by_name[words.choice(list(reversed(by_name)))]
        offered = {twist.word: twist for twist in self.twists(weapon)}
        twists: dict[str, str] = {}
        while words:
            if (more := words.modifier()) is not None:
                modifier += more
            elif words.accept("with"):
                raise Malformed(_("Name the weapon right after the target."))
            elif not words.sees(*offered) and words.sees("hits", "misses"):
                break
            elif offered:
                twist = offered[words.choice(offered)]
                twists[twist.word] = self._read_value(twist, words)
            else:
                words.end()
        move = Move("attack", targets[0], weapon, twists, modifier, tuple(targets[1:]))
        self.check(move)
        if self.fight.ground:
            reach.require_in_reach(self.fight, self.actor, move, self.ready_weapons())
        return move

    def _read_value(self, twist: Twist, words: Words) -> str:
        if twist.free:
            return words.accept(*twist.values) or words.word()
        if twist.values and all(value.isdigit() for value in twist.values) and words.peek() not in twist.values:
            raise Illegal(_("“{word}” takes one of: {values}.", word=twist.word, values=", ".join(twist.values)))
        return words.choice(twist.values) if twist.values else ""

    def _check_target(self, target: Fighter | None) -> None:
        if target is None:
            raise Illegal(_("No foe is in sight. Name a target."))
        if target is self.actor or target.hazard:
            raise Illegal(_("{name} cannot be the target of this attack.", name=target.known_as))
        if target.status != UP and not (self.strikes_the_fallen and target.status == DOWN):
            raise Illegal(_("{name} is not in the fight.", name=target.known_as))


def stand_by(fight: FightState, fighter: Fighter, move: Move) -> None:
    """Spend the turn on `pass`, on `act`, or on a move that the core has already played."""
    if isinstance(move, Spent):
        return
    if move.verb == "act":
        fight.tell(common.ACTS, fighter, text=move.detail)
    else:
        fight.tell(common.PASSES, fighter)
