"""When effects end. The turn machine calls these as play passes each point."""

import json
from collections.abc import Callable
from operator import attrgetter

from systems.core.play.fight import Fight
from systems.core.state import common_events as common
from systems.core.state.fighter import Effect, Fighter
from systems.core.wording.text import fold

#: What an effect can modify in every game. A system may add keys of its own.
EFFECT_KEYS = ("attack", "defence", "damage", "armour", "initiative", "test", "all")
#: A game that tells them apart has these among its `effect_keys`. In any other, both are spellings of `test`.
SORTS_OF_TEST = ("save", "check")
MOST_EFFECTS = 30
_anchor_of, _delay_of = attrgetter("anchor"), attrgetter("delayed_in_round")


def has_room(fighter: Fighter, effect: Effect) -> bool:
    return sum(fold(worn.label) != fold(effect.label) for worn in fighter.effects) < MOST_EFFECTS


def lasting(fight: Fight, effect: Effect, rounds: int) -> Effect:
    """The effect, ending when play is back at this point in so many rounds."""
    phase = fight.system.phases[fight.phase].name
    return effect._replace(ends="rounds", anchor=fight.active, round=fight.round + rounds, phase=phase, begun=False)


def give(fight: Fight, fighter: Fighter, effect: Effect, source: Fighter | None = None) -> None:
    """Put an effect on a fighter, in place of any with the same label."""
    if not (admitted := fight.system.admit_effect(fight, fighter, effect, source)):
        return
    effect = admitted
    fighter.effects = (*(old for old in fighter.effects if fold(old.label) != fold(effect.label)), effect)
    fight.timed = fight.timed or effect.acts_by_itself
    if fight.events is not None:
        # So that the log can say how it was read.
        meaning = {key: value for key, value in effect._asdict().items() if key != "label" and value}
        fight.tell(
            common.EFFECT_BEGINS, fighter, label=effect.label, **({"effect": json.dumps(meaning)} if meaning else {})
        )


def end(fight: Fight, fighter: Fighter, over: Callable[[Effect], bool]) -> None:
    ending = [effect for effect in fighter.effects if over(effect)]
    if ending:
        fighter.effects = tuple(effect for effect in fighter.effects if effect not in ending)
    for effect in ending if fighter.present else ():
        fight.tell(common.EFFECT_ENDS, fighter, label=effect.label)


def _end_everywhere(fight: Fight, over: Callable[[Effect], bool]) -> bool:
    """Whether anyone still has an effect."""
    some_last = False
    for bearer in fight.fighters.values():
        if bearer.effects:
            if any(map(over, bearer.effects)):
                end(fight, bearer, over)
            some_last = some_last or bearer.effects != ()
    return some_last


def phase_begins(fight: Fight) -> None:
    names = [phase.name for phase in fight.system.phases]
    now = (fight.round, fight.phase)

    def over(effect: Effect) -> bool:
        if effect.ends != "rounds":
            return effect.ends == "turn" and fight.phase == len(names) - 1
        due = (effect.round, names.index(effect.phase) if effect.phase in names else 0)
        # An anchor whose turn never came, for want of a second action say, does not keep the effect alive.
        return due < now or (due == now and not effect.anchor)

    _end_everywhere(fight, over)


def turn_begins(fight: Fight, fighter: Fighter) -> None:
    for bearer in fight.fighters.values():
        if bearer.effects and fighter.id in map(_anchor_of, bearer.effects):
            _anchor_acts(fight, bearer, fighter.id)


def _anchor_acts(fight: Fight, bearer: Fighter, key: str) -> None:
    def over(effect: Effect) -> bool:
        due = effect.ends == "rounds" and (effect.round, effect.phase) == (fight.round, phase)
        return effect.anchor == key and (due or effect.ends == "start")

    phase = fight.system.phases[fight.phase].name
    end(fight, bearer, over)
    bearer.effects = tuple(
        [e._replace(begun=True) if e.ends == "end" and e.anchor == key else e for e in bearer.effects]
    )


def turn_ends(fight: Fight, fighter: Fighter) -> None:
    def over(effect: Effect) -> bool:
        return effect.ends == "turn" or (effect.begun and effect.anchor == key)

    key = "" if fighter.delayed_in_round else fighter.id
    # A simulated fight is quicker again once its last effect is over. A saved one keeps the flag as it was written.
    if not _end_everywhere(fight, over) and fight.outcomes:
        fight.timed = any(map(_delay_of, fight.fighters.values()))


def end_of(fight: Fight, fighter: Fighter) -> None:
    """What lasts until the end of its turn, which for one who delays is later."""
    _end_everywhere(fight, lambda effect: effect.begun and effect.anchor == fighter.id)


def cut_loose(fight: Fight, leaver: Fighter) -> None:
    """Find another end for the effects that are timed by someone who is being removed."""
    later = fight.order[fight.order.index(leaver.id) + 1 :] if leaver.id in fight.order else []

    def retimed(owner: Fighter, effect: Effect) -> Effect:
        if effect.anchor != leaver.id or owner is leaver:
            return effect
        if effect.ends != "rounds":
            if effect.begun and fight.active == leaver.id:
                return effect
            fight.tell(common.EFFECT_ADRIFT, owner, leaver, label=effect.label)
            effect = lasting(fight, effect, 1)
        # The next in order marks the same point. With nobody next, the leaver never comes, and the phase's end does.
        return effect._replace(anchor=later[0]) if effect.anchor == leaver.id and later else effect

    for owner in fight.fighters.values():
        owner.effects = tuple(retimed(owner, effect) for effect in owner.effects)
