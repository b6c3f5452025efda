"""The prompt for a fighter's turn, as far as all games agree: attack, pass, or do something else."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from systems.core.errors import Illegal, Malformed
from systems.core.play.prompts import Choice, Move, Option
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.fight import F, Fight
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _, term

PASS = Move("pass")


class Twist(NamedTuple):
    """A rare option of an attack. It is a toggle on the screen, so that it never slows the ordinary one."""

    word: str
    #: Already translated.
    label: str
    #: What may follow the word; empty if it is only on or off.
    values: tuple[str, ...] = ()
    #: `values` are only suggestions.
    free: bool = False
    #: It is the heart of the game's attack, so line mode lists its values among the options.
    listed: bool = False
    #: It is the GM's to say when it applies, as a range or a bonus die is, so advice never proposes it.
    ruled: bool = False


class Action(Choice[F]):
    """A game subclasses this with its weapons, twists, other moves and odds."""

    __slots__ = ()
    kind = "action"
    opens_turn = True

    def weapons(self) -> Sequence[Any]:
        """What the actor can attack with right now."""
        raise NotImplementedError

    def twists(self, weapon: Any) -> Iterable[Twist]:
        return ()

    def other_options(self) -> Iterable[Option]:
        return ()

    def check(self, move: Move) -> None:
        """Raise `Illegal` if the rules forbid this attack. Any offered target and weapon, with no twist, must pass."""
        if move.also:
            raise Illegal(_("This attack has one target."))

    def question(self) -> str:
        return _("{actor}: what do you do?")

    def usual_weapon(self) -> Any:
        weapons = self.weapons()
        return self.actor.last_used(weapons) if weapons else None

    def default(self) -> Move:
        target, weapon = self.fight.usual_target(self.actor), self.usual_weapon()
        return Move("attack", target, weapon) if target and weapon else PASS

    def targets(self) -> list[F]:
        """The foes in sight, then the hidden ones, whom only the GM is shown."""
        actor = self.actor
        hidden = [
            f
            for f in self.fight.fighters.values()
            if f.hidden and f.status == UP and f.side != actor.side and not f.hazard
        ]
        foes = self.fight.foes(actor)
        usual = self.fight.usual_target(actor)
        return [*foes, *([usual] if usual and usual.side == actor.side else []), *hidden]

    def options(self) -> Iterator[Option]:
        usual = self.usual_weapon()
        for weapon in sorted(self.weapons(), key=lambda weapon: weapon is not usual):
            name = term(weapon.name, self.fight.system.name).replace("{target}", "{ target}")
            label = _("Attack {target} with {weapon}", target="{target}", weapon=name)
            for target in self.targets():
                yield Option(Move("attack", target, weapon), label, "a")
        yield from self.other_options()
        yield Option(PASS, _("Pass"), "p")

    def verbs(self) -> set[str]:
        return {"attack", "act", "pass", *(option.move.verb for option in self.other_options())}

    def read(self, words: Words) -> Move:
        if words.accept("attack"):
            return self.read_attack(words)
        if words.accept("act"):
            if not words:
                raise Malformed(_("Say what is done, as in: act bars the door"))
            return Move("act", detail=words.rest())
        return super().read(words)

    def read_attack(self, words: Words) -> Move:
        """Read `[TARGET] [with WEAPON] [+N|-N] [twists]`."""
        weapon = self.usual_weapon()
        if weapon is None:
            raise Illegal(self.why_not("attack") or _("{name} has nothing to attack with.", name=self.actor.known_as))
        named = words and (words.peek() in words.names or not (words.sees("with") or words.sees_number()))
        targets = words.fighters() if named else [self.fight.usual_target(self.actor)]
        for target in targets:
            self._check_target(target)
        modifier = words.modifier() or 0
        if words.accept("with"):
            by_name = {weapon.name: weapon for weapon in reversed(self.weapons())}
            weapon = by_name[words.choice(list(reversed(by_name)))]
        offered = {twist.word: twist for twist in self.twists(weapon)}
        twists: dict[str, str] = {}
        while words:
            if (more := words.modifier()) is not None:
                modifier += more
            elif words.accept("with"):
                raise Malformed(_("Name the weapon right after the target."))
            elif offered:
                twist = offered[words.choice(offered)]
                twists[twist.word] = self._read_value(twist, words)
            else:
                words.end()
        move = Move("attack", targets[0], weapon, twists, modifier, tuple(targets[1:]))
        self.check(move)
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
        if target.status != UP:
            raise Illegal(_("{name} is not in the fight.", name=target.known_as))


def stand_by(fight: Fight[Any], fighter: Fighter, move: Move) -> None:
    """Spend the turn on `pass` or `act`."""
    if move.verb == "act":
        fight.tell(common.ACTS, fighter, text=move.detail)
    else:
        fight.tell(common.PASSES, fighter)
