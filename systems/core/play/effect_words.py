"""Read an effect from its words, as the GM types them and as a file gives them.

A line does what was meant or is refused with the line to type. So beside the grammar, this knows how GMs put the same
things (`effect_phrases`), and never leaves dice or a statistic unread in a label.
"""

import re
from collections.abc import Mapping
from math import ceil

from systems.core.dice.notation import parse_dice
from systems.core.errors import Ambiguous, Malformed, Unfinished
from systems.core.play import effect_phrases as phrases
from systems.core.play import effects
from systems.core.play.amounts import UNITS, is_amount, read_amount
from systems.core.play.fight import Fight
from systems.core.play.words import Words, quote
from systems.core.state.fighter import Effect, Ending, Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold

#: A sheet cannot know who will be there, so its effects name these two. `put_on` finds out who they are.
TARGET, USER = "@target", "@user"
_GLUED = re.compile(r"(?P<key>[^\W\d]+)[:=]?(?P<amount>[+−-][0-9dw].*)")
_HAS_DICE = re.compile(r"[+−-]?[0-9]*[dw][0-9]", re.IGNORECASE)
_LONGEST_LABEL, _MOST_ROUNDS = 60, 1000


def effect_keys(fight: Fight) -> tuple[str, ...]:
    return (*effects.EFFECT_KEYS, *fight.system.effect_keys)


def known_effects(fight: Fight) -> Mapping[str, Mapping[str, int] | str]:
    """Those whose label alone says what they do: the game's, then the encounter's."""
    return {**fight.system.ready_effects(fight.rules), **fight.rules.named_effects}


def read_effect(fight: Fight, words: Words) -> Effect:
    """Read `LABEL [MODIFIERS] [takes DICE [TYPE]] [regains DICE] [at end] [cannot act] [DURATION]`."""
    return _from_now(fight, _Reader(fight, words).whole())


def effect_from_text(fight: Fight, text: str) -> Effect:
    return read_effect(fight, _file_words(fight, text))


def as_written(fight: Fight, text: str) -> Effect:
    """A file's effect, with its rounds counted from 0. It is read once, as that costs more than the rest of a turn."""
    read: dict[str, Effect] = fight.rules.effects_read
    if text not in read:
        read[text] = _Reader(fight, _file_words(fight, text)).whole()
    return read[text]


def _from_now(fight: Fight, effect: Effect) -> Effect:
    return effects.lasting(fight, effect, effect.round) if effect.ends == "rounds" else effect


def _file_words(fight: Fight, text: str) -> Words:
    names = {key[1:]: Fighter(key, key[1:], fight.system.sheet()) for key in (TARGET, USER)}
    return Words(text, names, fight.system.name, any_language=True)


def put_on(fight: Fight, bearer: Fighter, effect: Effect, user: Fighter | None = None) -> None:
    ids = {TARGET: bearer.id, USER: (user or bearer).id}
    anchor, held_by = (ids.get(key, key) for key in (effect.anchor, effect.held_by))
    effects.give(fight, bearer, effect._replace(anchor=anchor, held_by=held_by), user)


def inflict(fight: Fight, bearer: Fighter, text: str, user: Fighter | None = None) -> None:
    """Put on an effect that a sheet gives in words."""
    effect = _from_now(fight, as_written(fight, text))
    if effects.has_room(bearer, effect):
        put_on(fight, bearer, effect, user)


class _Reader:
    def __init__(self, fight: Fight, words: Words) -> None:
        self.fight, self.words = fight, words
        self.keys = effect_keys(fight)
        self.effect = Effect("")
        #: Whether the label speaks of harm, or of healing, so that an amount alone is so much a turn.
        self.harms = self.heals = False

    def whole(self) -> Effect:
        self.words.respell(phrases.RESPELT)
        label = self._label()
        self.effect = Effect(label)
        self.harms, self.heals = phrases.speaks_of_harm(label), phrases.speaks_of_healing(label)
        known = known_effects(self.fight)
        meaning = known.get(recognise(label, known, self.fight.system.name) or "", {})
        if isinstance(meaning, str):
            typed, self.words = self.words, _file_words(self.fight, meaning)
            self._clauses()
            self.words = typed
        else:
            self.effect = self.effect._replace(modifiers=tuple(meaning.items()))
        self._clauses()
        if self.effect.at_end and not (self.effect.takes or self.effect.regains):
            raise Malformed(_("“at end” goes with “takes” or “regains”. For a duration: until end of NAME"))
        return self.effect

    # The label

    def _label(self) -> str:
        words = self.words
        if not words:
            raise Unfinished(_("A word is missing at the end of the line."))
        if not words.quoted and (key := self._key_before_amount()):
            # `effect ana defence +2` is named for what it does.
            return key
        if not words.quoted and (self._is_signed(0) or self._tick(0) or self._amount_ends_label()):
            raise Malformed(_("An effect needs a name first, as in: Burning takes 1d6 fire"))
        parts = [words.word()]
        self.harms, self.heals = phrases.speaks_of_harm(parts[0]), phrases.speaks_of_healing(parts[0])
        while words and (words.quoted or not (self._starts_clause() or self._amount_ends_label())):
            parts.append(words.word())
            self.harms |= phrases.speaks_of_harm(parts[-1])
            self.heals |= phrases.speaks_of_healing(parts[-1])
        if self._is_signed(0) and phrases.is_statistic(parts[-1]) and not self._key_at(1):
            raise Malformed(
                _(
                    "An effect cannot change “{word}”. Use “set”, or name one of: {keys}.",
                    word=parts[-1],
                    keys=", ".join(map(self.fight.system.term, self.keys)),
                )
            )
        label = " ".join(parts).removesuffix(",").strip(" :")[:_LONGEST_LABEL].strip()
        if not label:
            raise Unfinished(_("A word is missing at the end of the line."))
        return label

    def _amount_ends_label(self) -> bool:
        """A bare number may be part of a label, as in “Exhaustion 2”. Dice never are."""
        words = self.words
        if not is_amount(words.peek()):
            return False
        following = [words.peek(place) for place in range(1, min(len(words), 5))]
        counted = self.harms or self.heals or any(phrases.tells_of_ticking(word) for word in following)
        return bool(_HAS_DICE.match(words.peek())) or (words.sees_number() and (counted or bool(self._key_at(1))))

    # What starts a clause. A keyword with nothing to go with it is part of the label, as in “under attack”.

    def _is_signed(self, place: int) -> bool:
        word = self.words.peek(place)
        return word[:1] in ("+", "-", "−") and is_amount(word)

    def _key_at(self, place: int) -> tuple[str, int] | None:
        """The key that the words from there spell, and how many words it takes."""
        for count in (3, 2, 1):
            if place + count <= len(self.words):
                text = " ".join(self.words.peek(at) for at in range(place, place + count))
                if key := phrases.key_for(text.rstrip(":="), self.keys, self.fight.system.name):
                    return key, count
        return None

    def _key_before_amount(self) -> str:
        if (glued := _GLUED.fullmatch(self.words.peek())) and is_amount(glued["amount"]):
            return glued["key"] if phrases.key_for(glued["key"], self.keys, self.fight.system.name) else ""
        found = self._key_at(0)
        after = self.words.peek(found[1]) if found else ""
        fits = (
            found
            and is_amount(after)
            and (self._is_signed(found[1]) or self.words.sees_number(found[1]) or _HAS_DICE.match(after))
        )
        return " ".join(self.words.peek(at) for at in range(found[1])) if found and fits else ""

    def _tick(self, place: int) -> str:
        return phrases.tick_for(self.words.peek(place)) if is_amount(self.words.peek(place + 1)) else ""

    def _duration(self) -> bool:
        words = self.words
        place = 1 if words.sees("for") else 0
        count, unit = words.peek(place), words.peek(place + 1)
        if place and words.sees_number(1):
            return True
        return bool(phrases.short_duration(count) or ((place or is_amount(count)) and phrases.is_time(unit)))

    def _starts_clause(self) -> bool:
        words = self.words
        if self._is_signed(0) or self._key_before_amount() or self._tick(0) or self._duration() or words.sees("until"):
            return True
        if fold(words.peek()) in UNITS and is_amount(words.peek(1)):
            return True
        holds = self.fight.system.has_concentration and len(words) > 1 and words.sees("concentration")
        return bool(holds or phrases.length_of(words, phrases.SET_PHRASES))

    # The clauses

    def _clauses(self) -> None:
        words = self.words
        while words:
            if fold(words.peek()) in phrases.JOINING:
                words.word()
            elif self._duration():
                self.effect = self.effect._replace(ends="rounds", round=self._rounds())
            elif self._accept(phrases.UNTIL_PASSES):
                self._until_passes()
            elif self._accept(phrases.UNTIL_HURT):
                self.effect = self.effect._replace(ends="hurt", anchor="")
            elif self._accept(phrases.UNTIL_SAVED):
                raise Malformed(_("Say which test ends it, in the words of “test”: until passes TEST"))
            elif words.accept("until"):
                self._until()
            elif tick := self._tick(0):
                words.word()
                self._ticks(tick)
            elif self._accept(phrases.AT_END):
                self.effect = self.effect._replace(at_end=True)
            elif self._accept(phrases.AT_START):
                self.effect = self.effect._replace(at_end=False)
            elif self._accept(phrases.CANNOT_ACT):
                self.effect = self.effect._replace(cannot_act=True)
            elif self.fight.system.has_concentration and words.accept("concentration"):
                self.effect = self.effect._replace(held_by=words.fighter().id if words else USER)
            elif not self._accept(phrases.EACH_TURN):
                self._amount()

    def _accept(self, spellings: tuple[str, ...]) -> bool:
        count = phrases.length_of(self.words, spellings)
        for _word in range(count):
            self.words.word()
        return bool(count)

    def _rounds(self) -> int:
        words = self.words
        words.accept("for")
        if count := phrases.short_duration(words.peek()):
            words.word()
            return count
        if _HAS_DICE.match(words.peek()):
            raise Malformed(_("Roll it first, with “roll {dice}”, then give the number of rounds.", dice=words.peek()))
        count = 1 if words.accept("a", "one") else words.number(1, _MOST_ROUNDS)
        if phrases.is_rounds(words.peek()):
            words.word()
        elif (each := self.fight.system.round_seconds) and phrases.seconds_in(words.peek()):
            count = ceil(count * phrases.seconds_in(words.word()) / each)
            if count > _MOST_ROUNDS:
                raise Malformed(_("That outlasts a fight. Leave the duration out, and “clear” it when it is over."))
        elif words and not (words.sees_number() or words.sees_number(1)):
            raise Malformed(_("Give a duration in rounds, as in: for 3 rounds"))
        return count

    def _until(self) -> None:
        words = self.words
        words.accept("the")
        ends: Ending = "start" if words.choice(("start", "end")) == "start" else "end"
        words.accept("of")
        if self._accept(phrases.OWN_TURN):
            self.effect = self.effect._replace(ends=ends, anchor=TARGET)
            return
        if ends == "end" and words.peek() not in words.names and self._accept(phrases.THIS_TURN):
            self.effect = self.effect._replace(ends="turn", anchor="")
            return
        self.effect = self.effect._replace(ends=ends, anchor=words.fighter().id)
        words.accept("turn")

    def _until_passes(self) -> None:
        words, parts = self.words, []
        while words and not (
            self._tick(0)
            or (words.sees("for") and self._duration())
            or words.sees("concentration")
            or phrases.length_of(words, phrases.SET_PHRASES)
        ):
            parts.append(quote(words.word()))
        if not parts:
            raise Malformed(_("Say which test ends it, in the words of “test”: until passes TEST"))
        self.effect = self.effect._replace(until_passes=" ".join(parts).removesuffix(' ","'))

    def _ticks(self, tick: str, unsigned: bool = False) -> None:
        def ends() -> bool:
            goes_on = self._is_signed(0) and not self._key_at(1)
            return fold(self.words.peek()) in phrases.JOINING or (self._starts_clause() and not goes_on)

        dice = str(read_amount(self.words, ends, typed=tick == "takes", unsigned=unsigned))
        self.effect = self.effect._replace(takes=dice) if tick == "takes" else self.effect._replace(regains=dice)

    def _amount(self) -> None:
        """A modifier, or an amount that the label or the words around it make so much a turn."""
        words, label = self.words, self.effect.label
        if (glued := _GLUED.fullmatch(words.peek())) and self._key_before_amount():
            words.word()
            return self._modify(phrases.key_for(glued["key"], self.keys, self.fight.system.name) or "", glued["amount"])
        if fold(words.peek()) in UNITS and is_amount(words.peek(1)):
            words.word()
            return self._of_health()
        if not is_amount(words.peek()):
            found = self._key_at(0)
            key = self._take(*found) if found else words.choice(self.keys)
            as_damage = key == "damage" and (
                self._each_turn() or phrases.is_ongoing(label) or (self.harms and not self._is_signed(0))
            )
            return self._ticks("takes") if as_damage else self._modify(key, words.word())
        found = self._key_at(1)
        if fold(words.peek(1)) in UNITS:
            return self._of_health()
        if self._is_signed(0) and not (self._each_turn() or (self.heals and not found and words.peek()[0] == "+")):
            if not found and self.harms and words.peek()[0] == "+":
                raise self._either(words.peek(), "takes", f"all {words.peek()}")
            amount = words.word()
            # In `+1 defence +2` as in `+1 attack +2 defence`, the key goes with the amount before it.
            self._modify(self._take(*found) if found else "all", amount)
            return self._to_more_keys(amount) if found else None
        if found and found[0] != "damage":
            amount = words.word()
            return self._modify(self._take(*found), amount)
        if self.heals or self.harms or found or self._each_turn():
            return self._each_turn_by_sign()
        raise self._either(words.peek(), "takes", f"all +{words.peek()}")

    def _to_more_keys(self, amount: str) -> None:
        """As in “-2 to attacks and saves”."""
        words = self.words
        while fold(words.peek()) in phrases.JOINING and (found := self._key_at(1)):
            if is_amount(words.peek(1 + found[1])):
                return
            words.word()
            self._modify(self._take(*found), amount)

    def _take(self, key: str, count: int) -> str:
        for _word in range(count):
            self.words.word()
        return key

    def _each_turn(self) -> bool:
        return any(
            phrases.length_of(self.words, phrases.EACH_TURN, place) for place in range(1, min(len(self.words), 8))
        )

    def _of_health(self) -> None:
        if not (self.harms or self.heals or self._each_turn()):
            raise Ambiguous(
                _(
                    "For health each turn, write “takes {amount}” or “regains {amount}”. For once, use “damage”, "
                    "“heal” or “temp”.",
                    amount=self.words.peek().lstrip("+-−"),
                )
            )
        self._each_turn_by_sign()

    def _each_turn_by_sign(self) -> None:
        sign = self.words.peek()[0]
        heals = (self.heals and sign not in "-−") or (sign == "+" and not self.harms)
        self._ticks("regains" if heals else "takes", unsigned=True)

    def _either(self, amount: str, tick: str, modifier: str) -> Ambiguous:
        label = quote(self.effect.label)
        first, second = f"{label} {tick} {amount.lstrip('+')}", f"{label} {modifier}"
        return Ambiguous(
            _(
                "That could mean two things. Write “{first}” for damage each turn, or “{second}” for a bonus.",
                first=first,
                second=second,
            )
        )

    def _modify(self, key: str, amount: str) -> None:
        dice, effect = parse_dice(amount), self.effect
        if not -999 <= dice.flat <= 999:
            raise Malformed(_("Give a number from {low} to {high}.", low=-999, high=999))
        modifiers, rolled = dict(effect.modifiers), dict(effect.dice)
        if not dice.sides:
            modifiers[key] = dice.flat
        elif key in (*effects.EFFECT_KEYS, *effects.SORTS_OF_TEST):
            rolled[key] = str(dice) if str(dice).startswith("-") else f"+{dice}"
        else:
            raise Malformed(_("“{word}” takes a number, not dice.", word=self.fight.system.term(key)))
        self.effect = effect._replace(modifiers=tuple(modifiers.items()), dice=tuple(rolled.items()))
