"""Read an effect from its words, as the GM types them and as a file gives them."""

from systems.core.dice.notation import parse_damage
from systems.core.errors import Malformed
from systems.core.play import effects
from systems.core.play.fight import Fight
from systems.core.play.words import Words
from systems.core.state.fighter import Effect, Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

_ROUNDS = ("rounds", "round", "turns", "turn")


def effect_keys(fight: Fight) -> tuple[str, ...]:
    return (*effects.EFFECT_KEYS, *fight.system.effect_keys)


def _label_ends(words: Words, keys: tuple[str, ...]) -> bool:
    """A keyword with no number after it is part of the label, as in “under attack”."""
    if words.sees_number():
        return words.peek()[0] in "+-−" or bool(recognise(words.peek_at(1), _ROUNDS))
    if words.sees("for") and recognise(words.peek_at(2), _ROUNDS):
        return True
    if words.sees("takes", "regains") and words.peek_at(1)[:1].isdigit():
        return True
    return bool(words.sees("until", "cannot act") or (words.sees("for", *keys) and words.sees_number(1)))


def _rounds(words: Words) -> int:
    count = 1 if words.accept("a", "one") else words.number(1, 1000)
    if not words.accept(*_ROUNDS) and words and not (words.sees_number() or words.sees_number(1)):
        raise Malformed(_("Give a duration in rounds, as in: for 3 rounds"))
    return count


def _dice(words: Words, keys: tuple[str, ...]) -> str:
    parts = [words.word()]
    while words and not (_label_ends(words, keys) or words.sees("at end")):
        parts.append(words.word())
    return str(parse_damage(" ".join(parts)))


def read_effect(fight: Fight, words: Words) -> Effect:
    """Read `LABEL [MODIFIERS] [takes DICE [TYPE]] [regains DICE] [at end] [cannot act] [DURATION]`."""
    keys = effect_keys(fight)
    parts = [words.word()]
    while words and not _label_ends(words, keys):
        parts.append(words.word())
    label = " ".join(parts)[:60].strip()
    if not label:
        raise Malformed(_("A word is missing at the end of the line."))
    ready = fight.system.ready_effects(fight.rules)
    modifiers = dict(ready.get(recognise(label, ready, fight.system.name) or "", {}))
    made = Effect(label)
    while words:
        if words.accept("for") or (words.sees_number() and words.peek()[0] not in "+-−"):
            made = effects.lasting(fight, made, _rounds(words))
        elif words.accept("until passes"):
            made = made._replace(until_passes=words.rest())
        elif words.accept("until"):
            words.accept("the")
            ends = words.choice(("start", "end"))
            words.accept("of")
            made = made._replace(ends=ends, anchor=words.fighter().id)
            words.accept("turn")
        elif words.accept("takes"):
            made = made._replace(takes=_dice(words, keys))
        elif words.accept("regains"):
            made = made._replace(regains=_dice(words, keys))
        elif words.accept("at end"):
            made = made._replace(at_end=True)
        elif words.accept("cannot act"):
            made = made._replace(cannot_act=True)
        elif (amount := words.modifier()) is not None:
            modifiers[words.accept(*keys) or "all"] = amount
        else:
            key = words.choice(keys)
            modifiers[key] = words.number(-999, 999)
    return made._replace(modifiers=tuple(modifiers.items()))


def _from_sheet(fight: Fight, bearer: Fighter, text: str, source: Fighter | None) -> Effect:
    """A sheet cannot know who will be there, so its effects are timed by `target` or by `user`."""
    names = {"target": bearer, "user": source or bearer}
    return read_effect(fight, Words(text, names, fight.system.name, any_language=True))


def label_of(fight: Fight, bearer: Fighter, text: str) -> str:
    return _from_sheet(fight, bearer, text, None).label


def inflict(fight: Fight, bearer: Fighter, text: str, source: Fighter | None = None) -> None:
    """Put on an effect that a sheet gives in words."""
    effects.give(fight, bearer, _from_sheet(fight, bearer, text, source))
