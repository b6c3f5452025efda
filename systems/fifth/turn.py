"""The round: initiative → turns → end. A turn is an action and a bonus action, and then anyone's legendary action."""

from collections.abc import Iterator
from random import Random

from systems import toolkit as core
from systems.fifth import wording
from systems.fifth.afflictions import slip_free
from systems.fifth.asides import offer_legendary_actions
from systems.fifth.attack import Attack
from systems.fifth.choices import Turn, still_to_make
from systems.fifth.conditions import is_condition
from systems.fifth.features import ACTION, ATTACK, TURN, Ability
from systems.fifth.manoeuvres import WRESTLING, play_manoeuvre
from systems.fifth.reminders import remind
from systems.fifth.rolls import DECLINE
from systems.fifth.sheet import Fight, Fighter
from systems.fifth.wounds import death_save
from systems.toolkit import PASS, UP, Choice, Move, Option, Phase, Rule, Spent, Use, _, events, stand_by

MORE = Move("more")


class More(Choice[Fighter, Fight]):
    """Most turns end with their action, so play does not wait for a bonus action or a last step."""

    __slots__ = ()
    kind = "more"
    offer = True

    def question(self) -> str:
        return _("{actor}: anything more this turn?")

    def options(self) -> Iterator[Option]:
        yield Option(DECLINE, _("Done"), "n")
        yield self.to_go_on()

    def at_random(self, rng: Random) -> Move:
        return super().at_random(rng) if self.actor.sheet.has_bonus_action else DECLINE

    def to_go_on(self) -> Option:
        name = self.actor.known_as.replace("{", "{ ")
        has_bonus = Turn(self.fight, self.actor).has_bonus_action()
        label = _("{name}: bonus action") if has_bonus else _("{name}: move on")
        return Option(MORE, label.format(name=name), "b")


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    _begin(fight, fighter)
    if fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
        fighter.acted = fighter.bonus_used = True
    move, unfinished = PASS, None
    while not fighter.acted:
        move = yield Turn(fight, fighter)
        if move.verb == "attack" and not (fighter.sheet.routines or move.weapon.bonus):
            fighter.acted = True
            yield from Attack(fight, fighter, move).play()
        elif not (yield from _play(fight, fighter, move)):
            break
    else:
        # Tactics take no step after their action, so a simulation need not offer one.
        may_step = fight.ground and (not fight.outcomes or fighter.stance == "disengage")
        if (may_step or fighter.sheet.has_bonus_action) and move is not PASS:
            unfinished = yield from _after_the_action(fight, fighter)
    if (legends := _legends(fight, fighter)) and (yield from offer_legendary_actions(fight, legends, unfinished)):
        yield from _go_on(fight, fighter)
        yield from offer_legendary_actions(fight, legends)


def _begin(fight: Fight, fighter: Fighter) -> None:
    fighter.acted = fighter.bonus_used = fighter.reacted = fighter.stood_up = False
    fighter.made, fighter.stance, fighter.legendary_used = (), "", 0
    if fighter.helping:
        helped, fighter.helping = fight.fighters.get(fighter.helping), ""
        if helped and helped.helper == fighter.id:
            helped.helper = ""
    if fighter.effects:
        slip_free(fight, fighter)
        _stand_up(fight, fighter)
    if fighter.sheet.texts and fighter.able and not fight.surprised(fighter):
        remind(fight, fighter, TURN)
        remind(fight, fighter, ACTION)


def _stand_up(fight: Fight, fighter: Fighter) -> None:
    upright = tuple(effect for effect in fighter.effects if not is_condition(effect, "prone"))
    if upright != fighter.effects and fight.rules.stand_up and fighter.speed and not fight.surprised(fighter):
        fighter.effects, fighter.stood_up = upright, True
        fight.tell(wording.STANDS_UP, fighter)


def _play(fight: Fight, fighter: Fighter, move: Move) -> Rule[bool]:
    """Whether the turn can go on."""
    used = move.on.ability if isinstance(move, Spent) and isinstance(move.on, Use) else None
    if move.is_attack:
        _count(fighter, move.weapon.name, move.weapon.bonus)
        yield from Attack(fight, fighter, move).play()
    elif isinstance(used, Ability):
        _count(fighter, used.name, used.bonus)
        remind(fight, fighter, ATTACK, used.name)
    elif move.verb in WRESTLING:
        _count(fighter, move.verb, False)
        yield from play_manoeuvre(fight, fighter, move)
    elif move.verb in ("pass", "act"):
        if move.verb == "act" or not (fighter.made or fighter.acted):
            stand_by(fight, fighter, move)
        stops = move.verb == "pass" or fighter.acted or (isinstance(move, Spent) and move.on is None)
        fighter.acted = True
        return not stops
    else:
        fighter.acted = True
        yield from play_manoeuvre(fight, fighter, move)
    if fighter.made and not fighter.acted and fighter.sheet.has_extras:
        fighter.acted = all(means.bonus for means in Turn(fight, fighter).ready_means())
    return fighter.status == UP and not fight.winner()


def _count(fighter: Fighter, name: str, is_bonus: bool) -> None:
    if is_bonus:
        fighter.bonus_used = True
    else:
        fighter.made += (name,)
        fighter.acted = not still_to_make(fighter.sheet, fighter.made)


def _after_the_action(fight: Fight, fighter: Fighter) -> Rule[Option | None]:
    """Gives the offer to go on, if there was one and it was not taken."""
    if not fighter.able or fight.winner() or Turn(fight, fighter).is_exhausted():
        return None
    offer = More(fight, fighter)
    # To disengage is to mean to move.
    if fighter.stance != "disengage" and (yield offer).verb != MORE.verb:
        return offer.to_go_on() if fight.events is not None else None
    yield from _go_on(fight, fighter)
    return None


def _go_on(fight: Fight, fighter: Fighter) -> Rule[None]:
    prompt = Turn(fight, fighter)
    while not prompt.is_exhausted() and (yield from _play(fight, fighter, (yield prompt))):
        pass


def _legends(fight: Fight, fighter: Fighter) -> list[Fighter]:
    return [
        other
        for other in fight.fighters.values()
        if other.legendary_used < other.sheet.legendary_actions and other is not fighter
    ]


def lie_dying(fight: Fight, fighter: Fighter) -> Rule[None]:
    yield from death_save(fight, fighter)
    if fighter.status == UP:
        # The save comes as the turn begins, so one who rallies has all of it.
        yield from core.with_common_moves(take_turn(fight, fighter))
    else:
        yield from offer_legendary_actions(fight, _legends(fight, fighter))


PHASES = (
    Phase("initiative", opening=core.roll_initiative),
    Phase("turns", queue=core.everyone, play=take_turn, fallen=lie_dying),
    Phase("end"),
)
