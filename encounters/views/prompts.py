"""The prompt, as one viewer may know it. Only one who may answer gets its options."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from encounters.saves.steps import Asked
from encounters.views.ground import Placing, placing
from encounters.views.naming import names_in_words
from encounters.views.stakes import stakes
from encounters.views.viewer import Sight
from systems.core.dice.distribution import Odds, TooManyOutcomes
from systems.core.errors import Refused
from systems.core.play import reach
from systems.core.play.abilities import Use
from systems.core.play.action import Action
from systems.core.play.action_options import Twist, is_allowed
from systems.core.play.movement import Go, go_option
from systems.core.play.prompts import DECLARE, Choice, Move, Option, Prompt, Roll
from systems.core.play.purposes import Purpose
from systems.core.play.words import quote
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable

#: The answer that lets the table roll.
ROLL_THEM = "roll"
Suggest = Callable[[Choice], Move | None]


@dataclass
class OptionView:
    command: str
    label: str
    key: str = ""
    verb: str = ""
    #: The id of its target, and the name of its weapon; empty if it has none.
    target: str = ""
    weapon: str = ""
    _odds: Callable[[], Odds | None] = field(default=lambda: None, compare=False, repr=False)
    #: On a map: the zone that it leads to or covers, how far off its target is, and that in words with any cover.
    zone: str = ""
    distance: float | None = None
    where: str = ""
    #: It names the true fighters, so it is only asked what sort it is.
    _move: Move | None = field(default=None, compare=False, repr=False)
    #: The name of the ability that it uses, in the reader's language.
    ability_in_words: str = field(default="", compare=False)

    @property
    def is_attack(self) -> bool:
        return bool(self.verb and self._move and self._move.is_attack)

    @property
    def is_go(self) -> bool:
        """A step or a run."""
        return isinstance(self._move, Go)

    @property
    def is_step(self) -> bool:
        return isinstance(self._move, Go) and self._move.is_step

    @property
    def detail(self) -> str:
        """What follows its verb and target, such as the number that it declares."""
        return self._move.detail if self._move else ""

    @property
    def ability(self) -> str:
        """The name of the one that it uses, if it does."""
        return self.detail if isinstance(self._move, Use) else ""

    @property
    def takes_names(self) -> bool:
        """An area with no map, which catches whoever is named."""
        move = self._move
        return isinstance(move, Use) and move.ability.area and not (move.zone or move.ability.on_self)

    @cached_property
    def odds(self) -> Odds | None:
        return self._odds()


class OutOfReach(NamedTuple):
    """An attack that the map rules out. It is no option, but says what it would take."""

    attack: OptionView
    #: The run toward its target, if there is a way.
    remedy: OptionView | None


class Suggestion(NamedTuple):
    command: str
    #: The option that it is made from, and the twists that it adds.
    option: OptionView
    twists: dict[str, str]


def _named(text: str, sight: Sight, **fighters: Fighter | None) -> str:
    """Fill in `{actor}` and the like. Other braces are a user's own, in a weapon's name say."""

    def name(field: re.Match[str]) -> str:
        fighter = fighters.get(field[1])
        return sight.name(fighter) if fighter else field[0]

    return printable(re.sub(r"\{(\w+)\}", name, text))


class ChoiceView:
    """The options of a choice, with this viewer's names in them."""

    def __init__(self, choice: Choice, sight: Sight, suggest: Suggest | None = None) -> None:
        self._choice, self._sight, self._suggest = choice, sight, suggest
        self._twists: dict[str, list[Twist]] = {}
        self.opens_turn = choice.opens_turn
        self._usual = sight.ask(choice.usual_weapon, None) if isinstance(choice, Action) else None
        self.question = _named(sight.ask(choice.question, ""), sight, actor=choice.actor, other=choice.other)

    def command(self, move: Move) -> str:
        return move.command(self._sight.id_of, weapon=move.weapon is not self._usual)

    @cached_property
    def default(self) -> str:
        return self._sight.ask(lambda: self.command(self._choice.default()), "")

    @cached_property
    def suggestion(self) -> Suggestion | None:
        suggest, sight = self._suggest, self._sight
        move = sight.ask(lambda: suggest(self._choice), None) if suggest else None
        if move is None or not all(sight.sees(target) for target in (move.target, *move.also) if target):
            return None
        target, weapon = sight.id_of(move.target) if move.target else "", move.weapon.name if move.weapon else ""
        alike = (o for o in self.options if (o.verb, o.target, o.weapon) == (move.verb, target, weapon) and not o.zone)
        command = self.command(move)
        option = next((o for o in self.options if o.command == command), None) or next(alike, None)
        fight, actor = self._choice.fight, self._choice.actor
        spelt_out = go_option(fight, actor, move) if isinstance(move, Go) else Option(move, sight.in_words(command))
        return Suggestion(command, option or self._option(spelt_out), dict(move.twists))

    @property
    def suggested(self) -> str:
        return self.suggestion.command if self.suggestion else self.default

    @cached_property
    def options(self) -> list[OptionView]:
        options: list[Option] = self._sight.ask(lambda: list(self._choice.options()), [])
        return [
            self._option(option) for option in options if not option.move.target or self._sight.sees(option.move.target)
        ]

    @cached_property
    def verbs(self) -> list[str]:
        unlisted = sorted(self._sight.ask(self._choice.verbs, set[str]()))
        return list(dict.fromkeys([*(option.verb for option in self.options), *unlisted]))

    def _option(self, option: Option) -> OptionView:
        move, sight = option.move, self._sight
        others = {f"also{place}": other for place, other in enumerate(move.also)} if isinstance(move, Use) else {}
        label = option.label.replace("{target}", ", ".join(f"{{{field}}}" for field in ("target", *others)))
        return OptionView(
            self.command(move),
            _named(names_in_words(label, sight.fight.system), sight, target=move.target, **others),
            option.key,
            move.verb,
            sight.id_of(move.target) if move.target else "",
            move.weapon.name if move.weapon else "",
            lambda: self._odds(move),
            *(placing(self._choice.fight, self._choice.actor, move) if sight.fight.ground else Placing()),
            move,
            sight.fight.system.term(move.detail) if isinstance(move, Use) else "",
        )

    @cached_property
    def out_of_reach(self) -> list[OutOfReach]:
        return self._sight.ask(lambda: list(self._out_of_reach()), [])

    def _out_of_reach(self) -> Iterator[OutOfReach]:
        choice = self._choice
        fight, actor = choice.fight, choice.actor
        verbs = choice.verbs() if fight.ground else set()
        for option in choice.attack_options() if isinstance(choice, Action) and fight.ground else ():
            if self._sight.sees(option.move.target) and not reach.in_reach(fight, actor, option.move):
                takes, remedy = reach.shortfall(fight, actor, option.move.target, reach.reach_of(fight, option.move))
                remedy = remedy if remedy and remedy.verb in verbs else None
                attack = self._option(option)
                attack.where, attack.odds = ", ".join(filter(None, [attack.where, takes])), None
                yield OutOfReach(attack, self._option(go_option(fight, actor, remedy)) if remedy else None)

    def twists(self, weapon_name: str) -> list[Twist]:
        if weapon_name not in self._twists:
            self._twists[weapon_name] = self._sight.ask(lambda: list(self._allowed_twists(weapon_name)), [])
        return self._twists[weapon_name]

    def _allowed_twists(self, weapon_name: str) -> Iterator[Twist]:
        """Only the twists, and the values, that the rules allow against some target."""
        choice = self._choice
        if not isinstance(choice, Action):
            return
        weapon = next((weapon for weapon in choice.weapons() if weapon.name == weapon_name), None)
        targets = [target for target in choice.targets() if self._sight.sees(target)]

        def allowed(word: str, value: str) -> bool:
            return any(is_allowed(choice, Move("attack", target, weapon, {word: value})) for target in targets)

        for twist in choice.twists(weapon) if weapon else ():
            values = tuple(value for value in twist.values if allowed(twist.word, value))
            if values or (not twist.values and allowed(twist.word, "")):
                yield twist._replace(values=values)

    def variants(self, only_listed: bool = False) -> list[OptionView]:
        """The default attack with each value of each twist."""
        usual = next((option for option in self.options if option.command == self.default), None)
        if usual is None or not usual.is_attack:
            return []
        variants = []
        for twist in self.twists(usual.weapon):
            for value in (twist.values or ("",)) if twist.listed or not only_listed else ():
                with suppress(Refused):
                    move = self._choice.read(
                        self._sight.words(f"{usual.command} {twist.word} {value and quote(value)}")
                    )
                    variants.append(self._option(Option(move, twist.label)))
        return variants

    def read(self, line: str) -> Move:
        return self._choice.read(self._sight.words(line))

    def preview(self, line: str) -> Odds | None:
        """The odds of a line as it would be typed. Raises `Refused` if the line would be."""
        return self._odds(self.read(line))

    def _odds(self, move: Move) -> Odds | None:
        try:
            odds = self._sight.ask(lambda: self._choice.outlook(move), None)
        except TooManyOutcomes:
            return None
        if odds is None or self._sight.viewer.is_gm:
            return odds
        if odds.healing is not None and odds.damage is None and self._sight.knows(move.target or self._choice.actor):
            return Odds(healing=odds.healing)
        return Odds(odds.chance, before_defence=move.is_attack) if odds.open_chance else None


class PromptView:
    def __init__(
        self, number: int, asked: Asked, sight: Sight, prompt: Prompt | None, suggest: Suggest | None = None
    ) -> None:
        """Without the live `prompt`, as in a replay, there are no options."""
        actor = asked.actor
        self.id = number
        self.kind = asked.kind
        self.is_roll, self.is_action = asked.kind == Roll.kind, asked.kind == Action.kind
        self.is_declaration = asked.kind == DECLARE
        self.is_initiative = self.is_roll and asked.purpose == Purpose.INITIATIVE
        self.actor = sight.ids.get(actor.id) if actor else None
        self.actor_name = sight.name(actor) if actor else ""
        #: The player who is awaited; empty for the GM.
        self.player = actor.player if actor else ""
        #: This viewer may answer it.
        self.mine = prompt is not None and sight.plays(actor)
        self.purpose = asked.purpose
        self.dice = asked.dice if sight.viewer.is_gm or (actor and sight.knows(actor)) else ""
        self.choice = ChoiceView(prompt, sight, suggest) if self.mine and isinstance(prompt, Choice) else None
        self._sight, self._roll = sight, prompt if self.mine and isinstance(prompt, Roll) else None
        self._term = sight.fight.system.term

    @property
    def verbs(self) -> list[str]:
        """What an answer to a choice may begin with: its options' verbs, then those that have no option."""
        return self.choice.verbs if self.choice else []

    @property
    def resisting(self) -> str:
        """Whom a test against fear or a spell is made against, in words."""
        other = self._roll.other if self._roll and self._roll.purpose == Purpose.RESISTANCE else None
        return _("Against {name}", name=self._sight.name(other)) if other and self._sight.sees(other) else ""

    def opponents_of(self, attacker: Fighter) -> list[Fighter]:
        """Whom the roll sets against this attacker. None for the attack's own roll, which may serve for several."""
        roll = self._roll
        if roll is None or roll.purpose not in (Purpose.DEFENCE, Purpose.DAMAGE, Purpose.ARMOUR):
            return []
        return [fighter for fighter in (roll.actor, roll.other) if fighter and fighter.id != attacker.id]

    @property
    def may_fumble(self) -> bool:
        return self._roll is not None and self._roll.dice.fumble is not None

    @cached_property
    def stakes(self) -> tuple[str, str]:
        """Of a roll: the number to reach, and the modifiers. Either may be empty."""
        roll = self._roll
        return self._sight.ask(lambda: stakes(roll, self._sight), ("", "")) if roll else ("", "")

    @property
    def question(self) -> str:
        if self.choice:
            return self.choice.question
        if self.dice and not self.actor_name:
            return _("Roll {dice} for {purpose}", dice=self.dice, purpose=self._term(self.purpose))
        if self.dice:
            return _(
                "{actor}: roll {dice} for {purpose}",
                actor=self.actor_name,
                dice=self.dice,
                purpose=(self._roll and self._roll.called) or self._term(self.purpose),
            )
        about = self._term(self.purpose or self.kind)
        return _("{actor}: {text}", actor=self.actor_name, text=about) if self.actor_name else about

    @property
    def options(self) -> list[OptionView]:
        if self.choice:
            return self.choice.options
        return [OptionView(ROLL_THEM, _("Let Fracas roll"), verb=ROLL_THEM)] if self.mine else []

    @property
    def listed_options(self) -> list[OptionView]:
        """For line mode, which has no toggles."""
        return [*self.options, *(self.choice.variants(only_listed=True) if self.choice else ())]

    @property
    def default(self) -> str | None:
        return self.choice.default if self.choice else ROLL_THEM if self.mine else None


def offered(choice: Choice, sight: Sight) -> list[OptionView]:
    """What an offer still allows: all but its default, which play has already taken."""
    try:
        view = ChoiceView(choice, Sight(sight.viewer, choice.fight, sight.from_file))
        return (
            [option for option in view.options if option.command != view.default] if sight.plays(choice.actor) else []
        )
    except Refused:
        return []
