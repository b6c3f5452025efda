"""Overrides of who acts when."""

import re
from contextlib import suppress

from encounters import wording
from systems.core.errors import Illegal, Malformed
from systems.core.play import effects, ticking
from systems.core.play.action import Action
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.initiative import keep_together, requeue, take_place
from systems.core.play.prompts import Interrupted, Prompt, Rule
from systems.core.play.turn import with_common_moves
from systems.core.play.words import Words
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import N_, _

_INITIATIVE = re.compile(r"(?:([+−-])\s*=\s*)?([+−-]?[0-9]{1,6}(?:[.,][0-9]{1,2})?)")
_MOST = 999


def _read_initiative(words: Words) -> tuple[float, bool]:
    """Read `12`, `12.5`, `+= 2` or `-= 2`: the number, and whether it is a change."""
    text = words.rest()
    if not (found := _INITIATIVE.fullmatch(text)):
        missing = _("Expected an initiative such as 12, 12.5 or += 2, not “{word}”.", word=text[:40])
        raise Malformed(missing if text else _("A number is missing."))
    number = float(found[2].replace("−", "-").replace(",", "."))
    return -number if found[1] in ("-", "−") else number, bool(found[1])


def _place(fight: Fight, fighter: Fighter, initiative: float) -> None:
    fighter.require_present()
    if abs(initiative) > _MOST:
        raise Illegal(_("Give a number from {low} to {high}.", low=-_MOST, high=_MOST))
    initiative = round(initiative, 2)
    fighter.initiative, fighter.rolled = int(initiative) if initiative % 1 == 0 else initiative, fight.round
    fighter.acts_with = ""
    take_place(fight, fighter)
    requeue(fight)


def _figure(initiative: float) -> int | str:
    return initiative if isinstance(initiative, int) and initiative >= 0 else str(initiative).replace("-", "−")


def init(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters, (number, is_change) = words.fighters(leave=1), _read_initiative(words)
    for fighter in fighters:
        before = {"before": _figure(fighter.initiative)} if fighter.rolled else {}
        _place(fight, fighter, fighter.initiative + number if is_change else number)
        fight.tell(wording.INITIATIVE_SET, fighter, total=_figure(fighter.initiative), **before)


def pin(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighter = words.fighter(leave=1)
    fighter.pinned = not words.accept("off")
    if fighter.pinned:
        number, is_change = _read_initiative(words) if words else (0, True)
        _place(fight, fighter, fighter.initiative + number if is_change else number)
    words.end()
    fight.tell(wording.PINNED if fighter.pinned else wording.UNPINNED, fighter, total=_figure(fighter.initiative))


def swap(fight: Fight, words: Words, interrupted: Prompt) -> None:
    first, second = words.fighter(leave=1), words.fighter()
    words.end()
    first.require_present()
    second.require_present()
    if first is second:
        raise Illegal(_("Name two different fighters."))
    here, there = fight.order.index(first.id), fight.order.index(second.id)
    fight.order[here], fight.order[there] = second.id, first.id
    first.initiative, second.initiative = second.initiative, first.initiative
    first.acts_with = second.acts_with = ""
    keep_together(fight)
    requeue(fight)
    fight.tell(wording.SWAPPED, first, second)


def now(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    waiting = [f for f in words.names.values() if f.delayed_in_round and words.player in (None, f.player)]
    fighter = waiting[0] if len(waiting) == 1 and not words else words.own_fighter()
    words.end()
    fighter.require_standing()
    if not fighter.delayed_in_round:
        raise Illegal(_("{name} has not delayed. That is “delay”, at their turn.", name=fighter.known_as))
    if not isinstance(interrupted, Action):
        raise Illegal(_("One steps in when someone else is asked for an action."))
    fight.tell(wording.STEPS_IN, fighter)
    other = interrupted.actor
    fight.order.remove(fighter.id)
    fight.order.insert(fight.order.index(other.id), fighter.id)
    # A hidden fighter's number would give it away.
    ahead = (fight.fighters[key] for key in reversed(fight.order[: fight.order.index(fighter.id)]))
    mark = next((one for one in (other, *ahead) if not one.hidden), fighter)
    fighter.initiative, fighter.acts_with = mark.initiative, ""
    keep_together(fight)
    return _delayed_turn(fight, fighter)


def _delayed_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    """It is played on top of the turn that waits. In a later round, it takes the place of that round's."""
    phases = fight.system.phases
    play = phases[min(fighter.delayed_in_phase, len(phases) - 1)].play
    in_later_round = fighter.delayed_in_round < fight.round and fighter.id in fight.queue
    fighter.delayed_in_round = fighter.delayed_in_phase = 0
    waiting = fight.active, fight.resumed
    fight.active, fight.resumed = fighter.id, False
    if in_later_round:
        fight.queue.remove(fighter.id)
        yield from ticking.turn_begins(fight, fighter)
        effects.turn_begins(fight, fighter)
    if play and fighter.status == UP:
        with suppress(Interrupted):
            yield from with_common_moves(play(fight, fighter))
    if in_later_round:
        yield from ticking.turn_ends(fight, fighter)
    if not fighter.delayed_in_round:
        effects.end_of(fight, fighter)
    fight.active, fight.resumed = waiting


COMMANDS = (
    Override(
        "init NAME[,NAME] N", N_("Change initiative, to a number or with += or -=. Nobody gains or loses a turn."), init
    ),
    Override("pin NAME [N|off]", N_("Keep an initiative from round to round."), pin),
    Override("swap NAME NAME", N_("Swap two places in the order."), swap),
    Override("now NAME", N_("One who has delayed acts first, and keeps that place."), now, for_players=True),
)
