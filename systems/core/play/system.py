"""What a game must say about itself. Everything has a default but its name, phases, initiative dice and card."""

import inspect
import sys
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from systems.core.dice.throws import Dice, Group
from systems.core.ground.zones import Zone
from systems.core.play.commands import Override, read_plain_test
from systems.core.play.footwork import Footwork
from systems.core.play.phases import Phase
from systems.core.play.prompts import Choice, Move, Rule, Tactic, Test, at_random, by_default
from systems.core.play.words import Words
from systems.core.sheets.rulebook import Rulebook, Rules
from systems.core.sheets.sheet import Scene, Sheet, W
from systems.core.state import common_events as common
from systems.core.state.cards import Card, Looks, Tag
from systems.core.state.events import EventType, event_types_in
from systems.core.state.fight_state import F, FightState
from systems.core.state.fighter import DOWN, UP, Effect, Fighter, Modifiers
from systems.core.state.lasting import Cost, Lasting, Supplies
from systems.core.wording.language import _, add_catalogs, term

#: A game's own fight.
Played = TypeVar("Played", bound=FightState, default=FightState)


class System(Generic[F, Played, W]):
    """Its `rules.toml` and `locale/` sit beside the module that subclasses this.

    A new hook takes a name that no released game is likely to have given to a helper of its own.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    #: The first opens the round, and usually with `roll_initiative`.
    phases: ClassVar[tuple[Phase[F, Played], ...]]
    sheet: ClassVar[type[Sheet]] = Sheet
    scene: ClassVar[type[Scene]] = Scene
    zone: ClassVar[type[Zone]] = Zone
    #: How far fighters move and shoot on a map.
    footwork: ClassVar[Footwork[F, Played, W]] = Footwork()
    fighter: ClassVar[type[Fighter]] = Fighter
    rule_values: ClassVar[type[Rules]] = Rules
    #: Its own tactics. `default`, `aggressive`, `cautious`, `random` and `sharp` exist in any case.
    tactics: ClassVar[Mapping[str, Tactic]] = {}
    commands: ClassVar[tuple[Override[F, Played], ...]] = ()
    #: Answers that a player may give ahead of their prompt, or once and for all.
    standing_answers: ClassVar[tuple[str, ...]] = ()
    #: The sheet's key that stands beside a template in the builder. By default, its first choice among words.
    listed_by: ClassVar[str] = ""
    #: What effects can modify beyond the common keys.
    effect_keys: ClassVar[tuple[str, ...]] = ()
    #: Its own dice notation: the letters after the count, and the group that they make.
    notations: ClassVar[Mapping[str, Callable[[int], Group]]] = {}
    #: The fighter's fields that go with a survivor into the next fight, after `recover`.
    lasting: ClassVar[tuple[str, ...]] = ("damage",)
    #: How a party file words those of them that need it.
    lasting_form: ClassVar[type[Lasting[F] | Lasting]] = Lasting
    #: The sheet that tactics take a foe to have, since they may not read the true one. It is as a file would give it.
    ordinary_foe: ClassVar[Mapping[str, object]] = {}
    #: False where there are only wounds, and so no temporary health.
    has_health: ClassVar[bool] = True
    #: `after_harm` hears of all the damage, even that which temporary health took.
    feels_temporary_damage: ClassVar[bool] = False
    #: An effect may say `concentration NAME`, which sets its `held_by`.
    has_concentration: ClassVar[bool] = False
    #: How long a round is, where the book says. An effect may then last for minutes.
    round_seconds: ClassVar[int] = 0
    #: A defence is a roll of its own, rather than a number for the attack to reach.
    defence_is_rolled: ClassVar[bool] = False

    def __init__(self) -> None:
        self.folder = Path(inspect.getfile(type(self))).parent
        add_catalogs(self.folder / "locale")

    @cached_property
    def rulebook(self) -> Rulebook:
        return Rulebook(self.folder / "rules.toml", self.rule_values)

    @cached_property
    def takes_points_off(self) -> bool:
        """It has a `damage` of its own."""
        return type(self).damage is not System.damage

    @cached_property
    def own_tactics(self) -> dict[str, Tactic]:
        """They know nothing of abilities or maps."""
        return {
            "default": by_default,
            "aggressive": by_default,
            "cautious": by_default,
            "random": at_random,
            # Whoever runs the fight looks ahead for it, and starts from this answer.
            "sharp": self.tactics.get("default", by_default),
            **self.tactics,
        }

    @cached_property
    def all_tactics(self) -> dict[str, Tactic]:
        return {name: _with_common_moves(tactic) for name, tactic in self.own_tactics.items()}

    @cached_property
    def event_types(self) -> dict[str, EventType]:
        """By code: those of every game, and those that the game's own package declares."""
        package = type(self).__module__.rpartition(".")[0] or type(self).__module__
        own = [module for name, module in list(sys.modules.items()) if f"{name}.".startswith(f"{package}.")]
        return event_types_in([common, *own])

    def term(self, word: str) -> str:
        return term(word, self.name)

    def in_label(self, name: str) -> str:
        """A name for an option's label, where nothing in it may pass for the place that the target will take."""
        return self.term(name).replace("{target}", "{ target}")

    # Initiative

    def initiative_dice(self, fight: Played, fighter: F) -> Dice:
        raise NotImplementedError

    def initiative_modifiers(self, fight: Played, fighter: F) -> Modifiers:
        return {}

    def rerolls_initiative(self, fight: Played) -> bool:
        return False

    def rank(self, fight: Played, fighter: F) -> tuple[float, ...]:
        """The highest acts first. File order breaks what this leaves tied."""
        return (fighter.initiative,)

    def enter(self, fight: Played, fighter: F) -> Rule[None] | None:
        """What happens once as a fighter joins, before its initiative."""
        return None

    # Tests

    def read_test(self, fight: Played, fighter: F, words: Words[F]) -> Callable[[], Test]:
        """Read what follows the name in `test`, which also serves `resist` and `until passes`.

        The test's step says only whether it is passed.
        """
        return read_plain_test(fighter, words)

    def resists_anyway(self, fight: Played, fighter: F, damage: int | None) -> Rule[bool]:
        """A last word for one who has just failed such a test. `damage` is what it would save, if that is all."""
        yield from ()
        return False

    # Effects

    def admit_effect(self, fight: Played, fighter: F, effect: Effect, source: F | None) -> Effect | None:
        """An effect is about to be put on: what it becomes, or None if it does not take. The GM is no `source`."""
        return effect

    def is_condition(self, label: str) -> bool:
        """Whether an effect works by this name alone. Such names are the `ready_effects` that have no modifiers."""
        return False

    def condition_in_words(self, label: str) -> str:
        """What such a name does, already translated."""
        return ""

    def softened(self, fighter: F, amount: int) -> int:
        """What is left of any damage, by the effects that it wears."""
        return amount

    # Health

    def life(self, fight: Played, fighter: F) -> int | None:
        """The damage that puts a fighter down; None if damage is only counted."""
        return None

    def condition(self, fighter: F) -> int:
        """How it looks to a foe, as one of `Looks`."""
        return Looks.HURT if fighter.damage else Looks.UNHURT

    def reassess(self, fight: Played, fighter: F) -> Rule[None] | None:
        """Make the status fit the damage, after the GM changed that or the sheet."""
        life = self.life(fight, fighter)
        if life is not None and fighter.status in (UP, DOWN):
            fight.set_status(fighter, DOWN if fighter.damage >= life else UP)
        return None

    def after_harm(self, fight: Played, fighter: F, amount: int) -> Rule[None] | None:
        """The game's own wounds, once `harm` has taken points off. It never brings anyone back to their feet."""
        life = self.life(fight, fighter)
        standing_or_spent = fighter.status == UP or (life is not None and fighter.damage >= life)
        return self.reassess(fight, fighter) if standing_or_spent else None

    def damage(self, fight: Played, fighter: F, amount: int) -> Rule[None] | None:
        """For a game that takes points off by itself: damage that no blow of its own dealt. Prefer `after_harm`."""
        fight.hurt(fighter, amount)
        return self.after_harm(fight, fighter, amount)

    def heal(self, fight: Played, fighter: F, amount: int) -> Rule[None] | None:
        """All healing ends here."""
        fight.mend(fighter, amount)
        return self.reassess(fight, fighter)

    def revive(self, fight: Played, fighter: F) -> None:
        """Put the fallen or fled back on their feet, with the least health that it takes."""
        life = self.life(fight, fighter)
        if life is not None:
            fighter.damage = max(0, min(fighter.damage, life - 1))
        fight.set_status(fighter, UP)

    def in_fight(self, fight: Played, fighter: F) -> bool:
        """Whether one who is not standing still keeps their side in the fight."""
        return False

    def recover(self, fight: Played, fighter: F) -> None:
        """The game's own recovery between two fights."""

    def take_rest(self, fight: Played, fighter: F, hours: int) -> Rule[None] | None:
        """Hours of rest. The core then refills counters, tells what came back and puts the healed on their feet."""
        if fight.rules.nights_in(hours):
            fighter.damage = 0
        return None

    def supplies_of(self, fighter: F) -> Supplies:
        """The game's own points and ammunition. Counters need no mention."""
        return {}

    def sheet_changed(self, fighter: F, key: str) -> None:
        """The GM set a value. Where it is a stock of points, this is the place to forget those spent."""

    # What is shown

    def surprise_tags(self, fight: Played, fighter: F) -> list[Tag]:
        return [Tag(_("surprised"), public=True)] if fighter.status == UP and fight.surprised(fighter) else []

    def card(self, fight: Played, fighter: F) -> Card:
        raise NotImplementedError

    def cost_of(self, fighter: F) -> Cost | None:
        """For `check` and the builder; None if the game does not price such a fighter."""
        return None

    def figures(self, fighter: F) -> dict[str, object]:
        """The fighter's numbers in `--json`. These names are fixed once released."""
        return {"damage": fighter.damage}

    def ready_effects(self, rules: Any) -> Mapping[str, Mapping[str, int] | str]:
        """Effects whose label alone says what they do: their modifiers, or the words that would follow the label."""
        return {}


def _with_common_moves(tactic: Tactic) -> Tactic:
    def choose(prompt: Choice, rng: Random) -> Move:
        move = tactic(prompt, rng)
        improvable = prompt.opens_turn and (prompt.fight.ground or prompt.actor.sheet.has_extras)
        return prompt.improved(move, rng) if improvable else move

    return tactic if tactic is at_random else choose
