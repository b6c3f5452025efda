"""Overrides of health and status."""

from collections.abc import Callable
from contextlib import suppress

from encounters import wording
from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Ambiguous, Illegal, Malformed
from systems.core.play.amounts import read_amount, words_after_amount
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.harm import harm, typed_parts
from systems.core.play.harm import heal as give_back
from systems.core.play.prompts import Interrupted, Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.sheets.damage_types import types_named_by
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import DEAD, FLED, SURRENDERED, UP, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import fold, nearest, slug

_HALF = ("half", "halved")


def read_living(words: Words, leave: int = 0) -> list[Fighter]:
    """Fighters who are here, and have health to speak of."""
    fighters = words.fighters(leave)
    for fighter in fighters:
        fighter.require_present()
        if fighter.hazard:
            raise Illegal(_("{name} is a hazard, and has no health.", name=fighter.name))
    return fighters


def _rolled(fight: Fight, dice: Dice, purpose: str, fighters: list[Fighter]) -> Rule[Throw]:
    """One roll of the GM's serves for all."""
    if not dice.sides:
        return dice.throw(())
    throw: Throw = yield Roll(None, purpose, dice)
    fight.tell(common.ROLLS, fighters[0], None, Check(fighters[0], throw, {}), purpose=purpose)
    return throw


def _each(fighters: list[Fighter], change: Callable[[Fighter], Rule[None] | None]) -> Rule[None]:
    for fighter in fighters:
        with suppress(Interrupted):
            yield from (change(fighter) if fighter.present else None) or ()


def damage(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighters = read_living(words, leave=words_after_amount(words))
    is_literal = words.line.endswith(('"', "”", "»"))
    dice = read_amount(words, lambda: words.sees(*_HALF))
    if half := bool(words.accept(*_HALF)):
        words.accept("damage")
    words.end()
    types = {label: (label, ()) if is_literal else _type_meant(label, fighters, words) for label, _part in dice.parts()}
    throw = yield from _rolled(fight, dice, "damage", fighters)
    parts = typed_parts([(types[label][0], amount) for label, amount in throw.by_part()], 0, "", half)
    tags = tuple(tag for _kind, own in types.values() for tag in own)
    yield from _each(fighters, lambda fighter: harm(fight, fighter, fight.through_types(fighter, parts, tags)))


def _type_meant(label: str, fighters: list[Fighter], words: Words) -> tuple[str, tuple[str, ...]]:
    """The type and the tags in `magical fire`. A slip would get past a resistance in silence, so it is refused."""
    known = {kind for fighter in fighters for kind in types_named_by(fighter.sheet)}
    if not label or fold(label) in known:
        return label, ()
    if kind := next((word for word in label.split() if fold(word) in known), None):
        return kind, tuple(word for word in label.split() if word != kind)
    if slug(label) in words.names:
        raise Malformed(_("Put all the names first, with commas between them: damage NAME,NAME 5"))
    if close := nearest(label, known, cutoff=0.75):
        raise Ambiguous(
            _("“{word}” looks like a slip for “{close}”. If it is not, put it in quotes.", word=label, close=close)
        )
    return label, ()


def _read_untyped(words: Words) -> tuple[list[Fighter], Dice]:
    return read_living(words, leave=words_after_amount(words)), read_amount(words, typed=False)


def heal(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    fighters, dice = _read_untyped(words)
    throw = yield from _rolled(fight, dice, "healing", fighters)
    yield from _each(fighters, lambda fighter: give_back(fight, fighter, throw.total))


def temp(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    if not fight.system.has_health:
        raise Illegal(_("This game has wounds and no health, so there is none to add to. An effect can give armour."))
    fighters, dice = _read_untyped(words)
    amount = max(0, (yield from _rolled(fight, dice, "healing", fighters)).total)
    for fighter in fighters:
        # Of two grants the higher stays, so `temp NAME 0` can only mean to take it away.
        fighter.temp_health = max(fighter.temp_health, amount) if amount or dice.sides else 0
        fight.tell(wording.TEMP, fighter, amount=fighter.temp_health)


def _leaving(status: str) -> Callable[[Fight, Words, Prompt], None]:
    def leave(fight: Fight, words: Words, interrupted: Prompt) -> None:
        fighters = read_living(words)
        words.end()
        for fighter in fighters:
            if fighter.status in (status, DEAD):
                raise Illegal(_("{name} is not in the fight.", name=fighter.name))
            fight.set_status(fighter, status)

    return leave


def revive(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters = read_living(words)
    words.end()
    for fighter in fighters:
        if fighter.status == UP:
            raise Illegal(_("{name} is already standing.", name=fighter.name))
        fight.system.revive(fight, fighter)


COMMANDS = (
    Override(
        "damage NAME[,NAME] DICE [TYPE] [half]", N_("Deal damage, after armour. brute* means every Brute."), damage
    ),
    Override("heal NAME[,NAME] DICE", N_("Give health back."), heal),
    Override("temp NAME[,NAME] DICE", N_("Give temporary health, which is lost first. 0 takes it away."), temp),
    Override("surrender NAME[,NAME]", N_("Give up: out of the fight, alive and still there."), _leaving(SURRENDERED)),
    Override("flee NAME[,NAME]", N_("Leave the fight alive."), _leaving(FLED)),
    Override("kill NAME[,NAME]", N_("Rule that someone is dead."), _leaving(DEAD)),
    Override(
        "revive NAME[,NAME]",
        N_("Bring back one who fell, fled or gave up, with the least health that it takes."),
        revive,
    ),
)
