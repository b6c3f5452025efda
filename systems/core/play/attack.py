"""An attack, declared once as stages. Play asks for their dice, the odds fold them, and tactics rank the odds."""

from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from types import GeneratorType
from typing import ClassVar, Generic, ParamSpec

from systems.core.dice.distribution import Odds
from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice
from systems.core.play import counters
from systems.core.play.effect_dice import adds_dice, over_draws
from systems.core.play.effect_words import inflict
from systems.core.play.fight import Played
from systems.core.play.folding import fold
from systems.core.play.harm import harm, typed_parts
from systems.core.play.payloads import deliver
from systems.core.play.prompts import MISSED, Interrupted, Move, Rule, Test
from systems.core.play.stages import Ask, Damage, Each, Lands, Next, Outlook, Stage, stage_of
from systems.core.sheets.sheet import Weapon, common_value
from systems.core.state import common_events as common
from systems.core.state.events import Check, EventType
from systems.core.state.fight_state import F
from systems.core.state.fighter import DEAD, UP

P = ParamSpec("P")
_MOST_OUTLOOKS = 1024
_outlooks: dict[tuple[object, ...], Outlook] = {}


def _nothing() -> Rule[None]:
    yield from ()


#: For an attack that the table has played to its end. Sharing one spares making a generator each time.
_DONE = _nothing()
next(_DONE, None)


def _shared_by_type(amount: int, rolled: object) -> Dice:
    """A figure in place of the weapon's dice, shared among their types as their means are."""
    parts = rolled.parts() if isinstance(rolled, Dice) else ()
    if not any(kind for kind, _part in parts):
        return parse_dice(str(amount))
    means = [max(Fraction(1), part.distribution.mean()) for _kind, part in parts]
    shares = [amount * mean // sum(means) for mean in means]
    shares[0] += amount - sum(shares)
    return parse_dice("+".join(f"{n}[{kind}]" if kind else str(n) for n, (kind, _p) in zip(shares, parts, strict=True)))


class Attack(Generic[F, Played]):
    """A game subclasses this, and gives its stages from `to_hit` on. See `stages` for what they may be.

    Stages and steps also run for the odds. So they tell through `tell` and `announce`, and change the fight only
    through `spend`, all of which do nothing then.
    """

    __slots__ = ("attacker", "fight", "live", "move", "others", "spent", "target", "telling", "weapon")
    #: The JSON's `damage` counts a defence that the target chooses. Each game keeps what it was released with.
    damage_counts_defence: ClassVar[bool] = False

    def __init__(self, fight: Played, attacker: F, move: Move) -> None:
        self.fight, self.attacker, self.move = fight, attacker, move
        self.target: F = move.target
        self.weapon: Weapon = move.weapon
        #: The same attack against each further target, for `Each`.
        self.others: Sequence[Attack[F, Played]] = ()
        #: It is being played; and somebody will read its events.
        self.live = self.telling = False

    # What a game says

    def to_hit(self) -> Stage:
        raise NotImplementedError

    def begin(self) -> None:
        """Pay for it, before any dice."""

    def start(self) -> Next:
        if self.live:
            attacker = self.attacker
            self.fight.engage(attacker, self.target, self.weapon.name)
            self.begin()
            if attacker.sheet.has_extras:
                counters.pay(self.fight, attacker, self.weapon)
        return self.to_hit

    @property
    def open_chance(self) -> bool:
        """Its chance before any `Ask` uses none of the target's numbers, so that players may see it."""
        return False

    @property
    def is_plain(self) -> bool:
        """A hit is damage to one target, so “hits for 12” says all there is to say."""
        return not self.others

    def situation(self) -> Hashable | None:
        """All that its stages read, beside the sheets, rules, scene, move and where the two stand.

        It may leave out what is read only by an `Ask`, and by a roll that its answer calls for. Its odds, and in
        simulation what follows each throw, are then remembered. With None they never are, as when effects are involved.
        A step that keeps a value on the attack, for a later stage, needs None.
        """
        return None

    def situation_after_roll(self) -> Hashable:
        """The part of `situation` that is read beyond the first roll and its step. The less, the quicker."""
        return self.situation()

    def situation_after_choice(self) -> Hashable | None:
        """What else is read by a roll that an answer calls for, and its step. With None that roll is played in full."""
        return None

    def settled_damage(self, dice: Dice) -> Damage:
        """The last stage of a hit that the table has settled. The dice are a plain figure, after armour."""
        return Damage(dice, {})

    # What its steps use

    def tell(
        self, what: EventType, actor: F | None, target: F | None, check: Check | None, **details: int | str
    ) -> None:
        if self.telling:
            self.fight.tell(what, actor, target, check, **details)

    def announce(self, what: EventType, check: Check | None = None) -> None:
        """Tell of the attacker, the target and the weapon."""
        if self.telling:
            self.fight.tell(what, self.attacker, self.target, check, weapon=self.weapon.name)

    def spend(self, change: Callable[P, None], *given: P.args, **named: P.kwargs) -> None:
        if self.live:
            self.spent = True
            change(*given, **named)

    # Play

    def play(self) -> Rule[None]:
        fight = self.fight
        self.live, self.telling = True, fight.events is not None
        if self.move.settled is not None:
            return self._as_settled(self.move.settled)
        step = self.start()
        if not fight.outcomes or self.telling or self.others or step != self.to_hit or not (key := self._likeness()):
            return self.follow(step)
        drawn = fight.outcomes.draw(self, key)
        return (harm(fight, self.target, drawn, self.attacker) if isinstance(drawn, int) else drawn) or _DONE

    def _likeness(self) -> tuple[Hashable, ...] | None:
        """What it shares with every attack whose stages go the same way, under these rules and in this scene."""
        move, attacker, target = self.move, self.attacker, self.target
        own, theirs = attacker.sheet, target.sheet
        if attacker.effects or target.effects or own.has_extras or theirs.has_extras:
            return None
        if (situation := self.situation()) is None:
            return None
        twists = tuple(move.twists.items()) if move.twists else None
        if not (ground := self.fight.ground):
            return own, theirs, self.weapon, twists, move.modifier, situation
        here, engaged = attacker.zone_at, attacker.engaged_with
        where = ground.bearings[here].get(target.zone_at) or ground.bearing(here, target.zone_at)
        return own, theirs, self.weapon, twists, move.modifier, where, engaged and target.id in engaged, situation

    def _as_settled(self, amount: int) -> Rule[None]:
        """It is paid for as usual, and what got through the armour is dealt as usual."""
        Attack.start(self)
        self.announce(common.MISSES if amount == MISSED else common.HITS)
        if amount != MISSED:
            dice = _shared_by_type(amount, getattr(self.weapon, "damage", None))
            yield from self._land(self.settled_damage(dice), Check(self.attacker, dice.throw(()), {}), 0) or ()

    def follow(self, step: Next) -> Rule[None]:
        attacker, target = self.attacker, self.target
        while step is not None:
            stage = stage_of(step)
            if type(stage) is GeneratorType:
                step = yield from stage
            elif isinstance(stage, Test):
                if type(stage) is Damage:
                    stage.actor, stage.other = attacker, target
                outcomes = self.fight.outcomes
                if outcomes and not ((attacker.effects or target.effects) and adds_dice(attacker, target)):
                    test, throw = stage, outcomes.fall(stage.dice, stage.purpose)
                else:
                    # While it is awaited, a GM may step in or an effect's die be drawn. So it is then read again.
                    stage.afresh = partial(self._declare, step)
                    try:
                        throw = yield stage
                    except Interrupted:
                        if stage.asked_again():
                            continue
                        raise
                    test = stage.now()
                check = test.check(throw)
                if type(test) is not Damage:
                    step = test.then(check)  # type: ignore[assignment]  # As a stage, it says what follows.
                    continue
                if self.telling:
                    self.fight.tell(common.ROLLS, attacker, target, check, purpose="damage")
                step = self._past_armour(test, check, step) if test.armour else self._land(test, check, 0)
            elif isinstance(stage, Ask):
                step = stage.then((yield stage.choice))
            elif isinstance(stage, Each):
                step = self._against_each(stage)
            elif isinstance(stage, Lands):
                step = stage.then()

    def _declare(self, step: Next) -> Test:
        stage = stage_of(step)
        assert isinstance(stage, Test)
        if type(stage) is Damage:
            stage.actor, stage.other = self.attacker, self.target
        return stage

    def _against_each(self, each: Each) -> Rule[None]:
        for attack in (self, *self.others):
            attack.live, attack.telling = True, self.telling
            if self.attacker.status == attack.target.status == UP:
                try:
                    yield from attack._go_on(each.step(attack))
                except Interrupted:
                    continue

    def _go_on(self, step: Next) -> Rule[None]:
        """Against one target of several."""
        fight = self.fight
        if not (step and fight.outcomes) or self.telling or not (key := self._likeness()):
            return self.follow(step)
        drawn = fight.outcomes.draw(self, key, step)
        return (harm(fight, self.target, drawn, self.attacker) if isinstance(drawn, int) else drawn) or _DONE

    def _past_armour(self, damage: Damage, check: Check, step: Next) -> Rule[Next]:
        assert damage.armour
        dice, modifiers = damage.armour
        throw = (yield Test(self.target, "armour", dice, None, modifiers)) if dice.sides else dice.throw(())
        if self.telling and isinstance(now := stage_of(step), Damage) and now.armour:
            modifiers = now.armour[1]
        stopped = Check(self.target, throw, modifiers)
        self.tell(common.ROLLS, self.target, self.attacker, stopped, purpose="armour")
        return self._land(damage, check, max(0, stopped.total))

    def _land(self, damage: Damage, check: Check, stopped: int) -> Rule[None] | None:
        fight, target, weapon = self.fight, self.target, self.weapon
        amount = check.total - stopped
        if target.sheet.has_extras:
            parts = typed_parts(check.throw.by_part(), amount - check.throw.total, common_value(weapon, "type", ""))
            amount = fight.through_types(target, parts, common_value(weapon, "tags", ()))
        if damage.most is not None and amount > damage.most:
            amount = damage.most
        if self.attacker.sheet.has_extras:
            return self._land_with_riders(damage, check, amount)
        return damage.instead(amount, check) if damage.instead else harm(fight, target, amount, self.attacker)

    def _land_with_riders(self, damage: Damage, check: Check, amount: int) -> Rule[None]:
        fight, target, attacker = self.fight, self.target, self.attacker
        before = target.taken - target.temp_health
        yield from (damage.instead(amount, check) if damage.instead else harm(fight, target, amount, attacker)) or ()
        yield from self.riders(did_damage=target.taken - target.temp_health > before)

    def riders(self, did_damage: bool = True) -> Rule[None]:
        """What the weapon inflicts, and its rider. A blow that `Lands` may have them too."""
        fight, target, attacker, weapon = self.fight, self.target, self.attacker, self.weapon
        if did_damage and target.status != DEAD and (text := common_value(weapon, "inflicts", "")):
            inflict(fight, target, text, attacker)
        if target.status != DEAD and (rider := common_value(weapon, "rider", None)):
            yield from deliver(fight, attacker, rider, weapon.name, [target])

    # Odds

    def outlook(self, first: Callable[[], Next], opposed: bool = True) -> Outlook:
        """What to expect from the step that `first` gives. Unless `opposed`, the target takes the blow when asked."""
        live, telling = self.live, self.telling
        self.live = self.telling = False
        try:
            return fold(self.fight, self.attacker, (self, *self.others), first(), opposed)
        finally:
            self.live, self.telling = live, telling

    def _unopposed(self) -> Outlook:
        """It is kept, since a prompt shows the same attack on each of a crowd, and the next turn shows it again."""
        fight, target = self.fight, self.target
        likeness = None if self.live or self.others or self.start() != self.to_hit else self._likeness()
        key = type(self), fight.rules, fight.scene, fight.ground, target.damage, likeness
        if likeness and key in _outlooks:
            return _outlooks[key]
        outlook = over_draws(self.attacker, target, lambda: self.outlook(self.start, opposed=False))
        if likeness:
            if len(_outlooks) >= _MOST_OUTLOOKS:
                _outlooks.clear()
            _outlooks[key] = outlook
        return outlook

    def odds(self) -> Odds:
        plain = likely = self._unopposed()
        if plain.asks:
            likely = over_draws(self.attacker, self.target, lambda: self.outlook(self.start))
        damage, harmed = (outlook.damage if plain.wounds else None for outlook in (plain, likely))
        if not plain.lands:
            damage = harmed = Fraction(0)
        return Odds(
            plain.lands, harmed if self.damage_counts_defence else damage, self.open_chance, likely.lands, harmed
        )

    def prospects(self, opposed: bool = False) -> Outlook:
        """What tactics rank."""
        return self.outlook(self.start, opposed)
